"""Tables and migrations."""

# Whatever walks `metadata`, such as joining devices or moving a database, must find every table in it.
from app.storage import class_tables as class_tables

"""The minimal save: what any Flask application would have to do to store a 3×5 worksheet, and no more."""

import json
import os
import sys
from functools import partial

import pysqlite3
from flask import Flask, request
from flask_wtf import CSRFProtect
from flask_wtf.csrf import generate_csrf
from sqlalchemy import Column, Integer, MetaData, Table, Text, bindparam, create_engine, event, select, update
from wtforms import FieldList, Form, FormField, StringField
from wtforms.validators import Length

from app.server import launch

SHEETS = Table("sheets", MetaData(), Column("id", Integer, primary_key=True), Column("document", Text))
LOAD = select(SHEETS.c.document).where(SHEETS.c.id == 1)
STORE = update(SHEETS).where(SHEETS.c.id == 1).values(document=bindparam("text"))
GRID = {f"rows-{row}-values-{column}": "25%" for row in range(5) for column in range(3)}
# About 9 KB.
FRAGMENT = (
    "<table>{% for row in rows %}<tr>{% for value in row['values'] %}"
    f"<td><span title='{'x' * 560}'>{{{{ value }}}}</span></td>"
    "{% endfor %}</tr>{% endfor %}</table>"
)


class RowForm(Form):
    values = FieldList(StringField(validators=[Length(max=200)]), min_entries=3)


class GridForm(Form):
    rows = FieldList(FormField(RowForm), min_entries=5)


def connect(folder):
    engine = create_engine(f"sqlite:///{folder}/floor.sqlite3", module=pysqlite3.dbapi2)

    @event.listens_for(engine, "connect")
    def make_durable(connection, _):
        connection.execute("PRAGMA journal_mode=WAL")
        connection.execute("PRAGMA synchronous=FULL")

    return engine


def create_app(folder):
    app = Flask("floor")
    app.secret_key = "for the benchmark"
    CSRFProtect(app)
    engine, fragment = connect(folder), app.jinja_env.from_string(FRAGMENT)

    @app.get("/healthz")
    def token():
        return f'<input name="csrf_token" value="{generate_csrf()}">'

    @app.post("/save")
    def save():
        with engine.begin() as connection:
            document = json.loads(connection.scalar(LOAD))
            form = GridForm(request.form)
            if not form.validate():
                return "", 400
            connection.execute(STORE, {"text": json.dumps(document | form.data)})
        return fragment.render(form.data)

    return app


if __name__ == "__main__":
    # Imported by name, so that the workers can find it.
    from benchmarks import floor

    data = os.environ["ODDSHEET_DATA"]
    with connect(data).begin() as setup:
        SHEETS.create(setup)
        setup.execute(SHEETS.insert().values(id=1, document=json.dumps({"background": "x" * 1800})))
    launch.run(partial(floor.create_app, data), "127.0.0.1", int(sys.argv[-1]))

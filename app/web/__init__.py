"""A blueprint per feature."""

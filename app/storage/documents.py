"""A worksheet as it is stored: one JSON document that names its version."""

from typing import Literal

from pydantic import BaseModel

from app.bayes.worksheet import Worksheet


class _Document(BaseModel):
    # A later version adds a validator here that upgrades the older ones as they are read.
    version: Literal[1] = 1
    sheet: Worksheet


def to_document(sheet: Worksheet) -> str:
    return _Document(sheet=sheet).model_dump_json()


def from_document(document: str) -> Worksheet:
    return _Document.model_validate_json(document).sheet


def column_text(text: str) -> str:
    """PostgreSQL's text columns refuse NUL, which documents carry escaped."""
    return text.replace("\0", "")

"""Reading a number on its own, outside a solution."""

from app.bayes.parsing.meaning import Kind
from app.bayes.problems import Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.reader import Reader
from app.bayes.worksheet import Worksheet

__all__ = ["Kind", "Unreadable", "read"]


def read(text: str, kind: Kind, sheet: Worksheet | None = None) -> Reading:
    """Raises `Unreadable`. With a worksheet, references to its estimates resolve."""
    result = Reader(sheet.estimates if sheet else ()).attempt(text, kind)
    if isinstance(result, Unreadable):
        raise Unreadable(result.message, result.choices, result.code)
    return result

"""What a table's numbers mean, where that depends on the cells around them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from app.bayes import limits
from app.bayes.notation import read
from app.bayes.parsing.terms import Wording, sides_of, terms_of, wording
from app.bayes.precision import SLACK
from app.bayes.problems import Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.priors import is_rest
from app.bayes.solving.reader import is_same
from app.bayes.worksheet import Kind
from app.exchange.json_file import unmistakable
from app.exchange.refusal import excerpt

_THREE_DECIMALS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}\s*(%?)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,.])0,\d|\d,(\d\d?|\d{4,})(?!\d)")
_DECIMAL_POINT = re.compile(r"(?<![\d,.])0?\.\d|\d\.(\d\d?|\d{4,})(?!\d)")
_DATE = re.compile(r"(\d\d?([/.-])\d\d?\2(19|20)\d\d|(19|20)\d\d([/.-])\d\d?\5\d\d?)([ T][\d:]+)?")
_DECIBELS = re.compile(r"(db|decibels?|bits?)\b", re.IGNORECASE)


class UnclearRow(Exception):  # noqa: N818
    """Carries a message that says why, and what to do."""


def uses_decimal_commas(cells: Iterable[str], separator: str) -> bool:
    text = "\n".join(cells)
    return bool(_DECIMAL_COMMA.search(text) or (separator == ";" and not _DECIMAL_POINT.search(text)))


def as_cell(text: str) -> str:
    """A box's text, respelled where a table's other cells could change its meaning."""
    cell = text.strip()
    if _DATE.fullmatch(cell):
        return f"({cell})"
    return cell.replace(",", "") if _THREE_DECIMALS.fullmatch(cell) else cell


def as_typed(cells: list[str], decimal_commas: bool) -> list[str]:
    """A row's cells as text that means the same in a number box as it did in the spreadsheet."""
    return [_as_typed(cell, cells, decimal_commas) for cell in cells]


def _as_typed(cell: str, row: list[str], decimal_commas: bool) -> str:
    if len(cell) > limits.NUMBER_CHARACTERS:
        raise UnclearRow(f"the limit is {limits.NUMBER_CHARACTERS} characters in a number box.")
    if _DATE.fullmatch(cell):
        raise UnclearRow(
            f"{excerpt(cell)} is a date. Spreadsheets turn 1/2 into one: retype it in a text cell."
        )
    if not (match := _THREE_DECIMALS.fullmatch(cell)):
        return cell
    mark, percent = match.groups()
    # Beside 0,400 the cell 2,500 was formatted to three decimals, and has no thousands.
    formatted = any(re.fullmatch(rf"0[{mark}]\d{{3}}", other) for other in row)
    if formatted or (percent and mark == "," and decimal_commas):
        return unmistakable(cell.replace(",", "."))
    if mark == "," and decimal_commas:
        decimal = unmistakable(cell.replace(",", ".")).replace(".", ",")
        raise UnclearRow(
            f"the comma in {cell} could be a decimal comma or mark thousands. "
            f"Type {decimal} or {cell.replace(',', '')}."
        )
    return cell


def inferred_kind(values: list[str]) -> tuple[Kind, str]:
    """The kind of a row that doesn't say, and for a ratio row the reason."""
    if terms_of(values):
        return "ratio", f"{excerpt(values[0])} is a whole row"
    decibels = next(filter(_DECIBELS.search, values), None)
    # Odds in each box stand for probabilities, however long they are.
    above_one = next((value for value in values if _passes_one(value) and not sides_of(value)), None)
    if above_one and any(wording(value) is Wording.SHARE and not _DECIBELS.search(value) for value in values):
        raise UnclearRow(
            f"it mixes a share with {excerpt(above_one)}, which is more than 1. Write every value as a "
            "probability, such as 80%, or every value as a plain number."
        )
    if decibels:
        return "ratio", f"{excerpt(decibels)} is in decibels or bits"
    return ("ratio", f"{excerpt(above_one)} is more than 1") if above_one else ("probability", "")


def is_prose(cell: str) -> bool:
    return cell[0].isalpha() and not (is_same(cell) or is_rest(cell) or _readings(cell))


def _passes_one(value: str) -> bool:
    return any(reading.formula.extremes[1] > 1 + SLACK for reading in _readings(value))


def _readings(value: str) -> list[Reading]:
    """Every way that the text could be meant as a ratio."""
    try:
        return [read(value, "ratio")]
    except Unreadable as unreadable:
        with suppress(Unreadable):
            return [read(text, "ratio") for _, text in unreadable.choices]
        return []

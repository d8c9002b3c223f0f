"""Cells as spreadsheets save and open them."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass

from app.exchange.refusal import refuse

# Rarest in ordinary text first. A bar separates the cells of a Markdown table.
SEPARATORS = "\t;,|"
MOST_LINES = 2_000
MOST_COLUMNS = 1_000

# What a spreadsheet would run as a formula, or turn into a date or a time.
_NOT_LEFT_ALONE = re.compile(
    r"""['\s]*+(
        [=+\-@＝＋－＠]
        | \d[\d\s.,]*+[:/-][\d\s.,:/-]*+([ap]m)?$
        | (?=.*\d)[\d\s/-]*+(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[\d\s,/-]*+$
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_INVISIBLE = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff\u200b]")
# A last row, which an unclosed quotation mark would swallow.
_END = "\0"


@dataclass(frozen=True)
class Line:
    """A row of cells, numbered as the spreadsheet numbers it."""

    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return ", ".join(filter(None, self.cells))


def write_cells(rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV file in which every cell opens as the text or the number that it is."""
    out = io.StringIO()
    # Quoted throughout, since some spreadsheets also split at semicolons and tabs.
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows([guarded(visible(str(cell)).strip()) for cell in row] for row in rows)
    # Excel needs the byte-order mark to recognise UTF-8.
    return out.getvalue().encode("utf-8-sig")


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_ALONE.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _NOT_LEFT_ALONE.match(text) else text


def decoded(data: bytes) -> str:
    if not data.strip(b"\xef\xbb\xbf\xff\xfe"):
        return ""
    # Slow to import, and worksheet files don't need it.
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _contents(cell: str, separator: str) -> str:
    is_bold = separator == "|" and cell.startswith("**") and cell.endswith("**")
    return cell.strip("* ") if is_bold else unguarded(cell)


def read_cells(text: str, separator: str) -> list[Line]:
    """The rows that hold anything."""
    source = io.StringIO(f"{visible(text)}\n{_END}", newline=None)
    lines: list[Line] = []
    try:
        for number, cells in enumerate(csv.reader(source, delimiter=separator, skipinitialspace=True), 1):
            if "".join(cells).strip(" \t\n\xa0-:="):
                contents = tuple(_contents(cell.strip(), separator) for cell in cells[:MOST_COLUMNS])
                lines.append(Line(number, contents))
            if len(lines) > MOST_LINES + 1 or any(cells[MOST_COLUMNS:]):
                refuse("", f"The limit is {MOST_LINES:,} rows and {MOST_COLUMNS:,} columns in a table.")
    except csv.Error:
        refuse(
            "", f"The limit is {csv.field_size_limit():,} characters in a cell. Is a quotation mark unclosed?"
        )
    if lines[-1].cells != (_END,):
        refuse(
            "", f"Row {lines[-1].number} opens a quotation mark that is never closed. Close it or remove it."
        )
    return lines[:-1]

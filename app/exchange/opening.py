"""Opening a file by what it holds, whatever it is called."""

import re

from app.bayes import limits
from app.bayes.worksheet import Worksheet
from app.exchange.archive import is_archive, read_archive
from app.exchange.json_file import read_json
from app.exchange.markdown_file import INPUTS_HEADING
from app.exchange.refusal import refuse, refuse_past
from app.exchange.spreadsheet import decoded, visible
from app.exchange.table_file import Table, read_table

# Past any byte-order mark, an object or a list of them. A table's title may begin "[Draft]".
_JSON = re.compile(rb'[\xef\xbb\xbf\xff\xfe\0\s]*+(\{|\[[\0\s]*+[\[\]{"])')
_FENCED = re.compile(r"\s*+```\w*+(.*)```", re.DOTALL)
_REPORT = re.compile(f"^## {INPUTS_HEADING}\\r?$", re.MULTILINE)
_LONGEST_EDITABLE = 200_000


def _is_json(data: bytes) -> bool:
    return bool(_JSON.match(data))


def open_file(data: bytes) -> Worksheet | Table:
    """One worksheet, from a worksheet file or a table. Raises `FileRefused`."""
    refuse_past(limits.REQUEST_BYTES, len(data), "a file")
    if is_archive(data):
        # A workbook is a zip too, and reading it says so.
        read_archive(data)
        refuse("", "This is an archive of worksheets. Unzip it and choose the files inside.")
    return read_json(data) if _is_json(data) else open_text(decoded(data))


def open_text(text: str) -> Worksheet | Table:
    """The same for text, which may have been copied from a chat with its code fence."""
    if fenced := _FENCED.fullmatch(text.rstrip()):
        text = fenced[1]
    if _REPORT.search(text):
        refuse("", "This is a Markdown report, which can't be imported. Use the JSON or CSV download.")
    data = text.encode(errors="replace")
    return read_json(data) if _is_json(data) else read_table(text)


def editable_text(data: bytes) -> str:
    """A refused file's text, if it is text and short enough to put right in a box."""
    if len(data) > _LONGEST_EDITABLE or is_archive(data):
        return ""
    text = decoded(data)
    return "" if "\0" in text else visible(text)

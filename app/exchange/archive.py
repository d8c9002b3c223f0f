"""Many worksheets in one file: a zip of ordinary worksheet files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from app.bayes import limits
from app.bayes.worksheet import Worksheet
from app.exchange.json_file import read_json, write_json
from app.exchange.refusal import FileRefused, quoted, refuse, refuse_past

MOST_WORKSHEETS = 10_000
_LONGEST_NAME = 60
_ENTRY_MARK = b"PK\x01\x02"
# Other methods unpack without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


def file_stem(sheet: Worksheet) -> str:
    """The question as a file name that is safe on any system."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", sheet.title.lower()))
    return "-".join(words)[:_LONGEST_NAME].strip("-") or "worksheet"


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def write_archive(sheets: Iterable[Worksheet]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for place, sheet in enumerate(sheets, 1):
            archive.writestr(f"{place:03}-{file_stem(sheet)}.json", write_json(sheet))
    return out.getvalue()


def fits_one_archive(data: bytes) -> bool:
    """Whether an archive that we wrote is small enough to be read again."""
    try:
        _members(zipfile.ZipFile(io.BytesIO(data)))
    except FileRefused:
        return False
    return True


def read_archive(data: bytes) -> Iterator[Worksheet]:
    """The worksheets in order, one at a time. Raises `FileRefused` on reaching one that can't be read."""
    for name, contents in _files(data):
        try:
            yield read_json(contents)
        except FileRefused as refusal:
            refuse("", f"In {quoted(name)}: {refusal.messages[0]}")


def _files(data: bytes) -> Iterator[tuple[str, bytes]]:
    refuse_past(limits.ARCHIVE_BYTES, len(data), "an archive")
    # Opening an archive lists all of it. Zipping a folder on a Mac adds a hidden file for each.
    _check_count(data.count(_ENTRY_MARK) // 3)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in _members(archive):
                with archive.open(member) as file:
                    yield member.filename, file.read(limits.REQUEST_BYTES + 1)
    except _DAMAGE:
        refuse("", "This archive is damaged or has a password. Download it again, or unzip it and import a file.")


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    if {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} & set(archive.namelist()):
        refuse("", "This is a workbook or a document. Save the table as CSV, or copy its cells and paste them.")
    members = [member for member in archive.infolist() if _is_worksheet(PurePosixPath(member.filename))]
    if not members:
        refuse("", "This archive holds no worksheet files. Their names end in .json.")
    if any(member.compress_type not in _METHODS for member in members):
        refuse("", "This archive is packed in an unusual way. Unzip it and zip it again with the usual settings.")
    _check_count(len(members))
    refuse_past(limits.ARCHIVE_BYTES, sum(member.file_size for member in members), "an archive, unpacked")
    return members


def _is_worksheet(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".json" and not path.name.startswith(".")


def _check_count(count: int) -> None:
    if count > MOST_WORKSHEETS:
        refuse("", f"The limit is {MOST_WORKSHEETS:,} worksheets in an archive, and this has more.")

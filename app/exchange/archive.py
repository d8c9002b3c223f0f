"""Many worksheets in one file: a zip of ordinary worksheet files."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from app.bayes import limits
from app.bayes.worksheet import Worksheet
from app.exchange.json_file import read_json, write_json
from app.exchange.refusal import FileRefused, excerpt, refuse, refuse_past

MOST_WORKSHEETS = 10_000
_LONGEST_NAME = 60
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]")
# More than the headers and the name that a zip adds to each file.
_ENTRY_BYTES = 1_000
_ENTRY_MARK = b"PK\x01\x02"
# Other methods unpack without a bound on memory.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)


def file_stem(sheet: Worksheet) -> str:
    """The question as a file name that is safe on any system."""
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", sheet.title.lower()))
    stem = "-".join(words)[:_LONGEST_NAME].strip("-") or "worksheet"
    return f"{stem}-worksheet" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def is_archive(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def in_parts(sheets: Iterable[Worksheet]) -> list[dict[str, bytes]]:
    """Worksheet files by name, in as few groups as will each make an archive small enough to import."""
    parts: list[dict[str, bytes]] = []
    room = 0
    for place, sheet in enumerate(sheets, 1):
        contents = write_json(sheet)
        size = len(contents) + _ENTRY_BYTES
        if size > room or len(parts[-1]) == MOST_WORKSHEETS:
            parts.append({})
            room = limits.ARCHIVE_BYTES
        parts[-1][f"{place:03}-{file_stem(sheet)}.json"] = contents
        room -= size
    return parts


def write_archive(files: Mapping[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return out.getvalue()


def read_archive(data: bytes) -> Iterator[Worksheet | str]:
    """Each file's worksheet, or why it has none. Raises `FileRefused` at once if all of it is at fault."""
    refuse_past(limits.ARCHIVE_BYTES, len(data), "an archive")
    # Opening an archive lists all of it. Zipping a folder on a Mac adds a hidden file for each.
    _check_count(data.count(_ENTRY_MARK) // 3)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _DAMAGE:
        refuse("", "This archive is damaged. Download it again, or unzip it and import a file.")
    return (_read_member(archive, member) for member in _members(archive))


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Worksheet | str:
    try:
        with archive.open(member) as file:
            contents = file.read(limits.REQUEST_BYTES + 1)
    except _DAMAGE:
        return f"{excerpt(member.filename)}: This file is damaged or has a password."
    try:
        return read_json(contents)
    except FileRefused as refusal:
        return f"{excerpt(member.filename)}: {refusal.messages[0]}"


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    if {"[Content_Types].xml", "mimetype", "Index/Document.iwa"} & set(archive.namelist()):
        refuse(
            "", "This is a workbook or a document. Save the table as CSV, or copy its cells and paste them."
        )
    members = [member for member in archive.infolist() if _is_worksheet(PurePosixPath(member.filename))]
    if not members:
        refuse("", "This archive holds no worksheet files. Their names end in .json.")
    if any(member.compress_type not in _METHODS for member in members):
        refuse(
            "", "This archive is packed in an unusual way. Unzip it and zip it again with the usual settings."
        )
    _check_count(len(members))
    refuse_past(limits.ARCHIVE_BYTES, sum(member.file_size for member in members), "an archive, unpacked")
    return members


def _is_worksheet(path: PurePosixPath) -> bool:
    return path.suffix.lower() == ".json" and not path.name.startswith(".")


def _check_count(count: int) -> None:
    if count > MOST_WORKSHEETS:
        refuse("", f"The limit is {MOST_WORKSHEETS:,} worksheets in an archive, and this has more.")

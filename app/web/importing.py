"""Bringing work in: a worksheet file, an archive of them, or a table, which is previewed first."""

import zlib
from collections.abc import Sequence
from itertools import islice

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from app.bayes import limits
from app.bayes.boxes import position_of
from app.bayes.solve import solve
from app.bayes.worksheet import Worksheet
from app.exchange.archive import is_archive, read_archive
from app.exchange.json_file import write_json
from app.exchange.opening import editable_text, open_file, open_text
from app.exchange.refusal import MOST_ERRORS, FileRefused
from app.exchange.table_file import Table
from app.exchange.table_review import reviewed, same_notes
from app.storage import worksheets
from app.web.common.access import open_key
from app.web.common.context import db, see
from app.web.common.places import box_url
from app.web.common.saving import id_for_this_post
from app.web.common.visitor import owner

bp = Blueprint("importing", __name__)

# Room for the form around the largest archive.
_FORM_BYTES = 100_000
# An archive is stored a few worksheets at a time, so that nobody else's save waits for it.
_BATCH = 20
_SOURCE_GROUPS = [("", "Own source"), *((str(number), f"Group {number}") for number in range(1, 9))]
_TOO_LARGE = (
    f"The limit is {limits.REQUEST_BYTES // 10**6} MB for a file or pasted cells, "
    f"and {limits.ARCHIVE_BYTES // 10**6} MB for an archive. Go back to find anything that you pasted."
)


@bp.url_value_preprocessor
def _allow_an_archive(*_: object) -> None:
    """Runs before the CSRF check, which is the first to read the form."""
    request.max_content_length = limits.ARCHIVE_BYTES + _FORM_BYTES


@bp.errorhandler(RequestEntityTooLarge)
def _too_large(_: Exception) -> ResponseReturnValue:
    return _form([_TOO_LARGE]), 413


@bp.get("/import")
def form() -> ResponseReturnValue:
    return _form()


@bp.post("/import")
def read() -> ResponseReturnValue:
    cells, upload = request.form.get("cells", "").replace("\r\n", "\n"), request.files.get("file")
    if upload and not (cells.strip() and request.form.get("do") == "cells"):
        return _read_file(upload.read(), cells)
    if not cells.strip():
        return _form(["Choose a file, or paste some cells."])
    try:
        return _take(open_text(cells))
    except FileRefused as refusal:
        return _form(refusal.messages, cells, at="cells")


def _form(problems: Sequence[str] = (), cells: str = "", at: str = "file", imported: int = 0) -> str:
    return render_template("importing/form.html", problems=problems, cells=cells, at=at, imported=imported)


def _read_file(data: bytes, pasted: str) -> ResponseReturnValue:
    try:
        if is_archive(data):
            return _store_archive(data, pasted)
        opened = open_file(data)
    except FileRefused as refusal:
        # A table can be put right here, without a trip back to the spreadsheet.
        return _form(refusal.messages, pasted if pasted.strip() else editable_text(data))
    return _take(opened)


def _take(opened: Worksheet | Table) -> ResponseReturnValue:
    if isinstance(opened, Worksheet):
        return _open(opened)
    # Answers about the rows hold only for the cells that they were given for.
    checksum = f"{zlib.crc32(' '.join(opened.text.split()).encode()):x}"
    current = request.form.get("previewed") == checksum
    kinds, sources = (_by_row(field) if current else {} for field in ("kind", "source"))
    sheet = reviewed(opened.sheet, kinds, sources)
    if current and request.form.get("do") == "open":
        return _open(sheet)
    solution = solve(sheet)
    return render_template(
        "importing/preview.html",
        table=opened,
        solution=solution,
        messages=[
            opened.placed(position_of(sheet, problem.box), problem.message)
            for problem in solution.problems[:MOST_ERRORS]
        ],
        groups=_SOURCE_GROUPS,
        sources=sources,
        same_notes=same_notes(sheet),
        checksum=checksum,
        changed="previewed" in request.form and not current,
    )


def _by_row(field: str) -> dict[str, str]:
    prefix = f"{field}."
    return {name.removeprefix(prefix): text for name, text in request.form.items() if name.startswith(prefix)}


def _key_for(contents: bytes) -> str:
    """The same for a double click, but not for another file sent from the same form."""
    return worksheets.id_for(f"{id_for_this_post()} {zlib.crc32(contents)}")


def _open(sheet: Worksheet) -> ResponseReturnValue:
    """Stores it and shows the answer, or else the first box that can't be read."""
    key = _key_for(write_json(sheet))
    worksheets.create(db(), key, owner(), sheet)
    opened = open_key(key) or abort(404)
    if not sheet.is_estimate and (problems := opened.solution.problems):
        return see(box_url(opened, problems[0].box, check="1"))
    return see(opened.url("posterior.posterior"))


def _store_archive(data: bytes, pasted: str) -> ResponseReturnValue:
    """One unreadable file does not hold back the rest."""
    members, stem = enumerate(read_archive(data)), _key_for(data)
    problems: list[str] = []
    count = 0
    while batch := list(islice(members, _BATCH)):
        problems += [member for _, member in batch if isinstance(member, str)]
        sheets = [(worksheets.id_for(f"{stem} {place}"), m) for place, m in batch if isinstance(m, Worksheet)]
        worksheets.create_many(db(), owner(), sheets)
        count += len(sheets)
    if problems:
        return _form(problems, pasted, imported=count)
    return see(url_for("library.listing", imported=count))

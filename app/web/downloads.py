"""Taking work away: one worksheet in three formats, or all of them in an archive."""

import io

from flask import Blueprint, abort, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from app.bayes.editing.edits import drop_guess
from app.bayes.solve import solve
from app.bayes.worksheet import Worksheet
from app.exchange.archive import file_stem, in_parts, write_archive
from app.exchange.json_file import write_json
from app.exchange.markdown_file import write_markdown
from app.exchange.table_export import left_out, write_table
from app.storage import worksheets
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("downloads", __name__)


@bp.get("/w/<key>/download")
@needs(Role.VIEW)
def formats(opened: Opened) -> ResponseReturnValue:
    return render_template("downloads/formats.html", opened=opened, left_out=left_out(solve(_sheet(opened))))


@bp.get("/w/<key>/download.<any(json, csv, md):format>")
@needs(Role.VIEW)
def worksheet(opened: Opened, format: str) -> ResponseReturnValue:  # noqa: A002
    sheet = _sheet(opened)
    name = f"{file_stem(sheet)}.{format}"
    if format == "json":
        return _attachment(write_json(sheet), name, "application/json")
    if format == "csv":
        return _attachment(write_table(solve(sheet)), name, "text/csv")
    return _attachment(write_markdown(solve(sheet)), name, "text/markdown")


@bp.get("/worksheets/download")
def everything() -> ResponseReturnValue:
    parts = in_parts(worksheets.owned_sheets(db(), owner()))
    if not parts:
        return see(url_for("library.listing"))
    if len(parts) == 1:
        return _attachment(write_archive(parts[0]), "oddsheet-worksheets.zip", "application/zip")
    part = request.args.get("part", type=int)
    if part is None:
        return render_template("downloads/parts.html", counts=[len(files) for files in parts])
    if not 1 <= part <= len(parts):
        abort(404)
    return _attachment(write_archive(parts[part - 1]), f"oddsheet-worksheets-{part}.zip", "application/zip")


def _sheet(opened: Opened) -> Worksheet:
    # A gut answer is its author's own.
    return opened.sheet if opened.can_edit else drop_guess(opened.sheet)


def _attachment(contents: bytes, name: str, mimetype: str) -> ResponseReturnValue:
    return send_file(
        io.BytesIO(contents), mimetype, as_attachment=True, download_name=name, conditional=False
    )

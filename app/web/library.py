"""My worksheets: listing, copying, deleting, and undoing that."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from app.bayes.editing import edits
from app.storage import links, worksheets
from app.web.common import saving
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("library", __name__)


@bp.get("/worksheets")
def listing() -> ResponseReturnValue:
    everything = worksheets.listing(db(), owner())
    return render_template(
        "library/listing.html",
        mine=[listed for listed in everything if not listed.deleted_at],
        deleted=[listed for listed in everything if listed.deleted_at],
        shared_ids=links.shared_ids(db(), owner()),
        shared_with_me=links.shared_with(db(), owner()),
        restorable_days=worksheets.RESTORABLE_DAYS,
    )


@bp.post("/w/<key>/copy")
@needs(Role.VIEW)
def copy(opened: Opened) -> ResponseReturnValue:
    # A gut answer is its author's own.
    sheet = opened.sheet if opened.can_edit else edits.drop_guess(opened.sheet)
    return see(url_for("posterior.posterior", key=saving.create(sheet, source_key=opened.key), copied=1))


@bp.post("/w/<key>/delete")
@needs(Role.OWN, in_exercise=True)
def delete(opened: Opened) -> ResponseReturnValue:
    worksheets.mark_deleted(db(), opened.stored.id)
    worksheets.erase_expired(db())
    return see(url_for("library.listing", deleted=opened.stored.id))


@bp.post("/deleted/<worksheet_id>/restore")
def restore(worksheet_id: str) -> ResponseReturnValue:
    if not worksheets.restore(db(), owner(), worksheet_id):
        abort(404)
    return see(url_for("library.listing", _anchor=worksheet_id))


@bp.post("/deleted/<worksheet_id>/erase")
def erase(worksheet_id: str) -> ResponseReturnValue:
    if not worksheets.erase(db(), owner(), worksheet_id):
        abort(404)
    return see(url_for("library.listing", erased=1))

"""Seeing and restoring earlier versions of a worksheet."""

from flask import Blueprint, abort, render_template
from flask.typing import ResponseReturnValue

from app.bayes.changes import typed_in
from app.bayes.solve import solve
from app.bayes.worksheet import Worksheet
from app.storage import history
from app.web.common.access import Opened, Role, needs
from app.web.common.context import db, see
from app.web.common.saving import save_draft

# Owners only: an earlier version may hold what was taken out before the worksheet was shared.
bp = Blueprint("history", __name__, url_prefix="/w/<key>/history")


@bp.get("")
@needs(Role.OWN)
def listing(opened: Opened) -> ResponseReturnValue:
    versions = history.listing(db(), opened.stored.id)
    return render_template(
        "history/listing.html", opened=opened, versions=versions, kept=history.VERSIONS_KEPT
    )


@bp.get("/<int(max=2147483647):revision>")
@needs(Role.OWN)
def version(opened: Opened, revision: int) -> ResponseReturnValue:
    solution = solve(_version(opened, revision))
    return render_template(
        "history/version.html",
        opened=opened,
        solution=solution,
        revision=revision,
        typed=typed_in(solution.sheet),
    )


@bp.post("/<int(max=2147483647):revision>")
@needs(Role.OWN)
def restore(opened: Opened, revision: int) -> ResponseReturnValue:
    sheet = _version(opened, revision)
    save_draft(opened, lambda draft: draft.but(sheet=sheet))
    return see(opened.url("history.listing", restored=1))


def _version(opened: Opened, revision: int) -> Worksheet:
    return history.load(db(), opened.stored.id, revision) or abort(404)

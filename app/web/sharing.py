"""View links, edit links and embedding."""

from flask import Blueprint, abort, render_template, url_for
from flask.typing import ResponseReturnValue

from app.storage import links
from app.storage.links import LinkRole
from app.web.common.access import Opened, Role, accept_link, behind_link, needs, open_view_link
from app.web.common.context import db, see
from app.web.common.visitor import cookieless
from app.web.posterior import render_answer

bp = Blueprint("sharing", __name__)


@bp.get("/w/<key>/share")
@needs(Role.OWN)
def share(opened: Opened) -> ResponseReturnValue:
    return render_template(
        "sharing/share.html", opened=opened, tokens=links.tokens_of(db(), opened.stored.id)
    )


@bp.post("/w/<key>/share/<any(view, edit):role>")
@needs(Role.OWN)
def create(opened: Opened, role: LinkRole) -> ResponseReturnValue:
    links.create(db(), opened.stored.id, role)
    return see(opened.url("sharing.share", _anchor=f"{role}-link"))


@bp.post("/w/<key>/share/<any(view, edit):role>/revoke")
@needs(Role.OWN)
def revoke(opened: Opened, role: LinkRole) -> ResponseReturnValue:
    links.revoke(db(), opened.stored.id, role)
    return see(opened.url("sharing.share", revoked=role))


@bp.get("/view/<token>")
def view(token: str) -> ResponseReturnValue:
    opened = open_view_link(token) or abort(404)
    return see(opened.url("steps.resume")) if opened.sheet.is_estimate else render_answer(opened)


@bp.get("/embed/<token>")
@cookieless
def embed(token: str) -> ResponseReturnValue:
    return render_answer(open_view_link(token) or abort(404), "sharing/embed.html")


@bp.get("/edit/<token>")
def invitation(token: str) -> ResponseReturnValue:
    """Only a button, because chat apps and mail scanners open links."""
    stored = behind_link(token, "edit") or abort(404)
    return render_template("sharing/invitation.html", sheet=stored.draft.sheet, token=token)


@bp.post("/edit/<token>")
def accept(token: str) -> ResponseReturnValue:
    return see(url_for("steps.resume", key=accept_link(token, "edit")))

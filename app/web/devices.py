"""Opening my worksheets on another device, and forgetting this one."""

from flask import Blueprint, abort, render_template, session, url_for
from flask.typing import ResponseReturnValue

from app.storage import owners, worksheets
from app.web.common.context import db, see
from app.web.common.visitor import owner, visitor

bp = Blueprint("devices", __name__)


@bp.get("/devices")
def devices() -> ResponseReturnValue:
    token = owners.device_token(db(), owner())
    return render_template("devices/devices.html", token=token, count=_count(owner()))


@bp.post("/devices/link")
def create() -> ResponseReturnValue:
    owners.create_device_link(db(), owner())
    return see(url_for("devices.devices", _anchor="device-link"))


@bp.post("/devices/revoke")
def revoke() -> ResponseReturnValue:
    owners.revoke_device_link(db(), visitor(), owner())
    return see(url_for("devices.devices", revoked=1))


@bp.post("/devices/forget")
def forget() -> ResponseReturnValue:
    owners.forget(db(), visitor())
    session.clear()
    return see(url_for("library.listing", forgotten=1))


@bp.get("/device/<token>")
def invitation(token: str) -> ResponseReturnValue:
    """Only a button, because chat apps and mail scanners open links."""
    joined = _owner_behind(token) == owner()
    return render_template("devices/invitation.html", token=token, joined=joined, count=_count(owner()))


@bp.post("/device/<token>")
def accept(token: str) -> ResponseReturnValue:
    owners.join(db(), visitor(), owner(), into=_owner_behind(token))
    return see(url_for("library.listing"))


def _owner_behind(token: str) -> str:
    return owners.owner_behind(db(), token) or abort(404)


def _count(owner_id: str) -> int:
    return sum(not listed.deleted_at for listed in worksheets.listing(db(), owner_id))

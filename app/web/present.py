"""Present: a worksheet on a projector, one slide at a time."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from app.pictures.lettering import width_of
from app.pictures.slides import slides
from app.web.common.access import Opened, Role, accept_link, needs
from app.web.common.context import see

bp = Blueprint("present", __name__)
bp.add_app_template_global(width_of, "text_width")


@bp.get("/w/<key>/present")
@bp.get("/w/<key>/present/<int(min=1):number>")
@needs(Role.VIEW)
def slide(opened: Opened, number: int = 1) -> ResponseReturnValue:
    if not opened.solution.complete:
        return see(opened.url("posterior.posterior"))
    if opened.by_token:
        return render_template("present/invitation.html", opened=opened)
    talk = slides(opened.solution)
    if number > len(talk):
        return see(opened.url("present.slide", number=len(talk)))
    return render_template(
        "present/present.html", opened=opened, slide=talk[number - 1], number=number, last=len(talk)
    )


@bp.post("/w/<key>/present")
@needs(Role.VIEW)
def start(opened: Opened) -> ResponseReturnValue:
    """Moves a view link's reader to an address without its token, which the whole hall would see."""
    return see(
        url_for("present.slide", key=accept_link(opened.key, "view") if opened.by_token else opened.key)
    )

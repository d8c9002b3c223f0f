"""Two worksheets side by side. The visitor must be able to open each of them, on every request."""

from itertools import pairwise
from urllib.parse import unquote

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.analysis.comparison import compare
from app.storage import links, worksheets
from app.web.common.access import Opened, Role, needs, open_key
from app.web.common.context import db, see
from app.web.common.visitor import owner

bp = Blueprint("compare", __name__)

# What comes before the key in each address that shows a worksheet.
_BEFORE_KEY = ("view", "embed", "w")


@bp.app_template_global()
def original_of(opened: Opened) -> Opened | None:
    """What this was copied from, while the link that it was copied through still opens it.

    The link was given to whoever made the copy. Their own readers get nothing by it, unless it is their work.
    """
    original = _comparable(opened.stored.source_key or "")
    return original if original and owner() in (opened.stored.owner_id, original.stored.owner_id) else None


@bp.get("/w/<key>/compare")
@needs(Role.VIEW)
def choose(opened: Opened) -> ResponseReturnValue:
    return _choices(opened)


@bp.post("/w/<key>/compare")
@needs(Role.VIEW)
def by_link(opened: Opened) -> ResponseReturnValue:
    """A post, so that the link stays out of any log of query strings."""
    link = request.form.get("link", "")
    if other := _comparable(_key_in(link)):
        return see(opened.url("compare.with_other", other=other.key))
    return _choices(opened, link, refused=True)


@bp.get("/w/<key>/compare/original")
@needs(Role.VIEW)
def with_original(opened: Opened) -> ResponseReturnValue:
    return _side_by_side(opened, original_of(opened) or abort(404))


@bp.get("/w/<key>/compare/with/<other>")
@needs(Role.VIEW)
def with_other(opened: Opened, other: str) -> ResponseReturnValue:
    return _side_by_side(opened, _comparable(other) or abort(404))


def _comparable(key: str) -> Opened | None:
    """Not an exercise, since comparing would give its answer away."""
    opened = open_key(key) if key else None
    return None if opened and opened.is_exercise else opened


def _key_in(link: str) -> str:
    steps = unquote(link).strip(" <>\t.").partition("#")[0].partition("?")[0].split("/")
    keys = [key for before, key in pairwise(steps) if before in _BEFORE_KEY]
    return keys[-1] if keys and keys[-1].isprintable() else ""


def _choices(opened: Opened, link: str = "", *, refused: bool = False) -> str:
    within_reach = [*worksheets.listing(db(), owner()), *links.shared_with(db(), owner())]
    others = [
        listed
        for listed in within_reach
        if not listed.deleted_at and not listed.exercise_id and listed.id != opened.stored.id
    ]
    others.sort(key=lambda listed: listed.title != opened.sheet.title)
    return render_template("compare/choose.html", opened=opened, others=others, link=link, refused=refused)


def _side_by_side(opened: Opened, other: Opened) -> str:
    original = original_of(opened)
    copied = bool(original and original.stored.id == other.stored.id)
    asked = request.args.get("about", type=int)
    if copied:
        sides = ("the original", "the copy")
    elif opened.stored.owner_id != other.stored.owner_id and owner() == other.stored.owner_id:
        sides = ("yours", "theirs")
    elif opened.stored.owner_id != other.stored.owner_id and owner() == opened.stored.owner_id:
        sides = ("theirs", "yours")
    else:
        sides = ("the other one", "this one")
    comparison = compare(other.solution, opened.solution, asked=asked, copied=copied)
    return render_template("compare/sides.html", opened=opened, comparison=comparison, sides=sides)

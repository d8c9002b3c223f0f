"""Who may do what with a worksheet. Every route that takes a worksheet's key goes through here.

A key is the worksheet's id, which opens nothing without the right cookie, or the token of its view link.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache, wraps
from typing import Any

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes.lazy import lazy
from app.bayes.solution import Solution
from app.bayes.solve import solve
from app.bayes.worksheet import Worksheet
from app.storage import links, worksheets
from app.storage.links import LinkRole
from app.storage.worksheets import Stored
from app.web.common.context import db
from app.web.common.visitor import owner, visitor

View = Callable[..., ResponseReturnValue]


class Role(IntEnum):
    VIEW = 1
    EDIT = 2
    OWN = 3


@dataclass(frozen=True)
class Opened:
    """A worksheet, as one request is allowed to see it."""

    key: str
    stored: Stored
    role: Role

    @property
    def sheet(self) -> Worksheet:
        return self.stored.draft.sheet

    @lazy
    def solution(self) -> Solution:
        return solve(self.sheet)

    @property
    def can_edit(self) -> bool:
        return self.role >= Role.EDIT

    @property
    def is_owner(self) -> bool:
        return self.role is Role.OWN

    @property
    def by_token(self) -> bool:
        return self.key != self.stored.id

    @property
    def is_exercise(self) -> bool:
        return self.stored.exercise_id is not None

    @property
    def hides_result(self) -> bool:
        """Whether the first three steps keep the running result back."""
        return self.is_exercise or self.sheet.guess.asked

    def url(self, endpoint: str, **values: Any) -> str:
        return _address(request.script_root, endpoint, key=self.key, **values)


@lru_cache(maxsize=8_192)
def _address(_root: str, endpoint: str, /, **values: Any) -> str:
    """Each save draws the same links again, and building them is slow."""
    return url_for(endpoint, **values)


def open_key(key: str) -> Opened | None:
    """Links are checked on every request, so revoking one takes effect at once."""
    if len(key) != worksheets.ID_CHARACTERS:
        return open_view_link(key)
    if not (found := worksheets.load_for(db(), key, visitor())):
        return None
    stored, asker = found
    if stored.owner_id == asker:
        return Opened(key, stored, Role.OWN)
    held = links.roles_held(db(), asker, key)
    return Opened(key, stored, Role.EDIT if "edit" in held else Role.VIEW) if held else None


def open_view_link(token: str) -> Opened | None:
    """Read-only for everyone, so that an owner who opens it sees what readers see."""
    stored = behind_link(token, "view")
    return Opened(token, stored, Role.VIEW) if stored else None


def behind_link(token: str, role: LinkRole) -> Stored | None:
    link = links.find(db(), token, role)
    return worksheets.load(db(), link.worksheet_id) if link else None


def accept_link(token: str, role: LinkRole) -> str:
    """Lets this visitor reach the worksheet by its id for as long as the link lives. Returns the id."""
    link = links.find(db(), token, role) or abort(404)
    links.accept(db(), owner(), link)
    return link.worksheet_id


def needs(role: Role, *, in_exercise: bool = False) -> Callable[[View], View]:
    """Turns the route's `key` into the view's first argument, or answers 404.

    An exercise allows only the views that say so, since most of the others would give its answer away.
    """

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(key: str, **values: Any) -> ResponseReturnValue:
            opened = open_key(key)
            if opened is None or opened.role < role or (opened.is_exercise and not in_exercise):
                abort(404)
            return view(opened, **values)

        guarded.__dict__["needs"] = role
        return guarded

    return guard

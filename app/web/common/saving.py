"""Creating and changing stored worksheets, within the limits."""

from collections.abc import Callable
from dataclasses import replace

from flask import request
from pydantic import ValidationError

from app.bayes import limits
from app.bayes.editing.draft import Draft
from app.bayes.worksheet import Worksheet, new_id
from app.exchange.json_file import write_json
from app.storage import worksheets
from app.web.common.access import Opened
from app.web.common.context import db
from app.web.common.visitor import owner


class EditRefusedError(Exception):
    """The edit would pass a limit. Its text is for the person."""


def id_for_this_post() -> str:
    """The form's `once` field decides it, so a double click makes one of whatever the post creates."""
    return worksheets.id_for(f"{owner()} {request.path} {request.form.get('once') or new_id()}")


def create(sheet: Worksheet, *, source_key: str | None = None) -> str:
    """Stores a new worksheet for this visitor and returns its key."""
    key = id_for_this_post()
    worksheets.create(db(), key, owner(), sheet, source_key=source_key)
    return key


def save_draft(opened: Opened, change: Callable[[Draft], Draft], tab: str = "") -> Opened:
    """Returns once the change is durable."""

    def within_limits(draft: Draft) -> Draft:
        try:
            changed = change(draft)
        except ValidationError as error:
            raise EditRefusedError(error.errors()[0]["msg"]) from None
        if _is_too_big(changed.sheet):
            raise EditRefusedError(
                f"The limit is {limits.WORKSHEET_BYTES // 10**6} MB for a whole worksheet."
            )
        return changed

    return replace(opened, stored=worksheets.edit(db(), opened.stored, within_limits, tab))


def _is_too_big(sheet: Worksheet) -> bool:
    # A dump is far quicker to make than the file, and shorter only by its spaces and empty boxes.
    is_near_limit = len(sheet.model_dump_json().encode()) > limits.WORKSHEET_BYTES * 0.8
    return is_near_limit and len(write_json(sheet)) > limits.WORKSHEET_BYTES


def save(opened: Opened, change: Callable[[Worksheet], Worksheet]) -> Opened:
    return save_draft(opened, lambda draft: draft.edited(change(draft.sheet)))

"""Merging typed boxes into a worksheet that other tabs may have changed meanwhile."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from app.bayes.boxes import text_in, with_text
from app.bayes.editing.draft import Clash, Draft, Stamp
from app.bayes.editing.edits import find, without
from app.bayes.worksheet import Worksheet

# A stamp matters only while its tab has saves in flight.
STAMPS_KEPT = 40
CLASHES_KEPT = 200


@dataclass(frozen=True)
class Typing:
    """One save: the boxes that changed, and what the page believed they held before."""

    texts: Mapping[str, str]
    base: Mapping[str, str]
    # A plain form has no tab, and its saves can't overtake each other.
    tab: str = ""
    sequence: int = 0


def merge(draft: Draft, typing: Typing) -> Draft:
    """Writes each box unless someone else changed that same box; then both texts are kept."""
    sheet, stamps, clashes = draft.sheet, dict(draft.margin.stamps), draft.margin.clashes
    for box, text in typing.texts.items():
        stored, stamp = held_in(sheet, box), stamps.get(box)
        ours = stamp if stamp and typing.tab and stamp.tab == typing.tab else None
        if (ours and ours.sequence > typing.sequence) or any(_is_later(c, box, typing) for c in clashes):
            continue
        clashes = tuple(clash for clash in clashes if not _superseded(clash, box, text, typing.tab))
        # Our own last write may be unacknowledged, so the page's base can lag behind it.
        if stored is not None and (
            stored in (typing.base.get(box), text) or (ours and ours.checksum == _checksum(stored))
        ):
            sheet = with_text(sheet, box, text)
            stamps.pop(box, None)
            stamps[box] = Stamp(tab=typing.tab, sequence=typing.sequence, checksum=_checksum(text))
        elif text or stored:
            clashes += (Clash(box=box, text=text, tab=typing.tab, sequence=typing.sequence),)
    return draft.edited(
        sheet, stamps=dict(list(stamps.items())[-STAMPS_KEPT:]), clashes=clashes[-CLASHES_KEPT:]
    )


def held_in(sheet: Worksheet, box: str) -> str | None:
    """What a box holds, or None if it is gone: removed, or now filled in by a short form."""
    row = find(sheet.evidence, box.split(".")[1]) if ".values." in box else None
    return None if row and (row.test or row.witness) else text_in(sheet, box)


def refusals(sheet: Worksheet, typing: Typing) -> dict[str, str]:
    """Why any of the boxes can't be stored, so that the others still can."""
    refused = {}
    for box, text in typing.texts.items():
        try:
            if text_in(sheet, box) is not None:
                with_text(sheet, box, text)
        except ValidationError as error:
            refused[box] = error.errors()[0]["msg"]
    return refused


def resolve(draft: Draft, clash_id: str, *, use_typed: bool) -> Draft:
    clash, sheet = find(draft.margin.clashes, clash_id), draft.sheet
    if clash and use_typed and held_in(sheet, clash.box) is not None:
        sheet = with_text(sheet, clash.box, clash.text)
    return draft.edited(sheet, clashes=without(draft.margin.clashes, clash_id))


def _is_later(clash: Clash, box: str, typing: Typing) -> bool:
    return (clash.box, clash.tab) == (box, typing.tab) and clash.sequence > typing.sequence


def _superseded(clash: Clash, box: str, text: str, tab: str) -> bool:
    return clash.box == box and (clash.text == text or (bool(tab) and clash.tab == tab))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())

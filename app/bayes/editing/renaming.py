"""Keeping `[references]` with their estimates while names are typed.

On the way to its new name, an estimate's name may be empty or another's. References to it then hold its id,
so that they never get mixed up with those of another, and take its name again as soon as it has one.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import PydanticCustomError

from app.bayes import limits
from app.bayes.boxes import all_boxes
from app.bayes.parsing.spelling import REFERENCE, name_key
from app.bayes.worksheet import Estimate, Part, Worksheet

PartT = TypeVar("PartT", bound=Part)

_PROSE = {"question", "background", "unit", "name", "label", "note"}
# A factor's three boxes only repeat its value.
_PARTS = {"low", "high", "pick"}


def name_faults(sheet: Worksheet) -> dict[str, str]:
    """Why references can't use an estimate's name, by its id."""
    counts, faults = Counter(name_key(estimate.name) for estimate in sheet.estimates), {}
    for estimate in sheet.estimates:
        key = name_key(estimate.name)
        if not key:
            faults[estimate.id] = "Give it a name. A few words will do."
        elif "[" in key or "]" in key:
            faults[estimate.id] = "Leave out square brackets: boxes put them around the name."
        elif counts[key] > 1:
            faults[estimate.id] = "Another estimate has this name. Give each its own."
    return faults


def stand_in(estimate: Estimate) -> str:
    """The reference to an estimate whose name can't be used."""
    return f"[unnamed {estimate.id}]"


def references(sheet: Worksheet) -> dict[str, str]:
    """What a box says to use each estimate, by its id."""
    faults = name_faults(sheet)
    return {
        item.id: stand_in(item) if item.id in faults else f"[{' '.join(item.name.split())}]"
        for item in sheet.estimates
    }


def boxes_using(sheet: Worksheet, estimate: Estimate) -> dict[str, str]:
    """The text of each box that refers to the estimate."""
    key = _key(references(sheet)[estimate.id])
    return {
        box: text
        for box, text in all_boxes(sheet)
        if key in map(_key, REFERENCE.findall(text))
        and (".values." in box or box.split(".")[-1] not in _PROSE | _PARTS)
    }


def renames(was: dict[str, str], sheet: Worksheet) -> dict[str, str]:
    """Each of some earlier `references` that is out of date, and what it should say now."""
    now = references(sheet)
    return {was[id_]: now[id_] for id_ in was.keys() & now.keys() if was[id_] != now[id_]}


def rewriter(replacements: dict[str, str]) -> Callable[[str], str]:
    """Replaces references in one box's text. It raises `ValidationError` if that would no longer fit."""
    by_key = {_key(reference): new for reference, new in replacements.items()}

    def replace(found: re.Match[str]) -> str:
        new = by_key.get(_key(found[0]), found[0])
        # A bare number could join up with its neighbours, as in "1 - 5" or "5 to 10%".
        return new if new.startswith("[") or found[0] == found.string.strip() else f"({new})"

    return lambda text: _fitting(REFERENCE.sub(replace, text))


def rewritten(part: PartT, replacements: dict[str, str]) -> PartT:
    """With references replaced in every number box, and nowhere else."""
    rewrite = rewriter(replacements)

    def walk(node: Any) -> Any:
        if isinstance(node, str):
            return rewrite(node)
        if isinstance(node, dict):
            return {id_: walk(text) for id_, text in node.items()}
        if isinstance(node, Part):
            return node.but(**{field: walk(value) for field, value in node if field not in _PROSE})
        return tuple(map(walk, node)) if isinstance(node, tuple) else node

    return walk(part) if replacements else part


def _key(reference: str) -> str:
    return name_key(reference[1:-1])


def _fitting(text: str) -> str:
    if len(text) <= limits.NUMBER_CHARACTERS:
        return text
    error = PydanticCustomError(
        "limit",
        "A box that uses this estimate would pass the limit of {limit} characters. Shorten it, or the name.",
        {"limit": limits.NUMBER_CHARACTERS},
    )
    raise ValidationError.from_exception_data("Worksheet", [{"type": error, "input": text}])

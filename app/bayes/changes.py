"""Naming boxes and changes for people, away from the form that shows them."""

from collections.abc import Iterator

from app.bayes.boxes import all_boxes
from app.bayes.editing.edits import find, index_of
from app.bayes.figures import capitalised
from app.bayes.problems import Problem
from app.bayes.worksheet import Worksheet

_FIELD_WORDS = {
    "exhaustive": "choice of whether one must be true",
    "unit": "unit",
    "times": "repeats",
    "lr_positive": "LR+",
    "lr_negative": "LR−",
    "right": "reliability",
    "says": "witness’s claim",
    "detects": "test’s target",
    "given_as": "test’s figures",
    "depends_on": "dependence",
    "needs_review": "review",
    "guess": "gut answer",
    "decision": "threshold for acting",
}
_TYPED_FIELDS = {"name", "prior", "rate", "hits", "misses", "note", "value"}


def describe_box(sheet: Worksheet, box: str) -> str:
    """Such as: the prior for “Battery dead”."""
    match box.split("."):
        case ["hypotheses", id_, field] if (index := index_of(sheet.hypotheses, id_)) is not None:
            return f"the {field} for “{sheet.name_of(index)}”"
        case ["evidence", id_] if row := find(sheet.evidence, id_):
            return f"the row “{sheet.label(row)}”"
        case ["evidence", id_, *path] if row := find(sheet.evidence, id_):
            index = index_of(sheet.hypotheses, path[-1]) if path[:1] == ["values"] else None
            if index is not None:
                return f"the likelihood of “{sheet.label(row)}” if “{sheet.name_of(index)}”"
            field = "a box" if path[0] == "values" else f"the {_FIELD_WORDS.get(path[-1], path[-1])}"
            return f"{field} of “{sheet.label(row)}”"
        case ["estimates", id_, *path] if estimate := find(sheet.estimates, id_):
            factor = find(estimate.factors, path[1]) if path[1:] else None
            part = f"“{estimate.label(factor)}” in " if factor else ""
            return f"{part}the estimate “{estimate.title}”"
        case ["decision", "miss_cost" | "false_alarm_cost" as cost]:
            return f"the cost of a {cost.removesuffix('_cost').replace('_', ' ')}"
        case ["hypotheses"]:
            return "the priors"
        case ["estimates"]:
            return "the estimates"
        case [""]:
            return "the worksheet"
        case ["hypotheses" | "evidence" | "estimates", *_]:
            return "a box that has been removed"
        case path:
            return f"the {_FIELD_WORDS.get(path[0], path[0])}"


def describe_text(sheet: Worksheet, box: str, text: str) -> str:
    """What a box holds, with a name in place of the id that a menu stores."""
    if box.endswith((".detects", ".says", ".about", ".depends_on")):
        hypotheses, rows, _ = _named_lists(sheet)
        return (rows if box.endswith(".depends_on") else hypotheses).get(text, "(none)")
    return text or "(empty)"


def describe_problem(sheet: Worksheet, problem: Problem) -> str:
    """Its message, for a list away from its box."""
    return f"{capitalised(describe_box(sheet, problem.box))}: {problem.message}"


def typed_in(sheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Each name, number and note, beside its box in words. It needs no solution."""
    for box, text in all_boxes(sheet):
        if text and (".values." in box or box.rpartition(".")[2] in _TYPED_FIELDS):
            yield capitalised(describe_box(sheet, box)), text


def describe_change(before: Worksheet, after: Worksheet) -> str:
    """What an edit began with, to follow the word "Before"."""
    for was, now in zip(_named_lists(before), _named_lists(after), strict=True):
        if gone := [name for id_, name in was.items() if id_ not in now]:
            return f"removing “{gone[0]}”"
        if added := [name for id_, name in now.items() if id_ not in was]:
            return f"adding “{added[0]}”"
        if list(was) != list(now):
            return "reordering a list"
    return f"changing {describe_box(after, _first_difference(before.model_dump(), after.model_dump()))}"


def _named_lists(sheet: Worksheet) -> list[dict[str, str]]:
    return [
        {hypothesis.id: name for hypothesis, name in zip(sheet.hypotheses, sheet.names, strict=True)},
        {row.id: sheet.label(row) for row in sheet.evidence},
        {estimate.id: estimate.name for estimate in sheet.estimates},
    ]


def _first_difference(was: object, now: object) -> str:
    if isinstance(was, tuple) and isinstance(now, tuple):
        was, now = ({item["id"]: item for item in items} for items in (was, now))
    if not (isinstance(was, dict) and isinstance(now, dict)):
        return ""
    # Last first: a short form comes after the values that it fills in.
    key = next((key for key in reversed(was | now) if was.get(key) != now.get(key)), "")
    return f"{key}.{_first_difference(was.get(key), now.get(key))}".strip(".")

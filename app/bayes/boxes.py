"""Reading and writing one box of a worksheet by its address.

An address is the field names and ids on the way to a box, joined by dots: `question`,
`hypotheses.<id>.prior`, `evidence.<id>.values.<hypothesis id>`, `evidence.<id>.test.sensitivity`.
It names the same box however the lists are reordered.
"""

from collections.abc import Iterator
from typing import Any

from app.bayes.worksheet import Hypothesis, Part, Row, Worksheet


def prior_box(hypothesis: Hypothesis) -> str:
    return f"hypotheses.{hypothesis.id}.prior"


def value_box(row: Row, hypothesis: Hypothesis) -> str:
    return f"evidence.{row.id}.values.{hypothesis.id}"


def source_box(row: Row | None, hypothesis: Hypothesis) -> str:
    """Where a number in the working was typed: in a row or its short form, or else in the prior."""
    if row is None:
        return prior_box(hypothesis)
    if row.test:
        detected = row.test.detects == hypothesis.id
        by_accuracy = "sensitivity" if detected else "specificity"
        by_ratio = "lr_negative" if row.test.result == "negative" else "lr_positive"
        return f"evidence.{row.id}.test.{by_accuracy if row.test.given_as == 'accuracy' else by_ratio}"
    if row.witness:
        return f"evidence.{row.id}.witness.right"
    return f"hypotheses.{hypothesis.id}.rate" if row.kind == "trials" else value_box(row, hypothesis)


def text_in(sheet: Worksheet, box: str) -> str | None:
    """What the box holds, or None if the worksheet has no such box."""
    node: Any = sheet
    for key in box.split("."):
        node = _child(sheet, node, key)
    return _as_text(node)


def with_text(sheet: Worksheet, box: str, text: str) -> Worksheet:
    """The worksheet with one existing box rewritten. Raises `ValidationError` past a limit."""
    changed: Worksheet = _rewritten(sheet, sheet, box.split("."), text)
    return changed


def all_boxes(sheet: Worksheet) -> Iterator[tuple[str, str]]:
    """Every box's address and text, in the worksheet's order."""

    def walk(node: Any, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        if (text := _as_text(node)) is not None:
            yield ".".join(path), text
        for key, child in _children(sheet, node).items():
            yield from walk(child, (*path, key))

    return walk(sheet, ())


def position_of(sheet: Worksheet, box: str) -> str:
    """The address as files and results give it: `evidence[0].values[1]`."""
    node: Any = sheet
    position = ""
    for key in filter(None, box.split(".")):
        children = _children(sheet, node)
        position += f".{key}" if isinstance(node, Part) else f"[{list(children).index(key)}]"
        node = children[key]
    return position.removeprefix(".")


def _children(sheet: Worksheet, node: Any) -> dict[str, Any]:
    if isinstance(node, Part):
        return {field: value for field, value in node.__dict__.items() if field != "id"}
    if isinstance(node, tuple):
        return {item.id: item for item in node}
    if isinstance(node, dict):
        return {hypothesis.id: node.get(hypothesis.id, "") for hypothesis in sheet.hypotheses}
    return {}


def _child(sheet: Worksheet, node: Any, key: str) -> Any:
    """What `_children` has under the key, without listing them all."""
    if isinstance(node, Part):
        return None if key == "id" else node.__dict__.get(key)
    if isinstance(node, tuple):
        return next((item for item in node if item.id == key), None)
    if isinstance(node, dict) and key in node:
        return node[key]
    return _children(sheet, node).get(key)


def _as_text(node: object) -> str | None:
    if isinstance(node, bool):
        return "yes" if node else "no"
    return node if isinstance(node, str) else None


def _rewritten(sheet: Worksheet, node: Any, keys: list[str], text: str) -> Any:
    if not keys:
        return text
    key, *rest = keys
    child = _rewritten(sheet, _child(sheet, node, key), rest, text)
    if isinstance(node, tuple):
        return tuple(child if item.id == key else item for item in node)
    if isinstance(node, dict):
        return {id_: value for id_, value in (node | {key: child}).items() if value}
    return node.but(**{key: child})

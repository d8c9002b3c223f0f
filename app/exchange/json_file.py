"""The worksheet file. It lists a row's values by position, where a worksheet keys them by id."""

import difflib
import itertools
import json
import re
from collections import Counter
from collections.abc import Collection
from typing import Any

from pydantic import ValidationError

from app.bayes import limits
from app.bayes.worksheet import (
    Decision,
    Estimate,
    Factor,
    Guess,
    Hypothesis,
    Leaflet,
    Part,
    Row,
    Witness,
    Worksheet,
)
from app.exchange.refusal import BROKEN_CHARACTER, excerpt, refusal_of, refuse, refuse_past

VERSION = 1

Entry = dict[str, Any]

_PARTS = (Worksheet, Hypothesis, Row, Leaflet, Witness, Estimate, Factor, Decision, Guess)
_DEFAULTS: dict[type[Part], Entry] = {
    part: {key: field.default for key, field in part.model_fields.items()} for part in _PARTS
}
_REQUIRED: dict[type[Part], tuple[str, ...]] = {
    Worksheet: ("hypotheses",),
    Hypothesis: ("name",),
    Estimate: ("name",),
    Leaflet: ("detects",),
    Witness: ("says",),
}
# Each list's members, the letter that starts their ids when a file gives none, and how many there may be.
_LISTS: dict[str, tuple[type[Part], str, int]] = {
    "hypotheses": (Hypothesis, "h", limits.HYPOTHESES),
    "evidence": (Row, "r", limits.ROWS),
    "estimates": (Estimate, "e", limits.ESTIMATES),
    "factors": (Factor, "f", limits.FACTORS),
}
# Each nested object, and its key that names a hypothesis.
_OBJECTS: dict[str, tuple[type[Part], str]] = {
    "test": (Leaflet, "detects"),
    "witness": (Witness, "says"),
    "decision": (Decision, "about"),
    "guess": (Guess, "about"),
}
_STORABLE_ID = re.compile(r"[A-Za-z0-9_-]{1,40}")
_LIKE_THOUSANDS = re.compile(r"^([1-9]\d{0,2}\.\d\d)(\d)(?!\d)")
_encode = json.JSONEncoder(ensure_ascii=False).encode


def write_json(sheet: Worksheet) -> bytes:
    """The file, with a line for each hypothesis, row and estimate, and no defaults."""
    entries = {"oddsheet": VERSION} | _entry(sheet, [hypothesis.id for hypothesis in sheet.hypotheses])
    lines = (f'  "{key}": {_laid_out(value)}' for key, value in entries.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def read_json(data: bytes) -> Worksheet:
    """Raises `FileRefused` if this is no worksheet. A bad number is left for the solver to report."""
    refuse_past(limits.REQUEST_BYTES, len(data), "a file")
    document = _parse(data)
    _check_version(document)
    return worksheet_from(document)


def worksheet_from(document: Entry) -> Worksheet:
    """The worksheet that a file's parsed contents describe, with every number given as text."""
    fields = _checked(document, Worksheet, "")
    _link(fields)
    try:
        sheet = Worksheet.model_validate(fields)
    except ValidationError as invalid:
        raise refusal_of(invalid, [hypothesis["id"] for hypothesis in fields["hypotheses"]]) from None
    try:
        refuse_past(limits.WORKSHEET_BYTES, len(write_json(sheet)), "a worksheet")
    except UnicodeEncodeError:
        refuse("", BROKEN_CHARACTER)
    return sheet


def _laid_out(value: object) -> str:
    if isinstance(value, list):
        return "[\n    " + ",\n    ".join(map(_encode, value)) + "\n  ]"
    return _encode(value)


def _entry(part: Part, hypothesis_ids: list[str], implied_id: str = "") -> Entry:
    defaults, required = _DEFAULTS[type(part)], _required_keys(type(part), part.__dict__)
    return {
        key: value if isinstance(value, str | bool) else _nested(key, value, hypothesis_ids)
        for key, value in part.__dict__.items()
        if key in required or value != (implied_id if key == "id" else defaults[key])
    }


def _nested(key: str, value: Any, hypothesis_ids: list[str]) -> Any:
    if key == "values":
        return [value.get(id_, "") for id_ in hypothesis_ids]
    if key in _LISTS:
        letter = _LISTS[key][1]
        return [_entry(item, hypothesis_ids, f"{letter}{place}") for place, item in enumerate(value, 1)]
    return _entry(value, hypothesis_ids)


def _required_keys(part: type[Part], fields: Entry) -> tuple[str, ...]:
    if part is Row:
        return ("name", "hits", "misses") if fields.get("kind") == "trials" else ("name", "values")
    return _REQUIRED.get(part, ())


def _parse(data: bytes) -> Any:
    try:
        # NaN and Infinity become text too, so that they are reported at their box.
        return json.loads(
            data, parse_int=str, parse_float=unmistakable, parse_constant=str, object_pairs_hook=_object
        )
    except json.JSONDecodeError as error:
        refuse("", f"This isn't valid JSON. {error.msg}: line {error.lineno}, column {error.colno}.")
    except UnicodeDecodeError:
        refuse("", "A worksheet file must be saved as UTF-8.")
    except RecursionError:
        refuse("", "This file's brackets are nested too deeply for a worksheet.")


def unmistakable(number: str) -> str:
    """The same value without exactly three decimals, which could be taken for thousands."""
    return _LIKE_THOUSANDS.sub(lambda match: match[1] if match[2] == "0" else match[0] + "0", number)


def _object(pairs: list[tuple[str, Any]]) -> Entry:
    entry = dict(pairs)
    if len(entry) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        refuse("", f"The key {excerpt(key)} is given twice in one object. Keep one.")
    return entry


def _check_version(document: Any) -> None:
    if not isinstance(document, dict) or "oddsheet" not in document:
        refuse("", f'This isn\'t a worksheet file. One begins with {{"oddsheet": {VERSION}.')
    version = document.pop("oddsheet")
    if version in (f"{VERSION}", f"{VERSION}.0"):
        return
    if isinstance(version, str) and re.fullmatch(r"[1-9][0-9.]*", version):
        refuse(
            "oddsheet", f"This file is from a newer version of Oddsheet. This one reads version {VERSION}."
        )
    refuse("oddsheet", f"This must be the number {VERSION}.")


def _checked(entry: Any, part: type[Part], where: str) -> Entry:
    """The entry, once it and all within it have the right keys and shape. Null is the same as absent."""
    if not isinstance(entry, dict):
        refuse(where, "This must be an object in curly brackets.")
    _check_known(entry, _DEFAULTS[part], where)
    fields = {key: value for key, value in entry.items() if value is not None}
    for key in _required_keys(part, fields):
        if key not in fields:
            refuse(_within(where, key), f"{excerpt(key)} is missing.")
    for key, value in fields.items():
        if key in _LISTS:
            fields[key] = _checked_list(value, key, _within(where, key))
        elif key in _OBJECTS:
            fields[key] = _checked(value, _OBJECTS[key][0], _within(where, key))
    return fields


def _check_known(entry: Entry, known: Collection[str], where: str) -> None:
    for key in entry:
        if key not in known:
            close = difflib.get_close_matches(key[:40].lower(), known, n=1)
            advice = f"Did you mean {excerpt(close[0])}?" if close else f"The keys are {', '.join(known)}."
            refuse(_within(where, excerpt(key)[1:-1]), f"{excerpt(key)} isn't a key here. {advice}")


def _within(where: str, key: str) -> str:
    return f"{where}.{key}" if where else key


def _checked_list(entries: Any, key: str, where: str) -> list[Entry]:
    part, _, limit = _LISTS[key]
    what = "evidence rows" if key == "evidence" else key
    if not isinstance(entries, list):
        refuse(where, "This must be a list in square brackets.")
    if len(entries) > limit:
        refuse(where, f"The limit is {limit:,} {what}, and this has {len(entries):,}.")
    if part is Hypothesis and len(entries) < 2:
        refuse(where, "A worksheet needs at least two hypotheses.")
    return [_checked(entry, part, f"{where}[{index}]") for index, entry in enumerate(entries)]


def _link(fields: Entry) -> None:
    """Give everything an id, then turn positions and names into ids."""
    hypotheses = _identify(fields, "hypotheses")
    rows = _identify(fields, "evidence")
    _identify(fields, "estimates")
    for index, estimate in enumerate(fields.get("estimates", ())):
        _identify(estimate, "factors", f"estimates[{index}]")
        for place, factor in enumerate(estimate.get("factors", ())):
            if "value" not in factor and any(
                str(factor.get(key, "")).strip() for key in ("low", "high", "pick")
            ):
                message = "This factor needs its value, such as “3 (1 to 10)”: that is what is counted."
                refuse(f"estimates[{index}].factors[{place}].value", message)
    for index, row in enumerate(fields.get("evidence", ())):
        _resolve(row, "depends_on", rows)
        if "values" in row:
            row["values"] = _keyed(row["values"], fields["hypotheses"], f"evidence[{index}].values")
    for holder in (fields, *fields.get("evidence", ())):
        for key in holder.keys() & _OBJECTS.keys():
            _resolve(holder[key], _OBJECTS[key][1], hypotheses)


def _identify(holder: Entry, key: str, where: str = "") -> dict[str, str]:
    """Give each member of a list an id we can store. Returns the id for each way of referring to one."""
    entries, letter = holder.get(key, ()), _LISTS[key][1]
    given = _given_ids(entries, _within(where, key))
    taken = set(given)
    by_name: dict[str, str] = {}
    by_id = {}
    for place, (entry, id_) in enumerate(zip(entries, given, strict=True), 1):
        if not _STORABLE_ID.fullmatch(id_):
            entry["id"] = next(new for n in itertools.count(place) if (new := f"{letter}{n}") not in taken)
            taken.add(entry["id"])
        by_id[id_] = by_id[entry["id"]] = entry["id"]
        if isinstance(name := entry.get("name"), str):
            by_name.setdefault(name, entry["id"])
    return by_name | by_id | {"": ""}


def _given_ids(entries: list[Entry], where: str) -> list[str]:
    ids: list[str] = []
    for index, entry in enumerate(entries):
        id_ = entry.get("id", "")
        if not isinstance(id_, str):
            refuse(f"{where}[{index}].id", "This must be text in quotation marks, or a number.")
        if id_ and id_ in ids:
            refuse(f"{where}[{index}].id", f"The id {excerpt(id_)} is used twice. Each must be different.")
        ids.append(id_)
    return ids


def _resolve(entry: Entry, key: str, ids: dict[str, str]) -> None:
    # An id of something since removed stays, as it does in the worksheet that was exported.
    if isinstance(reference := entry.get(key), str):
        entry[key] = ids.get(reference, reference)


def _keyed(values: Any, hypotheses: list[Entry], where: str) -> Entry:
    if not isinstance(values, list):
        refuse(where, "This must be a list in square brackets, with one value for each hypothesis.")
    is_whole_row = len(values) == 1 and ":" in str(values[0])
    if len(values) != len(hypotheses) and not is_whole_row:
        refuse(
            where, f"Give one value for each of the {len(hypotheses)} hypotheses. This has {len(values):,}."
        )
    pairs = zip(hypotheses, values, strict=False)
    return {hypothesis["id"]: value for hypothesis, value in pairs if value not in ("", None)}

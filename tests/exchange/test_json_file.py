import json
from pathlib import Path

import pytest
from hypothesis import given, settings

from app.bayes import limits
from app.bayes.solve import solve
from app.exchange.json_file import read_json, write_json
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused
from tests.support.random_sheets import any_worksheets

VERSION_1 = Path(__file__).with_name("fixtures") / "version-1.json"
TWO = [{"name": "A", "prior": "1"}, {"name": "B", "prior": "3"}]


def file_of(**keys):
    return json.dumps({"oddsheet": 1, "hypotheses": TWO} | keys).encode()


def refusal(data):
    with pytest.raises(FileRefused) as raised:
        open_file(data)
    return raised.value.errors[0]


def leaves(node, path=()):
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            yield from leaves(child, (*path, key))
    else:
        yield path, node


@settings(max_examples=60)
@given(any_worksheets())
def test_export_then_import_is_the_identity(sheet):
    assert open_file(write_json(sheet)) == sheet


def test_a_file_from_version_1_always_opens_whole():
    """The fixture uses every key. It is never rewritten: a later version adds a fixture of its own."""
    sheet = read_json(VERSION_1.read_bytes())
    written = dict(leaves(json.loads(write_json(sheet))))
    saved = dict(leaves(json.loads(VERSION_1.read_bytes())))
    del saved["oddsheet",]
    assert saved.items() <= written.items()
    joints = [
        2 * 0.6**2 * 0.5 * 20 * (0.9**2 * 0.1) * 0.5 * 0.1,
        12 * 0.3**2 * 0.75 * 1 * 0.5**3 * 0.8,
        4 * 0.3**2 * 0.75 * 2 * (1 / 12) * 0.1,
    ]
    assert solve(sheet).posterior.probabilities == pytest.approx([joint / sum(joints) for joint in joints])


@pytest.mark.parametrize(("number", "value"), [("2.125", 2.125), ("1.000", 1), ("1e3", 1000), ("12", 12)])
def test_a_json_number_has_one_reading(number, value):
    data = file_of().replace(b'"prior": "1"', b'"prior": ' + number.encode())
    assert solve(read_json(data)).readings["hypotheses.h1.prior"].value == value


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_makes_no_difference(encoding):
    assert open_file(file_of().decode().encode(encoding)) == read_json(file_of())


def test_a_name_can_stand_for_an_id():
    rows = [
        {"name": "First", "values": ["1", "1"]},
        {"name": "Next", "values": ["1", "1"], "depends_on": "First"},
    ]
    sheet = read_json(file_of(evidence=rows, decision={"about": "B"}))
    assert (sheet.evidence[1].depends_on, sheet.decision.about) == ("r1", "h2")


@pytest.mark.parametrize(
    ("data", "where", "words"),
    [
        (b"", "", "empty"),
        (b'{"oddsheet": 1,', "", "line 1, column 16"),
        (b"[" * 100_000, "", "nested too deeply"),
        (b'{"hypotheses": []}', "", "isn't a worksheet file"),
        (b'{"oddsheet": 1, "question": "\xe9"}', "", "UTF-8"),
        (b'{"oddsheet": 1, "unit": "a", "unit": "b"}', "", "“unit” is given twice"),
        (b"\x89PNG\r\n\x1a\n\0\0", "", "JSON or CSV"),
        (file_of(oddsheet=2), "oddsheet", "newer version"),
        (file_of(evidense=[]), "evidense", "Did you mean “evidence”?"),
        (file_of(hypotheses=TWO[:1]), "hypotheses", "at least two"),
        (file_of(hypotheses=[{}, {}]), "hypotheses[0].name", "missing"),
        (file_of(hypotheses=[{"name": "A", "id": "x"}] * 2), "hypotheses[1].id", "used twice"),
        (file_of(evidence=[{"name": "E"}]), "evidence[0].values", "missing"),
        (file_of(evidence=[{"name": "E", "values": ["1"]}]), "evidence[0].values", "each of the 2"),
        (file_of(evidence=[{"name": "E", "values": ["1", True]}]), "evidence[0].values[1]", "text"),
        (file_of(evidence=[{"name": "E", "values": [1, 1], "kind": "odds"}]), "evidence[0].kind", '"ratio"'),
        (file_of(question="\ud800"), "", "broken character"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_place_and_the_cause(data, where, words):
    found, message = refusal(data)
    assert found == where
    assert words in message


def rows(count, width=2):
    return [{"name": "E", "values": ["1"] * width}] * count


@pytest.mark.parametrize(
    ("limit", "keys"),
    [
        (limits.HYPOTHESES, lambda n: {"hypotheses": [{"name": "H"}] * n}),
        (limits.ROWS, lambda n: {"evidence": rows(n)}),
        (
            limits.TRIALS_ROWS,
            lambda n: {"evidence": [{"name": "T", "kind": "trials", "hits": 1, "misses": 1}] * n},
        ),
        (limits.ESTIMATES, lambda n: {"estimates": [{"name": "E"}] * n}),
        (limits.FACTORS, lambda n: {"estimates": [{"name": "E", "factors": [{"value": "1"}] * n}]}),
        (limits.NUMBER_CHARACTERS, lambda n: {"hypotheses": [{"name": "H", "prior": "1" * n}] * 2}),
        (limits.NAME_CHARACTERS, lambda n: {"question": "é" * n}),
        (limits.NOTE_CHARACTERS, lambda n: {"background": "é" * n}),
        (
            limits.BOXES,
            lambda n: {"hypotheses": [{"name": "H"}] * 100, "evidence": rows(-(-n // 100) - 1, 100)},
        ),
    ],
)
def test_a_file_opens_at_each_limit_and_is_refused_past_it(limit, keys):
    assert read_json(file_of(**keys(limit)))
    assert f"limit is {limit:,}" in refusal(file_of(**keys(limit + 1)))[1]


def test_a_worksheet_may_export_to_exactly_one_megabyte():
    evidence = [row | {"note": "x" * 4_940} for row in rows(200)]
    spare = limits.WORKSHEET_BYTES - len(write_json(read_json(file_of(evidence=evidence, background="x"))))
    assert len(write_json(read_json(file_of(evidence=evidence, background="x" * (spare + 1))))) == 10**6
    assert "1 MB" in refusal(file_of(evidence=evidence, background="x" * (spare + 2)))[1]


def test_a_file_may_be_exactly_four_megabytes():
    assert open_file(file_of().ljust(limits.REQUEST_BYTES))
    assert "4 MB" in refusal(file_of().ljust(limits.REQUEST_BYTES + 1))[1]


def test_a_whole_row_needs_no_empty_boxes_after_it():
    hypotheses = [{"name": name, "prior": 1} for name in "ABC"]
    row = {"name": "Clue", "kind": "ratio", "values": ["1:5:7"]}
    sheet = read_json(json.dumps({"oddsheet": 1, "hypotheses": hypotheses, "evidence": [row]}).encode())
    assert solve(sheet).posterior.exact == (1, 5, 7)

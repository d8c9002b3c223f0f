import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bayes.analysis.magnitude import magnitude
from app.bayes.boxes import text_in, with_text
from app.bayes.editing.bounding import with_parts
from app.bayes.editing.draft import Draft
from app.bayes.editing.estimating import add_estimate
from app.bayes.editing.phrases import kind_of, offer_for
from app.bayes.editing.undo import remove_estimate, undo
from app.bayes.notation import read
from app.bayes.solve import solve
from app.bayes.worksheet import Decision, Estimate, Factor
from app.exchange.json_file import read_json, write_json
from app.exchange.refusal import FileRefused
from tests.support.sheets import example, sheet_of

FACTOR = "estimates.a.factors.f"


def estimate(id_, value):
    return Estimate(id=id_, name=id_, factors=[Factor(id="f", value=value)])


def typing(draft, *edits):
    for box, text in edits:
        draft = draft.edited(with_text(draft.sheet, box, text))
    return draft


LINKED = sheet_of(
    ["[a]", "[b] + [C]"],
    {"values": ["1/[ b ]", "1/[c]"], "note": "see [a]"},
    {"test": {"detects": "h0", "sensitivity": "1/[a]", "specificity": "90%"}, "depends_on": "r0"},
    estimates=[estimate("a", "2"), estimate("b", "3 × [a]"), estimate("c", "7")],
    decision=Decision(miss_cost="[c]", false_alarm_cost="1"),
)
NAMES = st.sampled_from(["", " ", "a", "A", "b", "c", "x", "x]", "[b]", "a  b", r"\1", "ｂ"])


@given(st.lists(st.tuples(st.sampled_from("abc"), NAMES), max_size=8))
def test_no_run_of_renamings_changes_what_a_box_refers_to(renamings):
    names = [*renamings, ("a", "one"), ("b", "two"), ("c", "three")]
    sheet = typing(Draft(sheet=LINKED), *((f"estimates.{id_}.name", name) for id_, name in names)).sheet
    assert [item.prior for item in sheet.hypotheses] == ["[one]", "[two] + [three]"]
    assert sheet.decision.miss_cost == "[three]"
    assert solve(sheet).posterior == solve(LINKED).posterior
    assert sheet.evidence[0].note == "see [a]"


def test_renaming_does_not_flag_a_dependent_row():
    assert not typing(Draft(sheet=LINKED), ("estimates.b.name", "x")).sheet.evidence[1].needs_review


def test_undoing_a_removal_spares_boxes_edited_since_and_takes_a_free_name():
    draft = typing(
        remove_estimate(Draft(sheet=LINKED), "c"), ("decision.miss_cost", "9"), ("estimates.a.name", "c")
    )
    sheet = undo(draft, "c").sheet
    assert sheet.decision.miss_cost == "9"
    assert sheet.hypotheses[1].prior == "[b] + [c 2]"
    assert solve(sheet).posterior == solve(LINKED).posterior


@pytest.mark.parametrize(
    ("low", "high", "pick", "bounds", "middle"),
    [
        ("100k", "10M", "", (1e5, 1e7), 1e6),
        ("1", "4 million", "", (1, 4e6), 2000),
        ("1", "10k", "50", (1, 1e4), 50),
        ("0.1", "50%", "0.2", (0.1, 0.5), 0.2),
        ("1 in 1000", "1 in 10", "1 in 100", (0.001, 0.1), 0.01),
        ("", "", "50 × 5", None, 250),
    ],
)
def test_each_of_the_three_boxes_means_what_it_says_alone(low, high, pick, bounds, middle):
    draft = Draft(sheet=sheet_of(["1", "1"], estimates=[estimate("a", "")]))
    sheet = typing(draft, (f"{FACTOR}.low", low), (f"{FACTOR}.high", high), (f"{FACTOR}.pick", pick)).sheet
    reading = solve(sheet).readings[f"{FACTOR}.value"]
    assert (reading.bounds, reading.value) == (pytest.approx(bounds), pytest.approx(middle))


@pytest.mark.parametrize(
    ("value", "parts"),
    [
        ("3 (1 to 10)", ("1", "10", "3")),
        ("between 2 and 5", ("2", "5", "")),
        ("1 to 5 million", ("", "", "1 to 5 million")),
        ("2 × (1 to 3)", ("", "", "2 × (1 to 3)")),
        ("[salt and pepper]", ("", "", "[salt and pepper]")),
    ],
)
def test_a_value_is_parted_only_where_that_keeps_its_meaning(value, parts):
    [factor] = with_parts(sheet_of(["1", "1"], estimates=[estimate("a", value)]), "a").estimates[0].factors
    assert (factor.low, factor.high, factor.pick, factor.value) == (*parts, value)


@pytest.mark.parametrize(
    ("sheet", "box"),
    [
        (sheet_of(["", "rest"]), "hypotheses.h0.prior"),
        (sheet_of(["", ""]), "hypotheses.h1.prior"),
        (sheet_of(["", "1"]), "hypotheses.h0.prior"),
        (sheet_of(["0.5", "", "1234"]), "hypotheses.h1.prior"),
        (sheet_of(["1", "1"], ["", "5%"]), "evidence.r0.values.h0"),
        (sheet_of(["1", "1"], {"kind": "ratio"}), "evidence.r0.values.h0"),
        (sheet_of(["1", "1"], {"kind": "ratio", "values": ["", "0.002"]}), "evidence.r0.values.h0"),
        (
            sheet_of(["1", "1"], {"test": {"detects": "h0", "given_as": "ratios"}}),
            "evidence.r0.test.lr_positive",
        ),
        (
            example("nearly-always-heads"),
            f"hypotheses.{example('nearly-always-heads').hypotheses[0].id}.rate",
        ),
        (sheet_of(["1", "1"], estimates=[estimate("a", "")]), f"{FACTOR}.value"),
    ],
)
def test_every_phrase_is_a_range_that_its_box_accepts(sheet, box):
    kind = kind_of(sheet, box)
    for _, text in offer_for(sheet, box, kind).phrases:
        assert read(text, kind).bounds
        assert solve(with_text(sheet, box, text)).problems == ()


def test_a_suggested_name_comes_from_the_box_and_is_free():
    sheet = sheet_of(["1", "1"], {"name": "A [big] bang"})
    for id_ in "xy":
        sheet = add_estimate(sheet, id_, "evidence.r0.values.h1")
    assert [text_in(sheet, f"estimates.{id_}.name") for id_ in "xy"] == [
        "A big bang if Name 1",
        "A big bang if Name 1 2",
    ]


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (13.3, "tens (10¹)"),
        (87, "tens (10¹)"),
        (1000, "thousands (10³)"),
        (3e7, "tens of millions (10⁷)"),
        (2e-7, "10⁻⁷"),
    ],
)
def test_orders_of_magnitude(value, words):
    assert magnitude(value) == words


def test_a_file_keeps_the_three_boxes_and_may_not_give_them_in_place_of_the_value():
    sheet = with_parts(sheet_of(["1", "1"], estimates=[estimate("a", "1 to 4")]), "a")
    assert read_json(write_json(sheet)) == sheet
    with pytest.raises(FileRefused, match="needs its value"):
        read_json(write_json(with_text(sheet, f"{FACTOR}.value", "")))


def test_an_estimate_for_a_short_forms_box_is_named_after_it():
    boxes = "evidence.r0.test.sensitivity", "evidence.r0.witness.right"
    names = [add_estimate(sheet_of(["1", "1"]), "new", box).estimates[0].name for box in boxes]
    assert names == ["sensitivity", "reliability"]

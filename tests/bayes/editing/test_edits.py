import pytest

from app.bayes.boxes import position_of, text_in, with_text
from app.bayes.changes import describe_change, describe_text
from app.bayes.editing import edits
from app.bayes.editing.bounding import with_parts
from app.bayes.editing.draft import Draft
from app.bayes.editing.undo import remove_estimate, remove_factor, remove_hypothesis, remove_row, undo
from app.bayes.solve import solve
from app.bayes.worksheet import Hypothesis, Leaflet, letter
from tests.support.sheets import estimate_of, sheet_of

THREE = sheet_of(["1", "5", "7"], ["10%", "20%", "30%"], {"kind": "ratio", "values": ["4", "2", "1"]})
SHORTHAND = sheet_of(["1:5:7", "", ""], ["10%", "same", "30%"], {"kind": "ratio", "values": ["4:2:1"]})
DEPENDENT = sheet_of(["1", "1"], ["10%", "20%"], ["30%", "40%"], {"values": ["5%", "6%"], "depends_on": "r0"})


def odds_by_id(sheet):
    return dict(
        zip((hypothesis.id for hypothesis in sheet.hypotheses), solve(sheet).posterior.exact, strict=True)
    )


@pytest.mark.parametrize(
    "sheet", [THREE, SHORTHAND, sheet_of(["20%", ""], {"kind": "ratio", "values": ["5"]})]
)
def test_reordering_hypotheses_keeps_each_ones_odds(sheet):
    moved = edits.move_hypothesis(sheet, "h0", 1)
    assert moved.hypotheses[1].id == "h0"
    assert odds_by_id(moved) == odds_by_id(sheet)


def test_removing_a_hypothesis_keeps_the_numbers_that_leaned_on_it():
    assert odds_by_id(remove_hypothesis(Draft(sheet=SHORTHAND), "h0").sheet) == {"h1": 10, "h2": 21}


def test_undo_puts_a_hypothesis_back_without_undoing_later_edits():
    draft = remove_hypothesis(Draft(sheet=THREE), "h1")
    draft = undo(draft.edited(draft.sheet.but(question="Later")), "h1")
    assert draft.sheet == THREE.but(question="Later")
    assert undo(draft, "h1") == draft


def test_undo_puts_a_row_back_in_its_place():
    assert undo(remove_row(Draft(sheet=THREE), "r0"), "r0").sheet == THREE


def test_undo_brings_back_the_test_that_detected_a_removed_hypothesis():
    leaflet = Leaflet(detects="h0", sensitivity="85%", specificity="99%")
    draft = Draft(sheet=THREE).edited(sheet_of(["1", "5", "7"], {"test": leaflet}))
    assert undo(remove_hypothesis(draft, "h0"), "h0").sheet.evidence[0].test == leaflet


def test_adding_the_same_hypothesis_twice_adds_one():
    once = edits.add_hypothesis(THREE, Hypothesis(id="new"))
    assert len(once.hypotheses) == 4
    assert edits.add_hypothesis(once, Hypothesis(id="new")) == once


def test_same_for_the_rest_fills_only_the_empty_boxes_below_a_number():
    sheet = sheet_of(["1"] * 5, ["", "10%", "", "30%", ""])
    assert edits.same_for_the_rest(sheet, sheet.evidence[0]).values == {
        "h1": "10%",
        "h2": "same",
        "h3": "30%",
        "h4": "same",
    }


@pytest.mark.parametrize(
    ("change", "flagged"),
    [
        (lambda sheet: with_text(sheet, "evidence.r0.values.h0", "11%"), True),
        (lambda sheet: with_text(sheet, "evidence.r0.outcome", "absent"), True),
        (lambda sheet: edits.move_row(sheet, "r0", 2), True),
        (lambda sheet: edits.move_row(sheet, "r2", 0), True),
        (lambda sheet: sheet.but(evidence=sheet.evidence[1:]), True),
        (lambda sheet: with_text(sheet, "evidence.r0.note", "A source"), False),
        (lambda sheet: with_text(sheet, "evidence.r1.values.h0", "11%"), False),
        (lambda sheet: edits.move_hypothesis(sheet, "h0", 1), False),
    ],
)
def test_a_dependent_row_is_flagged_when_the_row_it_rests_on_changes(change, flagged):
    assert edits.find(edits.settled(DEPENDENT, change(DEPENDENT)).evidence, "r2").needs_review is flagged


def test_an_address_names_the_same_box_after_reordering():
    moved = edits.move_row(edits.move_hypothesis(THREE, "h2", 0), "r0", 1)
    assert text_in(moved, "evidence.r0.values.h2") == "30%"
    assert position_of(moved, "evidence.r0.values.h2") == "evidence[1].values[0]"


@pytest.mark.parametrize("box", ["", "hypotheses", "hypotheses.h0.id", "evidence.r0.test.sensitivity", "a.b"])
def test_only_real_boxes_have_text(box):
    assert text_in(THREE, box) is None


def test_letters_go_on_as_spreadsheet_columns_do():
    assert [letter(index) for index in (0, 25, 26, 52, 199)] == ["A", "Z", "AA", "BA", "GR"]


@pytest.mark.parametrize(
    ("after", "description"),
    [
        (with_text(THREE, "hypotheses.h1.prior", "6"), "changing the prior for “Name 1”"),
        (with_text(THREE, "evidence.r0.values.h2", "6%"), "changing the likelihood of “Row 0” if “Name 2”"),
        (with_text(THREE, "question", "Who?"), "changing the question"),
        (THREE.but(evidence=THREE.evidence[1:]), "removing “Row 0”"),
        (edits.add_something_else(THREE, "new"), "adding “Something else”"),
        (edits.move_row(THREE, "r0", 1), "reordering a list"),
    ],
)
def test_changes_are_described_in_the_persons_own_words(after, description):
    assert describe_change(THREE, after) == description


ROUGH = "10% to 30%"
LINKED = sheet_of(
    ["2 to 9", "same", "same", "4"], [ROUGH, "same", "same", "5%"], ["5%", ROUGH, "same", ROUGH]
)


@pytest.mark.parametrize(
    ("remove", "id_"),
    [(remove_row, "r0"), (remove_row, "r1"), *((remove_hypothesis, f"h{i}") for i in range(4))],
)
def test_undo_keeps_boxes_that_shared_a_range_as_one(remove, id_):
    assert undo(remove(Draft(sheet=LINKED), id_), id_).sheet == LINKED


def test_undo_does_not_link_a_box_that_was_changed_since():
    draft = remove_hypothesis(Draft(sheet=LINKED), "h0")
    draft = draft.edited(with_text(draft.sheet, "evidence.r0.values.h1", "7%"))
    assert text_in(undo(draft, "h0").sheet, "evidence.r0.values.h1") == "7%"


def test_a_factor_of_same_keeps_its_value_when_the_one_before_is_removed_and_put_back():
    start = sheet_of(["[area]", "1"], estimates=[estimate_of("area", "7", "2 to 8", "same")])
    sheet = with_parts(start, "area")
    draft = remove_factor(Draft(sheet=sheet), "area", "f1")
    left = draft.sheet.estimates[0].factors
    assert [(factor.value, factor.high) for factor in left] == [("7", ""), ("2 to 8", "8")]
    assert undo(draft, "f1").sheet == sheet


def test_a_rate_of_same_stays_with_its_hypothesis_when_the_list_changes():
    row = {"kind": "trials", "hits": "3", "misses": "1"}
    sheet = sheet_of(["1", "1", "1"], row, rates=["90%", "50%", "same"])
    assert odds_by_id(edits.move_hypothesis(sheet, "h0", 1)) == odds_by_id(sheet)
    assert odds_by_id(remove_hypothesis(Draft(sheet=sheet), "h1").sheet) == {"h0": 729, "h2": 625}


@pytest.mark.parametrize(
    ("remove", "id_"),
    [
        (remove_row, "r0"),
        (remove_hypothesis, "h0"),
        (remove_estimate, "outer"),
        (lambda draft, id_: remove_factor(draft, "outer", id_), "f0"),
    ],
)
def test_what_is_put_back_follows_an_estimate_that_was_renamed_meanwhile(remove, id_):
    def sheet(name):
        estimates = [estimate_of("old", "20%").but(name=name), estimate_of("outer", f"[{name}]", "2")]
        return sheet_of(
            [f"[{name}] * 10", "3", "4"], [f"[{name}]", f"[outer] * [{name}]", "5%"], estimates=estimates
        )

    draft = remove(Draft(sheet=sheet("old")), id_)
    restored = undo(draft.edited(with_text(draft.sheet, "estimates.old.name", "new")), id_).sheet
    assert "[old]" not in restored.model_dump_json()
    assert odds_by_id(restored) == odds_by_id(sheet("new"))
    assert restored.evidence == sheet("new").evidence


def test_a_menus_choice_is_described_by_name():
    assert describe_text(THREE, "evidence.r1.witness.says", "h2") == "Name 2"
    assert describe_text(THREE, "evidence.r1.depends_on", "r0") == "Row 0"


@pytest.mark.parametrize(
    "edit",
    [
        lambda sheet: edits.move_hypothesis(sheet, "h3", 0),
        lambda sheet: edits.add_hypothesis(sheet, Hypothesis(id="new")),
    ],
)
def test_a_double_click_keeps_boxes_that_share_a_range_as_one(edit):
    once = Draft(sheet=LINKED).edited(edit(LINKED))
    assert text_in(once.sheet, "evidence.r0.values.h1") == "same"
    assert once.edited(edit(once.sheet)) == once


@pytest.mark.parametrize(("style", "keeps"), [("ratio", True), ("test", False), ("trials", False)])
def test_probabilities_carry_over_only_to_a_ratio(style, keeps):
    assert edits.keeps_numbers(THREE.evidence[0], style) == keeps

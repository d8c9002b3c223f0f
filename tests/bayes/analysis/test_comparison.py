import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bayes.analysis.comparison import compare
from app.bayes.analysis.pairing import paired
from app.bayes.boxes import with_text
from app.bayes.editing import edits
from app.bayes.solve import solve
from app.bayes.worksheet import Hypothesis, Row, Worksheet
from tests.support.sheets import example, sheet_of

SHEET = sheet_of(["1", "99"], ["80%", "10%"], ["50%", "25%"])


def db(ratio):
    return pytest.approx(10 * math.log10(ratio), abs=1e-8)


def compared(first, second, **options):
    return compare(solve(first), solve(second), **options)


def shares(comparison):
    return [(difference.label, difference.decibels) for difference in comparison.differences]


@st.composite
def variations(draw):
    """Worksheets that overlap in hypotheses and rows, in any order, and may rule some out."""
    letters = draw(st.lists(st.sampled_from("abcd"), min_size=2, unique=True))
    term = st.sampled_from(["1", "2", "7", "30", "1e-200", "0"])
    hypotheses = [Hypothesis(id=name, name=name, prior=draw(st.sampled_from("1259"))) for name in letters]
    rows = [
        Row(id=name, name=name, kind="ratio", values={letter: draw(term) for letter in letters})
        for name in draw(st.lists(st.sampled_from("xyz"), unique=True))
    ]
    return Worksheet(hypotheses=hypotheses, evidence=rows)


def level(solution, name):
    index = solution.sheet.names.index(name)
    found = solution.posterior.decibels[index]
    return found if found is not None else math.inf if solution.posterior.terms[index] else -math.inf


@settings(max_examples=150)
@given(variations(), variations())
def test_the_shares_add_up_to_the_gap_between_the_two_answers(first, second):
    comparison = compared(first, second)
    if comparison.focus is None:
        assert not set(first.names) & set(second.names)
        return
    name = comparison.names[comparison.focus]
    before, after = level(solve(first), name), level(solve(second), name)
    assert comparison.gap == pytest.approx(0 if before == after else after - before, abs=1e-6)
    assert sum(share for _, share in shares(comparison)) == pytest.approx(comparison.gap, abs=1e-6)
    backwards = compared(second, first, asked=first.names.index(name))
    assert {label: -share for label, share in shares(backwards)} == pytest.approx(
        dict(shares(comparison)), abs=1e-6
    )


def test_differences_are_ranked_by_their_share_in_either_direction():
    comparison = compared(SHEET, sheet_of(["2", "99"], ["8%", "10%"], ["50%", "25%"]))
    assert shares(comparison) == [("Row 0", db(0.1)), ("Prior odds", db(2))]
    assert comparison.gap == db(0.2)
    assert [item.label for item in comparison.agreed] == ["Row 1"]


def test_order_makes_no_difference():
    assert shares(compared(SHEET, edits.move_row(edits.move_hypothesis(SHEET, "h1", 0), "r1", 0))) == []


def test_scaling_a_row_is_a_difference_that_explains_nothing():
    assert shares(compared(SHEET, sheet_of(["1", "99"], ["40%", "5%"], ["50%", "25%"]))) == [("Row 0", 0)]


def test_a_row_that_only_one_side_counts_explains_its_whole_weight():
    assert shares(compared(SHEET, SHEET.but(evidence=SHEET.evidence[1:]))) == [("Row 0", db(1 / 8))]
    assert shares(compared(with_text(SHEET, "evidence.r1.outcome", "pending"), SHEET)) == [("Row 1", db(2))]


def test_an_added_hypothesis_is_one_difference():
    comparison = compared(sheet_of(["1", "1"], ["50%"] * 2), sheet_of(["1", "1", "3"], ["50%"] * 3), asked=0)
    assert shares(comparison) == [("Name 2", db(1 / 4))]


def test_ruling_a_hypothesis_out_is_the_whole_gap():
    comparison = compared(SHEET, sheet_of(["5", "99"], ["80%", "10%"], ["0", "25%"]))
    assert shares(comparison) == [("Row 1", -math.inf), ("Prior odds", 0)]
    assert [comparison.reach(item) for item in comparison.differences] == [-1, 0]


def test_a_changed_estimate_shows_in_the_box_that_uses_it():
    sheet = example("piano-tuners")
    changed = with_text(sheet, "estimates.e1.factors.f4.value", "25")
    assert shares(compared(sheet, changed)) == [("Prior odds", db(10))]


def test_a_wider_range_with_the_same_middle_is_listed():
    comparison = compared(sheet_of(["2 to 8", "3"]), sheet_of(["0.5 to 32", "3"]))
    assert shares(comparison) == [("Prior odds", 0)]


def test_with_many_hypotheses_the_gap_is_about_the_one_that_moved_most():
    assert compared(sheet_of(["5", "3", "2"]), sheet_of(["5", "3", "12"])).focus == 2


def test_of_many_hypotheses_a_difference_shows_the_focus_and_those_that_differ():
    comparison = compared(sheet_of(["1"] * 30), sheet_of(["1"] * 29 + ["2"]), asked=3)
    assert comparison.columns(comparison.differences[0]) == [3, 29]


def test_a_worksheet_without_a_prior_has_no_gap():
    comparison = compared(SHEET, sheet_of(["", ""]))
    assert (comparison.focus, comparison.differences) == (None, [])


def test_items_pair_by_name_whatever_their_ids():
    first, second = [("h1", "Flu"), ("h2", "Cold")], [("h1", " cold"), ("h2", "Measles"), ("h3", "FLU")]
    assert paired(first, second, related=True) == [(1, 0), (None, 1), (0, 2)]


def test_a_renamed_item_pairs_by_its_id_unless_that_may_be_chance():
    assert paired([("9f3a01bc", "Flu")], [("9f3a01bc", "Grippe")], related=False) == [(0, 0)]
    assert paired([("h1", "Flu")], [("h1", "Grippe")], related=True) == [(0, 0)]
    assert paired([("h1", "Flu")], [("h1", "Guilty")], related=False) == [(None, 0), (0, None)]


def test_each_bar_is_drawn_as_a_part_of_the_largest():
    comparison = compared(SHEET, sheet_of(["1", "99"], ["80%", "0.1%"], ["5%", "25%"]))
    assert [comparison.reach(each) for each in comparison.differences] == pytest.approx([1, -0.5])

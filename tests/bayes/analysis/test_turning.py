"""Each what-if is checked the slow way: by typing the number in and solving again."""

import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.bayes.analysis.levers import Shape, prior_levers
from app.bayes.analysis.outlook import Outlook
from app.bayes.analysis.turning import turning_points
from app.bayes.boxes import with_text
from app.bayes.figures import typed
from app.bayes.solve import solve
from app.bayes.worksheet import Decision
from tests.support.sheets import sheet_of

PERCENTS = st.sampled_from([0, 100, *range(1, 100, 7)]).map("{}%".format)


@st.composite
def rows(draw, size):
    times = str(draw(st.sampled_from([1, 1, 2, 5])))
    about = f"h{draw(st.integers(0, size - 1))}"
    style = draw(st.sampled_from(["seen", "absent", "ratio", "test", "ratios", "witness"]))
    result = draw(st.sampled_from(["positive", "negative"]))
    if style == "test":
        test = {"detects": about, "sensitivity": draw(PERCENTS), "specificity": draw(PERCENTS)}
        return {"test": test | {"result": result}, "times": times}
    if style == "ratios":
        test = {"detects": about, "given_as": "ratios", "lr_positive": "6", "lr_negative": "0.2"}
        return {"test": test | {"result": result}, "times": times}
    if style == "witness":
        return {"witness": {"says": about, "right": draw(PERCENTS)}, "times": times}
    value = st.integers(0, 30).map(str) if style == "ratio" else PERCENTS
    values = [draw(value), *(draw(st.one_of(value, st.just("same"))) for _ in range(size - 1))]
    return {"values": values, "times": times} | (
        {"kind": "ratio"} if style == "ratio" else {"outcome": style}
    )


@st.composite
def outlooks(draw):
    size = draw(st.integers(2, 4))
    priors = [str(draw(st.integers(0, 20))) for _ in range(size)]
    threshold = draw(st.sampled_from(["", "", "3%", "50%", "90%"]))
    decision = Decision(about=f"h{draw(st.integers(0, size - 1))}", threshold=threshold)
    solution = solve(sheet_of(priors, *draw(st.lists(rows(size), max_size=3)), decision=decision))
    assume(solution.complete)
    return Outlook(solution)


def typed_in(solution, lever, level):
    """The posterior with one number retyped, or None if the box can't take it."""
    sheet, value = solution.sheet, Fraction(lever.value_at(level))
    if lever.shape in (Shape.ABSENT, Shape.ODDS) and value > 0.5:
        # A float beside 100% has lost the distance from it, which is what counts here.
        value = 1 - Fraction(math.exp(level) if lever.shape is Shape.ABSENT else 1 / (1 + math.exp(level)))
    if lever.step:
        retyped = solve(with_text(sheet, lever.box, typed(value, 50)))
        return retyped.posterior if retyped.complete else None
    [index] = lever.group
    others = float(solution.prior.others[index])
    for place, term in enumerate(solution.prior.terms):
        weight = value if place == index else (1 - value) * (float(term) / others if others else 1)
        sheet = with_text(sheet, f"hypotheses.h{place}.prior", typed(weight * 1e6, 17))
    return solve(sheet).posterior


@settings(max_examples=250)
@given(outlooks())
def test_a_turning_point_typed_in_ties_the_leader_or_meets_the_threshold(outlook):
    for point in outlook.robustness.points:
        if point.level is not None and (odds := typed_in(outlook.solution, point.lever, point.level)):
            if threshold := outlook.threshold:
                assert odds.probabilities[threshold.about] == pytest.approx(threshold.odds.probabilities[0])
            else:
                first, second = sorted(odds.probabilities)[:-3:-1]
                assert first == pytest.approx(second)


@settings(max_examples=100)
@given(outlooks(), st.sampled_from([1 / 1000, 1 / 10, 1 / 3, 3, 10, 1000]))
def test_an_error_short_of_the_turning_point_changes_nothing(outlook, error):
    robustness = outlook.robustness
    for point in robustness.points:
        if math.isfinite(point.lever.level) and point.error > abs(math.log(error)) + 1e-6:
            odds = typed_in(outlook.solution, point.lever, point.lever.off_by(error))
            assert not odds or robustness.line.side(odds) == robustness.side


@settings(max_examples=100)
@given(outlooks())
def test_each_swing_ends_where_typing_the_number_would(outlook):
    swings = outlook.robustness.swings(3, most=50)
    assert [round(swing.size, 9) for swing in swings] == sorted(
        (round(s.size, 9) for s in swings), reverse=True
    )
    for swing in swings:
        for level, end in zip(swing.levels, swing.ends, strict=True):
            if odds := typed_in(outlook.solution, swing.lever, level):
                assert odds.decibels[outlook.solution.subject] == pytest.approx(
                    end * 10 / math.log(10), abs=1e-6
                )


@settings(max_examples=60)
@given(outlooks())
def test_the_pivotal_rows_are_those_whose_removal_changes_the_conclusion(outlook):
    sheet, robustness = outlook.solution.sheet, outlook.robustness
    expected = [
        row.id
        for row in sheet.evidence
        if robustness.line.side(solve(sheet.but(evidence=[r for r in sheet.evidence if r != row])).posterior)
        != robustness.side
    ]
    assert [step.row.id for step, _ in robustness.pivotal_rows] == expected


def test_a_zero_has_a_turning_point_when_it_alone_rules_a_hypothesis_out():
    points = turning_points(solve(sheet_of(["3", "1", "0"], ["0", "60%", "30%"])))
    assert points["evidence.r0.values.h0"] == pytest.approx(0.2)
    assert points["hypotheses.h2.prior"] == pytest.approx(1 / 3)
    assert points["evidence.r0.values.h2"] is None


def test_turning_points_keep_nine_figures_at_a_million_repeats():
    sheet = sheet_of(["1", "3"], {"values": ["1e-200", "2e-200"], "times": "1000000"})
    point = turning_points(solve(sheet))["evidence.r0.values.h0"]
    assert point == pytest.approx(2e-200 * 3**1e-6, rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        (sheet_of(["11", "1"]), "“Name 0” keeps the lead if any one number is off by 3×, or even by 10×."),
        (sheet_of(["10", "1"]), "by 3×, but not by 10×. An error of 10× in the prior"),
        (sheet_of(["3", "1"]), "can lose the lead if one number is off by 3×. An error of 3× in the prior"),
        (
            sheet_of(["1", "1"], {"values": ["60%", "50%"], "times": "40"}),
            "1.2× in the likelihood",
        ),
        (sheet_of(["1", "1"]), "It is a tie"),
        (sheet_of(["1", "1"], ["0", "5%"]), "only if a 0 or 100% is exactly right"),
        (sheet_of(["1.75%", "rest"], decision=Decision(threshold="2%")), "1.15× in the prior"),
        (sheet_of(["2%", "rest"], decision=Decision(threshold="1 in 50")), "It is on the threshold"),
    ],
)
def test_the_verdict(sheet, words):
    assert words in Outlook(solve(sheet)).robustness.verdict


def test_ranges_are_ranked_by_how_far_they_move_the_answer():
    sheet = sheet_of(["0.5% to 2%", "rest"], ["70% to 90%", "5% to 15%"], ["20% to 45%", "same"])
    swings = Outlook(solve(sheet)).robustness.swings(None, most=10)
    assert [(swing.lever.box, math.exp(swing.size)) for swing in swings] == [
        ("hypotheses.h0.prior", pytest.approx(float(Fraction(2, 98) / Fraction(5, 995)))),
        ("evidence.r0.values.h1", pytest.approx(3)),
        ("evidence.r0.values.h0", pytest.approx(9 / 7)),
    ]


def test_a_turning_point_near_certainty_shows_how_near():
    lever, _ = prior_levers(solve(sheet_of(["50%", "50%"])))
    assert lever.figure_at(math.log(99_999)) == "99.999%"
    assert lever.figure_at(math.log(2_499)) == "99.96%"

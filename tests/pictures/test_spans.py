import pytest

from app.bayes.analysis.outlook import Outlook
from app.bayes.solve import solve
from app.bayes.worksheet import Decision, Estimate, Factor
from app.pictures.spans import spread, tornado
from tests.support.sheets import example, sheet_of


def test_a_bar_crosses_the_line_only_if_that_error_would_change_the_decision():
    sheet = sheet_of(["1", "99"], ["80%", "10%"], decision=Decision(about="h0", threshold="15%"))
    picture = tornado(Outlook(solve(sheet)).robustness, 3)
    crossing = {bar.lever.box: bar.up.start + bar.up.width > picture.line for bar in picture.bars}
    # 80% can rise no further than 100%.
    assert crossing == {
        "hypotheses.h0.prior": True,
        "evidence.r0.values.h1": True,
        "evidence.r0.values.h0": False,
    }
    assert picture.bars[0].down.width == pytest.approx(picture.bars[0].up.width, abs=0.02)


def test_the_likely_range_is_drawn_inside_the_worst_case():
    picture = spread(solve(example("piano-tuners")).estimates[0])
    worst, likely = picture.worst, picture.likely
    assert (
        worst.start < likely.start < picture.middle < likely.start + likely.width < worst.start + worst.width
    )
    places = {label: place for place, label in picture.ticks}
    assert places["1"] < picture.middle < places["100"]


def test_an_exact_estimate_has_no_spread_and_one_from_zero_runs_to_the_edge():
    estimates = [Estimate(name=value, factors=[Factor(value=value)]) for value in ("7", "0 to 5")]
    exact, from_zero = map(spread, solve(sheet_of(["1", "1"], estimates=estimates)).estimates)
    assert exact is None
    assert from_zero.worst.start == 0

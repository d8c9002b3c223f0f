"""Ranges, estimates and rates."""

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bayes.notation import read
from app.bayes.result import result_of
from app.bayes.solve import solve
from app.bayes.solving import draws
from app.bayes.worksheet import Factor
from tests.support.sheets import estimate_of, sheet_of

PROPERTY = settings(derandomize=True, max_examples=50, deadline=None)


def solved(*parts, **fields):
    return solve(sheet_of(*parts, **fields))


def odds(probabilities):
    return [p / (1 - p) for p in probabilities]


def estimated(*estimates):
    return solved(["1", "1"], estimates=estimates).estimates[-1]


class TestRanges:
    def test_the_answer_uses_the_middles_and_gains_a_range(self):
        answer = result_of(solved(["0.5% to 2%", "rest"], ["70% to 90%", "5% to 15%"]))
        assert (answer["odds"], answer["probabilities"][0]) == (
            None,
            pytest.approx(0.08639856655685714, 1e-12),
        )
        assert odds(answer["ranges"][0]) == pytest.approx(odds([0.038127, 0.18276]), rel=0.01)
        assert odds(answer["ranges"][1]) == pytest.approx(odds([0.81724, 0.96187]), rel=0.01)

    def test_a_range_from_zero_is_linear(self):
        solution = solved(["1", "1"], ["0% to 4%", "10%"])
        assert solution.posterior.probabilities[0] == pytest.approx(1 / 6)
        assert solution.ranges[0] == pytest.approx([0.019608, 0.27536], rel=0.002)

    def test_a_best_guess_has_half_the_weight_on_each_side(self):
        result = estimated(estimate_of("it", "10 (1 to 10,000)"))
        assert (result.low, result.value, result.high) == pytest.approx([10**0.1, 10, 10**3.7], rel=0.002)

    def test_priors_whose_bounds_allow_100_percent_are_normalised(self):
        assert solved(["10-30%", "20-40%", "30-60%"]).posterior.probabilities == pytest.approx(
            [0.195978814862035, 0.3171676538143038, 0.4868535313236613], rel=1e-12
        )

    @pytest.mark.parametrize(
        "sheet",
        [
            sheet_of(["1", "3"], ["20% to 45%", "same"]),
            sheet_of(["[town]", "3 × [ Town ]"], estimates=[estimate_of("town", "1k to 100k")]),
            sheet_of(["1", "3"], ["[p]", "1"], ["1", "[p]"], estimates=[estimate_of("p", "1% to 9%")]),
            sheet_of(
                ["1", "3"], ["[p]", "1"], ["1", "[p]"], estimates=[estimate_of("p", "1% to 9%", "0.1 to 1")]
            ),
            sheet_of(["[one]", "3"], estimates=[estimate_of("one", "2 to 9", "/same")]),
        ],
    )
    def test_one_range_used_twice_cancels(self, sheet):
        assert solve(sheet).ranges == (pytest.approx([0.25, 0.25]), pytest.approx([0.75, 0.75]))

    @pytest.mark.parametrize("text", ["20% to 45%", "(1 to 3):5"])
    def test_the_same_range_typed_twice_is_two_ranges(self, text):
        low, high = solved(["1", "1"], [text, text]).ranges[0]
        assert low < 0.4 < 0.6 < high

    def test_a_box_keeps_its_draw_across_its_repeats(self):
        row = {"values": ["0% to 100%", "50%"], "times": "2", "outcome": "absent"}
        assert odds(solved(["1", "1"], row).ranges[0]) == pytest.approx([0.1**2, 1.9**2], rel=0.005)

    def test_a_range_in_a_row_not_yet_checked_leaves_the_answer_exact(self):
        answer = result_of(solved(["1", "3"], {"values": ["1% to 9%", "5%"], "outcome": "pending"}))
        assert (answer["odds"], answer["ranges"]) == ("1:3", None)

    def test_three_hypotheses_agree_with_plain_sampling(self):
        solution = solved(["2 to 8", "3", "0", "0 to 10"], ["50%", "0% to 100%", "50%", "20%"])
        a, b, c = np.random.default_rng(1).random((3, 400_000))
        terms = np.array([4**a, 3 * b, 0 * a, 2 * c])
        expected = np.percentile(terms / terms.sum(axis=0), [5, 95], axis=1).T
        assert np.array(solution.ranges) == pytest.approx(expected, rel=0.02)
        weights = (terms / (2 * 4**a + 3 + 10 * c)).mean(axis=1)
        assert solution.uncertainty.averaged.probabilities == pytest.approx(
            weights / weights.sum(), rel=0.005
        )

    def test_a_lead_too_large_for_floats_keeps_its_decibels(self):
        solution = solved(["2 to 8", "1", "1"], {"values": ["100%", "10%", "10%"], "times": "1000"})
        assert solution.uncertainty.decibels[0] == pytest.approx([10_000.301, 10_005.72], abs=0.01)

    def test_the_only_hypothesis_left_is_certain_on_every_draw(self):
        assert solved(["2 to 8", "0", "0"]).ranges == ((1, 1), (0, 0), (0, 0))

    def test_a_probability_is_judged_by_what_it_can_really_reach(self):
        estimates = [estimate_of("a", "0 to 10"), estimate_of("b", "2 to 20")]
        solution = solved(["1", "1"], ["[a] / ([a] + [b])", "[a] / [b]"], estimates=estimates)
        assert solution.readings["evidence.r0.values.h0"].bounds == pytest.approx([0, 10 / 12])
        assert [problem.box for problem in solution.problems] == ["evidence.r0.values.h1"]

    @PROPERTY
    @given(st.lists(st.integers(0, 1000), min_size=3, max_size=3).map(sorted), st.booleans(), st.booleans())
    def test_a_range_never_leaves_its_bounds(self, points, has_guess, in_percent):
        low, guess, high = (f"{point / 10}{'%' * in_percent}" for point in points)
        reading = read(f"{guess} ({low} to {high})" if has_guess else f"from {low} to {high}", "quantity")
        values, scale = draws.Draws().of(reading.formula), 1000 if in_percent else 10
        assert (
            points[0] / scale * (1 - 1e-12) <= values.min() <= values.max() <= points[2] / scale * (1 + 1e-12)
        )
        assert np.median(values) == pytest.approx(reading.value, rel=0.01, abs=0.01)

    def test_every_dimension_visits_every_cell_once(self):
        for dimension in (0, 1, 250, 499):
            cells = np.sort(draws.positions(dimension)) * draws.POINTS
            assert np.array_equal(cells, np.arange(draws.POINTS) + 0.5)

    def test_the_work_of_drawing_counts_each_estimate_once_with_its_factors(self):
        sheet = sheet_of(["1", "1"], estimates=[estimate_of("it", "2 × (1 to 9)")])
        once, twice = (read(text, "ratio", sheet).formula for text in ("[it]", "[it] × [it]"))
        assert [source.box for source in once.sources] == ["estimates.it"]
        assert (draws.steps_in([once]), draws.steps_in([twice])) == (7, 9)

    def test_a_hypothesis_far_behind_two_others_keeps_its_range(self):
        low, high = solved(["1", "1", "0.001 to 0.1"]).ranges[0]
        assert (low, high) == pytest.approx([1 / (2 + 10**-1.1), 1 / (2 + 10**-2.9)], rel=1e-4)

    def test_only_a_worksheet_near_the_limits_gets_fewer_points(self):
        assert [draws.affordable_points(steps) for steps in (0, 4000, 5000, 10**9)] == [
            16384,
            16384,
            8192,
            256,
        ]


class TestEstimates:
    def test_piano_tuners(self):
        factors = "100k to 10M", "1 in 100 (1 in 1000 to 1 in 10)", "/3 (1 to 10)", "/50 × 5"
        solution = solved(["1", "1"], estimates=[estimate_of("tuners", *factors)])
        assert result_of(solution)["estimates"] == {
            "tuners": {
                "value": pytest.approx(40 / 3, rel=1e-12),
                "low": pytest.approx(0.47492, rel=0.03),
                "high": pytest.approx(361.89, rel=0.03),
            }
        }
        assert solution.estimates[0].bounds == pytest.approx([0.04, 4000])

    def test_a_factors_share_of_the_spread_goes_as_the_square_of_its_width(self):
        shares = estimated(estimate_of("it", "1 to 10", "/1 to 100", "7")).shares
        assert shares == pytest.approx({"f0": 0.2, "f1": 0.8, "f2": 0}, abs=0.005)

    def test_without_ranges_it_is_exact(self):
        solution = solved(["[it]", "1"], estimates=[estimate_of("it", "6", "/4")])
        assert (solution.posterior.exact, solution.estimates[0].low, solution.estimates[0].high) == (
            (3, 2),
            1.5,
            1.5,
        )

    def test_its_range_keeps_its_own_scale_in_a_probability_box(self):
        sheet = sheet_of(["1", "1"], estimates=[estimate_of("p", "0.1 to 0.9")])
        assert read("[p]", "probability", sheet).value == pytest.approx(0.3)

    def test_it_may_use_one_listed_after_it_through_a_chain_of_fifty(self):
        chain = [estimate_of(f"e{index}", f"[e{index + 1}]" + " × 1" * 45) for index in range(49)]
        solution = solved(["[e0]", "1"], estimates=[*chain, estimate_of("e49", "1 to 9")])
        assert odds(solution.ranges[0]) == pytest.approx([9**0.05, 9**0.95], rel=0.002)

    def test_editing_one_does_not_move_another(self):
        last = estimate_of("it", "1 to 10", "3 to 50")
        alone, second = estimated(last), estimated(estimate_of("other", "2 to 7"), last)
        assert (alone.low, alone.high) == (second.low, second.high)

    @pytest.mark.parametrize(
        ("prior", "estimates", "box", "words"),
        [
            ("[nope]", [], "hypotheses.h0.prior", "no estimate called “nope”"),
            ("[tuner]", [estimate_of("Tuners", "3")], "hypotheses.h0.prior", "Did you mean [Tuners]?"),
            ("[a]", [estimate_of("a", "lots")], "hypotheses.h0.prior", "can’t be worked out"),
            ("1", [estimate_of("a", "[b]"), estimate_of("b", "[a]")], "estimates", "“a” → “b” → “a”"),
            ("1", [estimate_of("a", "2 × [A]")], "estimates", "circle"),
            ("1", [estimate_of("a", "1"), estimate_of("A", "2")], "estimates.A.name", "Rename"),
            ("1", [estimate_of("a", "1", "/0 to 5")], "estimates.a.factors.f1.value", "zero"),
            ("1", [estimate_of("a", "1e200", "1e200")], "estimates.a.factors.f1.value", "1e300"),
            ("1", [estimate_of("a", "")], "estimates.a.factors.f0.value", "Type a number"),
        ],
    )
    def test_one_that_cannot_be_worked_out_gets_a_message(self, prior, estimates, box, words):
        assert words in solved([prior, "1"], estimates=estimates).problem_at(box).message

    def test_blank_factors_are_passed_over(self):
        begun = estimate_of("begun", "4")
        estimates = [
            begun.but(factors=[*begun.factors, Factor()]),
            estimate_of("new").but(factors=[Factor()]),
        ]
        assert list(result_of(solved(["1", "1"], estimates=estimates))["estimates"]) == ["begun"]


def trials(hits, misses, **fields):
    return {"kind": "trials", "hits": str(hits), "misses": str(misses)} | fields


COINS = ["98% to 100%", "48% to 52%"]


class TestTrials:
    @pytest.mark.parametrize(
        ("priors", "rates", "rows", "decibels"),
        [
            (["1", "4"], COINS, [trials(12, 1)], 12.29644968825969),
            (["1", "4"], COINS, [trials(2, 0), trials(10, 0), trials(0, 1)], 12.29644968825969),
            (["1", "4"], COINS, [trials(6, 0, times="2"), trials(0, 1)], 12.29644968825969),
            (["1", "4"], COINS, [trials(5, 5, outcome="pending"), trials(12, 1)], 12.29644968825969),
            (["1", "4"], COINS, [trials(600_000, 400_000)], -3869529.401465773),
            (["1", "1"], COINS, [trials(0, 0)], 0),
            # MacKay's euro coin.
            (["1", "1"], ["50%", "0% to 100%"], [trials(140, 110)], 3.217335673805466),
        ],
    )
    def test_a_rate_is_integrated_over(self, priors, rates, rows, decibels):
        answer = result_of(solved(priors, *rows, rates=rates))
        assert (answer["decibels"][0], answer["ranges"]) == (pytest.approx(decibels, rel=1e-12), None)

    def test_single_rates_give_exact_odds(self):
        assert solved(["1", "4"], trials(12, 0), rates=["100%", "50%"]).posterior.exact == (1024, 1)
        assert solved(["1", "4"], trials(12, 1), rates=["99%", "50%"]).posterior.probabilities[0] == (
            pytest.approx(0.9477893002220316, rel=1e-12)
        )

    @pytest.mark.parametrize(
        ("low", "high", "hits", "misses"),
        [
            ("0", "1", 1, 1_000_000),
            ("0", "1", 1_000_000, 0),
            ("0", "1e-200", 3, 1_000_000),
            ("0.4999", "0.5002", 1_000_000, 1_000_000),
            ("0.501", "0.9", 1_000_000, 1_000_000),
            ("0.3", "0.3000000000000000001", 700, 20),
            ("0.01", "0.2", 0, 5000),
            ("0.1", "0.95", 2, 1),
        ],
    )
    def test_the_integral_is_right_to_ten_figures(self, low, high, hits, misses):
        solution = solved(["1", "1"], trials(hits, misses), rates=[f"from {low} to {high}", "50%"])
        with mpmath.workdps(45):
            a, b = mpmath.mpf(low), mpmath.mpf(high)
            peak = min(max(mpmath.mpf(hits) / (hits + misses), a), b)
            height = peak**hits * (1 - peak) ** misses
            cuts = {
                min(max((peak - a) / (b - a) + side / 10**n, 0), 1) for n in range(8) for side in (-1, 0, 1)
            }
            mean = mpmath.quad(
                lambda t: (a + t * (b - a)) ** hits * (1 - a - t * (b - a)) ** misses / height, sorted(cuts)
            )
            assert abs(mpmath.mpf(str(solution.likelihood.terms[0])) / height / mean - 1) < 1e-10

    @pytest.mark.parametrize(
        ("row", "rates", "where"),
        [
            (trials(3, 1), ["50%"], "hypotheses[1].rate"),
            (trials(3, ""), COINS, "evidence[0].misses"),
            (trials(2.5, 1), COINS, "evidence[0].hits"),
            (trials(3, 1, outcome="absent"), COINS, "evidence[0]"),
            (trials(3, 1), ["0", "1"], "evidence[0]"),
        ],
    )
    def test_a_bad_trials_row_gets_a_message(self, row, rates, where):
        assert [e["where"] for e in result_of(solved(["1", "1"], row, rates=rates))["errors"]] == [where]

    @PROPERTY
    @given(
        st.lists(st.tuples(st.integers(0, 300_000), st.integers(0, 300_000)), min_size=2, max_size=3),
        st.lists(st.integers(0, 100), min_size=2, max_size=2, unique=True).map(sorted),
    )
    def test_splitting_a_row_changes_nothing(self, counts, ends):
        rates = ["{}% to {}%".format(*ends), "37%"]
        whole = solved(["1", "2"], trials(*map(sum, zip(*counts, strict=True))), rates=rates)
        split = solved(["1", "2"], *(trials(*pair) for pair in counts), rates=rates)
        assert split.posterior.decibels == pytest.approx(whole.posterior.decibels, rel=1e-12)

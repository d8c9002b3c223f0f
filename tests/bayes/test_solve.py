import math
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from app.bayes.analysis.turning import turning_points
from app.bayes.boxes import text_in, with_text
from app.bayes.editing import edits
from app.bayes.editing.whole_rows import spread
from app.bayes.figures import typed, typed_exactly
from app.bayes.result import result_of
from app.bayes.solve import solve
from app.bayes.solving.short_forms import filled
from app.bayes.worksheet import Hypothesis
from tests.support.sheets import estimate_of, sheet_of


def result(*parts, **fields):
    return result_of(solve(sheet_of(*parts, **fields)))


def errors(*parts, **fields):
    return {error["where"]: error["message"] for error in result(*parts, **fields)["errors"]}


def after_choosing(sheet, choice):
    for box, text in choice.edits.items():
        sheet = with_text(sheet, box, text)
    return solve(sheet)


def outcomes(sheet, box):
    """The odds that each choice offered at a box leads to."""
    return [
        result_of(after_choosing(sheet, choice))["odds"] for choice in solve(sheet).problem_at(box).choices
    ]


def ratio(*values, **fields):
    return {"values": values, "kind": "ratio"} | fields


class TestResult:
    def test_it_has_every_key_and_the_odds_after_each_counted_row(self):
        pending = {"values": ["50%", "0"], "outcome": "pending"}
        answer = result(["3", "7"], ["100%", "20%"], pending, ["10%", "90%"])
        assert list(answer) == [
            *("hypotheses", "exhaustive", "odds", "probabilities", "decibels", "steps"),
            *("ranges", "estimates", "pending", "turning_points", "notes"),
        ]
        assert (answer["hypotheses"], answer["exhaustive"]) == (["Name 0", "Name 1"], True)
        assert (answer["ranges"], answer["estimates"]) == (None, {})
        assert answer["steps"] == [
            {"name": "Row 0", "odds": "15:7", "probabilities": [15 / 22, 7 / 22]},
            {"name": "Row 2", "odds": "5:21", "probabilities": [5 / 26, 21 / 26]},
        ]

    def test_decibels_add_and_leave_no_exact_odds(self):
        answer = result(["-10 dB", "rest"], ratio("7 dB", "0 dB"))
        assert (answer["odds"], answer["decibels"]) == (None, pytest.approx([-3, 3], rel=1e-12))

    def test_certainty_has_no_decibels(self):
        assert result(["1", "4"], ["0", "50%"])["decibels"] == [None, None]

    def test_odds_are_given_only_below_a_trillion(self):
        assert result(["1", "999,999,999,999"])["odds"] == "1:999999999999"
        assert result(["1", "1e12"])["odds"] is None

    def test_odds_that_are_only_nearly_simple_are_not_called_exact(self):
        assert result(["1", "1 + 1e-55"])["odds"] is None

    def test_nearly_always_heads(self):
        heads = {"values": ["99%", "50%"]}
        answer = result(["1", "4"], heads | {"times": "12"}, heads | {"outcome": "absent"})
        assert (answer["odds"], answer["probabilities"][0]) == (
            None,
            pytest.approx(0.9477893002220316, 1e-12),
        )

    def test_thousands_of_rows_each_way_cancel(self):
        rows = ({"values": values, "times": "2000"} for values in (["0.001", "0.002"], ["0.002", "0.001"]))
        assert result(["1", "1"], *rows)["probabilities"] == [0.5, 0.5]

    def test_two_hundred_rows_that_cancel_leave_exact_odds(self):
        solution = solve(sheet_of(["1", "2"], *[["1%", "70%"]] * 100, *[["70%", "1%"]] * 100))
        assert (solution.posterior.exact, solution.likelihood.exact) == ((1, 2), (1, 1))

    def test_a_million_repeats_are_carried_by_the_decibels(self):
        answer = result(["1", "1"], {"values": ["0.51", "0.5"], "times": "1,000,000"})
        assert answer["decibels"] == pytest.approx([86001.71761917562, -86001.71761917562], rel=1e-13)
        assert answer["probabilities"] == [1, 0]

    def test_a_pending_row_gives_the_answer_either_way(self):
        # McElreath's pandas, in Statistical Rethinking.
        answer = result(["1", "1"], ["10%", "20%"], {"values": ["10%", "20%"], "outcome": "pending"})
        assert answer["odds"] == "1:2"
        assert answer["pending"] == [
            {"name": "Row 1", "probability": 1 / 6, "if_seen": [0.2, 0.8], "if_absent": [0.36, 0.64]}
        ]

    def test_turning_points_are_keyed_by_position(self):
        points = result(["1%", "rest"], ["80%", "9.6%"])["turning_points"]
        assert points.pop("evidence[0].values[0]") is None
        assert points == pytest.approx(
            {
                "hypotheses[0].prior": 3 / 28,
                "hypotheses[1].prior": 25 / 28,
                "evidence[0].values[1]": 0.8 / 99,
            },
            rel=1e-12,
        )


class TestPriors:
    @pytest.mark.parametrize(
        ("priors", "odds"),
        [
            (["33%", "33%", "33%"], "1:1:1"),
            (["49%", "49%"], "1:1"),
            (["51%", "51%"], "1:1"),
            (["0.5", "1"], "1:2"),
            (["0.25", ""], "1:3"),
            (["The Rest", "20%", "same"], "3:1:1"),
            (["100%", "rest"], "1:0"),
            (["1.500%", "rest"], "3:197"),
            (["1:4", "rest"], "1:4"),
            (["3:1 against", ""], "1:3"),
            (["0.2:0.3", ""], "2:3"),
            (["1/2:1/3:1/6", "", ""], "3:2:1"),
            (["5% × 800", "60"], "2:3"),
            (["100% - 80%", "rest"], "1:4"),
        ],
    )
    def test_they_are_weights_or_probabilities_by_how_they_are_written(self, priors, odds):
        assert result(priors)["odds"] == odds

    @pytest.mark.parametrize(
        ("priors", "words"),
        [
            (["12%", "9%"], "21%"),
            (["0.12", "0.09"], "21%"),
            (["49%", "48.9%"], "97.9%"),
            (["51%", "51.1%"], "102.1%"),
            (["80%", "90%"], "170%"),
            (["0.5", "0.3", "0.4"], "120%"),
            (["2 × 2%", "1"], "104%"),
            (["1 in 1000", "999"], "mix"),
            (["1:9 to 1:4", "5"], "mix"),
            (["1", ""], "every hypothesis"),
            (["3", ""], "every hypothesis"),
            (["20%", "", ""], "every hypothesis"),
            (["0", "0"], "is 0"),
            (["0:0", ""], "is 0"),
            (["rest", "rest"], "Only one"),
            (["10%", "rest", "same"], "same"),
            (["60%", "50%", "rest"], "110%"),
            (["30% to 60%", "30% to 60%", "rest"], "120%"),
            (["10-20%", "10-20%"], "at most 40%"),
            (["60-70%", "60-70%"], "at least 120%"),
            (["1:2:3", "", "4"], "mix"),
            (["1:2", "", ""], "2 terms for 3"),
            (["1:2:3", ""], "3 terms for 2"),
        ],
    )
    def test_priors_that_do_not_fit_together_get_a_message(self, priors, words):
        assert words in errors(priors)["hypotheses"]

    def test_ranges_that_reach_exactly_two_points_from_100_count_as_rounding(self):
        for end in range(2, 40):
            assert result([f"1% to {end}%", f"1% to {end}%", f"{98 - 2 * end}%"])["probabilities"]
            assert result([f"{end}% to 45%", f"{end}% to 45%", f"{102 - 2 * end}%"])["probabilities"]
        assert "at most 97.99%" in errors(["1% to 9%", "1% to 9%", "79.99%"])["hypotheses"]
        assert "at least 102" in errors(["9% to 20%", "9% to 20%", "84.01%"])["hypotheses"]

    def test_a_sum_that_reaches_exactly_1_is_still_a_probability(self):
        assert "at least" in errors(["(0.3 to 0.33) + 0.56 + 0.11", "0.9"])["hypotheses"]

    @pytest.mark.parametrize("text", ["30", "10 to 30"])
    def test_a_count_beside_rest_is_told_to_add_its_percent_sign(self, text):
        found = errors([text, "rest"])
        assert f"type {text}%" in found["hypotheses[0].prior"]
        assert "as percentages" in found["hypotheses"]

    def test_a_range_that_reaches_past_1_makes_them_weights(self):
        assert result(["0.5 (0.1 to 1.5)", "0.125"])["probabilities"] == [0.8, 0.2]

    def test_a_point_that_could_mark_thousands_is_asked_about_beside_a_small_weight(self):
        assert list(errors(["0.01", "1.000"])) == ["hypotheses[1].prior"]

    def test_an_open_list_may_fall_short_but_leaves_no_box_empty(self):
        assert result(["12%", "9%"], exhaustive=False)["odds"] == "4:3"
        assert result(["12%", "rest"], exhaustive=False)["odds"] == "3:22"
        assert list(errors(["12%", ""], exhaustive=False)) == ["hypotheses"]

    def test_a_short_total_offers_to_open_the_list_or_read_them_as_relative(self):
        sheet = sheet_of(["12%", "9%"])
        problem = solve(sheet).problem_at("hypotheses")
        assert problem.code == "short-total"
        assert [choice.edits for choice in problem.choices] == [
            {"exhaustive": "no"},
            {"hypotheses.h0.prior": "12", "hypotheses.h1.prior": "9"},
        ]

    @pytest.mark.parametrize(
        "priors", [["1 in 10k", "1 in 30k"], ["1:9", "1:4"], ["0.1 to 0.3", "0.01% to 0.1%", "same"]]
    )
    def test_reading_them_as_relative_keeps_the_odds_and_their_range(self, priors):
        sheet = sheet_of(priors)
        opened, relative = (after_choosing(sheet, c) for c in solve(sheet).problem_at("hypotheses").choices)
        assert relative.complete
        assert relative.prior.probabilities == pytest.approx(opened.prior.probabilities)
        assert (relative.ranges or [0])[0] == pytest.approx((opened.ranges or [0])[0])

    def test_a_rough_prior_and_a_plain_one_are_scaled_alike(self):
        sheet = sheet_of(["10% to 20%", "30%"])
        relative = solve(sheet).problem_at("hypotheses").choices[1]
        assert list(relative.edits.values()) == ["100 × (10% to 20%)", "30"]

    def test_the_rest_reads_back_as_a_probability(self):
        assert solve(sheet_of(["20%", "rest"])).readings["hypotheses.h1.prior"].words == "80%: 4 in 5"

    def test_boxes_not_yet_reached_are_only_empty(self):
        for priors in (["", ""], ["3", ""], ["1", ""]):
            assert [problem.code for problem in solve(sheet_of(priors)).problems] == ["empty"]

    def test_a_doubt_inside_a_whole_row_is_settled_in_its_box(self):
        assert outcomes(sheet_of(["2:1.000:4", "", ""]), "hypotheses.h0.prior") == ["2:1:4", "1:500:2"]


class TestRows:
    def test_a_lone_ratio_favours_the_box_it_is_in(self):
        assert result(["1", "1"], ratio("", "5"))["odds"] == "1:5"

    @pytest.mark.parametrize(
        ("row", "where"),
        [
            (ratio("10", "1", outcome="absent"), "evidence[0]"),
            (ratio("5:1", "1:5"), "evidence[0]"),
            (ratio("3 to 1 on", "2"), "evidence[0]"),
            (ratio("", "5:1"), "evidence[0]"),
            (ratio("1:2:3", ""), "evidence[0]"),
            (ratio("lots", ""), "evidence[0].values[0]"),
            (["0", "0"], "evidence[0]"),
            (["50%", ""], "evidence[0].values[1]"),
            (["same", "50%"], "evidence[0].values[0]"),
            (["80", "same"], "evidence[0].values[0]"),
            ({"values": ["1%", "2%"], "times": "2.5"}, "evidence[0].times"),
        ],
    )
    def test_a_bad_row_gets_one_message_and_is_not_counted(self, row, where):
        solution = solve(sheet_of(["1", "1"], row, ["10%", "30%"]))
        assert [error["where"] for error in result_of(solution)["errors"]] == [where]
        assert solution.posterior.exact == (1, 3)

    def test_the_row_that_rules_out_the_last_hypothesis_is_the_one_blamed(self):
        assert list(errors(["1", "1"], ["0", "50%"], ["50%", "0"])) == ["evidence[1]"]

    def test_a_whole_row_among_probabilities_is_a_ratio_or_belongs_in_two_boxes(self):
        assert outcomes(sheet_of(["1", "1"], ["80%:10%", ""]), "evidence.r0.values.h1") == ["8:1", "8:1"]

    def test_odds_in_the_first_probability_box_read_back_while_the_second_is_empty(self):
        solution = solve(sheet_of(["1", "1"], ["1:4", ""]))
        assert solution.readings["evidence.r0.values.h0"].value == 0.2
        assert [problem.code for problem in solution.problems] == ["empty"]

    def test_odds_beside_other_boxes_can_take_over_the_row(self):
        assert outcomes(sheet_of(["1", "1"], ratio("5:1", "1:5")), "evidence.r0") == ["5:1"]

    def test_no_repeats_have_no_effect_and_an_empty_box_means_once(self):
        assert result(["1", "1"], {"values": ["0", "2%"], "times": "0"})["odds"] == "1:1"
        assert result(["1", "1"], {"values": ["1%", "2%"], "times": ""})["odds"] == "1:2"

    def test_rows_are_read_even_while_the_priors_are_not(self):
        [step] = solve(sheet_of(["", ""], ["10%", "30%"])).steps
        assert (step.ratio.exact, step.after) == ((1, 3), None)


def leaflet(**fields):
    return {"test": {"detects": "h0"} | fields}


class TestShortForms:
    @pytest.mark.parametrize(
        ("row", "odds"),
        [
            (leaflet(sensitivity="85%", specificity="99%"), "85:1:1"),
            (leaflet(sensitivity="85%", specificity="99%", result="negative"), "5:33:33"),
            (leaflet(sensitivity="85%", specificity="99%", result="pending"), "1:1:1"),
            (leaflet(sensitivity="1", specificity="2/3", detects="h2"), "1:1:3"),
            (leaflet(given_as="ratios", lr_positive="8", lr_negative="0.25"), "8:1:1"),
            (leaflet(given_as="ratios", lr_positive="8", lr_negative="0.25", result="negative"), "1:4:4"),
            (leaflet(given_as="ratios", lr_positive="8"), "8:1:1"),
            (leaflet(given_as="ratios", lr_negative="0.25", result="negative"), "1:4:4"),
            (leaflet(given_as="ratios", lr_positive="1", lr_negative="1"), "1:1:1"),
            ({"witness": {"says": "h1", "right": "70%"}}, "3:14:3"),
        ],
    )
    def test_a_short_form_and_the_row_that_it_fills_give_the_same_odds(self, row, odds):
        sheet = filled(sheet_of(["1", "1", "1"], row))
        plain = sheet.but(evidence=[sheet.evidence[0].but(test=None, witness=None)])
        assert result(["1", "1", "1"], row)["odds"] == result_of(solve(plain))["odds"] == odds

    def test_a_pair_of_ratios_gives_back_the_sensitivity_and_specificity(self):
        [step] = solve(
            sheet_of(["1", "1"], leaflet(given_as="ratios", lr_positive="9", lr_negative="1/9"))
        ).steps
        assert [value.figure for value in step.values] == ["90%", "10%"]
        assert step.likelihoods == (0.9, 0.1)

    @pytest.mark.parametrize(
        ("positive", "negative", "wrong"), [("8", "2", "negative"), ("0.5", "0.2", "positive")]
    )
    def test_two_ratios_on_one_side_of_1_are_no_test(self, positive, negative, wrong):
        row = leaflet(given_as="ratios", lr_positive=positive, lr_negative=negative)
        [problem] = solve(sheet_of(["1", "1"], row)).problems
        assert (problem.box, problem.choices) == (f"evidence.r0.test.lr_{wrong}", ())

    def test_problems_are_at_the_forms_own_boxes(self):
        assert list(errors(["1", "1"], leaflet(sensitivity="85"))) == [
            "evidence[0].test.sensitivity",
            "evidence[0].test.specificity",
        ]
        assert list(errors(["1", "1"], {"witness": {"says": "gone", "right": "70%"}})) == [
            "evidence[0].witness.says"
        ]

    def test_ratios_typed_the_wrong_way_round_can_be_swapped(self):
        sheet = sheet_of(["1", "1"], leaflet(given_as="ratios", lr_positive="0.2", lr_negative="1.5"))
        assert outcomes(sheet, "evidence.r0.test.lr_positive") == ["3:2"]

    def test_a_rough_witness_is_right_and_wrong_on_the_same_draw(self):
        answer = result(["1", "1"], {"witness": {"says": "h0", "right": "50% to 100%"}})
        assert answer["ranges"][0] == pytest.approx([0.525, 0.975], abs=1e-3)


class TestChangingTheList:
    @pytest.mark.parametrize(
        ("priors", "texts"),
        [
            (["1:5", ""], ["1", "5"]),
            (["0.2:0.3", ""], ["20", "30"]),
            (["12%:9%", ""], ["12", "9"]),
            (["30/70:1", ""], ["(30/70)", "1"]),
            (["1e300:17%", ""], ["1e300", "0.17"]),
            (["1e299:17%", ""], ["1e300", "1.7"]),
            (["1/3:1", ""], ["1/3", "1"]),
            (["20%", ""], ["20%", "rest"]),
            (["3", ""], ["3", ""]),
            (["2", "same"], ["2", "2"]),
        ],
    )
    def test_priors_are_written_out(self, priors, texts):
        assert [hypothesis.prior for hypothesis in spread(sheet_of(priors)).hypotheses] == texts

    def test_rows_are_written_out(self):
        rows = (
            ratio("80:9.6", ""),
            ratio("5", ""),
            ratio("4 to 1 against", ""),
            ratio("", ""),
            ["5%", "same"],
            ["1:4", ""],
        )
        assert [list(row.values.values()) for row in spread(sheet_of(["1", "1"], *rows)).evidence] == [
            ["80", "9.6"],
            ["5", "1"],
            ["1", "4"],
            [],
            ["5%", "5%"],
            ["1:4"],
        ]

    def test_boxes_that_shared_a_range_go_on_sharing_it(self):
        sheet = sheet_of(["1", "3"], ["20% to 45%", "same"], ["20% to 45%", "20% to 45%"])
        longer = edits.settled(sheet, edits.add_hypothesis(sheet, Hypothesis()))
        assert [text_in(longer, f"evidence.r{row}.values.h1") for row in "01"] == ["same", "20% to 45%"]
        swapped = edits.settled(sheet, edits.move_hypothesis(sheet, "h1", 0))
        assert swapped.evidence[0].values == {"h1": "20% to 45%", "h0": "same"}


class TestLimits:
    @pytest.mark.parametrize("field", ["times", "hits", "misses"])
    def test_a_million_of_each_count(self, field):
        def with_count(count):
            row = {"kind": "trials", "hits": "1", "misses": "1", field: str(count)}
            return result(["1", "1"], row, rates=["40% to 60%", "50%"])

        assert "errors" not in with_count(1_000_000)
        [error] = with_count(1_000_001)["errors"]
        assert (error["where"], "1,000,000" in error["message"]) == (f"evidence[0].{field}", True)

    def test_twenty_thousand_operators_in_the_grid(self):
        rows = [["1" + "*1" * 10] * 100] * 20
        assert result(["1"] * 100, *rows)["probabilities"][0] == 0.01
        assert "20,000 operators" in errors(["1*1"] + ["1"] * 99, *rows)[""]

    def test_twenty_thousand_operators_in_estimates(self):
        estimates = [estimate_of(f"e{index}", *["1" + "*1" * 20] * 20) for index in range(50)]
        assert len(result(["1", "1"], estimates=estimates)["estimates"]) == 50
        assert "20,000 operators" in errors(["1", "1"], estimates=estimates, rates=["1/2"])[""]

    def test_five_hundred_ranges(self):
        rows = [["10% to 20%"] * 100] * 4 + [["(10% to 20%) × (10% to 20%)"] * 50 + ["1%"] * 49 + ["same"]]
        assert result(["1"] * 100, *rows)["ranges"]
        assert "500 ranges" in errors(["1"] * 100, *rows, estimates=[estimate_of("one more", "2 to 3")])[""]


SHARES = st.fractions(0, 1, max_denominator=40)
PROPERTY = settings(derandomize=True, max_examples=60, deadline=None)


@st.composite
def problems(draw):
    """Priors, and rows of probabilities, repeats and outcome, with their answer in plain fractions."""
    size = draw(st.integers(2, 4))
    priors = draw(st.lists(st.integers(1, 50), min_size=size, max_size=size))
    values = st.lists(SHARES, min_size=size, max_size=size)
    rows = draw(
        st.lists(st.tuples(values, st.integers(1, 4), st.sampled_from(["seen", "absent"])), max_size=4)
    )
    terms = list(map(Fraction, priors))
    for shares, times, outcome in rows:
        terms = [t * (p if outcome == "seen" else 1 - p) ** times for t, p in zip(terms, shares, strict=True)]
    assume(any(terms))
    typed_rows = [
        {"values": list(map(typed_exactly, shares)), "times": str(times), "outcome": outcome}
        for shares, times, outcome in rows
    ]
    return list(map(str, priors)), typed_rows, [term / sum(terms) for term in terms]


def agrees(solution, truth):
    scale = math.lcm(*(share.denominator for share in truth))
    whole = tuple(int(share * scale) for share in truth)
    assert solution.posterior.probabilities == pytest.approx(truth, rel=1e-14, abs=0)
    assert solution.posterior.exact == (whole if max(whole) < 10**12 else None)


@PROPERTY
@given(problems(), st.randoms())
def test_the_order_of_the_evidence_does_not_matter(problem, random):
    priors, rows, truth = problem
    agrees(solve(sheet_of(priors, *rows)), truth)
    agrees(solve(sheet_of(priors, *random.sample(rows, len(rows)))), truth)


@PROPERTY
@given(problems(), st.integers(2, 10**9))
def test_scaling_a_row_changes_nothing(problem, scale):
    priors, rows, truth = problem
    scaled = [
        ratio(*(f"{scale} × ({text})" for text in row["values"]), times=row["times"])
        if row["outcome"] == "seen"
        else row
        for row in rows
    ]
    agrees(solve(sheet_of([f"{prior} × {scale}" for prior in priors], *scaled)), truth)


@PROPERTY
@given(problems())
def test_one_batch_is_the_same_as_step_by_step(problem):
    priors, rows, truth = problem
    for row in rows:
        shares = solve(sheet_of(priors, row)).posterior.shares
        priors = [typed(share * 100, 25) for share in shares]
    assert solve(sheet_of(priors)).posterior.probabilities == pytest.approx(truth, rel=1e-14, abs=0)


@PROPERTY
@given(problems())
def test_a_likelihoods_turning_point_typed_in_ties_the_leader(problem):
    sheet = sheet_of(problem[0], *problem[1])
    leader = solve(sheet).posterior.ranking[0]
    for box, point in turning_points(solve(sheet)).items():
        if point is not None and box.startswith("evidence") and point < 1 - 1e-6:
            tied = solve(with_text(sheet, box, typed(point, 17))).posterior.probabilities
            assert tied[leader] == pytest.approx(max(tied[:leader] + tied[leader + 1 :]), rel=1e-8)


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ({"kind": "ratio", "values": ["5", "1"]}, "not the reciprocal"),
        ({"kind": "trials", "hits": "3", "misses": "1"}, "as misses"),
    ],
)
def test_a_row_that_cannot_be_absent_says_why(row, words):
    [problem] = solve(sheet_of(["1", "1"], row | {"outcome": "absent"}, rates=["50%", "90%"])).problems
    assert words in problem.message

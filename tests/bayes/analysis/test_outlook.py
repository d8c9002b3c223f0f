import pytest

from app.bayes.analysis.outlook import Outlook
from app.bayes.solve import solve
from app.bayes.worksheet import Decision
from tests.support.sheets import sheet_of


def outlook(priors, *pending, **decision):
    rows = [row if isinstance(row, dict) else {"values": row, "outcome": "pending"} for row in pending]
    return Outlook(solve(sheet_of(priors, *rows, decision=Decision(about="h0", **decision))))


def test_costs_of_1000_and_10_give_1_in_101():
    assert outlook(["1", "1"], miss_cost="1000", false_alarm_cost="10").threshold.odds.exact == (1, 100)


@pytest.mark.parametrize(
    ("prior", "words"),
    [
        ("1.9%", "Don’t act yet"),
        ("2%", "toss-up"),
        ("2.0001%", "Act now, by this rule: “Name 0” is at 2.0001%"),
    ],
)
def test_one_acts_only_above_the_threshold(prior, words):
    assert words in outlook([prior, "rest"], threshold="2%").advice


def test_ranges_on_both_sides_of_the_threshold_are_pointed_out():
    assert "on both sides" in outlook(["1% to 10%", "rest"], threshold="5%").advice
    assert "both sides" not in outlook(["1% to 10%", "rest"], threshold="50%").advice


def test_a_lead_that_survives_tenfold_errors_may_still_be_lost_within_its_range():
    assert "lead over “Name 1” is not settled" in outlook(["0.01 to 100,000", "1"]).trust
    assert "not settled" not in outlook(["10 to 100", "1"]).trust


@pytest.mark.parametrize(
    ("priors", "decision", "ending"),
    [
        (["1", "99"], {}, "That does not rule out “Name 0”."),
        (["1", "5", "0"], {}, "That does not rule out “Name 0”."),
        (["1", "99", "1"], {}, "That does not rule out the others."),
        (["1", "999"], {"threshold": "20%"}, "Errors in several numbers together could still change it."),
        (["1", "0"], {}, "only if a 0 or 100% is exactly right."),
    ],
)
def test_a_conclusion_that_holds_is_never_an_all_clear(priors, decision, ending):
    assert outlook(priors, **decision).trust.endswith(ending)


def test_a_check_is_worth_the_cost_that_it_is_expected_to_save():
    view = outlook(["10%", "rest"], ["90%", "5%"], miss_cost="100", false_alarm_cost="20")
    # Waiting costs 10% × 100. With the check, 1% are missed and 4.5% are false alarms.
    assert view.worth(view.checks[0]) == pytest.approx(10 - (0.01 * 100 + 0.045 * 20))
    assert view.check_advice(view.checks[0]) == "Worth checking: if it is seen, you would act instead."


@pytest.mark.parametrize(("threshold", "words"), [("25%", "could change it"), ("40%", "Nor could")])
def test_checks_that_decide_nothing_alone_may_do_so_together(threshold, words):
    view = outlook(["10%", "rest"], ["80%", "40%"], ["80%", "40%"], threshold=threshold)
    assert all(view.check_advice(check).startswith("No outcome") for check in view.checks)
    assert words in view.together


def test_an_outcome_that_cannot_happen_is_left_out():
    [check] = outlook(["1", "1"], ["100%", "100%"]).checks
    assert [(outcome.name, outcome.probability) for outcome in check.outcomes] == [("seen", 1)]


def test_a_ratio_promises_nothing_about_its_absence():
    view = outlook(["1", "9"], {"kind": "ratio", "values": ["2", "1"], "outcome": "pending"}, threshold="50%")
    [check] = view.checks
    assert [outcome.posterior.exact for outcome in check.outcomes] == [(2, 9)]
    assert "doesn’t say what its absence would mean" in view.check_advice(check)


def test_a_test_given_by_its_ratios_has_both_results():
    test = {
        "detects": "h0",
        "given_as": "ratios",
        "lr_positive": "9",
        "lr_negative": "0.1",
        "result": "pending",
    }
    [check] = outlook(["1", "1"], {"test": test}).checks
    assert [(item.name, item.posterior.exact) for item in check.outcomes] == [
        ("positive", (9, 1)),
        ("negative", (1, 10)),
    ]


def test_a_repeated_check_promises_nothing_about_mixed_outcomes():
    # One of each would take the first hypothesis from 33% to 86%, and over the threshold.
    twice = {"values": ["50%", "98%", "2%"], "outcome": "pending", "times": "2"}
    view = outlook(["1", "1", "1"], twice, miss_cost="1", false_alarm_cost="1")
    [check] = view.checks
    assert [outcome.name for outcome in check.outcomes] == ["seen all 2 times", "absent all 2 times"]
    assert "A mix of outcomes might" in view.check_advice(check)


def test_a_repeated_check_is_not_priced_by_two_of_its_outcomes():
    thrice = {"values": ["90%", "5%"], "outcome": "pending", "times": "3"}
    view = outlook(["10%", "rest"], thrice, miss_cost="100", false_alarm_cost="20")
    assert view.worth(view.checks[0]) == 0


def test_a_threshold_beside_even_one_cost_asks_which_to_keep():
    [problem] = outlook(["1", "1"], threshold="5%", miss_cost="1000").policy.problems
    assert [choice.label for choice in problem.choices] == ["Use the threshold", "Use the costs"]

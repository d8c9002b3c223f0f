import zlib

import pytest

from app.bayes.boxes import text_in, with_text
from app.bayes.problems import Unreadable
from app.bayes.solve import solve
from app.bayes.teaching.answers import read_answer
from app.bayes.teaching.checking import check
from app.bayes.teaching.exercise import (
    Exercise,
    all_blanks,
    blanked,
    givens_of,
    question_of,
    snapshot_of,
    states_its_numbers,
)
from app.bayes.teaching.mistakes import Mistake, classic_mistakes, worked_mistakes
from app.bayes.teaching.word_problems import WORD_PROBLEMS
from app.exchange.examples import examples
from tests.support.sheets import example, sheet_of

KEY = sheet_of(["1%", "rest"], ["80%", "9.6%"])


def verdict(attempt, answer, key=KEY):
    question = question_of(Exercise(key=key))
    return check(question, solve(attempt), read_answer(answer, 0, len(key.hypotheses)))


def results(*arguments):
    return [(finding.result, *finding.mistakes) for finding in verdict(*arguments).findings]


@pytest.mark.parametrize("priors", [["1", "99"], ["2", "198"], ["1:99", ""], ["0.01", "rest"]])
@pytest.mark.parametrize("row", [["80%", "9.6%"], ["4 in 5", "0.096"], ["8/10", "96 in 1000"]])
def test_equivalent_numbers_are_right(priors, row):
    assert verdict(sheet_of(priors, row), "25:297").is_right


@pytest.mark.parametrize(
    ("answer", "finding"),
    [
        ("80%", ("wrong", Mistake.SWAPPED)),
        ("89%", ("wrong", Mistake.BASE_RATE)),
        ("1%", ("wrong", Mistake.UNMOVED)),
        ("0.8%", ("wrong", Mistake.JOINT)),
        ("297:25", ("wrong", Mistake.REVERSED)),
        ("25/297", ("wrong", Mistake.ODDS_AS_SHARE)),
        ("7.5%", ("close",)),
        ("40%", ("wrong",)),
    ],
)
def test_a_wrong_posterior_is_named(answer, finding):
    assert results(KEY, answer) == [("right",), ("right",), finding]


@pytest.mark.parametrize(
    ("priors", "finding"),
    [
        (["1", "1"], ("wrong", Mistake.BASE_RATE)),
        (["99", "1"], ("wrong", Mistake.REVERSED)),
        (["10%", "rest"], ("wrong",)),
        (["", ""], ("missing",)),
    ],
)
def test_a_wrong_prior_is_the_first_fault(priors, finding):
    attempt = sheet_of(priors, ["80%", "9.6%"])
    assert results(attempt, "7.8%")[0] == finding
    assert verdict(attempt, "7.8%").first_fault.step == "prior"


@pytest.mark.parametrize(
    ("row", "finding"),
    [
        (["9.6%", "80%"], ("wrong", Mistake.REVERSED)),
        (["80%", "90.4%"], ("wrong", Mistake.COMPLEMENT)),
        (["80%", "20%"], ("wrong", Mistake.SUMS_TO_ONE)),
        ({"values": ["80%", "9.6%"], "outcome": "absent"}, ("wrong", Mistake.OUTCOME)),
        (["81%", "9.6%"], ("wrong",)),
        (["0", "0"], ("wrong",)),
        (["80%", ""], ("missing",)),
    ],
)
def test_a_wrong_row_is_named(row, finding):
    assert results(sheet_of(["1", "99"], row), "7.8%")[1] == finding


def test_one_in_five_typed_as_odds_of_one_to_five_is_named():
    key = sheet_of(["1 in 5", "rest"])
    assert results(sheet_of(["1", "5"]), "1:5", key) == [("wrong", Mistake.ODDS_AS_SHARE), ("follows",)]


def test_swapping_a_leaflets_figures_is_named():
    key = snapshot_of(example("cancer-screening"))
    at = f"evidence.{key.evidence[0].id}.test"
    attempt = with_text(with_text(key, f"{at}.sensitivity", "90.4%"), f"{at}.specificity", "80%")
    assert results(attempt, "4.4%", key) == [("right",), ("wrong", Mistake.LEAFLET), ("follows",)]


def test_leaving_out_a_row_is_named():
    key = sheet_of(["1", "9"], ["60%", "20%"], ["70%", "10%"])
    assert results(key, "7:9", key)[-1] == ("wrong", Mistake.ROW_LEFT_OUT)


def test_the_prior_is_not_accepted_as_a_rounding_of_an_answer_beside_it():
    key = sheet_of(["1", "1"], ["50.5%", "50%"])
    assert results(key, "50%", key)[-1] == ("close",)
    assert verdict(key, "101:100", key).is_right


def test_an_added_row_does_not_make_its_answer_right():
    assert not verdict(sheet_of(["1", "99"], ["80%", "9.6%"], ["50%", "25%"]), "50:297").is_right


@pytest.mark.parametrize(("answer", "right"), [("2:4:0", True), ("1/3", True), ("1:1:1", False)])
def test_three_hypotheses_take_every_term_or_one_probability(answer, right):
    key = snapshot_of(example("monty-hall"))
    assert verdict(key, answer, key).is_right is right


@pytest.mark.parametrize("text", ["", "80", "1:2:3:4", "0:0:0", "1:x:3", "nan", "9" * 201])
def test_an_answer_with_no_safe_reading_is_asked_about(text):
    with pytest.raises(Unreadable):
        read_answer(text, 0, 3)


@pytest.mark.parametrize("sheet", [e.sheet for e in examples()], ids=[e.slug for e in examples()])
def test_every_example_can_be_set_and_solved_from_its_stated_numbers(sheet):
    key = snapshot_of(sheet)
    exercise = Exercise(key=key, blanks=all_blanks(key))
    attempt, question = blanked(exercise), question_of(exercise)
    assert question.answer == pytest.approx(solve(sheet).posterior.probabilities[0], rel=0.01)
    assert not any(row.values for row in attempt.evidence)
    assert solve(attempt).prior is None
    for box in exercise.blanks:
        attempt = with_text(attempt, box, text_in(key, box))
    assert verdict(attempt, f"{question.answer:.6e}", key).is_right


def test_only_the_chosen_boxes_are_blank_and_notes_are_left_out():
    key = snapshot_of(sheet_of(["1:99", ""], {"values": ["80%", "same"], "note": "It comes to 1%."}))
    sheet = blanked(Exercise(key=key, blanks=("hypotheses.h0.prior", "evidence.r0.values.h0")))
    assert [hypothesis.prior for hypothesis in sheet.hypotheses] == ["", "99"]
    assert (sheet.evidence[0].values, sheet.evidence[0].note) == ({"h1": "80%"}, "")


def test_numbers_are_listed_only_for_a_background_that_lacks_them():
    assert states_its_numbers(KEY.but(background="1% have it. The test finds 80%, and flags 9.6%."))
    assert not states_its_numbers(KEY.but(background="1% have it. The test finds 80%."))
    assert states_its_numbers(sheet_of(["1 in 200", "rest"], background="One bag in 200 holds fruit."))


@pytest.mark.parametrize("problem", WORD_PROBLEMS.values(), ids=WORD_PROBLEMS)
def test_word_problems_vary_repeat_and_let_every_classic_mistake_be_named(problem):
    exercises = [problem.exercise(seed) for seed in range(12)]
    assert len({exercise.key.background for exercise in exercises}) > 8
    assert problem.exercise(3) == exercises[3]
    for exercise in exercises:
        question = question_of(exercise)
        classic = set(classic_mistakes(question)) & set(worked_mistakes(question))
        assert len({mistake for mistake, _ in classic}) == 4
        for mistake, number in classic:
            assert mistake in verdict(exercise.key, f"{number:.6e}", exercise.key).mistakes


PLANT = sheet_of(
    ["5", "3", "2"], ["40%", "80%", "60%"], {"values": ["5%", "1/3", "90%"], "outcome": "absent"}
)


@pytest.mark.parametrize(
    ("answer", "finding"),
    [
        ("190:160:12", ("right",)),
        ("52%:44%:3.3%", ("right",)),
        ("52:44:4", ("close",)),
        ("52:24:24", ("wrong",)),
        ("5.1%", ("wrong", Mistake.ABSENT)),
        ("20:24:12", ("wrong", Mistake.ROW_LEFT_OUT)),
        ("50%", ("wrong", Mistake.UNMOVED)),
    ],
)
def test_the_usual_mistakes_with_something_absent_are_told_apart(answer, finding):
    assert results(PLANT, answer, PLANT)[-1] == finding


@pytest.mark.parametrize("among", range(200, 3000, 70))
def test_two_figures_of_a_small_answer_are_not_taken_for_its_odds(among):
    key = sheet_of([f"1 in {among}", "rest"], ["80%", "9.6%"])
    assert verdict(key, f"{question_of(Exercise(key=key)).answer:.2g}", key).is_right


def test_two_figures_are_right_even_if_a_mistake_rounds_to_them_too():
    key = sheet_of(["51", "49"], ["80%", "10%"])
    assert verdict(key, "89%", key).is_right


def test_changing_a_negative_test_to_positive_is_the_wrong_result():
    key = snapshot_of(example("home-test"))
    attempt = with_text(key, f"evidence.{key.evidence[0].id}.test.result", "positive")
    assert results(attempt, "50%", key)[1] == ("wrong", Mistake.OUTCOME)


def test_likelihoods_that_are_each_rounded_are_right_though_their_ratio_drifts():
    key = sheet_of(["1", "1"], ["10.4%", "20.6%"])
    assert results(sheet_of(["1", "1"], ["10%", "21%"]), "1:2", key)[1] == ("right",)


def test_likelihoods_are_not_called_forced_to_100_when_the_true_ones_add_up_too():
    attempt = sheet_of(["1", "1"], ["60%", "40%"])
    assert results(attempt, "60%", sheet_of(["1", "1"], ["90%", "10%"]))[1] == ("wrong",)
    assert results(attempt, "60%", sheet_of(["1", "1"], ["90%", "20%"]))[1] == ("wrong", Mistake.SUMS_TO_ONE)


def test_students_are_told_of_repeats_and_of_which_rows_are_ratios():
    key = sheet_of(
        ["1", "1"], {"values": ["9%", "5%"], "times": "3"}, {"kind": "ratio", "values": ["4", "1"]}
    )
    _, repeated, ratio = givens_of(key)
    assert (repeated.heading, repeated.boxes["evidence.r0.values.h0"]) == (
        "Row 0, 3 times",
        "Seen if “Name 0”",
    )
    assert (ratio.heading, ratio.boxes["evidence.r1.values.h0"]) == (
        "Row 1",
        "Relative likelihood if “Name 0”",
    )


def test_links_to_word_problems_give_the_numbers_that_they_always_gave():
    """Teachers set these links as homework, so new numbers need a new name."""

    def checksum(problem):
        texts = [text_in(each.key, box) for each in map(problem.exercise, range(40)) for box in each.blanks]
        return zlib.crc32(" ".join(texts).encode())

    given_out = {
        "bags": 4257962747,
        "screening": 3512700590,
        "witness": 4020686548,
        "silent-dog": 1493390619,
        "bakeries": 175898540,
        "two-clues": 1885823493,
    }
    assert {name: checksum(WORD_PROBLEMS[name]) for name in given_out} == given_out

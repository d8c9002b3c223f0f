import pytest

from app.bayes.teaching.exercise import Exercise, question_of, snapshot_of
from app.bayes.teaching.mistakes import Mistake
from app.bayes.teaching.spread import landmarks_of, spread_of
from tests.support.sheets import example, sheet_of


def landmarks(sheet, rows=None):
    return landmarks_of(question_of(Exercise(key=snapshot_of(sheet)), rows))


def numbers(sheet, rows=None):
    return {landmark.mistakes: landmark.probability for landmark in landmarks(sheet, rows)}


def test_each_classic_mistake_has_its_number():
    assert numbers(example("cancer-screening")) == pytest.approx(
        {
            (): 25 / 322,
            (Mistake.SWAPPED,): 0.8,
            (Mistake.BASE_RATE,): 80 / 89.6,
            (Mistake.UNMOVED,): 0.01,
            (Mistake.JOINT,): 0.008,
        }
    )


def test_two_mistakes_that_give_one_number_are_both_named():
    cab = landmarks(example("night-cab"))[-1]
    assert cab.probability == pytest.approx(0.8)
    assert cab.label == "Giving P(evidence | hypothesis), or ignoring the base rate"


def test_a_mistake_that_gives_the_right_answer_is_not_held_against_anyone():
    found = numbers(example("monty-hall"))
    assert found == pytest.approx({(): 1 / 3, (Mistake.JOINT,): 1 / 6, (Mistake.SWAPPED,): 1 / 2})


def test_a_ratio_gives_no_probability_to_mistake_for_the_answer():
    found = numbers(sheet_of(["1", "9"], {"kind": "ratio", "values": ["4", "1"]}))
    assert found == pytest.approx({(): 4 / 13, (Mistake.UNMOVED,): 0.1, (Mistake.BASE_RATE,): 0.8})


def test_after_a_second_row_not_moving_may_mean_from_either_earlier_belief():
    found = landmarks(sheet_of(["1", "9"], ["60%", "20%"], ["70%", "10%"]))
    assert [m.probability for m in found if Mistake.UNMOVED in m.mistakes] == pytest.approx([0.1, 0.25])


def test_a_question_about_the_prior_has_only_the_even_split():
    assert numbers(example("night-cab"), 0) == pytest.approx({(): 0.15, (Mistake.BASE_RATE,): 0.5})


def test_guesses_gather_at_the_nearest_landmark_or_at_none():
    marks = landmarks(example("cancer-screening"))
    spread = spread_of([0.08, 0.1, 0.8, 0.8, 0.9, 0.01, 0.008, 0.5, 0, 1], marks)
    assert {mark and mark.mistakes: count for mark, count in spread.near.items()} == {
        (): 2,
        (Mistake.SWAPPED,): 2,
        (Mistake.BASE_RATE,): 1,
        (Mistake.UNMOVED,): 1,
        (Mistake.JOINT,): 1,
        None: 3,
    }
    assert (spread.bars[0], spread.bars[2], spread.bars[20]) == ((0, 2, 1), (2, 0, 0), (0, 0, 1))
    assert (spread.total, spread.median) == (10, pytest.approx(0.3))

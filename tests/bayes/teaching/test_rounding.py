import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bayes.teaching.answers import read_answer
from app.bayes.teaching.rounding import same_answer, same_odds, same_probability

SCREENING = 25 / 322


def accepts(text, true):
    return same_answer(read_answer(text, 0, 2).probability, true)


@pytest.mark.parametrize(
    "text",
    ["25:297", "50:594", "25/322", "7.76%", "7.8%", "7.7%", "8%", "0.078", "1 in 13", "1:12", "-11 dB"],
)
def test_any_equivalent_form_or_sensible_rounding_is_the_same_answer(text):
    assert accepts(text, SCREENING)


@pytest.mark.parametrize(
    ("text", "true"),
    [
        ("7%", SCREENING),
        ("7.5%", SCREENING),
        ("10%", SCREENING),
        ("25/297", SCREENING),
        ("1%", 0.014),
        ("100%", 0.9999),
        ("99%", 0.9999),
        ("0", 1e-9),
        ("10:1", 0.88),
        ("30%", 1 / 3),
        ("1:10", 1 / 12),
        ("1:100", 1 / 111),
    ],
)
def test_a_rounding_that_changes_the_story_is_not(text, true):
    assert not accepts(text, true)


@given(st.floats(1e-12, 0.99), st.integers(2, 8))
def test_two_or_more_significant_figures_are_always_enough(true, digits):
    assert same_answer(float(f"{true:.{digits}g}"), true)


@pytest.mark.parametrize(
    ("typed", "true", "same"),
    [
        ([2, 4], [1, 2], True),
        ([33, 67], [1, 2], True),
        ([1, 2.3], [3, 7], True),
        ([1, 2, 0], [0.5, 1, 0], True),
        ([1, 2], [3, 7], False),
        ([1, 100], [1, 99], False),
        ([1, 2, 0.001], [1, 2, 0], False),
    ],
)
def test_odds_are_compared_up_to_scale_and_rounding(typed, true, same):
    assert same_odds(typed, true) is same


def test_a_probability_may_be_rounded_as_one_in_so_many():
    assert same_probability(1 / 130, 1 / 128)
    assert not same_probability(1 / 120, 1 / 128)

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bayes.solve import solve
from app.pictures.gallery import picture_of
from app.pictures.tally import NoCountsError, tally
from tests.support.hard_cases import HARD_CASES, sized
from tests.support.sheets import example, sheet_of


def wholes(counts):
    return [count.whole for count in counts]


def dots(drawing, style):
    """How many dots each stroke of exactly this style holds, top to bottom."""
    return [shape.path.count("h0") for shape in drawing.shapes if shape.style == style]


def test_the_screening_problem_is_8_of_103_in_a_thousand_people():
    picture = picture_of(solve(example("cancer-screening")))
    assert picture.text == (
        "Picture 1,000 people. "
        "For 10 of them, “Cancer” is true. Of those, 8 would show “Mammogram: positive”. "
        "For 990 of them, “Healthy” is true. Of those, about 95 would show “Mammogram: positive”. "
        "So about 103 would show what you saw, and “Cancer” is true for 8 of them: 7.8%."
    )


def test_the_icon_array_has_a_dot_for_everyone_and_then_for_each_match():
    drawing = picture_of(solve(example("cancer-screening")), "counts").drawing
    assert dots(drawing, "dots marked h0") == [8, 8]
    assert dots(drawing, "dots h0") == [2]
    assert dots(drawing, "dots marked h1") == [95, 95]
    assert dots(drawing, "dots h1") == [895]


def test_the_tree_shows_both_sides_of_every_fork():
    labels = [label.text for label in picture_of(solve(example("cancer-screening")), "tree").drawing.labels]
    numbers = [text for text in labels if text[0].isdigit()]
    assert numbers == [
        "1,000 people",
        "10",
        "990",
        "2 no",
        "8",
        "895 no",
        "95",
        "103 show the evidence",
        "8 of 103",
    ]


@pytest.mark.parametrize(
    ("sheet", "population", "left"),
    [
        (example("monty-hall"), 300, [50, 100, 0]),
        (example("night-cab"), 100, [12, 17]),
        (example("dead-phone"), 1000, [30, 126]),
        (HARD_CASES["billion"], 10**10, [8, 959_999_999]),
        (sheet_of(["1", "1"], {"values": ["90%", "20%"], "outcome": "absent"}), 100, [5, 40]),
        (sheet_of(["1", "1"], {"values": ["100%", "50%"], "times": "2"}), 1000, [500, 125]),
    ],
)
def test_the_population_is_the_smallest_round_one_that_is_honest(sheet, population, left):
    counted = tally(solve(sheet), 6)
    assert (counted.population, wholes(counted.left)) == (population, left)


@settings(max_examples=60)
@given(st.integers(2, 12), st.integers(0, 30), st.integers(0, 10**6), st.integers(2, 6))
def test_counts_add_up_never_grow_and_give_the_posterior(hypotheses, rows, seed, most):
    solution = solve(sized(hypotheses, rows, seed))
    counted = tally(solution, most)
    assert sum(wholes(counted.start)) == counted.population
    above = wholes(counted.start)
    for level in counted.levels:
        assert all(0 <= count <= parent for count, parent in zip(wholes(level.counts), above, strict=True))
        above = wholes(level.counts)
    assert sorted(index for group in counted.groups for index in group.members) == list(range(hypotheses))
    for group, count in zip(counted.groups, above, strict=True):
        share = sum(solution.posterior.probabilities[index] for index in group.members)
        assert count / sum(above) == pytest.approx(share, rel=0.04, abs=0.008)


@pytest.mark.parametrize("kind", ["counts", "tree"])
def test_a_ratio_row_has_no_counts_and_the_picture_says_so(kind):
    picture = picture_of(solve(HARD_CASES["ratios"]), kind)
    assert picture.drawing is None
    assert "“Row 0” is given as a ratio" in picture.text
    assert not re.search(r"\d{2}", picture.text)


def test_a_ratio_row_that_is_not_counted_does_not_get_in_the_way():
    sheet = sheet_of(
        ["1", "1"], ["80%", "20%"], {"kind": "ratio", "values": ["5", "1"], "outcome": "pending"}
    )
    assert wholes(tally(solve(sheet), 6).left) == [40, 10]


def test_evidence_too_rare_to_count_is_not_counted():
    with pytest.raises(NoCountsError, match="so rare"):
        tally(solve(HARD_CASES["repeats"]), 6)


def test_counts_that_begin_at_the_last_row_say_so_in_the_words_and_the_drawing():
    picture = picture_of(solve(sheet_of(["1", "1"], ["1e-20", "3e-20"], ["60%", "20%"])), "counts")
    assert picture.words[0].text == "Picture 100 cases that already show every row but the last."
    assert "true for 15 of them: 50%" in picture.conclusion
    assert "already show" in " ".join(label.text for label in picture.drawing.labels)


def test_too_few_to_count_is_never_told_as_none():
    picture = picture_of(solve(sheet_of(["1", "1e-40"], ["50%", "50%"])), "counts")
    assert "For fewer than 1 of them, “Name 1” is true." in picture.text
    assert "true for nearly all of them: >99.999999%" in picture.conclusion


def test_a_story_of_several_rows_names_each_row_once():
    picture = picture_of(solve(sheet_of(["1", "1"], ["80%", "20%"], ["100%", "0"], ["50%", "50%"])), "counts")
    assert [sentence.text for sentence in picture.words] == [
        "Picture 100 cases. Keep those that would show “Row 0”, then “Row 1”, then “Row 2”.",
        "For 50 of them, “Name 0” is true. That leaves 40, then all 40, then 20.",
        "For 50 of them, “Name 1” is true. That leaves 10, then none.",
    ]

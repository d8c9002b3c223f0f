from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.bayes.analysis.backwards import implied, needed, repeats_needed
from app.bayes.odds import Odds
from app.bayes.solve import solve
from tests.support.sheets import sheet_of


def test_from_one_in_a_billion_to_one_in_a_hundred_takes_ten_million():
    assert needed(solve(sheet_of(["1", "1e9"])), 0, Odds.of([1, 100])).ratio.exact == (10**7, 1)


def test_three_to_two_after_128_to_one_implies_3_to_256_even_before_a_prior_is_typed():
    solution = solve(sheet_of(["", ""], {"kind": "ratio", "values": ["128", "1"]}))
    assert implied(solution, 0, Odds.of([3, 2])).prior.exact == (3, 256)


def test_among_three_the_worksheets_own_answer_implies_its_own_prior():
    solution = solve(sheet_of(["1", "5", "7"], ["90%", "30%", "10%"]))
    assert implied(solution, 1, solution.posterior.against_rest(1)).prior.exact == (5, 8)


def test_nothing_is_worked_back_from_certainty_or_from_unreadable_rows():
    certain, even = solve(sheet_of(["1", "1"], ["0", "5%"])), Odds.of([1, 1])
    assert "No evidence can move" in needed(certain, 0, even)
    assert "settles the matter" in implied(certain, 0, even)
    assert "Finish it" in implied(solve(sheet_of(["1", "1"], ["9%", "5%"], ["x", "5%"])), 0, even)


@pytest.mark.parametrize(
    ("once", "goal", "repeats"),
    [
        ([2, 1], [8, 1], 3),
        ([2, 1], [9, 1], 4),
        ([1, 2], [1, 8], 3),
        ([1, 2], [8, 1], None),
        ([1, 1], [2, 1], None),
    ],
)
def test_repeats_stop_as_soon_as_the_belief_is_reached(once, goal, repeats):
    assert repeats_needed(Odds.of([1, 1]), Odds.of(once), 0, Odds.of(goal)) == repeats


@given(
    st.lists(st.tuples(st.integers(1, 500), st.integers(0, 4)), min_size=2, max_size=4).filter(
        lambda pairs: any(once for _, once in pairs)
    ),
    st.integers(1, 99),
)
def test_repeats_are_the_fewest_that_counting_one_by_one_finds(pairs, percent):
    def belief(repeats):
        terms = [prior * once**repeats for prior, once in pairs]
        return Fraction(100 * terms[0], sum(terms))

    way = 1 if percent > belief(0) else -1
    expected = next((count for count in range(60) if way * (belief(count) - percent) >= 0), None)
    now, once = map(Odds.of, zip(*pairs, strict=True))
    assert repeats_needed(now, once, 0, Odds.of([percent, 100 - percent])) == expected


@pytest.mark.parametrize(("rate", "repeats"), [("100%", [2]), ("98% to 100%", [])])
def test_trials_repeat_like_other_rows_only_at_fixed_rates(rate, repeats):
    sheet = sheet_of(["1", "1"], {"kind": "trials", "hits": "2", "misses": "0"})
    hypotheses = [item.but(rate=text) for item, text in zip(sheet.hypotheses, [rate, "50%"], strict=True)]
    update = needed(solve(sheet.but(hypotheses=hypotheses)), 0, Odds.of([64, 1]))
    assert [count for _, count in update.repeats] == repeats


def test_the_prior_can_be_worked_back_for_the_second_hypothesis_too():
    solution = solve(sheet_of(["", ""], {"kind": "ratio", "values": ["128", "1"]}))
    assert implied(solution, 1, Odds.of([2, 3])).prior.exact == (256, 3)

import pytest

from app.bayes.solve import solve
from app.exchange.examples import FOLDER, examples
from tests.support.sheets import example

# The odds after each counted row, or the prior where there is none. Worked out apart from the solver.
EXACT = {
    "dead-phone": [(15, 7), (5, 21)],
    "second-call": [(15, 7), (75, 28)],
    "barista-or-consultant": [(1, 2)],
    "librarian-or-farmer": [(1, 5)],
    "two-horses": [(4, 3)],
    "monty-hall": [(1, 2, 0)],
    "gold-vault": [(100, 999_999_999)],
    "cancer-screening": [(25, 297)],
    "rare-disease": [(11, 111)],
    "home-test": [(10, 77)],
    "sore-throat": [(96, 45, 16), (768, 765, 256), (2432, 2295, 256)],
    "three-suspects": [(1, 5, 7)],
    "fingerprints": [(6000, 1)],
    "night-cab": [(12, 17)],
    "dna-match": [(1, 5)],
    "three-machines": [(10, 9, 5)],
    "lost-drone": [(6, 15, 5)],
    "trick-coin": [(1024, 1), (0, 1)],
    "eclipse-1919": [(1, 2), (50, 1)],
}


def middle(low, high):
    odds = (low / (1 - low) * high / (1 - high)) ** 0.5
    return odds / (1 + odds)


DOWN = (2 * 20) ** 0.5 * (0.5 * 4) ** 0.5 / 8760
ROUGH = {
    "nearly-always-heads": 16.97,
    "piano-tuners": 1e6 / 100 / 3 / 250 / (2_000 * 20_000) ** 0.5 * 100,
    "server-alarm": DOWN / (1 - DOWN) * 0.95 * 200,
    "scam-message": (1 / 3)
    * (middle(0.8, 0.95) / middle(0.01, 0.1))
    * (middle(0.6, 0.9) / middle(0.1, 0.3))
    * ((1 - middle(0.1, 0.3)) / (1 - middle(0.6, 0.9))),
}


def test_every_file_is_listed_and_has_its_answer_here():
    slugs = {item.slug for item in examples()}
    assert slugs == {path.stem for path in FOLDER.glob("*.json")} == EXACT.keys() | ROUGH.keys()


@pytest.mark.parametrize("slug", EXACT)
def test_an_example_gives_its_exact_odds(slug):
    solution = solve(example(slug))
    assert solution.complete
    assert ([step.after.exact for step in solution.counted] or [solution.prior.exact]) == EXACT[slug]


@pytest.mark.parametrize("slug", ROUGH)
def test_an_example_with_ranges_gives_its_odds(slug):
    solution = solve(example(slug))
    first, second = solution.posterior.probabilities
    assert solution.complete
    assert first / second == pytest.approx(ROUGH[slug], rel=3e-4)


def test_the_piano_tuners_are_tens():
    assert solve(example("piano-tuners")).estimates[0].value == pytest.approx(13.33, abs=0.01)

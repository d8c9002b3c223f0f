"""Bayes' rule run backwards: from a belief to the evidence, or the prior, that it would take."""

import math
from bisect import bisect_left

import numpy as np

from app.bayes import limits
from app.bayes.levers import nepers
from app.bayes.odds import Odds
from app.bayes.solution import Solution

_ROUNDING = 1e-9


def divided(odds: Odds, by: Odds) -> Odds:
    """For two terms. Posterior ÷ prior is the evidence, and posterior ÷ evidence is the prior."""
    return odds * by.pair(1, 0)


def is_open(odds: Odds) -> bool:
    """Whether two terms leave any doubt. Nothing can be worked back from certainty."""
    return all(odds.terms)


def evidence_so_far(solution: Solution, about: int) -> Odds | None:
    """The counted rows' ratio for one hypothesis against the rest, which keep their ratio of priors."""
    if len(solution.sheet.hypotheses) == 2:
        return solution.likelihood.pair(about, 1 - about)
    if solution.prior and solution.posterior and is_open(prior := solution.prior.against_rest(about)):
        return divided(solution.posterior.against_rest(about), prior)
    return None


def repeats_needed(now: Odds, once: Odds, about: int, belief: Odds) -> int | None:
    """The fewest repeats that take one hypothesis's odds to the belief or past it, if any allowed number do."""
    rivals = [index for index, term in enumerate(now.terms) if term and index != about]
    goal = nepers(*belief.terms)
    start = nepers(now.terms[about], now.others[about])
    if abs(goal - start) <= _ROUNDING:
        return 0
    if not once.terms[about]:
        return 1 if goal < start and any(once.terms[index] for index in rivals) else None
    gaps = np.array([nepers(now.terms[index], now.terms[about]) for index in rivals])
    gains = np.array([nepers(once.terms[index], once.terms[about]) for index in rivals])

    def log_odds(repeats: int) -> float:
        return -float(np.logaddexp.reduce(gaps + repeats * gains))

    def reached(repeats: int) -> bool:
        return math.copysign(1, goal - start) * (log_odds(repeats) - goal) >= -_ROUNDING

    def settled(repeats: int) -> bool:
        # Among three or more, the odds may rise and then fall. They never fall and then rise.
        return reached(repeats) or (goal > start and log_odds(repeats + 1) <= log_odds(repeats))

    repeats = 1 + bisect_left(range(1, limits.REPEATS), True, key=settled)
    return repeats if reached(repeats) else None

"""Bayes' rule run backwards: from a belief to the evidence, or the prior, that it would take."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from app.bayes import limits
from app.bayes.analysis.levers import nepers
from app.bayes.notation import read
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.problems import Unreadable
from app.bayes.solution import Solution, Step, odds_from
from app.bayes.worksheet import Worksheet

_ROUNDING = 1e-9


@dataclass(frozen=True)
class Update:
    """One hypothesis against the rest: prior × ratio = posterior."""

    prior: Odds
    ratio: Odds
    posterior: Odds
    # How many more of each row would do the ratio's work. None where no number within the limit would.
    repeats: tuple[tuple[Step, int | None], ...] = ()

    @property
    def strength(self) -> Decimal:
        """How many times the evidence favours the side that it favours."""
        return WIDE.divide(max(self.ratio.terms), min(self.ratio.terms))


def read_belief(text: str, sheet: Worksheet) -> tuple[Odds, str]:
    """The odds for and against, and the words that read them back."""
    reading = read(text, "probability", sheet)
    if reading.fraction in (0, 1):
        raise Unreadable("Certainty is infinitely far from any doubt. Type a belief between 0% and 100%.")
    return odds_from([reading, reading.complement]), reading.words


def read_evidence(text: str, sheet: Worksheet) -> tuple[Odds, str]:
    reading = read(text, "ratio", sheet)
    if not reading.fraction:
        raise Unreadable("A ratio of 0 rules a hypothesis out, whatever its prior. Type one above 0.")
    odds = Odds.of([reading.fraction, 1]) if reading.is_exact else Odds((reading.decimal, ONE))
    return odds, reading.words if reading.bounds else odds.text


def needed(solution: Solution, about: int, goal: Odds, start: Odds | None = None) -> Update | str:
    """The evidence that reaches the goal from the worksheet's answer or another start, or why none can."""
    if start:
        return Update(start, _divided(goal, start), goal)
    if not solution.complete or not (now := solution.posterior):
        return "The worksheet has no answer yet. Finish it, or type a belief to start from."
    start = now.against_rest(about)
    if not all(start.terms):
        return "No evidence can move a belief of 0% or 100%. Type another belief to start from."
    # Trials narrow down a rate that is an interval, so their repeats are not worth the same each time.
    learns = any(reading.bounds for box, reading in solution.readings.items() if box.endswith(".rate"))
    repeats = tuple(
        (step, repeats_needed(now, step.once, about, goal))
        for step in solution.steps
        if step.once and not (step.trials and learns)
    )
    return Update(start, _divided(goal, start), goal, repeats)


def implied(solution: Solution, about: int, belief: Odds, evidence: Odds | None = None) -> Update | str:
    """The prior behind a belief held after the worksheet's evidence or some other, or why there is none."""
    evidence = evidence or _evidence_so_far(solution, about)
    if not evidence:
        return "The worksheet doesn’t yet say how strong its evidence is. Finish it, or type a ratio."
    if not all(evidence.terms):
        return "This evidence settles the matter, so no prior leads to that belief."
    return Update(_divided(belief, evidence), evidence, belief)


def _divided(odds: Odds, by: Odds) -> Odds:
    return odds * by.pair(1, 0)


def _evidence_so_far(solution: Solution, about: int) -> Odds | None:
    """The rows' ratio for one hypothesis against the rest, which keep their ratio of priors."""
    if not solution.counted or any(
        not step.counted and step.row.outcome != "pending" for step in solution.steps
    ):
        return None
    if len(solution.sheet.hypotheses) == 2:
        return solution.likelihood.pair(about, 1 - about)
    if solution.prior and solution.posterior and all((prior := solution.prior.against_rest(about)).terms):
        return _divided(solution.posterior.against_rest(about), prior)
    return None


def repeats_needed(now: Odds, once: Odds, about: int, belief: Odds) -> int | None:
    """The fewest repeats that take one hypothesis's odds to the belief or past it, within the limit."""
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

"""The mistakes that people make with Bayes' rule, and the number that each one leads to."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from operator import mul

from app.bayes.odds import Odds
from app.bayes.solution import Solution, Step, odds_from
from app.bayes.teaching.rounding import odds_of


class Mistake(Enum):
    """A name and the advice that goes with it. Neither holds a number, so both can be shown early."""

    SWAPPED = (
        "Giving P(evidence | hypothesis)",
        "That is how likely the evidence is if the hypothesis is true. The question runs the other way.",
    )
    BASE_RATE = (
        "Ignoring the base rate",
        "That treats the hypotheses as equally common to begin with. The prior odds count too.",
    )
    UNMOVED = (
        "Not moving from the prior",
        "That is where things stood before the evidence. Multiply by its likelihoods.",
    )
    JOINT = (
        "Stopping at the joint probability",
        "That is prior × likelihood. Divide it by the total of that product for all the hypotheses.",
    )
    REVERSED = (
        "Odds the wrong way round",
        "The numbers are against the wrong hypotheses. Check their order.",
    )
    ODDS_AS_SHARE = (
        "Mixing up odds and probability",
        "Odds compare one side with the other. A probability compares one side with the total.",
    )
    ROW_LEFT_OUT = ("Leaving out some evidence", "Each observation multiplies the odds, and one is missing.")
    ABSENT = (
        "Counting something absent as seen",
        "It was not seen, so multiply by 100% minus each chance of seeing it.",
    )
    COMPLEMENT = (
        "Giving the chance of the opposite",
        "Each box asks how often this would be seen, even if it was absent this time.",
    )
    SUMS_TO_ONE = (
        "Making the likelihoods add to 100%",
        "Each likelihood supposes a different hypothesis, so they need not add up to anything.",
    )
    LEAFLET = (
        "Swapping sensitivity and specificity",
        "Sensitivity is about the cases that have it. Specificity is about those that don’t.",
    )
    OUTCOME = ("Using the wrong result", "Check what came of this observation, and how many times.")

    def __init__(self, label: str, advice: str) -> None:
        self.label = label
        self.advice = advice


@dataclass(frozen=True)
class Question:
    """How likely one hypothesis is once the first so many rows are counted."""

    solution: Solution
    subject: int
    rows: int

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.solution.counted[: self.rows]

    @property
    def prior(self) -> Odds:
        assert self.solution.prior
        return self.solution.prior

    @property
    def odds(self) -> Odds:
        return (self.steps[-1].after if self.rows else None) or self.prior

    @property
    def answer(self) -> float:
        return self.odds.probabilities[self.subject]

    @property
    def percent(self) -> str:
        return self.odds.percent(self.subject)


def classic_mistakes(question: Question) -> Iterator[tuple[Mistake, float]]:
    """With several rows, each is made either over all of them or over the last alone."""
    subject, steps = question.subject, question.steps
    if not steps:
        yield Mistake.BASE_RATE, 1 / len(question.prior.terms)
    for start in {0, len(steps) - 1} if steps else ():
        before, likelihood = steps[start].before or question.prior, _together(steps[start:])
        yield Mistake.UNMOVED, before.probabilities[subject]
        yield Mistake.BASE_RATE, likelihood.probabilities[subject]
        # A ratio is no probability, so there is none to mistake for the answer.
        if all(step.row.kind != "ratio" for step in steps[start:]):
            chance = float(likelihood.terms[subject])
            yield Mistake.SWAPPED, chance
            yield Mistake.JOINT, before.probabilities[subject] * chance


def worked_mistakes(question: Question) -> Iterator[tuple[Mistake, float]]:
    """The classic ones, and errors of calculation, on which a mere guess lands only by coincidence."""
    answer, steps, subject = question.answer, question.steps, question.subject
    for mistake, number in classic_mistakes(question):
        # Someone who stopped before the last row did move from the prior.
        if mistake is not Mistake.UNMOVED or number == question.prior.probabilities[subject]:
            yield mistake, number
    yield Mistake.REVERSED, 1 - answer
    yield Mistake.ODDS_AS_SHARE, answer / (1 + answer)
    if answer < 0.5:
        yield Mistake.ODDS_AS_SHARE, odds_of(answer)
    for index, step in enumerate(steps):
        others = steps[:index] + steps[index + 1 :]
        without = question.prior * _together(others) if others else question.prior
        if others:
            yield Mistake.ROW_LEFT_OUT, without.probabilities[subject]
        if step.row.outcome == "absent" and step.values:
            as_seen = without * odds_from(step.values) ** step.times
            if as_seen.total:
                yield Mistake.ABSENT, as_seen.probabilities[subject]


def in_order(mistakes: set[Mistake]) -> tuple[Mistake, ...]:
    return tuple(mistake for mistake in Mistake if mistake in mistakes)


def _together(steps: tuple[Step, ...]) -> Odds:
    return reduce(mul, [step.ratio for step in steps if step.ratio])

"""Short remarks on a solution, made only when they apply."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from app.bayes.boxes import prior_box
from app.bayes.figures import in_counts, listed, number, quoted
from app.bayes.odds import Odds
from app.bayes.precision import SLACK, WIDE
from app.bayes.solution import Solution, Step

_THREEFOLD = 10 * math.log10(3) - 1e-9
# A row that no hypothesis gave more than this was a surprise to them all.
_SURPRISING = 0.01 + SLACK
# Standard deviations between the share of hits and the nearest rate on offer.
_FAR_FROM_EVERY_RATE = 4


@dataclass(frozen=True)
class Note:
    code: str
    text: str
    # The box or row that it is about.
    box: str


def notes(solution: Solution) -> tuple[Note, ...]:
    """The most useful first."""
    kinds = (
        _needs_review,
        _certain_prior,
        _ruled_out,
        _base_rate,
        _badly_predicted,
        _no_effect,
        _repeats,
    )
    return tuple(note for kind in kinds for note in kind(solution))


def _about(solution: Solution, step: Step, code: str, text: str) -> Note:
    """`text` goes on from the row's name."""
    return Note(code, f"{quoted(solution.sheet.label(step.row))} {text}", f"evidence.{step.row.id}")


def _needs_review(solution: Solution) -> Iterator[Note]:
    for step in solution.steps:
        if step.row.needs_review:
            text = "was judged given a row that has since been moved, changed or removed. Check its numbers."
            yield _about(solution, step, "needs-review", text)


def _certain_prior(solution: Solution) -> Iterator[Note]:
    if not solution.prior or all(terms := solution.prior.terms):
        return
    sheet = solution.sheet
    zeros = [index for index, term in enumerate(terms) if not term]
    if len(zeros) == len(terms) - 1:
        index = solution.prior.ranking[0]
        text = f"A prior of 100% for {quoted(sheet.names[index])} can never be revised, whatever you see."
    else:
        index, names = zeros[0], sheet.names
        text = f"A prior of 0 for {listed([names[zero] for zero in zeros])} can never be revised."
    advice = "If some evidence could change your mind, leave a little room, such as 1 in a million."
    yield Note("certain-prior", f"{text} {advice}", prior_box(sheet.hypotheses[index]))


def _ruled_out(solution: Solution) -> Iterator[Note]:
    names = solution.sheet.names
    for step in solution.counted:
        if step.ratio and (zeros := [index for index, term in enumerate(step.ratio.terms) if not term]):
            text = f"rules out {listed([names[index] for index in zeros])} for good: nothing can undo a 0."
            if step.trials:
                text += " If you meant “nearly”, give the rate as an interval, such as 98% to 100%."
            elif any(_predicted_a_run(solution, index) for index in zeros):
                text += " For “nearly always”, use a row of hits and misses, with a rate such as 98% to 100%."
            yield _about(solution, step, "ruled-out", text)


def _predicted_a_run(solution: Solution, index: int) -> bool:
    """As “always heads” does."""
    sure = (step for step in solution.counted if step.once and step.once.terms[index] == 1)
    return sum(step.times for step in sure if step.row.kind == "probability") > 1


def _base_rate(solution: Solution) -> Iterator[Note]:
    prior, posterior, sheet = solution.prior, solution.posterior, solution.sheet
    if not prior or not posterior:
        return
    gains = {
        index: after - before
        for index, (before, after) in enumerate(zip(prior.decibels, posterior.decibels, strict=True))
        if before is not None and after is not None and after < 0 and after - before >= _THREEFOLD
    }
    if gains:
        index = solution.subject if solution.subject in gains else max(gains, key=gains.__getitem__)
        among = sheet.among
        text = (
            f"The evidence multiplies the odds of {quoted(sheet.names[index])} by "
            f"{number(WIDE.divide(_odds(posterior, index), _odds(prior, index)), 2)}, yet it stays at "
            f"{posterior.percent(index)}{among}, because it started at {in_counts(prior.shares[index])}. "
            "The base rate matters."
        )
        yield Note("base-rate", text, prior_box(sheet.hypotheses[index]))


def _odds(odds: Odds, index: int) -> Decimal:
    return WIDE.divide(odds.terms[index], odds.others[index])


def _badly_predicted(solution: Solution) -> Iterator[Note]:
    for step in solution.counted:
        alive = [index for index, term in enumerate(step.before.terms) if term] if step.before else []
        if alive and step.times and all(_was_surprised(solution, step, index) for index in alive):
            text = (
                "was unlikely under every hypothesis. Any detailed observation is, but if another "
                "explanation would have expected it, add that one."
            )
            yield _about(solution, step, "badly-predicted", text)


def _was_surprised(solution: Solution, step: Step, index: int) -> bool:
    if not step.trials:
        return step.row.kind == "probability" and step.observed[index].formula.extremes[1] <= _SURPRISING
    if not (count := sum(step.trials)):
        return False
    share = step.trials[0] / count
    low, high = solution.readings[f"hypotheses.{solution.sheet.hypotheses[index].id}.rate"].formula.extremes
    nearest = min(max(share, low), high)
    return abs(share - nearest) > _FAR_FROM_EVERY_RATE * math.sqrt(
        nearest * (1 - nearest) / count / step.times
    )


def _no_effect(solution: Solution) -> Iterator[Note]:
    for step in solution.steps:
        if step.once and step.once.is_even and not _may_differ(step):
            text = "is as likely under one hypothesis as under another, so it changes nothing."
            yield _about(solution, step, "no-effect", text)


def _may_differ(step: Step) -> bool:
    """Equal middles need not be equal values."""
    return len({value.bounds for value in step.values or ()}) > 1


def _repeats(solution: Solution) -> Iterator[Note]:
    for step in solution.counted:
        if step.times > 1:
            text = (
                f"is counted {step.times:,} times, as if each were independent of the others. If they "
                "could share a cause, give the later ones their own row, judged given the first."
            )
            yield _about(solution, step, "repeats", text)

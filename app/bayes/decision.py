"""Whether to act now, and whether a check that has not been made could change that."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from operator import mul

from app.bayes.edits import index_of
from app.bayes.figures import percent, quoted
from app.bayes.notation import read
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.problems import Choice, Problem, Unreadable
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step, odds_from
from app.bayes.tipping import Threshold
from app.bayes.worksheet import Row, Worksheet

ABOUT, THRESHOLD = "decision.about", "decision.threshold"
MISS, FALSE_ALARM = "decision.miss_cost", "decision.false_alarm_cost"
# Each further check doubles the number of ways that they can come out.
_MOST_COMBINED = 8


@dataclass(frozen=True)
class Policy:
    """What the worksheet says about acting. There is no threshold if it says nothing, or has problems."""

    threshold: Threshold | None
    readings: dict[str, Reading]
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Outcome:
    name: str
    # None in a ratio row, which doesn't say how often anything happens.
    probability: float | None
    posterior: Odds


@dataclass(frozen=True)
class Check:
    """A row not yet checked, with the outcomes that can happen and are known."""

    row: Row
    outcomes: tuple[Outcome, ...]
    # A plain ratio says nothing of what its absence would mean.
    is_whole: bool


def policy_of(solution: Solution) -> Policy:
    sheet, readings, problems = solution.sheet, {}, []
    decision = sheet.decision
    texts = {THRESHOLD: decision.threshold, MISS: decision.miss_cost, FALSE_ALARM: decision.false_alarm_cost}
    given = {box: text for box, text in texts.items() if text.strip()}
    for box, text in given.items():
        try:
            readings[box] = _read(sheet, box, text)
        except Unreadable as error:
            problems.append(error.at(box))
    problems += _mismatches(sheet, set(given))
    if problems or not given:
        return Policy(None, readings, tuple(problems))
    if THRESHOLD in readings:
        terms = [readings[THRESHOLD], readings[THRESHOLD].complement]
    else:
        terms = [readings[FALSE_ALARM], readings[MISS]]
    return Policy(Threshold(solution.subject, odds_from(terms)), readings, ())


def _read(sheet: Worksheet, box: str, text: str) -> Reading:
    reading = read(text, "probability" if box == THRESHOLD else "quantity", sheet)
    if box == THRESHOLD and reading.fraction in (0, 1):
        raise Unreadable("No evidence can cross 0% or 100%. Type a threshold between them, such as 5%.")
    if not reading.fraction:
        raise Unreadable("With a cost of 0 there is nothing to weigh. Type a cost above 0.")
    return reading


def _mismatches(sheet: Worksheet, given: set[str]) -> Iterator[Problem]:
    if given and sheet.decision.about and index_of(sheet.hypotheses, sheet.decision.about) is None:
        yield Problem(ABOUT, "The hypothesis you would act on has been removed. Choose another.")
    if THRESHOLD in given and len(given) > 1:
        choices = (
            Choice("Use the threshold", {MISS: "", FALSE_ALARM: ""}),
            Choice("Use the costs", {THRESHOLD: ""}),
        )
        yield Problem(THRESHOLD, "The costs set a threshold of their own. Keep one or the other.", choices)
    elif given == {MISS}:
        yield Problem(FALSE_ALARM, "Type the cost of a false alarm too.", code="empty")
    elif given == {FALSE_ALARM}:
        yield Problem(MISS, "Type the cost of a miss too.", code="empty")


def figures_apart(threshold: Threshold, odds: Odds) -> tuple[str, str]:
    """The probability and the threshold, with enough digits to show which is higher."""
    for digits in range(3, 10):
        now, line = odds.percent(threshold.about, digits), threshold.odds.percent(0, digits)
        if now != line or threshold.side(odds) is None:
            break
    return now, line


def advice(solution: Solution, posterior: Odds, threshold: Threshold) -> str:
    """Never an all-clear: it says only what follows from the person's own rule."""
    sheet, (now, line) = solution.sheet, figures_apart(threshold, posterior)
    stands = f"{quoted(sheet.names[threshold.about])} is at {now}{'' if sheet.exhaustive else ' among these'}"
    match threshold.side(posterior):
        case None:
            return f"It is a toss-up: {stands}, exactly the threshold for acting."
        case 1:
            return f"By this threshold, act now: {stands}, above {line}."
    return f"By this threshold, don’t act yet: {stands}, below {line}."


def straddle(solution: Solution, threshold: Threshold) -> str:
    """A warning for when the ranges put the answer on both sides of the threshold; otherwise empty."""
    if not solution.uncertainty:
        return ""
    low, high = solution.uncertainty.decibels[threshold.about]
    if not low < threshold.odds.between(0, 1) < high:
        return ""
    least, most = map(percent, solution.uncertainty.ranges[threshold.about])
    return (
        f"The ranges allow {least} to {most}, on both sides of the threshold: narrow them before you decide."
    )


def checks(solution: Solution) -> list[Check]:
    """Every readable row that is not yet checked, in order."""
    by_row = {}
    for pending in solution.pending:
        chances = (pending.probability, 1 - pending.probability)
        outcomes = zip(
            _outcome_names(pending.row), chances, (pending.if_seen, pending.if_absent), strict=True
        )
        possible = tuple(Outcome(name, chance, odds) for name, chance, odds in outcomes if odds)
        by_row[pending.row.id] = Check(pending.row, possible, is_whole=True)
    for step in solution.steps:
        if solution.posterior and step.once and step.row.outcome == "pending" and step.row.id not in by_row:
            by_row[step.row.id] = _ratio_check(solution, step, step.once, solution.posterior)
    return [by_row[row.id] for row in solution.sheet.evidence if row.id in by_row]


def _outcome_names(row: Row) -> tuple[str, str]:
    return ("positive", "negative") if row.test else ("seen", "absent")


def _ratio_check(solution: Solution, step: Step, once: Odds, now: Odds) -> Check:
    effects, test = [once], step.row.test
    if test and (negative := solution.readings.get(f"evidence.{step.row.id}.test.lr_negative")):
        terms = (negative.decimal if item.id == test.detects else ONE for item in solution.sheet.hypotheses)
        effects.append(Odds(tuple(terms)))
    afters = zip(_outcome_names(step.row), (now * effect**step.times for effect in effects), strict=False)
    outcomes = tuple(Outcome(name, None, after) for name, after in afters if after.total)
    return Check(step.row, outcomes, is_whole=len(effects) == 2)


def acts(threshold: Threshold, odds: Odds) -> bool:
    return threshold.side(odds) == 1


def deciding_outcomes(check: Check, now: Odds, threshold: Threshold) -> list[Outcome]:
    """The outcomes after which the person would do otherwise than now."""
    return [item for item in check.outcomes if acts(threshold, item.posterior) != acts(threshold, now)]


def check_advice(check: Check, now: Odds, threshold: Threshold) -> str:
    if deciding := deciding_outcomes(check, now, threshold):
        change = "no longer act" if acts(threshold, now) else "act"
        return f"Worth checking: if it is {deciding[0].name}, you would {change}."
    if not check.is_whole:
        return "Seeing it would not change what you do. A ratio doesn’t say what its absence would mean."
    return f"No outcome would change what you do: you would {'act' if acts(threshold, now) else 'wait'} either way."


def worth(check: Check, now: Odds, policy: Policy) -> float | None:
    """The cost that the check is expected to save, where costs were given and it would save any."""
    threshold = policy.threshold
    if not threshold or MISS not in policy.readings:
        return None
    miss, false_alarm = policy.readings[MISS].value, policy.readings[FALSE_ALARM].value
    saved = 0.0
    for outcome in deciding_outcomes(check, now, threshold):
        true, false = outcome.posterior.against_rest(threshold.about).probabilities
        saved += (outcome.probability or 0) * abs(true * miss - false * false_alarm)
    return saved or None


def decide_together(all_checks: list[Check], now: Odds, threshold: Threshold) -> bool | None:
    """Whether some set of outcomes would change the decision. None if there are too many checks to tell."""
    if len(all_checks) > _MOST_COMBINED:
        return None
    effects = [[_effect(outcome, now) for outcome in check.outcomes] for check in all_checks]
    endings = (reduce(mul, chosen, now) for chosen in product(*effects))
    return any(acts(threshold, odds) != acts(threshold, now) for odds in endings if odds.total)


def _effect(outcome: Outcome, now: Odds) -> Odds:
    pairs = zip(outcome.posterior.terms, now.terms, strict=True)
    return Odds(tuple(WIDE.divide(after, before) if before else before for after, before in pairs))

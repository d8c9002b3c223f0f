"""Checking an attempt: which step went wrong, and which mistake it looks like."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from app.bayes.boxes import prior_box
from app.bayes.odds import Odds
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step
from app.bayes.teaching.answers import Answer
from app.bayes.teaching.mistakes import Mistake, Question, classic_mistakes, in_order, worked_mistakes
from app.bayes.teaching.rounding import (
    in_proportion,
    is_close,
    odds_of,
    same_answer,
    same_odds,
    same_probability,
)

# "close" needs more digits; "follows" is the right arithmetic on wrong numbers.
Result = Literal["right", "wrong", "missing", "close", "follows"]
Outcome = tuple[Result, tuple[Mistake, ...]]
# Each is a number in the problem, given back with no working.
_COPIES = (Mistake.UNMOVED, Mistake.SWAPPED)
# Terms rounded to whole percentages are out by less than this.
_ONE_POINT = 0.01


@dataclass(frozen=True)
class Finding:
    step: Literal["prior", "evidence", "posterior"]
    label: str
    result: Result
    mistakes: tuple[Mistake, ...] = ()
    # Where to go to put it right.
    box: str = ""


@dataclass(frozen=True)
class Verdict:
    findings: tuple[Finding, ...]

    @property
    def first_fault(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.result != "right"), None)

    @property
    def is_right(self) -> bool:
        return self.first_fault is None

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return in_order({mistake for finding in self.findings for mistake in finding.mistakes})


def check(question: Question, attempt: Solution, answer: Answer | None) -> Verdict:
    key = question.solution.sheet
    if [h.id for h in attempt.sheet.hypotheses] != [h.id for h in key.hypotheses]:
        return Verdict((Finding("prior", "Hypotheses", "wrong", box="question"),))
    theirs = {step.row.id: step for step in attempt.steps}
    inputs = [
        Finding("prior", "Prior odds", *_check_prior(question, attempt), prior_box(key.hypotheses[0])),
        *(
            Finding(
                "evidence", key.label(s.row), *_check_row(s, theirs.get(s.row.id)), f"evidence.{s.row.id}"
            )
            for s in question.steps
        ),
    ]
    is_comparable = attempt.complete and len(attempt.counted) == question.rows
    own = Question(attempt, question.subject, question.rows) if is_comparable else None
    inputs_right = Verdict(tuple(inputs)).is_right
    outcome: Outcome = _check_answer(question, own, inputs_right, answer) if answer else ("missing", ())
    return Verdict((*inputs, Finding("posterior", "Posterior", *outcome)))


def _check_prior(question: Question, attempt: Solution) -> Outcome:
    if attempt.prior is None:
        return "missing", ()
    given, true = attempt.prior.probabilities, question.prior.probabilities
    typed = [attempt.readings.get(prior_box(hypothesis)) for hypothesis in attempt.sheet.hypotheses]
    as_shares = any(reading and reading.is_probability for reading in typed)
    if _same_shares(given, true) or (not as_shares and same_odds(_terms(attempt.prior), true)):
        return "right", ()
    mixed_up = (
        math.isclose(odds_of(a), b) or math.isclose(a, odds_of(b)) for a, b in zip(given, true, strict=True)
    )
    return "wrong", _named(
        (Mistake.BASE_RATE, attempt.prior.is_even),
        (Mistake.REVERSED, _same_shares(sorted(given), sorted(true))),
        (Mistake.ODDS_AS_SHARE, any(mixed_up) and not attempt.prior.is_even),
    )


def _check_row(true: Step, given: Step | None) -> Outcome:
    if given is None or given.once is None:
        return "missing", ()
    if _same_effect(given, true):
        return "right", ()
    if (given.row.outcome, given.times) != (true.row.outcome, true.times):
        return "wrong", (Mistake.OUTCOME,)
    if _same_numbers(given, true):
        return "right", ()
    if not given.values or not true.values:
        return "wrong", ()
    return "wrong", _row_mistakes(true, _values(given.values), _values(true.values))


def _same_effect(given: Step, true: Step) -> bool:
    return bool(
        given.ratio
        and true.ratio
        and given.ratio.total
        and in_proportion(given.ratio.probabilities, true.ratio.probabilities)
    )


def _same_numbers(given: Step, true: Step) -> bool:
    if not given.values or not true.values:
        return False
    if true.row.kind == "ratio":
        return same_odds(_values(given.values), _values(true.values))
    return _same_shares(_values(given.values), _values(true.values))


def _row_mistakes(step: Step, given: list[float], true: list[float]) -> tuple[Mistake, ...]:
    if step.row.kind == "ratio":
        return _named((Mistake.REVERSED, same_odds(sorted(given), sorted(true))))
    pairs = list(zip(given, true, strict=True))
    opposite = all(same_probability(a, b) or same_probability(a, 1 - b) for a, b in pairs)
    if step.row.test:
        swapped = _same_shares(sorted(given), sorted(1 - value for value in true))
        return _named((Mistake.LEAFLET, swapped and not opposite), (Mistake.COMPLEMENT, opposite))
    forced = math.isclose(sum(given), 1) and not math.isclose(sum(true), 1) and not step.row.witness
    return _named(
        (Mistake.REVERSED, _same_shares(sorted(given), sorted(true))),
        (Mistake.COMPLEMENT, opposite),
        (Mistake.SUMS_TO_ONE, forced),
    )


def _check_answer(question: Question, own: Question | None, inputs_right: bool, answer: Answer) -> Outcome:
    """`own` is the question as the student's own numbers pose it."""
    given = answer.probability
    follows = own is not None and _answers(own, answer)
    if _answers(question, answer) or (follows and inputs_right):
        return ("close" if _is_copied(question, given) else "right"), ()
    if follows:
        return "follows", ()
    # Where the subject's share is right, the fault lies in the other terms.
    if same_answer(given, question.answer):
        pairs = zip(answer.shares, question.odds.probabilities, strict=True)
        return ("close" if all(abs(a - b) < _ONE_POINT for a, b in pairs) else "wrong"), ()
    if mistakes := _leading_to(given, question) or (own and _leading_to(given, own)):
        return "wrong", mistakes
    return ("close" if is_close(given, question.answer) else "wrong"), ()


def is_answer_to(question: Question, answer: Answer) -> bool:
    return _answers(question, answer) and not _is_copied(question, answer.probability)


def _is_copied(question: Question, given: float) -> bool:
    """50% is a rounding of 50.4%, but not when 50% is just the prior."""
    copies = (number for mistake, number in classic_mistakes(question) if mistake in _COPIES)
    return not math.isclose(given, question.answer) and any(math.isclose(given, copy) for copy in copies)


def _answers(question: Question, answer: Answer) -> bool:
    true = question.odds.probabilities
    if not answer.terms:
        return same_answer(answer.probability, question.answer)
    return same_odds(answer.terms, true) or all(map(same_answer, answer.shares, true))


def _leading_to(given: float, question: Question) -> tuple[Mistake, ...]:
    return in_order({mistake for mistake, number in worked_mistakes(question) if same_answer(given, number)})


def _same_shares(given: Sequence[float], true: Sequence[float]) -> bool:
    return all(map(same_probability, given, true))


def _named(*tests: tuple[Mistake, bool]) -> tuple[Mistake, ...]:
    return tuple(mistake for mistake, applies in tests if applies)


def _terms(odds: Odds) -> list[float]:
    return list(map(float, odds.terms))


def _values(readings: Sequence[Reading]) -> list[float]:
    return [reading.value for reading in readings]

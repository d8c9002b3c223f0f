"""Rows not yet checked: what each outcome would do to the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.solution import Solution, Step
from app.bayes.worksheet import Row


@dataclass(frozen=True)
class Outcome:
    name: str
    # None in a ratio row, which doesn't say how often anything happens.
    probability: float | None
    posterior: Odds

    def effect_on(self, now: Odds) -> Odds:
        pairs = zip(self.posterior.terms, now.terms, strict=True)
        return Odds(tuple(WIDE.divide(after, before) if before else before for after, before in pairs))


@dataclass(frozen=True)
class Check:
    row: Row
    name: str
    # Those that can happen and are known.
    outcomes: tuple[Outcome, ...]
    # Why there may be other outcomes, as a sentence. Empty if these are all.
    caveat: str


def checks_in(solution: Solution, now: Odds) -> list[Check]:
    """Every readable row that is not yet checked, in order."""
    pending = {item.row.id: item for item in solution.pending}
    checks = []
    for step in solution.steps:
        if step.once and step.row.outcome == "pending":
            if item := pending.get(step.row.id):
                afters = [item.if_seen, item.if_absent]
            else:
                effects = step.once, *_negative_result(solution, step.row)
                afters = [now * effect**step.times for effect in effects]
            outcomes = tuple(
                Outcome(name, float(WIDE.divide(after.total, now.total)) if item else None, after)
                for name, after in zip(_outcome_names(step), afters, strict=False)
                if after and after.total
            )
            checks.append(Check(step.row, _name(solution, step.row), outcomes, _caveat(step, len(afters))))
    return checks


def _caveat(step: Step, outcomes: int) -> str:
    if outcomes == 1:
        return "This row doesn’t say what its absence would mean."
    return "A mix of outcomes might: give each time its own row to see." if step.times > 1 else ""


def _negative_result(solution: Solution, row: Row) -> Iterator[Odds]:
    """A test given by its ratios may have one for a negative result too."""
    if row.test and (ratio := solution.readings.get(f"evidence.{row.id}.test.lr_negative")):
        detects = row.test.detects
        yield Odds(tuple(ratio.decimal if item.id == detects else ONE for item in solution.sheet.hypotheses))


def _name(solution: Solution, row: Row) -> str:
    return row.name.strip() or ("Test" if row.test else solution.sheet.label(row.but(outcome="seen")))


def _outcome_names(step: Step) -> list[str]:
    every_time = f" all {step.times:,} times" if step.times > 1 else ""
    return [name + every_time for name in (("positive", "negative") if step.row.test else ("seen", "absent"))]

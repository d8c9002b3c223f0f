"""Rows not yet checked: what each outcome would do to the answer."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.solution import Solution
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
    # A plain ratio says nothing of what its absence would mean.
    is_whole: bool


def checks_in(solution: Solution, now: Odds) -> list[Check]:
    """Every readable row that is not yet checked, in order."""
    pending, checks = {item.row.id: item for item in solution.pending}, []
    for step in solution.steps:
        row = step.row
        if step.once and row.outcome == "pending":
            if row.id in pending:
                afters = [pending[row.id].if_seen, pending[row.id].if_absent]
            else:
                afters = [
                    now * effect**step.times for effect in (step.once, *_negative_result(solution, row))
                ]
            outcomes = tuple(
                Outcome(
                    name, float(WIDE.divide(after.total, now.total)) if row.id in pending else None, after
                )
                for name, after in zip(_outcome_names(row), afters, strict=False)
                if after and after.total
            )
            checks.append(Check(row, _name(solution, row), outcomes, is_whole=len(afters) == 2))
    return checks


def _negative_result(solution: Solution, row: Row) -> Iterator[Odds]:
    """A test given by its ratios may have one for a negative result too."""
    if row.test and (ratio := solution.readings.get(f"evidence.{row.id}.test.lr_negative")):
        detects = row.test.detects
        yield Odds(tuple(ratio.decimal if item.id == detects else ONE for item in solution.sheet.hypotheses))


def _name(solution: Solution, row: Row) -> str:
    return row.name.strip() or ("Test" if row.test else solution.sheet.label(row.but(outcome="seen")))


def _outcome_names(row: Row) -> tuple[str, str]:
    return ("positive", "negative") if row.test else ("seen", "absent")

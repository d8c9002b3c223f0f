"""The threshold for acting: given directly, or by the costs of a miss and a false alarm."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.bayes.analysis.turning import Threshold
from app.bayes.editing.edits import index_of
from app.bayes.figures import in_counts
from app.bayes.notation import read
from app.bayes.problems import Choice, Problem, Unreadable
from app.bayes.solution import Reading, Solution, odds_from
from app.bayes.worksheet import Worksheet

ABOUT, THRESHOLD = "decision.about", "decision.threshold"
MISS, FALSE_ALARM = "decision.miss_cost", "decision.false_alarm_cost"


@dataclass(frozen=True)
class Policy:
    """What the worksheet says about acting. There is no threshold if it says nothing, or has problems."""

    threshold: Threshold | None
    readings: dict[str, Reading]
    problems: tuple[Problem, ...]

    @property
    def read_backs(self) -> dict[str, str]:
        words = {box: reading.words for box, reading in self.readings.items()}
        if self.threshold and THRESHOLD not in words:
            odds = self.threshold.odds
            words[THRESHOLD] = f"The costs set it at {odds.percent(0)}: {in_counts(odds.shares[0])}"
        return words


def about_something(sheet: Worksheet, index: int) -> Worksheet:
    """Pins the hypothesis to act on, so that a threshold stays with it when the lead changes."""
    if sheet.decision.about:
        return sheet
    return sheet.but(decision=sheet.decision.but(about=sheet.hypotheses[index].id))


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

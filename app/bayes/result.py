"""A solution as plain data, for `oddsheet solve --json`."""

from typing import Any

from app.bayes.analysis.turning import turning_points
from app.bayes.boxes import position_of
from app.bayes.notes import notes
from app.bayes.odds import Odds
from app.bayes.solution import Solution
from app.bayes.worksheet import Worksheet


def result_of(solution: Solution) -> dict[str, Any]:
    sheet, posterior = solution.sheet, solution.posterior
    positions = _Positions(sheet)
    if solution.problems or not posterior:
        return {
            "errors": [{"where": positions[p.box], "message": p.message} for p in solution.problems],
        }
    return {
        "hypotheses": [hypothesis.name for hypothesis in sheet.hypotheses],
        "exhaustive": sheet.exhaustive,
        **_standing(posterior),
        "decibels": list(posterior.decibels),
        "steps": [
            {"name": step.row.name, **_standing(step.after)} for step in solution.counted if step.after
        ],
        "ranges": [list(ends) for ends in solution.ranges] if solution.ranges else None,
        "estimates": {
            each.estimate.name: {"value": each.value, "low": each.low, "high": each.high}
            for each in solution.estimates
        },
        "pending": [
            {
                "name": check.row.name,
                "probability": check.probability,
                "if_seen": check.if_seen and list(check.if_seen.probabilities),
                "if_absent": check.if_absent and list(check.if_absent.probabilities),
            }
            for check in solution.pending
        ],
        "turning_points": {positions[box]: point for box, point in turning_points(solution).items()},
        "notes": [{"code": note.code, "text": note.text} for note in notes(solution)],
    }


def _standing(odds: Odds) -> dict[str, Any]:
    return {"odds": odds.exact and ":".join(map(str, odds.exact)), "probabilities": list(odds.probabilities)}


class _Positions(dict[str, str]):
    """`position_of`, without walking the worksheet for each of five thousand boxes."""

    def __init__(self, sheet: Worksheet) -> None:
        self._sheet = sheet
        for place, row in enumerate(sheet.evidence):
            for index, hypothesis in enumerate(sheet.hypotheses):
                self[f"evidence.{row.id}.values.{hypothesis.id}"] = f"evidence[{place}].values[{index}]"

    def __missing__(self, box: str) -> str:
        return position_of(self._sheet, box)

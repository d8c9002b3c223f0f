"""Choosing which picture to show, and drawing it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from app.bayes.editing.edits import index_of
from app.bayes.solution import Solution, Step
from app.pictures.bars import bars
from app.pictures.counts import counts, frequency_tree
from app.pictures.groups import rival_of
from app.pictures.picture import TITLES, Picture, Sentence, ends, nothing_to_draw
from app.pictures.ruler import ruler
from app.pictures.square import square

# Past these, a story in counts has too much to hold in mind.
_STORY_HYPOTHESES, _STORY_ROWS = 4, 3


@dataclass(frozen=True)
class Shown:
    """A picture, with the row that a square is of and the pair that a ruler is for."""

    picture: Picture
    step: Step | None
    pair: tuple[int, int]


def shown(solution: Solution, asked: Mapping[str, str]) -> Shown:
    """`asked` may give a `picture`, a `row`, and a `first` and `second` hypothesis. The rest is chosen."""
    step = next((step for step in solution.counted if step.row.id == asked.get("row")), None)
    step = step or next(reversed(solution.counted), None)
    pair = _pair(solution, asked)
    if (kind := asked.get("picture", "")) in TITLES:
        return Shown(_drawn(solution, kind, step, pair), step, pair)
    pictures = (_drawn(solution, kind, step, pair) for kind in _by_fit(solution))
    return Shown(next(picture for picture in pictures if picture.drawing), step, pair)


def picture_of(solution: Solution, kind: str = "") -> Picture:
    """The best fit, unless a kind is named."""
    return shown(solution, {"picture": kind}).picture


def _by_fit(solution: Solution) -> list[str]:
    hypotheses, rows = len(solution.sheet.hypotheses), len(solution.counted)
    # Only the bars can show a range, and they can show anything.
    if solution.ranges or not rows:
        return ["bars"]
    is_short = hypotheses <= _STORY_HYPOTHESES and rows <= _STORY_ROWS
    is_a_run = any(step.trials or step.times > _STORY_ROWS for step in solution.counted)
    return ["counts"] * (is_short and not is_a_run) + ["ruler"] * (hypotheses == 2) + ["bars"]


def _pair(solution: Solution, asked: Mapping[str, str]) -> tuple[int, int]:
    first, second = (index_of(solution.sheet.hypotheses, asked.get(side, "")) for side in ("first", "second"))
    first = solution.subject if first is None else first
    return first, rival_of(ends(solution)[1], first) if second is None or second == first else second


def _drawn(solution: Solution, kind: str, step: Step | None, pair: tuple[int, int]) -> Picture:
    picture = _of_kind(solution, kind, step, pair)
    if kind == "bars" or not picture.drawing or not solution.ranges:
        return picture
    return replace(picture, words=(Sentence("Each range counts as its middle here."), *picture.words))


def _of_kind(solution: Solution, kind: str, step: Step | None, pair: tuple[int, int]) -> Picture:
    match kind:
        case "counts":
            return counts(solution)
        case "tree":
            return frequency_tree(solution)
        case "square" if step:
            return square(solution, step)
        case "square":
            return nothing_to_draw(
                kind, "The square shows what one evidence row does, and none is counted yet."
            )
        case "ruler":
            return ruler(solution, *pair)
    return bars(solution)

"""Before and after: each hypothesis's prior and posterior as bars on one scale, with its range."""

from dataclasses import dataclass

from app.bayes.figures import percent_at
from app.bayes.lazy import lazy
from app.bayes.odds import Odds
from app.bayes.solution import Solution
from app.pictures.drawing import WIDTH, Canvas
from app.pictures.groups import Group, grouped, place_of_subject, pooled
from app.pictures.lettering import LINE, width_of
from app.pictures.picture import Picture, Sentence, chances, change, ends

_LEFT = 72
_THICKNESS = 14


@dataclass(frozen=True)
class _Bar:
    caption: str
    odds: Odds
    is_answer: bool

    @lazy
    def figures(self) -> tuple[str, ...]:
        return chances(self.odds)


def bars(solution: Solution, most: int = 8) -> Picture:
    prior, posterior = ends(solution)
    groups = grouped(solution, prior, posterior, most)
    stack = [_Bar("Prior", pooled(prior, groups), not solution.counted)]
    if solution.counted:
        stack.append(_Bar("Posterior", pooled(posterior, groups), True))
    length = WIDTH - _LEFT - 8 - max(width_of(figure) for bar in stack for figure in bar.figures)
    canvas = Canvas()
    for place, group in enumerate(groups):
        canvas.y += 12 * bool(place)
        canvas.key(group)
        canvas.y += 3
        for bar in stack:
            _draw_bar(canvas, bar, place, group, length)
        _draw_range(canvas, solution, group, length)
    words = [_in_words(solution, group, stack, place) for place, group in enumerate(groups)]
    conclusion = words.pop(place_of_subject(solution, groups)).text
    return Picture("bars", canvas.finished(solution.sheet), tuple(words), conclusion)


def _draw_bar(canvas: Canvas, bar: _Bar, place: int, group: Group, length: float) -> None:
    tone = "" if bar.is_answer else "faint"
    canvas.label(0, canvas.y, bar.caption, tone)
    canvas.box(_LEFT, canvas.y + 2, length, _THICKNESS, "track")
    if bar.odds.terms[place]:
        style = f"{'solid' if bar.is_answer else 'pale'} {group.colour}"
        canvas.area(_LEFT, canvas.y + 2, bar.odds.probabilities[place] * length, _THICKNESS, style)
    canvas.label(WIDTH, canvas.y, bar.figures[place], f"end {tone}")
    canvas.y += LINE


def _draw_range(canvas: Canvas, solution: Solution, group: Group, length: float) -> None:
    if not (bounds := _range_of(solution, group)):
        return
    low, high = (_LEFT + bound * length for bound in bounds)
    middle = canvas.y + 5
    canvas.line((low, middle), (high, middle), style=f"range {group.colour}", width=2)
    for end in (low, high):
        canvas.line((end, middle - 4), (end, middle + 4), style=f"mark {group.colour}", width=2)
    text = f"range {_range_in_words(solution, group)}"
    half = width_of(text) / 2
    canvas.label(min(max((low + high) / 2, half), WIDTH - half), middle + 4, text, "mid faint")
    canvas.y += LINE + 9


def _range_of(solution: Solution, group: Group) -> tuple[float, float] | None:
    """Percentiles don't add up, so a pool has none. Nor has what is ruled out, certain or all but unmoved."""
    index = group.members[0]
    if not solution.ranges or group.is_pooled or ends(solution)[1].decibels[index] is None:
        return None
    low, high = _range_figures(solution, group)
    return solution.ranges[index] if low != high else None


def _range_figures(solution: Solution, group: Group) -> list[str]:
    assert solution.uncertainty
    return list(map(percent_at, solution.uncertainty.decibels[group.members[0]]))


def _range_in_words(solution: Solution, group: Group) -> str:
    return " to ".join(_range_figures(solution, group))


def _in_words(solution: Solution, group: Group, stack: list[_Bar], place: int) -> Sentence:
    figures = [bar.figures[place] for bar in stack]
    verb = change(*figures) if solution.counted else f"starts at {figures[0]}"
    spread = f", with a range of {_range_in_words(solution, group)}" if _range_of(solution, group) else ""
    return Sentence(f"{group.opener} {verb}{solution.sheet.among}{spread}.", group)

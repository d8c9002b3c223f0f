"""Before and after: each hypothesis's prior and posterior as bars on one scale, with its range."""

from dataclasses import dataclass

from app.bayes.figures import percent
from app.bayes.odds import Odds
from app.bayes.solution import Solution
from app.pictures.drawing import WIDTH, Canvas
from app.pictures.groups import Group, grouped, place_of_subject, pooled
from app.pictures.lettering import LINE, width_of
from app.pictures.picture import Picture, Sentence, among, change, nothing_to_draw

_MOST = 8
_LEFT = 72


@dataclass(frozen=True)
class _Bar:
    caption: str
    start: float
    end: float
    figure: str
    style: str


def bars(solution: Solution, most: int = _MOST) -> Picture:
    if not solution.prior or not solution.posterior:
        return nothing_to_draw("bars")
    groups = grouped(solution, solution.prior, solution.posterior, most)
    before, after = pooled(solution.prior, groups), pooled(solution.posterior, groups)
    stacks = [_stack(solution, group, before, after, place) for place, group in enumerate(groups)]
    length = WIDTH - _LEFT - 8 - max(width_of(bar.figure) for stack in stacks for bar in stack)
    canvas = Canvas()
    for group, stack in zip(groups, stacks, strict=True):
        canvas.y += 12 * (group is not groups[0])
        canvas.key(group)
        canvas.y += 3
        for bar in stack:
            _draw(canvas, bar, group, length)
        if spread := _spread(solution, group):
            canvas.label(WIDTH, canvas.y, spread, "end faint")
            canvas.y += LINE
    words = [_in_words(solution, group, stack) for group, stack in zip(groups, stacks, strict=True)]
    conclusion = words.pop(place_of_subject(solution, groups)).text
    return Picture("bars", canvas.finished(solution.sheet), tuple(words), conclusion)


def _stack(solution: Solution, group: Group, before: Odds, after: Odds, place: int) -> list[_Bar]:
    stack = [_Bar("Prior", 0, before.probabilities[place], before.percent(place), "pale")]
    if solution.counted:
        stack.append(_Bar("Posterior", 0, after.probabilities[place], after.percent(place), "solid"))
    if solution.ranges and not group.is_pooled:
        low, high = solution.ranges[group.members[0]]
        stack.append(_Bar("Range", low, high, "", "range"))
    return stack


def _draw(canvas: Canvas, bar: _Bar, group: Group, length: float) -> None:
    canvas.label(0, canvas.y, bar.caption, "faint")
    canvas.box(_LEFT, canvas.y + 2, length, 14, "track")
    if bar.end:
        left, width = _LEFT + bar.start * length, (bar.end - bar.start) * length
        canvas.box(left, canvas.y + 2, width, 14, f"{bar.style} {group.colour}")
    canvas.label(WIDTH, canvas.y, bar.figure, "end" if bar.style == "solid" else "end faint")
    canvas.y += LINE


def _spread(solution: Solution, group: Group) -> str:
    return ""


def _in_words(solution: Solution, group: Group, stack: list[_Bar]) -> Sentence:
    figures = [bar.figure for bar in stack if bar.figure]
    verb = change(*figures) if solution.counted else f"starts at {figures[0]}"
    name = f"The pool of {group.name}" if group.is_pooled else group.mention
    return Sentence(f"{name} {verb}{among(solution.sheet)}.", group)

"""The icon array: a dot for every case, then only those that show the evidence."""

import math

from app.bayes.solution import Solution
from app.pictures.drawing import BADGE, WIDTH, Canvas, Drawing, badge_width
from app.pictures.groups import place_of_subject
from app.pictures.lettering import LINE
from app.pictures.tally import Tally, unit_of

_MOST_DOTS = 1_500
# Dots to a line, by how many there are to draw.
_ACROSS = ((200, 20), (600, 25), (_MOST_DOTS, 50))


def can_draw(counted: Tally) -> bool:
    return counted.matching.whole <= _MOST_DOTS


def draw(solution: Solution, counted: Tally) -> Drawing:
    canvas = Canvas()
    everyone = counted.population <= _MOST_DOTS
    dots = counted.population if everyone else counted.matching.whole
    grid = _Grid(canvas, max(map(badge_width, counted.groups)) + 6, dots)
    canvas.heading(f"{counted.population:,} {unit_of(solution.sheet)}")
    for group, start, left in zip(counted.groups, counted.start, counted.left, strict=True):
        canvas.key(group, f"{left.figure} of {start.figure}" if counted.levels else start.figure)
        canvas.y += 3
        if everyone:
            grid.fill(start.whole, left.whole, group.colour)
        canvas.y += 5
    if counted.levels:
        _draw_matching(canvas, grid, solution, counted)
    return canvas.finished(solution.sheet)


def _draw_matching(canvas: Canvas, grid: "_Grid", solution: Solution, counted: Tally) -> None:
    canvas.y += 10
    canvas.heading(f"Keep the {counted.matching.figure} that show the evidence")
    for group, left in zip(counted.groups, counted.left, strict=True):
        if left.whole:
            top = canvas.y
            canvas.badge(badge_width(group) / 2, top, group)
            canvas.y += max(BADGE - grid.pitch, 0) / 2
            grid.fill(left.whole, left.whole, group.colour)
            canvas.y = max(canvas.y, top + LINE) + 4
    place = place_of_subject(solution, counted.groups)
    canvas.y += 4
    canvas.key(counted.groups[place], f"{counted.left[place].figure} of {counted.matching.figure}")


class _Grid:
    def __init__(self, canvas: Canvas, left: float, dots: int) -> None:
        self._canvas, self._left = canvas, left
        self._across = next(across for most, across in _ACROSS if dots <= most)
        self.pitch = (WIDTH - left) / self._across

    def fill(self, dots: int, marked: int, colour: str) -> None:
        """The marked dots are larger as well as darker, so they show without colour."""
        self._run(0, marked, f"dots marked {colour}", 0.82)
        self._run(marked, dots, f"dots {colour}", 0.5)
        self._canvas.y += math.ceil(dots / self._across) * self.pitch

    def _run(self, start: int, end: int, style: str, size: float) -> None:
        # A stroke of no length with round ends is a dot, at a fifth of the bytes of a circle.
        path, step = "", f"m{self.pitch:.2f} 0h0"
        while start < end:
            line, column = divmod(start, self._across)
            dots = min(end - start, self._across - column)
            x, y = self._left + (column + 0.5) * self.pitch, self._canvas.y + (line + 0.5) * self.pitch
            path += f"M{x:.1f} {y:.1f}h0" + step * (dots - 1)
            start += dots
        if path:
            self._canvas.stroke(path, style, size * self.pitch)

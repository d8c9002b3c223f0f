"""The icon array: a dot for every case, then only those that show the evidence."""

import math

from app.bayes.solution import Solution
from app.pictures.drawing import WIDTH, Canvas, Drawing, badge_width
from app.pictures.tally import Tally

_MOST_DOTS = 1_500
# Dots to a line, by how many there are to draw.
_ACROSS = ((150, 25), (500, 40), (_MOST_DOTS, 50))


def can_draw(counted: Tally) -> bool:
    return counted.matching.whole <= _MOST_DOTS


def draw(solution: Solution, counted: Tally) -> Drawing:
    canvas = Canvas()
    canvas.heading(f"Of {counted.population:,} {solution.sheet.counted_as}")
    grid = _Grid(canvas, counted, counted.population) if counted.population <= _MOST_DOTS else None
    for group, start, left in zip(counted.groups, counted.start, counted.left, strict=True):
        canvas.key(group, start.figure)
        if grid:
            grid.fill(start.whole, left.whole, group.colour)
        canvas.y += 4
    if counted.levels:
        _draw_matching(canvas, counted)
    return canvas.finished(solution.sheet, *counted.small_print)


def _draw_matching(canvas: Canvas, counted: Tally) -> None:
    canvas.y += 12
    canvas.heading(f"Keep the {counted.matching.figure} that show the evidence")
    grid = _Grid(canvas, counted, counted.matching.whole)
    for group, left in zip(counted.groups, counted.left, strict=True):
        canvas.key(group, f"{left.figure} of {counted.matching.figure}", lines=1)
        grid.fill(left.whole, left.whole, group.colour)
        canvas.y += 4


class _Grid:
    def __init__(self, canvas: Canvas, counted: Tally, dots: int) -> None:
        self._canvas, self._left = canvas, max(map(badge_width, counted.groups)) + 5
        self._across = next(across for most, across in _ACROSS if dots <= most)
        self._pitch = (WIDTH - self._left) / self._across

    def fill(self, dots: int, marked: int, colour: str) -> None:
        """The marked dots are larger as well as darker, so they show without colour."""
        self._canvas.y += 2
        self._run(0, marked, f"dots marked {colour}", 0.82)
        self._run(marked, dots, f"dots {colour}", 0.5)
        self._canvas.y += math.ceil(dots / self._across) * self._pitch

    def _run(self, start: int, end: int, style: str, size: float) -> None:
        # A stroke of no length with round ends is a dot, at a fifth of the bytes of a circle.
        path, step = "", f"m{self._pitch:.2f} 0h0"
        while start < end:
            line, column = divmod(start, self._across)
            dots = min(end - start, self._across - column)
            x, y = self._left + (column + 0.5) * self._pitch, self._canvas.y + (line + 0.5) * self._pitch
            path += f"M{x:.1f} {y:.1f}h0" + step * (dots - 1)
            start += dots
        if path:
            self._canvas.stroke(path, style, size * self._pitch)

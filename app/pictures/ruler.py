"""Adding up evidence: two hypotheses on a ruler of decibels, with an arrow for each row."""

import math
from dataclasses import dataclass
from itertools import accumulate, count, pairwise

from app.bayes.figures import decibels, number, percent_at, quoted, strength
from app.bayes.solution import Solution
from app.pictures.drawing import WIDTH, Canvas, badge_width
from app.pictures.groups import Group, alone
from app.pictures.lettering import LINE, width_of, wrap
from app.pictures.picture import Picture, Sentence, chances, ends, nothing_to_draw, parts, row_name

_MOST_ARROWS = 10
# Beyond the scale's ends there is room for an arrow to run off towards infinity.
_MARGIN = 24
_TRACK = 14


@dataclass(frozen=True)
class _Move:
    name: str
    size: float


@dataclass(frozen=True)
class _Scale:
    low: int
    high: int
    step: int

    def x(self, mark: float) -> float:
        if math.isinf(mark):
            return WIDTH - 5 if mark > 0 else 5
        return _MARGIN + (mark - self.low) / (self.high - self.low) * (WIDTH - 2 * _MARGIN)

    @property
    def ticks(self) -> range:
        return range(self.low, self.high + 1, self.step)


def ruler(solution: Solution, first: int, second: int) -> Picture:
    prior, posterior = ends(solution)
    pair = alone(solution.sheet.names, first), alone(solution.sheet.names, second)
    if not posterior.terms[first] and not posterior.terms[second]:
        why = (
            f"{pair[0].mention} and {pair[1].mention} are both ruled out, so there are no odds between them."
        )
        return nothing_to_draw("ruler", why)
    start, end = prior.between(first, second), posterior.between(first, second)
    moves = [_Move(row_name(solution, s), parts(s)[1].between(first, second)) for s in solution.counted]
    canvas = Canvas()
    _draw(canvas, pair, start, _strongest(moves), end)
    is_part = len(prior.terms) > 2 or not solution.sheet.exhaustive
    caption = (
        f"Probability of {pair[0].letter}" + f", if it is {pair[0].letter} or {pair[1].letter}" * is_part
    )
    canvas.paragraph(caption, "faint")
    if any(move.size and math.isfinite(move.size) for move in moves):
        canvas.paragraph("Strength in words is on Jeffreys’ scale", "faint")
    opening = (
        f"On this ruler, multiplying odds becomes adding: 10 decibels (dB) is ten times. {pair[0].mention} "
        f"against {pair[1].mention} starts at {prior.pair(first, second).text}, which is {decibels(start)}."
    )
    conclusion = (
        f"It ends at {decibels(end)}: odds of {posterior.pair(first, second).text}, or "
        f"{chances(posterior.pair(first, second))[0]} for {pair[0].mention}{' among these two' * is_part}."
    )
    words = Sentence(opening), *(_in_words(move, pair) for move in moves)
    return Picture("ruler", canvas.finished(solution.sheet), words, conclusion)


def _strongest(moves: list[_Move]) -> list[_Move]:
    """Order makes no difference to a sum, so the weakest rows can share one arrow."""
    if len(moves) <= _MOST_ARROWS:
        return moves
    ranked = sorted(range(len(moves)), key=lambda index: -abs(moves[index].size))
    kept, rest = sorted(ranked[: _MOST_ARROWS - 1]), ranked[_MOST_ARROWS - 1 :]
    together = _Move(f"The other {len(rest)} rows", round(sum(moves[index].size for index in rest), 9))
    return [*(moves[index] for index in kept), together]


def _scale(marks: list[float]) -> _Scale:
    finite = [-10, 10, *filter(math.isfinite, marks)]
    low, high = min(finite), max(finite)
    steps = (digit * 10**zeros for zeros in count() for digit in (5, 10, 20))
    step = next(step for step in steps if high - low <= 6 * step)
    return _Scale(math.floor(round(low / step, 6)) * step, math.ceil(round(high / step, 6)) * step, step)


def _draw(canvas: Canvas, pair: tuple[Group, Group], start: float, moves: list[_Move], end: float) -> None:
    marks = list(accumulate((move.size for move in moves), initial=start))
    scale = _scale(marks)
    _draw_sides(canvas, pair)
    _draw_ticks(canvas, scale, [_tick_text(tick) for tick in scale.ticks])
    middle = _draw_point(canvas, scale, pair, "Prior", start)
    for move, (here, there) in zip(moves, pairwise(marks), strict=True):
        canvas.entry(move.name, _weight(move.size))
        above, middle = middle, _draw_track(canvas, scale, pair)
        canvas.link(scale.x(here), above, middle)
        _draw_arrow(canvas, scale.x(here), scale.x(there), middle, pair[move.size < 0].colour)
    if moves:
        above, middle = middle, _draw_point(canvas, scale, pair, "Posterior", end)
        canvas.link(scale.x(end), above, middle)
    canvas.y -= 6
    for tick in scale.ticks:
        canvas.line((scale.x(tick), canvas.y), (scale.x(tick), canvas.y + 4))
    canvas.y += 4
    _draw_ticks(canvas, scale, [percent_at(tick, 2 if abs(tick) < 10 else 1) for tick in scale.ticks])


def _draw_sides(canvas: Canvas, pair: tuple[Group, Group]) -> None:
    """The first hypothesis at the right, where the decibels are positive."""
    lines = 1
    for group, edge, inward, anchor in ((pair[1], 0, 1, ""), (pair[0], WIDTH, -1, "end")):
        width = badge_width(group)
        canvas.badge(edge + inward * width / 2, canvas.y, group)
        name = wrap(group.name, WIDTH / 2 - width - 12, 2)
        for line, text in enumerate(name):
            canvas.label(edge + inward * (width + 6), canvas.y + line * LINE, text, anchor)
        lines = max(lines, len(name))
    canvas.y += lines * LINE + 8


def _tick_text(tick: int) -> str:
    return f"{'+' * (tick > 0)}{number(tick)}" if tick else "0 dB"


def _draw_ticks(canvas: Canvas, scale: _Scale, texts: list[str]) -> None:
    """From even odds outwards, leaving out any that would touch another, an edge, or repeat one."""
    taken: dict[str, tuple[float, float]] = {}
    for tick, text in sorted(zip(scale.ticks, texts, strict=True), key=lambda mark: abs(mark[0])):
        left, right = scale.x(tick) - width_of(text) / 2, scale.x(tick) + width_of(text) / 2
        is_clear = all(right + 4 < start or end + 4 < left for start, end in taken.values())
        if is_clear and left >= 0 and right <= WIDTH and text not in taken:
            taken[text] = left, right
            canvas.label(scale.x(tick), canvas.y, text, "mid faint")
    canvas.y += LINE + 4


def _draw_track(canvas: Canvas, scale: _Scale, pair: tuple[Group, Group]) -> float:
    """Returns the height of its middle."""
    top, even = canvas.y + 2, scale.x(0)
    canvas.box(0, top, even, _TRACK, f"side {pair[1].colour}")
    canvas.box(even, top, WIDTH - even, _TRACK, f"side {pair[0].colour}")
    canvas.stroke("".join(f"M{scale.x(tick):.1f} {top:.1f}v{_TRACK}" for tick in scale.ticks), "gap")
    canvas.y = top + _TRACK + 6
    return top + _TRACK / 2


def _draw_point(canvas: Canvas, scale: _Scale, pair: tuple[Group, Group], name: str, mark: float) -> float:
    canvas.entry(name, decibels(mark))
    middle = _draw_track(canvas, scale, pair)
    canvas.stroke(f"M{scale.x(mark):.1f} {middle:.1f}h0", "point", 10)
    return middle


def _draw_arrow(canvas: Canvas, start: float, end: float, y: float, colour: str) -> None:
    head = math.copysign(min(abs(end - start), 9), end - start)
    canvas.line((start, y), (end - head, y), style=f"shaft {colour}", width=4)
    canvas.line((end, y), (end - head, y - 6), (end - head, y + 6), (end, y), style=f"head {colour}")


def _weight(size: float) -> str:
    return f"{decibels(size)}, {strength(size)}" if size and math.isfinite(size) else decibels(size)


def _in_words(move: _Move, pair: tuple[Group, Group]) -> Sentence:
    name, favoured, other = quoted(move.name), pair[move.size < 0], pair[move.size >= 0]
    if not move.size:
        return Sentence(f"{name} favours neither: 0 dB.")
    if math.isinf(move.size):
        return Sentence(
            f"{name} rules out {other.mention}, which is infinitely far along the ruler.", favoured
        )
    weight = f"{decibels(move.size)}, {strength(move.size)} on Jeffreys’ scale"
    return Sentence(f"{name} favours {favoured.mention}: {weight}.", favoured)

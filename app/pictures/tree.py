"""The frequency tree: the population splits by hypothesis, then by each row, and the matches meet again."""

from dataclasses import dataclass

from app.bayes.solution import Solution
from app.pictures.drawing import WIDTH, Canvas, Drawing
from app.pictures.groups import Group, place_of_subject
from app.pictures.lettering import LINE, width_of, wrap
from app.pictures.tally import Count, Level, Tally

MOST_BRANCHES = 4
_NODE = 24
_GAP = 6


@dataclass
class _Branch:
    group: Group
    left: float
    width: float
    # Where the branch has got to, and how many are there.
    x: float
    y: float
    count: Count


def fits(counted: Tally) -> bool:
    room = WIDTH / len(counted.groups) - _GAP
    return len(counted.groups) == 2 or all(width_of(f"{count.figure} no") <= room for count in counted.start)


def draw(solution: Solution, counted: Tally) -> Drawing:
    canvas = Canvas()
    root = wrap(f"{counted.population:,} {solution.sheet.counted_as}", WIDTH - 24, 1)[0]
    canvas.y = _node(canvas, WIDTH / 2, 1, root, "")
    branches = _split(canvas, counted)
    for level in counted.levels:
        _narrow(canvas, branches, level)
    if counted.levels:
        _gather(canvas, branches, counted)
        place = place_of_subject(solution, counted.groups)
        canvas.key(counted.groups[place], f"{counted.left[place].figure} of {counted.matching.figure}")
    return canvas.finished(solution.sheet, *counted.small_print)


def _split(canvas: Canvas, counted: Tally) -> list[_Branch]:
    width, root = WIDTH / len(counted.groups), canvas.y
    names = [wrap(group.name, width - _GAP, 2) for group in counted.groups]
    top = root + 46 + LINE * max(map(len, names))
    branches = []
    for place, (group, count) in enumerate(zip(counted.groups, counted.start, strict=True)):
        x = (place + 0.5) * width
        _curve(canvas, (WIDTH / 2, root), (x, root + 24), f"mark {group.colour}")
        canvas.badge(x, root + 24, group)
        for line, text in enumerate(names[place]):
            canvas.label(x, root + 43 + line * LINE, text, "mid")
        canvas.y = _node(canvas, x, top, count.figure, group.colour)
        branches.append(_Branch(group, place * width + _GAP / 2, width - _GAP, x, canvas.y, count))
    return branches


def _narrow(canvas: Canvas, branches: list[_Branch], level: Level) -> None:
    """Each branch forks into those that show the evidence and those that don't."""
    forks = [
        (branch, count, f"{branch.count.whole - count.whole:,} no")
        for branch, count in zip(branches, level.counts, strict=True)
    ]
    crowded = any(_node_width(yes.figure) + width_of(no) + 4 > branch.width for branch, yes, no in forks)
    question = wrap(f"{level.name}?", WIDTH - 24, 2)
    band, height = canvas.y + 10, LINE * len(question) + 4
    fork = band + height
    top = fork + 22 + (LINE + 2) * crowded
    for branch, yes, no in forks:
        _fork(canvas, branch, yes, no, fork, top)
    canvas.box(0, band, WIDTH, height, "band", 6)
    canvas.y = band + 2
    for line in question:
        canvas.paragraph(line)
    canvas.y = top + _NODE


def _fork(canvas: Canvas, branch: _Branch, yes: Count, no: str, fork: float, top: float) -> None:
    """Where the two don't fit side by side, the stem passes the noes and ends below them."""
    colour, half = branch.group.colour, _node_width(yes.figure) / 2
    right = branch.left + branch.width
    beside = top == fork + 22
    yes_x = max(branch.left + half, min(branch.left + branch.width / 4, right - width_of(no) - 4 - half))
    no_x = min(max(right - branch.width / 4, yes_x + half + 4 + width_of(no) / 2), right - width_of(no) / 2)
    stem = yes_x if beside else max(min(yes_x, no_x - width_of(no) / 2 - 6), yes_x - half + 4)
    canvas.line((branch.x, branch.y), (branch.x, fork), style=f"mark {colour}", width=1.5)
    if branch.count.whole > yes.whole:
        _curve(canvas, (branch.x, fork), (no_x, fork + 22), "line")
        canvas.label(no_x, fork + 22 + 3 * beside, no, "mid faint")
    _curve(canvas, (branch.x, fork), (stem, fork + 22), f"mark {colour}")
    canvas.line((stem, fork + 22), (stem, top + 4), style=f"mark {colour}", width=1.5)
    branch.x, branch.y, branch.count = yes_x, _node(canvas, yes_x, top, yes.figure, colour, solid=True), yes


def _gather(canvas: Canvas, branches: list[_Branch], counted: Tally) -> None:
    top = canvas.y + 30
    for branch in branches:
        _curve(canvas, (branch.x, branch.y), (WIDTH / 2, top), f"mark {branch.group.colour}")
    canvas.y = _node(canvas, WIDTH / 2, top, f"{counted.matching.figure} show the evidence", "") + 12


def _node(canvas: Canvas, x: float, top: float, text: str, colour: str, *, solid: bool = False) -> float:
    """Returns its bottom edge."""
    width = _node_width(text)
    canvas.box(x - width / 2, top, width, _NODE, f"node {colour}" + " solid" * solid, 6)
    canvas.label(x, top + 3, text, "mid reversed" if solid else "mid")
    return top + _NODE


def _node_width(text: str) -> float:
    return max(width_of(text) + 10, 28)


def _curve(canvas: Canvas, start: tuple[float, float], end: tuple[float, float], style: str) -> None:
    (x0, y0), (x1, y1) = start, end
    bend = (y0 + y1) / 2
    canvas.stroke(f"M{x0:.1f} {y0:.1f}C{x0:.1f} {bend:.1f} {x1:.1f} {bend:.1f} {x1:.1f} {y1:.1f}", style, 1.5)

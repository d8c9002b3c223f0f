"""The square: columns as wide as the prior and shaded as high as the likelihood."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import accumulate

from app.bayes.figures import number, percent, quoted
from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE
from app.bayes.solution import Solution, Step
from app.pictures.drawing import BADGE, WIDTH, Canvas, badge_width
from app.pictures.groups import Group, grouped, place_of_subject, pooled
from app.pictures.lettering import LINE, width_of
from app.pictures.picture import Picture, Sentence, chances, change, parts, row_name

SIDE = 260
_LEFT = (WIDTH - SIDE) / 2
_MOST = 6
# Shading lower than this is magnified, or there would be nothing to compare.
_LOWEST = Decimal("0.1")


@dataclass(frozen=True)
class _Column:
    group: Group
    # As shares of the square's side.
    width: float
    height: float
    # Whether it has any width, and any shading, however little.
    is_possible: bool
    is_shaded: bool
    prior: str
    likelihood: str


def square(solution: Solution, step: Step) -> Picture:
    before, _, after = parts(step)
    groups = grouped(solution, before, after, _MOST)
    columns, scale = _columns(step, groups)
    posterior = pooled(after, groups)
    canvas = Canvas()
    canvas.paragraph(f"Height{scale}: likelihood of {quoted(row_name(solution, step))}", "faint")
    _draw_square(canvas, solution, step, columns, scale)
    _draw_posterior(canvas, columns, posterior)
    place = place_of_subject(solution, groups)
    moved = change(columns[place].prior, chances(posterior)[place]) + solution.sheet.among
    conclusion = (
        "Only the shaded part is still possible, and each one’s share of it is its posterior: "
        f"{groups[place].mention} {moved}."
    )
    return Picture("square", canvas.finished(solution.sheet), _words(solution, step, columns), conclusion)


def unread_square(solution: Solution, step: Step, groups: tuple[Group, ...]) -> Picture:
    """The square alone, for an audience that has yet to hear what it comes to."""
    columns, scale = _columns(step, groups)
    canvas = Canvas()
    canvas.paragraph(f"Height{scale}: likelihood", "faint")
    _draw_square(canvas, solution, step, columns, scale)
    return Picture("square", canvas.finished(solution.sheet), _words(solution, step, columns), "")


def likelihoods(step: Step, groups: tuple[Group, ...]) -> Odds:
    """A pool's likelihood is its members', averaged by how likely they were."""
    before, ratio, _ = parts(step)
    weights, joints = pooled(before, groups).terms, pooled(before * ratio, groups).terms
    return Odds(
        tuple(
            WIDE.divide(joint, weight) if group.is_pooled and weight else ratio.terms[group.members[0]]
            for group, joint, weight in zip(groups, joints, weights, strict=True)
        )
    )


def likelihood_figure(step: Step, term: Decimal) -> str:
    if step.row.kind == "ratio" or 0 < term < Decimal("1e-8"):
        return number(term)
    return percent(term, 3, WIDE.subtract(ONE, term))


def _columns(step: Step, groups: tuple[Group, ...]) -> tuple[list[_Column], str]:
    """With a remark on the heights, unless the square's top is 100%."""
    before, heights = pooled(parts(step)[0], groups), likelihoods(step, groups).terms
    tallest = max(heights)
    if step.row.kind == "ratio":
        top, scale = tallest, " (relative)"
    elif tallest < _LOWEST:
        top, scale = tallest, " (magnified)"
    else:
        top, scale = ONE, ""
    widths = chances(before)
    columns = [
        _Column(
            group,
            before.probabilities[place],
            float(WIDE.divide(heights[place], top)),
            bool(before.terms[place]),
            bool(before.terms[place] and heights[place]),
            widths[place],
            likelihood_figure(step, heights[place]),
        )
        for place, group in enumerate(groups)
    ]
    return columns, scale


def _draw_square(canvas: Canvas, solution: Solution, step: Step, columns: list[_Column], scale: str) -> None:
    top = canvas.y + 10
    bottom = top + SIDE
    edges = list(accumulate((column.width * SIDE for column in columns), initial=_LEFT))
    for column, left in zip(columns, edges, strict=False):
        if column.is_possible:
            canvas.box(left, top, column.width * SIDE, SIDE, f"column {column.group.colour}")
    for column, following, left in zip(columns, [*columns[1:], None], edges, strict=False):
        _shade(canvas, column, following, left, bottom)
    for share, text in ((1, "100%"), (0.5, "50%"), (0, "0")) if not scale else ():
        y = bottom - share * SIDE
        canvas.line((_LEFT - 5, y), (_LEFT - 1, y))
        canvas.label(_LEFT - 7, y - LINE / 2, text, "end faint")
    _name_columns(canvas, columns, edges, bottom)
    canvas.paragraph("Width: prior" if step is solution.counted[0] else "Width: before this row", "faint")


def _shade(canvas: Canvas, column: _Column, following: _Column | None, left: float, bottom: float) -> None:
    width, height = column.width * SIDE, column.height * SIDE
    if column.is_shaded:
        canvas.area(left, bottom - height, width, height, f"solid shading {column.group.colour}")
    room = width_of(column.likelihood) + 4
    if room <= width:
        inside = height >= LINE + 4
        top = bottom - height + (2 if inside else -LINE - 2)
        canvas.label(left + width / 2, top, column.likelihood, "mid reversed" if inside else "mid")
    elif column.is_possible and following and _has_space(following, room, height):
        canvas.label(left + width + 3, bottom - height, column.likelihood, f"hued {column.group.colour}")


def _has_space(column: _Column, width: float, height: float) -> bool:
    """Whether its unshaded part can hold the label of a thin neighbour, clear of its own."""
    return column.width * SIDE >= width and height - column.height * SIDE >= 2 * LINE + 4


def _name_columns(canvas: Canvas, columns: list[_Column], edges: list[float], bottom: float) -> None:
    """Badges under their columns, moved apart where the columns are thin. Widths follow if there is room."""
    named = [(column, left + column.width * SIDE / 2) for column, left in zip(columns, edges, strict=False)]
    named = [(column, middle) for column, middle in named if column.is_possible]
    apart = max(badge_width(column.group) for column in columns) + 4
    roomy = max(apart, *(width_of(column.prior) + 4 for column, _ in named))
    with_widths = roomy * len(named) <= WIDTH
    places = _spread([middle for _, middle in named], roomy if with_widths else apart)
    for (column, middle), x in zip(named, places, strict=True):
        canvas.line((middle, bottom + 2), (x, bottom + 14), style=f"mark {column.group.colour}")
        canvas.badge(x, bottom + 14, column.group)
        if with_widths:
            canvas.label(x, bottom + 15 + BADGE, column.prior, "mid")
    canvas.y = bottom + 16 + BADGE + LINE * with_widths


def _spread(places: list[float], apart: float) -> list[float]:
    """Pushed right until none are too close, then left until all are on the canvas."""
    pushed = accumulate(places, lambda last, x: max(x, last + apart), initial=-apart / 2)
    pulled = accumulate(
        reversed([*pushed][1:]), lambda last, x: min(x, last - apart), initial=WIDTH + apart / 2
    )
    return [*pulled][:0:-1]


def _draw_posterior(canvas: Canvas, columns: list[_Column], posterior: Odds) -> None:
    canvas.y += 12
    canvas.heading("The shaded areas, side by side")
    left = 0.0
    for column, share in zip(columns, posterior.probabilities, strict=True):
        if column.is_shaded:
            canvas.area(left, canvas.y, share * WIDTH, 20, f"solid posterior {column.group.colour}")
        if share * WIDTH >= badge_width(column.group):
            canvas.label(left + share * WIDTH / 2, canvas.y + 1, column.group.letter, "mid reversed")
        left += share * WIDTH
    canvas.y += 24
    for column, figure in zip(columns, chances(posterior), strict=True):
        canvas.y += 4
        canvas.key(column.group, figure, lines=1)


def _words(solution: Solution, step: Step, columns: list[_Column]) -> tuple[Sentence, ...]:
    name = quoted(row_name(solution, step))
    opening = f"Each column is as wide as its hypothesis was likely, and shaded as high as it makes {name}"
    if step.row.kind == "ratio":
        opening += " likely. This row is a ratio, so only the heights compared with each other mean anything."
    else:
        opening += " likely."
    return Sentence(opening), *(_about(column) for column in columns)


def _about(column: _Column) -> Sentence:
    group = column.group
    if not column.is_possible:
        return Sentence(f"{group.opener} was already ruled out, so it has no column.", group)
    average = " on average" * group.is_pooled
    return Sentence(f"{group.opener} is {column.prior} wide and {column.likelihood} high{average}.", group)

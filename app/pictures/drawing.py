"""What every picture is made of: boxes, strokes and labels on a canvas as narrow as a phone.

Larger screens scale the whole drawing, so what fits here fits everywhere. Styles are in pictures.css.
"""

from dataclasses import dataclass

from app.bayes.worksheet import Worksheet
from app.pictures.groups import Group
from app.pictures.lettering import LINE, width_of, wrap

WIDTH = 360
BADGE = 18
_ASCENT = 14
# Anything thinner would vanish, and look impossible rather than unlikely.
HAIR = 1.0


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    style: str
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Stroke:
    path: str
    style: str
    width: float = 1


@dataclass(frozen=True, slots=True)
class Label:
    x: float
    baseline: float
    text: str
    style: str

    def covers(self, x: float) -> bool:
        width, styles = width_of(self.text), self.style.split()
        left = self.x - width * (1 if "end" in styles else 0.5 if "mid" in styles else 0)
        return left - 3 < x < left + width + 3


@dataclass(frozen=True)
class Drawing:
    height: float
    # Back to front.
    shapes: tuple[Box | Stroke, ...]
    labels: tuple[Label, ...]
    width: float = WIDTH


class Canvas:
    """A drawing in the making. Pictures work down it, and `y` is how far they have got."""

    def __init__(self) -> None:
        self.y = 0.0
        self._shapes: list[Box | Stroke] = []
        self._labels: list[Label] = []

    def finished(self, sheet: Worksheet, *small_print: str) -> Drawing:
        """A picture travels without its page, so it carries its own caveats."""
        caveats = [*small_print, *["Among these hypotheses only"] * (not sheet.exhaustive)]
        self.y += 6 * bool(caveats)
        for caveat in caveats:
            self.paragraph(caveat, "faint")
        # Hairlines go on top, where no neighbour can cover them.
        shapes = sorted(self._shapes, key=lambda shape: shape.style.endswith(" hair"))
        return Drawing(self.y + 2, tuple(shapes), tuple(self._labels))

    def box(self, x: float, y: float, width: float, height: float, style: str, radius: float = 0) -> None:
        self._shapes.append(Box(x, y, width, height, style, radius))

    def area(self, x: float, y: float, width: float, height: float, style: str) -> None:
        """A box whose size is a quantity. It keeps its true size, and is outlined if too thin to see."""
        self.box(x, y, width, height, style + " hair" * (min(width, height) < HAIR))

    def stroke(self, path: str, style: str, width: float = 1) -> None:
        self._shapes.append(Stroke(path, style, width))

    def line(self, *points: tuple[float, float], style: str = "line", width: float = 1) -> None:
        self.stroke("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points), style, width)

    def link(self, x: float, top: float, bottom: float) -> None:
        """A dotted line downwards, which breaks for any label in its way."""
        for label in self._labels:
            if top < label.baseline < bottom and label.covers(x):
                if top < label.baseline - _ASCENT:
                    self.line((x, top), (x, label.baseline - _ASCENT), style="link")
                top = label.baseline - _ASCENT + LINE + 1
        self.line((x, top), (x, bottom), style="link")

    def label(self, x: float, top: float, text: str, style: str = "") -> None:
        """One line of text, which takes up `LINE` below `top`."""
        self._labels.append(Label(x, top + _ASCENT, text, style))

    def paragraph(self, text: str, style: str = "", lines: int = 2) -> None:
        """Text centred across the canvas."""
        for line in wrap(text, WIDTH - 16, lines):
            self.label(WIDTH / 2, self.y, line, f"mid {style}")
            self.y += LINE

    def heading(self, text: str) -> None:
        """A caption over a rule, for what follows."""
        self.entry(text, "")
        self.line((0, self.y + 2), (WIDTH, self.y + 2), style="rule")
        self.y += 10

    def badge(self, middle: float, top: float, group: Group) -> None:
        """A hypothesis's letter on its colour."""
        width = badge_width(group)
        self.box(middle - width / 2, top, width, BADGE, f"badge {group.colour}", BADGE / 2)
        self.label(middle, top - 0.7, group.letter, "mid reversed letter")

    def key(self, group: Group, figures: str = "", lines: int = 2) -> None:
        """A hypothesis's badge and name, with its figures at the right."""
        width = badge_width(group)
        self.badge(width / 2, self.y, group)
        self.entry(group.name, figures, left=width + 6, lines=lines)

    def entry(self, name: str, figures: str, left: float = 0, lines: int = 2, style: str = "") -> None:
        """A name at the left and figures at the right, or under it if they would crowd it out."""
        beside = WIDTH - left - width_of(figures) - 8
        crowded = beside < min(width_of(name), WIDTH / 3)
        top = self.y
        for line in wrap(name, WIDTH - left if crowded else beside, 1 if crowded else lines):
            self.label(left, self.y, line, style)
            self.y += LINE
        if figures:
            self.label(WIDTH, self.y if crowded else top, figures, f"end {style}")
        self.y += LINE * crowded


def badge_width(group: Group) -> float:
    return max(BADGE, width_of(group.letter) + 4)

"""A plain number: digits, with perhaps a size and a percent sign after them."""

from fractions import Fraction
from typing import NamedTuple

from app.bayes.parsing.spelling import value_of
from app.bayes.parsing.syntax import Node

_ZEROS = {
    "hundred": 2,
    "k": 3,
    "thousand": 3,
    "lakh": 5,
    "m": 6,
    "mn": 6,
    "million": 6,
    "crore": 7,
    "b": 9,
    "bn": 9,
    "billion": 9,
    "tn": 12,
    "trillion": 12,
    "%": -2,
    "percent": -2,
    "pct": -2,
    "‰": -3,
    "permille": -3,
    "‱": -4,
    "ppm": -6,
}
_SCALES = {suffix: Fraction(10) ** zeros for suffix, zeros in _ZEROS.items()}


class PlainNumber(NamedTuple):
    digits: Fraction
    suffixes: tuple[str, ...]

    @property
    def value(self) -> Fraction:
        value = self.digits
        for suffix in self.suffixes:
            value *= scale_of(suffix)
        return value

    @property
    def is_share(self) -> bool:
        return bool(self.suffixes) and scale_of(self.suffixes[-1]) < 1

    @property
    def suffix(self) -> str:
        """As it would be typed after other digits."""
        return "".join(f" {suffix}" if len(suffix) > 2 else suffix for suffix in self.suffixes)


def plain_number(node: Node) -> PlainNumber:
    first, *rest = map(str, node.children)
    # "per million"
    if first[0].isalpha():
        return PlainNumber(Fraction(1), (first, *rest))
    return PlainNumber(value_of(first), tuple(rest))


def scale_of(suffix: str) -> Fraction:
    return _SCALES[suffix.replace(" ", "").removesuffix("s")]


def is_bare(node: Node) -> bool:
    """Digits alone."""
    return node.data == "number" and len(node.children) == 1 and not str(node.children[0])[0].isalpha()

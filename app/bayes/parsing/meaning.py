"""What a tree means in a box of a given kind. Where it could mean two things, it asks."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from app.bayes.parsing.formula import NOTHING, WHOLE, Formula
from app.bayes.parsing.numerals import is_bare, plain_number, scale_of
from app.bayes.parsing.syntax import NO_ARITHMETIC, Node, parts, span, token, unbracketed
from app.bayes.problems import Ambiguous, Unreadable

Kind = Literal["probability", "weight", "ratio", "quantity", "rate", "count"]

ODDS = ("odds", "spoken_odds", "level")
_ARITHMETIC = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
    "per": operator.truediv,
    "power": operator.pow,
}


@dataclass(frozen=True)
class Meaning:
    """Arithmetic, shares and odds. `ranges.Rough` adds the ranges."""

    text: str
    kind: Kind
    root: Node
    estimate: Callable[[str], Formula]

    @property
    def is_probability(self) -> bool:
        return self.kind in ("probability", "rate")

    def source(self, node: Node) -> str:
        return self.text[span(node)]

    def ask(self, node: Node, message: str, *choices: tuple[str, str]) -> Ambiguous:
        """Each choice is a label, and the text to put in the node's place."""
        return Ambiguous(message, [(label, self._with(node, new)) for label, new in choices])

    def mend(self, node: Node, message: str, new: str, code: str = "") -> Unreadable:
        """For text that is wrong as it stands, with what was probably meant."""
        return Unreadable(message, [(new, self._with(node, new))], code)

    def _with(self, node: Node, new: str) -> str:
        return self.text[: span(node).start] + new + self.text[span(node).stop :]

    def whole(self, node: Node) -> Formula:
        """Where odds may stand: the whole box, or one end of a range that is."""
        node = unbracketed(node)
        if node.data not in ODDS:
            return self.value(node)
        if node.data == "level":
            return self.level(parts(node)[0], token(node, "UNIT"))
        return self._from_odds(*self._sides(node))

    def value(self, node: Node) -> Formula:
        if node.data == "number":
            return Formula.of(plain_number(node).value)
        if node.data == "reference":
            return self.estimate(token(node, "REFERENCE")[1:-1])
        if node.data in ODDS:
            raise Unreadable(NO_ARITHMETIC)
        if node.data == "bracket":
            return self.value(unbracketed(node))
        if node.data == "negative":
            return NOTHING - self.value(parts(node)[0])
        if node.data == "scaled":
            return self.value(parts(node)[0]) * Formula.of(scale_of(token(node, "PERCENT")))
        return self._binary(node, *parts(node))

    def level(self, amount: Node, unit: str) -> Formula:
        if amount.data in _ARITHMETIC or is_share(amount):
            raise Unreadable(NO_ARITHMETIC)
        size = self.value(amount)
        ratio = Formula.of(2) ** size if unit.startswith("bit") else _TEN ** (size / _TEN)
        return self._from_odds(ratio, WHOLE)

    def _from_odds(self, first: Formula, second: Formula) -> Formula:
        if min(first.extremes[0], second.extremes[0]) < 0:
            raise Unreadable("Odds can’t be negative.")
        if not first.middle and not second.middle:
            raise Unreadable("Odds of 0:0 say nothing. Make one side more than 0.")
        if not self.is_probability:
            return first / second
        if not first.bounds:
            return first / (first + second)
        # Written with each range once, since a second mention would be drawn apart.
        return (
            WHOLE / (WHOLE + second / first)
            if first.extremes[0]
            else WHOLE - WHOLE / (WHOLE + first / second)
        )

    def _sides(self, node: Node) -> tuple[Formula, Formula]:
        terms = parts(node)
        if len(terms) > 2:
            raise Unreadable(
                "This box takes one number. A whole row goes in the first box of the priors or of a ratio "
                "row, with the other boxes left empty."
            )
        if not all(map(is_term, terms)):
            raise Unreadable(NO_ARITHMETIC)
        first, second = [self.value(term) for term in terms] or (WHOLE, WHOLE)
        side = token(node, "SIDE")
        if side == "on" and first.middle < second.middle:
            a, b = map(self.source, terms)
            choices = [(f"{a}:{b}",) * 2, (f"{b}:{a}",) * 2]
            raise self.ask(node, "“On” goes with the larger number first. Which odds are these?", *choices)
        return (second, first) if side == "against" else (first, second)

    def _binary(self, node: Node, left: Node, right: Node) -> Formula:
        if node.data == "of":
            return self._of(node, left, right)
        if node.data == "among":
            return _part_of(self.value(left), self.value(right))
        if node.data == "multiply" and left.data in ("among", "per") and _is_power_of_ten(right):
            # "1 in 2 × 10^6"
            part, cases = parts(left)
            return _part_of(self.value(part), self.value(cases) * self.value(right))
        if node.data == "divide" and right.data in ("of", "among", "per") and is_bare(left):
            return self._fraction_of(node, left, right)
        result: Formula = _ARITHMETIC[node.data](self.value(left), self.value(right))
        return result

    def _of(self, node: Node, left: Node, right: Node) -> Formula:
        """“18 of 20” divides, and “20% of 50” multiplies."""
        first, second = self.value(left), self.value(right)
        inner = unbracketed(left)
        counts_on = inner.data == "of" and is_bare(parts(inner)[1]) and is_bare(right)
        is_fraction = inner.data == "divide" or not self.source(left).isascii()
        if (is_share(inner) or is_fraction or inner.data == "of") and not counts_on:
            return first * second
        if inner.data == "number" and not is_share(right) and not 0 < first.middle < 1:
            return _part_of(first, second)
        a, b = self.source(left), self.source(right)
        message = "“Of” could mean times, or out of."
        raise self.ask(node, message, (f"{a} × {b}",) * 2, (f"{a} out of {b}",) * 2)

    def _fraction_of(self, node: Node, top: Node, right: Node) -> Formula:
        bottom, rest = parts(right)
        if right.data == "of" and is_bare(bottom) and self.value(top).middle < self.value(bottom).middle:
            return self.value(top) / self.value(bottom) * self.value(rest)
        a, b = self.source(top), self.source(bottom)
        first, second = f"({a}/{b}){self.source(right).removeprefix(b)}", f"{a}/({self.source(right)})"
        raise self.ask(node, "Add brackets to show what is divided by what.", (first,) * 2, (second,) * 2)


_TEN = Formula.of(10)


def is_share(node: Node) -> bool:
    """Whether it is written as one: 20%, 1 in 5, 18 of 20."""
    node = unbracketed(node)
    if node.data == "of":
        return is_bare(parts(node)[0]) or is_share(parts(node)[1])
    return node.data in ("among", "per") or bool(token(node, "PERCENT"))


def is_term(node: Node) -> bool:
    """Whether it can be one side of odds, with no doubt about where that side ends."""
    if node.data == "multiply":
        return is_bare(parts(node)[0]) and _is_power_of_ten(parts(node)[1], negative_too=True)
    if node.data == "divide":
        return all(map(is_bare, parts(node)))
    return node.data not in ("add", "subtract") and unbracketed(node).data not in ODDS


def _is_power_of_ten(node: Node, negative_too: bool = False) -> bool:
    if node.data != "power":
        return False
    base, exponent = parts(node)
    return is_bare(base) and plain_number(base).value == Fraction(10) and (negative_too or is_bare(exponent))


def _part_of(part: Formula, cases: Formula) -> Formula:
    if part.middle > cases.middle > 0:
        message = "The first number is the part and the second is the whole, so the first can’t be larger."
        # "18 of 2" is on the way to "18 of 20".
        raise Unreadable(message, code="unfinished")
    return part / cases

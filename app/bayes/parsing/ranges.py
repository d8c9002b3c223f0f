"""Ranges, and the many things that look like one."""

import re
from fractions import Fraction
from typing import NamedTuple

from app.bayes.figures import number
from app.bayes.parsing.formula import Formula, Range, Scale
from app.bayes.parsing.meaning import ODDS, Meaning, is_share
from app.bayes.parsing.numerals import is_bare, plain_number
from app.bayes.parsing.syntax import Node, parts, span, token, unbracketed
from app.bayes.problems import Ambiguous, Unreadable


class End(NamedTuple):
    value: Fraction
    is_share: bool


class Rough(Meaning):
    def box(self) -> Formula:
        self._doubt_pair(self.root)
        self._doubt_range_of_cases(self.root)
        return self._filling(self.root) or self.whole(self.root)

    def value(self, node: Node) -> Formula:
        if node.data == "bracket":
            return self._filling(node) or self.value(unbracketed(node))
        return super().value(node)

    def _filling(self, outer: Node) -> Formula | None:
        """The range that fills a box or a bracket, if one does."""
        node = unbracketed(outer)
        if node.data == "guess":
            guess, interval = parts(node)
            return self._range(node, *self._interval(node, interval), guess)
        if node.data == "labelled":
            return self._range(node, *self._interval(node, parts(node)[0]))
        if node.data == "range" or self._is_dash_range(node):
            return self._range(node, *parts(node))
        return None

    def _interval(self, node: Node, interval: Node) -> tuple[Node, Node]:
        if interval.data in ("range", "subtract"):
            low, high = parts(interval)
            return low, high
        message = "A bracket after a number holds its range, such as 3 (1 to 10). To multiply, type ×."
        product = " × ".join([self.source(parts(node)[0]), f"({self.source(interval)})"])
        raise self.ask(node, message, *([(product, product)] if len(node.children) == 4 else []))

    def _doubt_pair(self, node: Node) -> None:
        """Two bare numbers that fill the box may be odds."""
        pair = parts(node)
        if node.data not in ("divide", "subtract", "range") or not all(map(is_bare, pair)):
            return
        (a, b), (first, second) = map(self.source, pair), [plain_number(part).digits for part in pair]
        odds = (f"Odds of {a}:{b}", f"{a}:{b}")
        sign = "%" if self.is_probability else ""
        low, high = (a, b) if first < second else (b, a)
        between = f"between {low}{sign} and {high}{sign}"
        ranges = [(between.capitalize(), between)] * (first != second)
        if node.data == "range":
            whole = first.denominator == second.denominator == 1 and len(node.children) == 3
            could_be_odds = self.kind in ("weight", "ratio") or (self.is_probability and first and second)
            if whole and could_be_odds and (first >= second or 1 in (first, second)):
                against = [(f"{a} to {b} against", f"{a} to {b} against")] * (first > second)
                raise self.ask(node, f"{a} to {b} could be odds or a range.", odds, *against, *ranges)
        elif first + second == 100 and first and self.kind != "count":
            if node.data == "divide":
                sum_ = (f"{a} divided by {b}", f"{a} ÷ {b}")
                raise self.ask(node, f"{a}/{b} could be odds or a division.", odds, sum_)
            other = [(f"{a} minus {b}", f"({a} - {b})")] if first > second else ranges
            raise self.ask(node, f"{a}-{b} could be odds, a range or a subtraction.", odds, *other)

    def _doubt_range_of_cases(self, node: Node) -> None:
        """As in “1 in 10 to 100”."""
        if not self.is_probability or node.data not in ("range", "subtract"):
            return
        share, more = parts(node)
        if share.data == "among" and more.data == "number" and plain_number(more).value > 1:
            range_ = (
                f"{self.source(parts(share)[0])} in ({self.source(parts(share)[1])} to {self.source(more)})"
            )
            raise self.mend(node, "Write out both ends, such as 1 in 100 to 1 in 10.", range_, "unfinished")

    def _is_dash_range(self, node: Node) -> bool:
        if node.data != "subtract":
            return False
        left, right = parts(node)
        if left.data != "number":
            return False
        if right.data in ("divide", "among", "per") and is_bare(left):
            self._doubt_dash_before_share(node, left, right)
        if right.data != "number" or plain_number(left).digits >= plain_number(right).digits:
            return False
        if is_bare(left) and plain_number(left).digits == 1 and plain_number(right).is_share:
            b = self.source(right)
            raise self._range_or_minus(node, f"1{plain_number(right).suffix} to {b}", f"100% - ({b})")
        return True

    def _doubt_dash_before_share(self, node: Node, left: Node, right: Node) -> None:
        """A rate such as 1-2/1000 is quoted in round numbers of cases; 1 - 364/365 is not one."""
        top, cases = parts(right)
        if (
            not is_bare(top)
            or cases.data != "number"
            or plain_number(left).digits >= plain_number(top).digits
        ):
            return
        if right.data != "divide" or str(plain_number(cases).value).rstrip("0") == "1":
            a, b, n = map(self.source, (left, top, cases))
            raise self._range_or_minus(node, f"{a} in {n} to {b} in {n}", f"{a} - ({self.source(right)})")

    def _range_or_minus(self, node: Node, range_: str, minus: str) -> Unreadable:
        message = "The dash could make a range or a subtraction."
        label = minus.replace(" - (", " minus ").removesuffix(")")
        return self.ask(node, message, (range_, range_), (label, minus))

    def _range(self, node: Node, low: Node, high: Node, guess: Node | None = None) -> Formula:
        fills_box = node is unbracketed(self.root)
        start, stop = self._ends(node, low, high, guess, fills_box)
        if start.value > stop.value:
            raise self._reversed(node, low, high, guess)
        best = self._guess(guess, start, stop, high, fills_box) if guess else None
        if start.value == stop.value:
            return Formula.of(start.value)
        log_odds = (start.is_share and stop.is_share) or (fills_box and self.is_probability)
        scale: Scale = "log-odds" if log_odds else "logarithmic"
        if start.value <= 0 or (log_odds and stop.value >= 1) or self.kind == "rate":
            scale = "linear"
        return Formula.spanning(Range(start.value, stop.value, scale, best))

    def _ends(
        self, node: Node, low: Node, high: Node, guess: Node | None, fills_box: bool
    ) -> tuple[End, End]:
        stop = self._end(high, fills_box)
        if high.data == "level" and (is_bare(low) or low.data == "negative"):
            return End(self.level(low, token(high, "UNIT")).middle, False), stop
        start = self._end(low, fills_box)
        if not is_bare(low):
            return start, stop
        if is_bare(high):
            # "85% (78-91)"
            if guess and guess.data == "number":
                scaled = _suffixed(low, guess), _suffixed(high, guess)
                if scaled[0].value <= plain_number(guess).value <= scaled[1].value:
                    return scaled
        elif high.data == "number" and (carried := _suffixed(low, high)).value <= stop.value:
            suffix = plain_number(high).suffix
            if suffix.isalpha() and start.value:
                return self._from_which(low, high, guess, start, carried), stop
            return carried, stop
        return start, stop

    def _from_which(self, low: Node, high: Node, guess: Node | None, bare: End, sized: End) -> End:
        """Unlike a word, a letter such as k clings to its own number."""
        if guess and self._end(guess, True).value < sized.value:
            return bare
        before, a, after = self.text[: span(low).start], self.source(low), self.text[span(low).stop :]
        small, large = number(bare.value, 12), number(sized.value, 12)
        choices = [
            (f"From {small}", f"{before}({a}){re.sub('^ *- *', ' to ', after)}"),
            (f"From {large}", before + a + plain_number(high).suffix + after),
        ]
        raise Ambiguous(f"Does this range start at {small} or at {large}?", choices)

    def _guess(self, guess: Node, start: End, stop: End, high: Node, fills_box: bool) -> Fraction:
        if self.kind == "rate":
            raise Unreadable("A rate takes no best guess. Type one rate, or the interval that it lies in.")
        readings = [self._end(guess, fills_box)]
        if is_bare(guess) and high.data == "number":
            readings.append(_suffixed(guess, high))
        for reading in readings:
            if start.value <= reading.value <= stop.value:
                return reading.value
        raise Unreadable(f"The best guess, {self.source(guess)}, has to lie inside its range.")

    def _end(self, node: Node, fills_box: bool) -> End:
        formula = self.whole(node) if fills_box and unbracketed(node).data in ODDS else self.value(node)
        if formula.bounds:
            raise Unreadable("The ends of a range, and its best guess, can’t be ranges themselves.")
        return End(formula.middle, is_share(node))

    def _reversed(self, node: Node, low: Node, high: Node, guess: Node | None) -> Unreadable:
        a, b = self.source(low), self.source(high)
        if is_bare(low) and high.data in ("among", "per"):
            # "1 to 5 in 1000"
            mended = f"{a} in {self.source(parts(high)[1])} to {b}"
        elif is_bare(low) and high.data == "number":
            mended = f"{b} to {a}{plain_number(high).suffix}"
        else:
            mended = f"{b} to {a}"
        if is_bare(low) and is_bare(high) and not guess:
            mended = f"between {b} and {a}"
        mended = f"{self.source(guess)} ({mended})" if guess else mended
        # "10 to 3" is on the way to "10 to 30".
        code = "unfinished" if is_bare(high) and not guess else ""
        return self.mend(node, "A range goes from low to high.", mended, code)


def _suffixed(bare: Node, other: Node) -> End:
    carried = plain_number(other)._replace(digits=plain_number(bare).digits)
    return End(Formula.of(carried.value).middle, carried.is_share)

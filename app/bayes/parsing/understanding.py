"""Reading one box: text in, a value or a message out."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from app.bayes import limits
from app.bayes.figures import number, percent, typed
from app.bayes.parsing.formula import Formula
from app.bayes.parsing.meaning import Kind
from app.bayes.parsing.numerals import is_bare, plain_number
from app.bayes.parsing.ranges import Rough
from app.bayes.parsing.spelling import POINT_OR_THOUSANDS, REFERENCE, respelled
from app.bayes.parsing.syntax import parse, parts, unbracketed
from app.bayes.precision import SLACK
from app.bayes.problems import Ambiguous, Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.draws import Corners

Lookup = Callable[[str], Formula]

# Longer text is rare, and what it means can be large.
_CACHED_CHARACTERS = 60


def no_estimates(name: str) -> Formula:
    raise Unreadable(f"There is no estimate called “{name}”.")


def understood(text: str, kind: Kind, lookup: Lookup, corners: Corners) -> Reading | Unreadable:
    if len(text) <= _CACHED_CHARACTERS and "[" not in text and "［" not in text:
        return _remembered(text, kind)
    return _attempt(text, kind, lookup, corners)


@lru_cache(maxsize=2**14)
def _remembered(text: str, kind: Kind) -> Reading | Unreadable:
    return _attempt(text, kind, no_estimates, Corners())


def _attempt(text: str, kind: Kind, lookup: Lookup, corners: Corners) -> Reading | Unreadable:
    if len(text) > limits.NUMBER_CHARACTERS:
        return Unreadable(f"The limit is {limits.NUMBER_CHARACTERS} characters in a number box.")
    text = respelled(text)
    as_typed = _outcome(text, kind, lookup, corners)
    if not POINT_OR_THOUSANDS.search(text) or (grouped := _repointed(text, r"\1\2")) == text:
        return as_typed
    as_thousands = _outcome(grouped, kind, lookup, corners)
    if not isinstance(as_thousands, Reading | Ambiguous) or as_thousands == as_typed:
        return as_typed
    if not isinstance(as_typed, Reading | Ambiguous):
        return as_thousands
    choices = [
        (f"{label}: {outcome.figure}" if isinstance(outcome, Reading) else label, new)
        for label, outcome, new in (
            ("A decimal point", as_typed, _repointed(text, r"\1.\g<2>0")),
            ("Thousands", as_thousands, grouped),
        )
    ]
    return Ambiguous("A point before three digits could be a decimal point, or mark thousands.", choices)


def _repointed(text: str, template: str) -> str:
    pieces = REFERENCE.split(text)
    pieces[::2] = [POINT_OR_THOUSANDS.sub(template, piece) for piece in pieces[::2]]
    return "".join(pieces)


def _outcome(text: str, kind: Kind, lookup: Lookup, corners: Corners) -> Reading | Unreadable:
    try:
        meaning = Rough(text, kind, parse(text), lookup)
        formula = untangled(meaning.box(), corners)
        _check(formula, meaning)
    except Unreadable as error:
        # A new one, since a cached traceback would keep the whole worksheet alive.
        return type(error)(error.message, error.choices, error.code)
    reading = Reading.of(formula, meaning.is_probability)
    return replace(reading, centre="") if kind == "rate" else reading


def untangled(formula: Formula, corners: Corners) -> Formula:
    """The formula with its true bounds, which have to be finite."""
    if formula.is_tangled:
        formula = replace(formula, bounds=corners.bounds(formula), is_tangled=False)
    if formula.bounds and not all(map(math.isfinite, formula.bounds)):
        raise Unreadable("Somewhere in its range this divides by zero, or passes the limit of 1e300.")
    if formula.bounds and -SLACK * formula.bounds[1] < formula.bounds[0] < 0:
        return replace(formula, bounds=(0.0, formula.bounds[1]))
    return formula


def _check(formula: Formula, meaning: Rough) -> None:
    if formula.middle < 0 or (formula.bounds and formula.bounds[0] < 0):
        raise _negative(formula, meaning)
    if meaning.is_probability and (formula.middle > 1 or (formula.bounds and formula.bounds[1] > 1 + SLACK)):
        raise _past_certain(formula, meaning)
    if meaning.kind == "rate" and formula.bounds and not formula.range:
        raise Unreadable("A rate is one number or one plain interval, such as 98% to 100%.")
    if meaning.kind == "count":
        if formula.bounds or formula.middle.denominator != 1:
            raise Unreadable("Type a whole number, such as 3.")
        if formula.middle > limits.REPEATS:
            raise Unreadable(f"The limit is {limits.REPEATS:,} each for repeats, hits and misses.")


def _negative(formula: Formula, meaning: Rough) -> Unreadable:
    node = unbracketed(meaning.root)
    if formula.bounds:
        return Unreadable("This range goes below 0. Nothing here can be negative.")
    if node.data == "subtract":
        range_ = " to ".join(map(meaning.source, parts(node)))
        return meaning.mend(node, "As a subtraction this is below 0. For a range, use “to”.", range_)
    if node.data == "negative" and is_bare(parts(node)[0]) and meaning.kind in ("ratio", "weight"):
        level = f"{meaning.text} dB"
        return Unreadable("This can’t be negative. For decibels, add dB.", [(level, level)])
    return Unreadable("This can’t be negative. Type 0 or more.")


def _past_certain(formula: Formula, meaning: Rough) -> Unreadable:
    node, text = meaning.root, meaning.text
    if is_bare(node):
        value = plain_number(node).value
        one_in = [(f"1 in {text}", f"1 in {typed(value)}")]
        if value > 100:
            return Unreadable(f"{text} is more than 100%. Type a probability, such as 20%.", one_in)
        message = f"{text} is more than 100%. For {text} percent, type {text}%."
        return Unreadable(message, [(f"{text}%", f"{text}%")])
    most = formula.extremes[1]
    shown = percent(most, 3) if 1.005 < most < 1000 else "more than 100%" if most < 2 else number(most)
    message = f"This {'reaches' if formula.bounds else 'comes to'} {shown}. A probability can’t pass 100%."
    ends = parts(node)
    if not formula.range or most > 100 or not ends or node.data == "bracket":
        return Unreadable(message)
    if node.data == "guess":
        mended = text.replace(first := meaning.source(ends[0]), f"{first}%", 1)
        return Unreadable(message, [(mended, mended)] * is_bare(ends[0]))
    # "10% to 3" is on the way to "10% to 30%".
    if is_bare(ends[-1]):
        return Unreadable(f"For percentages, type {text}%.", [(f"{text}%", f"{text}%")], "unfinished")
    return Unreadable(message)

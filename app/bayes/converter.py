"""One belief in its three forms: probability, odds and decibels."""

from dataclasses import dataclass, replace
from fractions import Fraction

from app.bayes.figures import decibels, in_counts
from app.bayes.notation import read
from app.bayes.odds import Odds


@dataclass(frozen=True)
class Forms:
    probability: str
    counts: str
    odds: str
    decibels: str
    # Whether a range was typed.
    is_middle: bool = False


def convert(text: str) -> Forms:
    """From anything that a probability box takes. Raises `Unreadable`."""
    reading = read(text, "probability")
    return replace(forms_of(reading.fraction, is_exact=reading.is_exact), is_middle=bool(reading.bounds))


def forms_of(chance: Fraction, *, is_exact: bool = True) -> Forms:
    odds = Odds.of([chance, 1 - chance])
    odds = odds if is_exact else Odds(odds.terms)
    return Forms(odds.percent(0, 3), in_counts(chance), odds.text, decibels(odds.between(0, 1)))

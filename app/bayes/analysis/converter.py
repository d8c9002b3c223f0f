"""One belief in its three forms: probability, odds and decibels."""

from dataclasses import dataclass, replace
from fractions import Fraction

from app.bayes.figures import decibels, in_counts
from app.bayes.notation import read
from app.bayes.odds import Odds

_LANDMARKS = (2, 5, 10, 100, 1000)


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
    return replace(_forms_of(reading.fraction, is_exact=reading.is_exact), is_middle=bool(reading.bounds))


def landmarks() -> list[Forms]:
    """Round odds worth knowing by heart, with probabilities as round."""
    return [
        _forms_of(Fraction(one, one + other), digits=1 if max(one, other) >= 10 else 2)
        for one, other in [(1, term) for term in reversed(_LANDMARKS)]
        + [(1, 1)]
        + [(term, 1) for term in _LANDMARKS]
    ]


def _forms_of(chance: Fraction, *, is_exact: bool = True, digits: int = 3) -> Forms:
    odds = Odds.of([chance, 1 - chance])
    odds = odds if is_exact else Odds(odds.terms)
    return Forms(odds.percent(0, digits), in_counts(chance), odds.text, decibels(odds.between(0, 1)))

"""Whether a typed number is the right one, allowing for the ways people round."""

import math
from collections.abc import Callable, Sequence

# What rounding along the way does to the odds.
_DRIFT = 1.015
# One digit will do when it costs this little: 8% for 7.8%, but not 1% for 1.4%.
_ONE_DIGIT = 1.05
_CLOSE = 1.15


def odds_of(p: float) -> float:
    return p / (1 - p) if p < 1 else math.inf


def apart(first: float, second: float) -> float:
    """How many times the larger odds of two probabilities are the smaller."""
    low, high = sorted((odds_of(first), odds_of(second)))
    return 1.0 if low == high else high / low if low else math.inf


def is_close(given: float, true: float) -> bool:
    """Near enough that the method was probably right."""
    return apart(given, true) <= _CLOSE or (given in (0, 1) and abs(given - true) < 0.005)


def same_answer(given: float, true: float) -> bool:
    """For a result, which may also carry the rounding of earlier steps."""
    return apart(given, true) <= _DRIFT or same_probability(given, true)


def same_probability(given: float, true: float) -> bool:
    """Rounded as a share, as "1 in N", as odds either way round or as decibels, but never to certainty."""
    if given in (0, 1) or true in (0, 1):
        return given == true
    forms: list[Callable[[float], float]] = [float, odds_of, lambda p: 1 / odds_of(p)]
    if true < 0.5:
        forms.append(lambda p: 1 / p)
    # 1:10 and 1:100 are round in decibels too, but whoever types them means odds.
    if apart(given, true) <= _CLOSE and round(math.log10(odds_of(given)), 9) % 1:
        forms.append(lambda p: 10 * math.log10(odds_of(p)))
    fewest = 1 if apart(given, true) <= _ONE_DIGIT else 2
    return any(_rounds_to(form(given), form(true), fewest) for form in forms)


def same_odds(given: Sequence[float], true: Sequence[float]) -> bool:
    """Whether some scaling of the true terms rounds to the given ones: 2:4 or 33:67 for 1:2."""
    low, high = 0.0, math.inf
    for term, true_term in zip(given, true, strict=True):
        if not term or not true_term:
            if term != true_term:
                return False
            continue
        slack = _slack(term)
        low, high = max(low, (term - slack) / true_term), min(high, (term + slack) / true_term)
    return low <= high


def in_proportion(given: Sequence[float], true: Sequence[float]) -> bool:
    given_total, true_total = sum(given), sum(true)
    pairs = zip(given, true, strict=True)
    return bool(given_total) and all(math.isclose(a / given_total, b / true_total) for a, b in pairs)


def _rounds_to(given: float, true: float, fewest: int) -> bool:
    digits = max(fewest, _digits(given))
    return abs(given - true) <= _half_unit(true, digits)


def _slack(term: float) -> float:
    """A term with one digit, such as 3 or 80, is taken to be meant exactly."""
    digits = _digits(term)
    return _half_unit(term, digits if digits > 1 else 10)


def _digits(value: float) -> int:
    return len(f"{abs(value):.9e}".partition("e")[0].replace(".", "").rstrip("0"))


def _half_unit(value: float, digits: int) -> float:
    """A shade over, so that an exact half may be rounded either way."""
    return (
        0.500001 * 10.0 ** (int(f"{value:e}".partition("e")[2]) - digits + 1) if math.isfinite(value) else 0
    )

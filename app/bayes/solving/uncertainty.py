"""What the ranges do to the answer."""

import math
from collections.abc import Sequence
from decimal import Decimal
from functools import partial

import numpy as np

from app.bayes.odds import Odds
from app.bayes.precision import ONE, WIDE, decibels_of
from app.bayes.reading import Reading
from app.bayes.solution import Step, Uncertainty
from app.bayes.solving.draws import Draws, Values, affordable_points, percentiles, positions, steps_in

_DECIBELS_PER_NAT = 10 / math.log(10)
_BINS = 16


def sample_answer(priors: list[Reading] | None, steps: Sequence[Step]) -> Uncertainty | None:
    if not priors:
        return None
    rows = [(priors, 1)] + [(step.observed, step.times) for step in steps if step.ratio and step.times]
    rough = [value.rough for values, _ in rows for value in values if value.rough]
    if not rough:
        return None
    draws = Draws(affordable_points(steps_in(rough)))
    with np.errstate(all="ignore"):
        logs = np.repeat(_fixed_logs(priors, steps)[:, None], draws.points, axis=1)
        prior_total = _add_row(logs, draws, priors, 1)
        for values, times in rows[1:]:
            _add_row(logs, draws, values, times)
        ends = [percentiles(row) for row in _against_rest(logs)]
        return Uncertainty(
            decibels=tuple((low * _DECIBELS_PER_NAT, high * _DECIBELS_PER_NAT) for low, high in ends),
            ranges=tuple((_probability(low), _probability(high)) for low, high in ends),
            averaged=_averaged(logs, prior_total),
            widest_box=partial(_widest_box, logs, draws.boxes),
        )


def _fixed_logs(priors: list[Reading], steps: Sequence[Step]) -> Values:
    """The boxes without ranges, multiplied in wide decimals."""
    terms = [ONE if prior.rough else prior.decimal for prior in priors]
    for step in steps:
        for index, term in enumerate(step.ratio.terms if step.ratio else ()):
            if not (step.values and step.values[index].rough):
                terms[index] = WIDE.multiply(terms[index], term)
    top = max(terms)
    return np.array([decibels_of(term, top) / _DECIBELS_PER_NAT for term in terms])


def _add_row(logs: Values, draws: Draws, values: Sequence[Reading], times: int) -> Values | float:
    """Returns the row's total on each draw."""
    total: Values | float = sum(value.value for value in values if not value.rough)
    for index, value in enumerate(values):
        if value.rough:
            drawn = np.maximum(draws.of(value.rough), 5e-324)
            total = total + drawn
            logs[index] += times * np.log(drawn, out=drawn)
    draws.keep_only_estimates()
    return total


def _against_rest(logs: Values) -> list[Values]:
    """Each hypothesis's log-odds against all the others, on each draw."""
    if len(logs) == 2:
        return [logs[0] - logs[1], logs[1] - logs[0]]
    # The leader's term may swallow the rest, so they are added up beside the runner-up instead.
    top, second = logs[0].copy(), np.full(logs.shape[1], -np.inf)
    for row in logs[1:]:
        np.maximum(second, np.minimum(top, row), out=second)
        np.maximum(top, row, out=top)
    second = np.maximum(second, -1e300)
    scaled = [np.exp(np.minimum(row - second, 0)) for row in logs]
    behind = np.maximum(sum(scaled) - 1, 0)
    gap = np.exp(second - top)
    lead = np.where(second > -1e300, top - second - np.log(behind), np.inf)
    for index, row in enumerate(logs):
        scaled[index] = np.where(row == top, lead, row - top - np.log1p((behind - scaled[index]) * gap))
    return scaled


def _averaged(logs: Values, prior_total: Values | float) -> Odds:
    terms = []
    for row in logs:
        top = row.max()
        mean = top + np.log((np.exp(row - top) / prior_total).mean()) if np.isfinite(top) else -math.inf
        terms.append(float(mean) / math.log(10))
    return Odds(tuple(map(_ten_to, terms)))


def _ten_to(exponent: float) -> Decimal:
    return (
        Decimal(10 ** (exponent % 1)).scaleb(math.floor(exponent), WIDE)
        if exponent > -math.inf
        else Decimal(0)
    )


def _widest_box(logs: Values, boxes: list[str], index: int) -> str:
    """By the variance of the answer's mean across slices of each range."""
    with np.errstate(all="ignore"):
        answer = np.clip(_against_rest(logs)[index], -1e100, 1e100)
    explained = dict.fromkeys(boxes, 0.0)
    for dimension, box in enumerate(boxes):
        slices = (positions(dimension)[: len(answer)] * _BINS).astype(int)
        explained[box] += float(np.bincount(slices, answer).var())
    return max(explained, key=explained.__getitem__)


def _probability(log_odds: float) -> float:
    odds = math.exp(-abs(log_odds))
    return (1 if log_odds > 0 else odds) / (1 + odds)

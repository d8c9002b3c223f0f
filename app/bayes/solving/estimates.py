"""How far each estimate's ranges spread it."""

from collections.abc import Mapping, Sequence

import numpy as np

from app.bayes.parsing.formula import Formula
from app.bayes.reading import Reading
from app.bayes.solution import Estimated
from app.bayes.solving.draws import Draws, affordable_points, percentiles, steps_in
from app.bayes.solving.reader import factor_box
from app.bayes.worksheet import Estimate

# Enough to rank the factors.
_POINTS_FOR_SHARES = 256


def sample_estimates(
    estimates: Sequence[Estimate], products: Mapping[str, Formula], readings: Mapping[str, Reading]
) -> tuple[Estimated, ...]:
    points = affordable_points(sum(steps_in([product]) for product in products.values()))
    for_shares = Draws(_POINTS_FOR_SHARES)
    results = []
    for estimate in estimates:
        if product := products.get(estimate.id):
            value = float(product.middle)
            # Drawn afresh, so that editing one estimate never moves another.
            low, high = percentiles(Draws(points).of(product)) if product.bounds else (value, value)
            shares = _shares(estimate, readings, for_shares)
            results.append(Estimated(estimate, value, low, high, product.extremes, shares))
    return tuple(results)


def _shares(estimate: Estimate, readings: Mapping[str, Reading], draws: Draws) -> dict[str, float]:
    """Factors multiply, so it is the variances of their logarithms that add."""
    spreads = {}
    for factor in estimate.factors:
        reading = readings.get(factor_box(estimate, factor))
        rough = reading and reading.rough
        spreads[factor.id] = float(np.log(np.maximum(draws.of(rough), 1e-300)).var()) if rough else 0.0
    whole = sum(spreads.values()) or 1
    return {id_: spread / whole for id_, spread in spreads.items()}

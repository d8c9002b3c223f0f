"""An estimate's order of magnitude, as people say it."""

import math

from app.bayes.figures import power_of_ten

_SIZES = ("thousands", "millions", "billions", "trillions")
_SMALL = {-3: "thousandths", -2: "hundredths", -1: "tenths", 0: "ones", 1: "tens", 2: "hundreds"}


def magnitude(value: float) -> str:
    """For a value above 0: "tens (10¹)", "hundreds of thousands (10⁵)", "10⁻⁷"."""
    power = math.floor(math.log10(value) + 1e-9)
    words = _SMALL.get(power)
    if 3 <= power < 3 + 3 * len(_SIZES):
        words = ("", "tens of ", "hundreds of ")[power % 3] + _SIZES[power // 3 - 1]
    return f"{words} ({power_of_ten(power)})" if words else power_of_ten(power)

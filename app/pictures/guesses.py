"""A class's guesses as bars over a scale from 0% to 100%. Every measure is a percentage of the chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.bayes.teaching.spread import BARS, Landmark, Spread

_WIDTH = 100 / BARS
_GAP = 0.4
# Leaves room above the tallest bar for its count.
_TALLEST = 82
# Pins closer than this would overlap on a phone, so one hangs lower.
_PIN_ROOM = 8


@dataclass(frozen=True)
class Bar:
    percent: int
    x: float
    width: float
    count: int
    top: float
    # The style, top and height of each piece, from the ground up.
    pieces: tuple[tuple[str, float, float], ...]


@dataclass(frozen=True)
class Pin:
    landmark: Landmark
    sign: str
    x: float
    depth: int


def place(probability: float) -> float:
    return round(_WIDTH / 2 + probability * (100 - _WIDTH), 2)


def bars_of(spread: Spread) -> Iterator[Bar]:
    tallest = max(map(sum, spread.bars))
    for index, counts in enumerate(spread.bars):
        top, pieces = 100.0, []
        for style, count in zip(("right", "mistaken", "other"), counts, strict=True):
            if count:
                # One guess among thousands still shows.
                height = max(1.0, round(_TALLEST * count / tallest, 2))
                top = round(top - height, 2)
                pieces.append((style, top, height))
        if pieces:
            yield Bar(
                100 * index // (BARS - 1),
                round(index * _WIDTH + _GAP / 2, 2),
                round(_WIDTH - _GAP, 2),
                sum(counts),
                top,
                tuple(pieces),
            )


def pins_of(landmarks: Sequence[Landmark]) -> list[Pin]:
    pins: list[Pin] = []
    for number, landmark in enumerate(landmarks):
        x = place(landmark.probability)
        taken = {pin.depth for pin in pins if abs(pin.x - x) < _PIN_ROOM}
        depth = min(set(range(len(pins) + 1)) - taken)
        pins.append(Pin(landmark, str(number) if landmark.mistakes else "✓", x, depth))
    return pins

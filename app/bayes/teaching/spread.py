"""A class's guesses: how they are spread, and which of them gather round a classic mistake."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from app.bayes.teaching.mistakes import Mistake, Question, classic_mistakes, in_order
from app.bayes.teaching.rounding import apart

# Bars are centred on multiples of 5%, which is where people's guesses fall.
BARS = 21
# Guesses are rougher than calculations: 10% counts as near 7.8%, and 90% as near 89.3%.
_NEAR_POINTS = 0.03
_NEAR_ODDS = 1.5
# Nobody's guess tells apart two numbers this alike.
_ALIKE_ODDS = 1.03


@dataclass(frozen=True)
class Landmark:
    """Bayes' answer, or a number that one or more mistakes lead to."""

    probability: float
    mistakes: tuple[Mistake, ...] = ()

    @property
    def label(self) -> str:
        first, *others = [mistake.label for mistake in self.mistakes] or ["Bayes’ answer"]
        return ", or ".join([first, *(label[0].lower() + label[1:] for label in others)])


@dataclass(frozen=True)
class Spread:
    total: int
    median: float | None
    # For each bar: how many are near Bayes' answer, near a mistake, and near neither.
    bars: tuple[tuple[int, ...], ...]
    # How many guesses lie nearest each landmark. Those near none are under None.
    near: Counter[Landmark | None]


def landmarks_of(question: Question) -> tuple[Landmark, ...]:
    """Bayes' answer comes first. A mistake that happens to give it is left out."""
    found: dict[float, set[Mistake]] = {}
    for mistake, probability in classic_mistakes(question):
        if apart(probability, question.answer) > _ALIKE_ODDS:
            alike = (other for other in found if apart(other, probability) <= _ALIKE_ODDS)
            found.setdefault(next(alike, probability), set()).add(mistake)
    return Landmark(question.answer), *(Landmark(p, in_order(found[p])) for p in sorted(found))


def nearest(guess: float, landmarks: Sequence[Landmark]) -> Landmark | None:
    near = [landmark for landmark in landmarks if _is_near(guess, landmark.probability)]
    return min(near, key=lambda landmark: abs(landmark.probability - guess), default=None)


def spread_of(guesses: Sequence[float], landmarks: Sequence[Landmark]) -> Spread:
    bars = [[0, 0, 0] for _ in range(BARS)]
    near: Counter[Landmark | None] = Counter()
    for guess, count in Counter(guesses).items():
        landmark = nearest(guess, landmarks)
        bars[int(guess * (BARS - 1) + 0.5)][2 if landmark is None else bool(landmark.mistakes)] += count
        near[landmark] += count
    return Spread(len(guesses), median(guesses) if guesses else None, tuple(map(tuple, bars)), near)


def _is_near(guess: float, mark: float) -> bool:
    return abs(guess - mark) <= _NEAR_POINTS and (mark in (0, 1) or apart(guess, mark) <= _NEAR_ODDS)

"""Word problems whose numbers come from a seed, so that a link gives the same problem again."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import TypeVar

from app.bayes.teaching.exercise import Exercise, all_blanks, asking_about, question_of
from app.bayes.teaching.mistakes import classic_mistakes
from app.bayes.teaching.rounding import apart
from app.bayes.worksheet import Hypothesis, Row, Worksheet

T = TypeVar("T")
# Every classic mistake lands at least this far from the answer, in odds, so that the check can name it.
_CLEAR_ODDS = 1.2


class Dice:
    """Hashes rather than `random`, whose choices may change from one Python to the next."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._throws = count()

    def pick(self, options: Sequence[T]) -> T:
        digest = hashlib.sha256(f"{self._seed} {next(self._throws)}".encode()).digest()
        return options[int.from_bytes(digest[:8]) % len(options)]


@dataclass(frozen=True)
class WordProblem:
    title: str
    practises: str
    write: Callable[[Dice], Worksheet]

    def exercise(self, seed: int) -> Exercise:
        dice = Dice(f"{self.write.__name__} {seed}")
        while True:
            key = asking_about(self.write(dice), 0)
            exercise = Exercise(key=key, blanks=all_blanks(key), lists_numbers=False)
            question = question_of(exercise)
            if all(apart(p, question.answer) > _CLEAR_ODDS for _, p in classic_mistakes(question)):
                return exercise


def _sheet(
    question: str, story: str, unit: str, priors: dict[str, str], rows: dict[str, list[str]]
) -> Worksheet:
    ids = [f"h{number}" for number in range(1, len(priors) + 1)]
    return Worksheet(
        question=question,
        background=story,
        unit=unit,
        hypotheses=tuple(
            Hypothesis(id=id_, name=name, prior=priors[name]) for id_, name in zip(ids, priors, strict=True)
        ),
        evidence=tuple(
            Row(id=f"r{number}", name=name, values=dict(zip(ids, values, strict=True)))
            for number, (name, values) in enumerate(rows.items(), 1)
        ),
    )


def _bags(dice: Dice) -> Worksheet:
    striped, plain = dice.pick(range(1, 5)), dice.pick(range(5, 10))
    many, few = dice.pick(range(6, 10)), dice.pick(range(1, 5))
    return _sheet(
        "Did the red marble come from a striped bag?",
        f"A box holds {striped + plain} bags: {striped} striped and {plain} plain. Every bag has 10 "
        f"marbles. A striped bag has {many} red ones, and a plain bag has {few}. With your eyes shut you "
        "take a bag and draw one marble. It is red.",
        "draws",
        {"Striped bag": str(striped), "Plain bag": str(plain)},
        {"The marble is red": [f"{many} in 10", f"{few} in 10"]},
    )


def _screening(dice: Dice) -> Worksheet:
    among = dice.pick((20, 25, 40, 50, 100, 200, 250, 500))
    found, cleared = dice.pick((70, 75, 80, 85, 90, 95, 99)), dice.pick(range(88, 99))
    return _sheet(
        "The test is positive. Does Sam have the condition?",
        f"One person in {among} has a condition that shows no symptoms. A screening test comes out positive "
        f"for {found}% of those who have it, and negative for {cleared}% of those who don’t. Sam is "
        "screened, and tests positive.",
        "people",
        {"Has it": f"1 in {among}", "Does not have it": "rest"},
        {"The test is positive": [f"{found}%", f"{100 - cleared}%"]},
    )


def _witness(dice: Dice) -> Worksheet:
    grey, right = dice.pick(range(5, 45, 5)), dice.pick(range(65, 100, 5))
    return _sheet(
        "Was the van grey?",
        f"A delivery van clipped a gatepost at dusk. Of the firm’s vans, {grey}% are grey and the rest are "
        f"white. A neighbour says it was grey. Tested at dusk, she names either colour correctly {right}% "
        "of the time.",
        "accidents",
        {"Grey van": f"{grey}%", "White van": "rest"},
        {"The neighbour says grey": [f"{right}%", f"{100 - right}%"]},
    )


def _bakeries(dice: Dice) -> Worksheet:
    north, mill = dice.pick((10, 15, 20, 25)), dice.pick((30, 35, 40))
    burnt = [f"{dice.pick(rates)}%" for rates in (range(6, 13), range(3, 6), range(1, 3))]
    return _sheet(
        "Did the burnt loaf come from North Street?",
        f"A shop buys {north}% of its loaves from the North Street bakery, {mill}% from the Old Mill and "
        f"the rest from Harbour Bakers. North Street burns {burnt[0]} of its loaves, the Old Mill "
        f"{burnt[1]} and Harbour Bakers {burnt[2]}. A customer brings back a burnt loaf.",
        "loaves",
        {"North Street": f"{north}%", "Old Mill": f"{mill}%", "Harbour Bakers": "rest"},
        {"The loaf is burnt": burnt},
    )


def _two_clues(dice: Dice) -> Worksheet:
    junk = dice.pick(range(10, 45, 5))
    urgent = dice.pick(range(40, 80, 10)), dice.pick((2, 4, 5, 10))
    named = dice.pick((10, 20, 25, 30)), dice.pick(range(60, 95, 10))
    return _sheet(
        "Is this email junk?",
        f"Of the emails you get, {junk}% are junk. The word “urgent” is in {urgent[0]}% of junk and "
        f"{urgent[1]}% of real mail. Whether or not they say “urgent”, {named[0]}% of junk emails and "
        f"{named[1]}% of real ones greet you by name. This one says “urgent”, and greets you by name.",
        "emails",
        {"Junk": f"{junk}%", "Real": "rest"},
        {
            "It says it is urgent": [f"{n}%" for n in urgent],
            "It greets you by name": [f"{n}%" for n in named],
        },
    )


def _silent_dog(dice: Dice) -> Worksheet:
    stranger, at_strangers, at_friends = (
        dice.pick(range(50, 85, 5)),
        dice.pick((70, 80, 90, 95)),
        dice.pick((10, 20, 30, 40)),
    )
    return _sheet(
        "The dog did not bark. Was the caller a stranger?",
        f"Of the people who come to a farm’s door, {stranger}% are strangers and the rest are friends. The "
        f"dog barks at {at_strangers}% of strangers and at {at_friends}% of friends. Someone called today, "
        "and it kept quiet.",
        "callers",
        {"Stranger": f"{stranger}%", "Friend": "rest"},
        {"The dog keeps quiet": [f"{100 - at_strangers}%", f"{100 - at_friends}%"]},
    )


WORD_PROBLEMS = {
    "bags": WordProblem("Two kinds of bag", "Small whole numbers: the place to start.", _bags),
    "screening": WordProblem(
        "A screening test", "A rare condition, and a good test that misleads.", _screening
    ),
    "witness": WordProblem("A witness at dusk", "Weighing someone’s word against the base rate.", _witness),
    "silent-dog": WordProblem("The quiet dog", "Something that did not happen is evidence too.", _silent_dog),
    "bakeries": WordProblem("Three bakeries", "More than two hypotheses.", _bakeries),
    "two-clues": WordProblem("A doubtful email", "Two observations that pull opposite ways.", _two_clues),
}

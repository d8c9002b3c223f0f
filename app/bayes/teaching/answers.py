"""Reading someone's answer to "how likely is it?"."""

import unicodedata
from dataclasses import dataclass

from app.bayes import limits
from app.bayes.notation import read
from app.bayes.problems import Unreadable


@dataclass(frozen=True)
class Answer:
    text: str
    probability: float
    # When it was given as odds over three or more hypotheses.
    terms: tuple[float, ...] = ()

    @property
    def shares(self) -> list[float]:
        return [term / sum(self.terms) for term in self.terms]


def read_answer(text: str, subject: int, hypotheses: int) -> Answer:
    """Whatever a probability box takes, or a term for every hypothesis. Raises `Unreadable`."""
    text = " ".join(text.split())
    if not text:
        raise Unreadable("Type your answer, such as 30%, 1 in 5 or 2:3.", code="empty")
    if len(text) > limits.NUMBER_CHARACTERS:
        raise Unreadable(f"The limit is {limits.NUMBER_CHARACTERS} characters in a number box.")
    parts = unicodedata.normalize("NFKC", text).split(":")
    if len(parts) <= 2 or hypotheses == 2:
        return Answer(text, read(text, "probability").value)
    if len(parts) != hypotheses:
        raise Unreadable(f"There are {hypotheses} hypotheses, so the odds need {hypotheses} terms.")
    terms = tuple(read(part, "weight").value for part in parts)
    if not any(terms):
        raise Unreadable("At least one term must be above 0.")
    return Answer(text, terms[subject] / sum(terms), terms)

"""The gut answer, set beside the worked one."""

from collections.abc import Iterator
from dataclasses import dataclass

from app.bayes.editing.edits import index_of
from app.bayes.notation import read
from app.bayes.problems import Problem, Unreadable
from app.bayes.solution import Solution
from app.bayes.worksheet import Worksheet

BOX = "guess.value"
# Within this factor in odds, a gut answer is as good as most inputs.
CLOSE = 1.5


@dataclass(frozen=True)
class GutResult:
    index: int
    guessed: float
    verdict: str


def guess_problems(sheet: Worksheet) -> Iterator[Problem]:
    try:
        read(sheet.guess.value, "probability")
    except Unreadable as error:
        yield error.at(BOX)


def read_back(sheet: Worksheet) -> str:
    return "" if any(guess_problems(sheet)) else read(sheet.guess.value, "probability").words


def compare_guess(solution: Solution) -> GutResult | None:
    sheet = solution.sheet
    index = index_of(sheet.hypotheses, sheet.guess.about)
    if index is None or solution.posterior is None or any(guess_problems(sheet)):
        return None
    guessed, worked = read(sheet.guess.value, "probability").value, solution.posterior.probabilities[index]
    # The two odds, cross-multiplied so that 0% and 100% need no special case.
    gut, working = guessed * (1 - worked), worked * (1 - guessed)
    if gut > CLOSE * working:
        return GutResult(index, guessed, "Your gut was higher than the working supports.")
    if working > CLOSE * gut:
        return GutResult(index, guessed, "Your gut was lower than the working supports.")
    return GutResult(index, guessed, "Your gut and the working agree closely.")

"""Where a demonstration stands, and the teacher's moves.

Stage 0 is the problem as a whole, stage 1 its prior, and each later stage one evidence row.
"""

from typing import Literal, Self

from pydantic import Field

from app.bayes.worksheet import Part

# "discussing" shows the class its own guesses, and still keeps the answer back.
Phase = Literal["joining", "posed", "asking", "discussing", "revealed", "explained"]
Move = Literal["begin", "ask", "discuss", "reveal", "explain", "next", "back"]


class Lesson(Part):
    rows: int
    stage: int = 0
    phase: Phase = "joining"
    # How many votes have been opened on each question.
    rounds: dict[int, int] = Field(default_factory=dict)

    @property
    def question(self) -> int:
        """How many rows this stage's answer counts.

        The first stage and the last ask the same thing, so a guess made at the start is there to compare.
        """
        return self.stage - 1 if self.stage else self.rows

    @property
    def round(self) -> int:
        return self.rounds.get(self.question, 0)

    @property
    def is_last(self) -> bool:
        return self.stage > self.rows

    @property
    def shows_answer(self) -> bool:
        return self.phase in ("revealed", "explained")

    @property
    def moves(self) -> tuple[Move, ...]:
        """What the teacher can do now, the usual next move first."""
        onward: tuple[Move, ...] = () if self.is_last else ("next",)
        # Only the opening guess can be left unanswered, since the last stage comes back to it.
        later = () if self.stage else onward
        match self.phase:
            case "joining":
                return ("begin",)
            case "posed" if not self.stage:
                return ("ask", *later, "back")
            case "posed" if self.stage == 1 and self.rows:
                return ("explain", "ask", "back")
            case "posed":
                return ("ask", "reveal" if self.round else "explain", "back")
            case "asking":
                return ("reveal", "discuss", *later, "back")
            case "discussing":
                return ("ask", "reveal", *later, "back")
            case "revealed":
                return ("explain", "ask", "back")
            case "explained":
                return (*onward, "ask", "back")

    def after(self, move: Move) -> Self:
        match move:
            case "begin":
                return self.but(phase="posed")
            case "ask":
                return self.but(phase="asking", rounds=self.rounds | {self.question: self.round + 1})
            case "discuss":
                return self.but(phase="discussing")
            case "reveal":
                return self.but(phase="revealed")
            case "explain":
                return self.but(phase="explained")
            case "next":
                return self.but(stage=self.stage + 1, phase="posed")
            case "back":
                return self._back()

    def _back(self) -> Self:
        if self.phase == "posed" and not self.stage:
            return self.but(phase="joining")
        if self.phase == "posed":
            return self.but(stage=self.stage - 1, phase="explained" if self.stage > 1 else "posed")
        if self.phase == "asking":
            # Asking again reopens the same vote, with the answers already given.
            return self.but(phase="posed", rounds=self.rounds | {self.question: self.round - 1})
        if self.phase == "explained":
            return self.but(phase="revealed" if self.round else "posed")
        return self.but(phase="asking")

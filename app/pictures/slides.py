"""A worksheet told to an audience, one slide at a time. No slide knows what comes after it."""

from dataclasses import dataclass, replace
from typing import Literal

from app.bayes.lazy import lazy
from app.bayes.sentences import effect, headline
from app.bayes.solution import Solution, Step
from app.pictures.bars import bars
from app.pictures.gallery import picture_of
from app.pictures.groups import Group, gathered, grouped, pooled
from app.pictures.lettering import wrap
from app.pictures.picture import Picture, ends, parts, row_name
from app.pictures.square import likelihood_figure, likelihoods, unread_square

# More than this can't be read from the back of a hall.
_MOST = 4
_TALLEST = 400
_MOST_NAMED = 8
_NAME_ROOM = 320


@dataclass(frozen=True)
class Line:
    """What a slide says of one hypothesis."""

    group: Group
    figures: tuple[str, ...]


@dataclass(frozen=True)
class Slide:
    kind: Literal["question", "prior", "row", "answer"]
    # Holds only the rows shown so far.
    solution: Solution

    @property
    def step(self) -> Step | None:
        return self.solution.counted[-1] if self.kind == "row" else None

    @property
    def title(self) -> str:
        if self.step:
            return row_name(self.solution, self.step)
        return {"prior": "Prior odds", "answer": "Posterior"}.get(self.kind, self.solution.sheet.title)

    @property
    def saying(self) -> str:
        """The slide in a sentence, with long names cut short."""
        sheet = self.solution.sheet
        brief = [each.but(name=wrap(each.name, _NAME_ROOM, 1)[0]) for each in sheet.hypotheses]
        solution = replace(self.solution, sheet=sheet.but(hypotheses=brief))
        if self.step:
            return effect(solution, self.step)
        return headline(solution) if self.kind == "answer" else "Before the evidence, in cases like this one."

    @lazy
    def groups(self) -> tuple[Group, ...]:
        """Chosen without a look at anything that the slide keeps back."""
        if self.kind == "question":
            names = self.solution.sheet.names
            return gathered(names, range(len(names)), _MOST_NAMED)
        if self.step:
            known = _first_rows(self.solution, len(self.solution.counted) - 1)
            return grouped(known, ends(known)[1], ends(known)[1], _MOST)
        return grouped(self.solution, *ends(self.solution), _MOST)

    @lazy
    def lines(self) -> tuple[Line, ...]:
        return tuple(
            Line(group, tuple(column[place] for column in self._columns))
            for place, group in enumerate(self.groups)
        )

    @lazy
    def _columns(self) -> list[tuple[str, ...]]:
        if step := self.step:
            terms = likelihoods(step, self.groups).terms
            before = pooled(parts(step)[0], self.groups)
            return [before.text_terms, tuple(likelihood_figure(step, term) for term in terms)]
        odds = pooled(ends(self.solution)[1], self.groups)
        return [] if self.kind == "question" else [odds.text_terms, odds.percents]

    @lazy
    def picture(self) -> Picture | None:
        if self.step:
            return unread_square(self.solution, self.step, self.groups)
        if self.kind == "question":
            return None
        fitting = picture_of(self.solution, "counts" if self.kind == "prior" else "")
        is_legible = fitting.drawing and fitting.drawing.height <= _TALLEST
        return (
            fitting
            if is_legible and len(self.solution.sheet.hypotheses) <= _MOST
            else bars(self.solution, _MOST)
        )


def slides(solution: Solution) -> tuple[Slide, ...]:
    rows = len(solution.counted)
    start = _first_rows(solution, 0)
    told = [Slide("row", _first_rows(solution, row + 1)) for row in range(rows)]
    return Slide("question", start), Slide("prior", start), *told, answer_after(solution, rows)


def answer_after(solution: Solution, rows: int) -> Slide:
    return Slide("answer", solution if rows >= len(solution.counted) else _first_rows(solution, rows))


def _first_rows(solution: Solution, rows: int) -> Solution:
    # The range belongs to the final answer, and would give it away.
    return replace(solution, steps=solution.counted[:rows], sample_answer=lambda: None)

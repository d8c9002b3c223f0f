"""What a class is looking at. The projector and every phone are drawn from the same scene."""

from collections import Counter
from dataclasses import dataclass

from app.bayes.figures import quoted
from app.bayes.lazy import lazy
from app.bayes.teaching.exercise import question_of
from app.bayes.teaching.lesson import Lesson
from app.bayes.teaching.mistakes import Mistake, Question
from app.bayes.teaching.spread import Landmark, Spread, landmarks_of, nearest, spread_of
from app.bayes.worksheet import Worksheet
from app.pictures.gallery import picture_of
from app.pictures.guesses import Pin, pins_of
from app.pictures.picture import Picture
from app.pictures.slides import Slide, answer_after, slides
from app.storage import attempts, exercises, students
from app.storage.attempts import Attempt
from app.storage.classes import Class
from app.storage.database import Database
from app.storage.exercises import Problem

# Of a name, in a question that must fit the projector.
_PROMPT_CHARACTERS = 60
_MOST_PINS = 5


@dataclass(frozen=True)
class Progress:
    """How a class is getting on with an assignment. It holds no names."""

    places: dict[str, int]
    mistakes: list[tuple[Mistake, int]]


class Explanation(Slide):
    """An answer, beside the picture that best explains it."""

    @lazy
    def picture(self) -> Picture:
        return picture_of(self.solution)


PLACES = {"hypotheses": "Hypotheses", "prior": "Prior odds", "evidence": "Evidence", "posterior": "Posterior"}


def place_of(attempt: Attempt | None) -> str:
    return "Not started" if attempt is None else "Solved" if attempt.is_right else PLACES[attempt.step]


@dataclass(frozen=True)
class Scene:
    """Each part is read or worked out only if a page asks for it."""

    db: Database
    class_: Class
    problem: Problem

    @property
    def key(self) -> Worksheet:
        return self.problem.exercise.key

    @property
    def lesson(self) -> Lesson:
        return self.problem.lesson

    @lazy
    def question(self) -> Question:
        return question_of(self.problem.exercise, self.lesson.question)

    @property
    def prompt(self) -> str:
        if self.lesson.stage > 1:
            when = f"After {_brief(self.key.label(self.key.evidence[self.lesson.question - 1]))}"
        else:
            when = "Before any evidence" if self.lesson.stage else "Given all the evidence"
        among = "" if self.key.exhaustive else ", among these"
        return f"{when}, how likely is {_brief(self.key.names[self.problem.exercise.subject])}{among}?"

    @property
    def is_asking(self) -> bool:
        return not self.class_.is_closed and self.lesson.phase == "asking"

    @property
    def ballot(self) -> str:
        """Names the open vote, so that a late answer never counts towards the next one."""
        return f"{self.problem.id}-{self.lesson.question}-{self.lesson.round}"

    @lazy
    def slide(self) -> Slide:
        solution, lesson = self.question.solution, self.lesson
        if lesson.phase == "explained" and lesson.question:
            return Explanation("answer", answer_after(solution, lesson.question).solution)
        if lesson.phase == "explained":
            return slides(solution)[1]
        # The prior's own slide would answer the question about it.
        return slides(solution)[0 if lesson.stage == 1 else lesson.stage]

    @property
    def solved(self) -> Slide:
        return Explanation("answer", self.question.solution)

    @lazy
    def landmarks(self) -> tuple[Landmark, ...]:
        """None before the reveal, since each of them tells something of the answer."""
        return landmarks_of(self.question) if self.lesson.shows_answer else ()

    @lazy
    def pins(self) -> list[Pin]:
        """Several rows give more numbers than the projector can fit, so then only those guessed show."""
        if len(self.landmarks) <= _MOST_PINS:
            return pins_of(self.landmarks)
        answer, *mistakes = self.landmarks
        return pins_of([answer, *(m for m in mistakes if any(s.near[m] for s in self.spreads.values()))])

    def landmark_near(self, guess: float) -> Landmark | None:
        return nearest(guess, self.landmarks)

    @lazy
    def spreads(self) -> dict[int, Spread]:
        """By round: the latest vote, after the first if there was more than one."""
        rounds = sorted({1, self.lesson.round}) if self.lesson.round else []
        return {number: spread_of(self._guesses(number), self.landmarks) for number in rounds}

    @lazy
    def answered(self) -> int:
        return len(self._guesses(self.lesson.round))

    @lazy
    def head_count(self) -> int:
        return students.head_count(self.db, self.class_.id)

    @lazy
    def problems(self) -> list[Problem]:
        return exercises.of_class(self.db, self.class_.id)

    @lazy
    def attempts(self) -> dict[str, Attempt]:
        return attempts.of_problem(self.db, self.problem.id)

    @lazy
    def progress(self) -> Progress:
        places = Counter(map(place_of, self.attempts.values()))
        places[place_of(None)] = max(0, self.head_count - len(self.attempts))
        mistakes = Counter(
            mistake for attempt in self.attempts.values() for mistake in attempt.named_mistakes
        )
        order = (place_of(None), *PLACES.values(), "Solved")
        return Progress({place: places[place] for place in order}, mistakes.most_common())

    def _guesses(self, round_: int) -> list[float]:
        return students.guesses(self.db, self.problem.id, self.lesson.question, round_)


def scene_of(db: Database, class_: Class) -> Scene | None:
    """None if the class has just been deleted."""
    problem = exercises.load(db, class_.exercise_id)
    return Scene(db, class_, problem) if problem else None


def _brief(name: str) -> str:
    return quoted(name if len(name) <= _PROMPT_CHARACTERS else f"{name[: _PROMPT_CHARACTERS - 1]}…")

"""A worksheet set as a problem: a snapshot, the numbers left blank, and the words that state them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from app.bayes import figures
from app.bayes.boxes import prior_box, text_in, value_box, with_text
from app.bayes.editing.edits import index_of
from app.bayes.editing.whole_rows import spread
from app.bayes.solution import Solution
from app.bayes.solve import solve
from app.bayes.solving.short_forms import filled
from app.bayes.teaching.answers import Answer, read_answer
from app.bayes.teaching.mistakes import Question
from app.bayes.worksheet import Decision, Part, Row, Worksheet


class Exercise(Part):
    # Its background is the problem as students read it.
    key: Worksheet
    blanks: tuple[str, ...] = ()
    # Whether the numbers are listed under the background, for one that does not state them.
    lists_numbers: bool = True

    @property
    def subject(self) -> int:
        return subject_of(self.key)

    def read(self, answer: str) -> Answer:
        """Raises `Unreadable`."""
        return read_answer(answer, self.subject, len(self.key.hypotheses))


@dataclass(frozen=True)
class Given:
    """The numbers of the prior or of one row: each box's address and what to call it."""

    heading: str
    boxes: dict[str, str]


def subject_of(sheet: Worksheet) -> int:
    """The hypothesis asked about. By default the first: the likeliest would give part of the answer away."""
    return index_of(sheet.hypotheses, sheet.decision.about) or 0


def asking_about(sheet: Worksheet, subject: int) -> Worksheet:
    """Its sentences and pictures then speak of that hypothesis too."""
    return sheet.but(decision=Decision(about=sheet.hypotheses[subject].id))


def snapshot_of(sheet: Worksheet) -> Worksheet:
    """Only what the problem needs, with every box standing alone. Notes could give the answer away."""
    sheet = spread(sheet)
    for box, reading in solve(sheet).readings.items():
        if box.startswith(("hypotheses", "evidence")) and "[" in (text_in(sheet, box) or ""):
            typed = figures.typed_percent if reading.is_probability else figures.typed
            sheet = with_text(sheet, box, typed(reading.fraction, 12 if reading.is_exact else 3))
    rows = [row for row in filled(sheet).evidence if row.outcome != "pending"]
    # A row with no name and no numbers would be dropped as unused.
    rows = [
        row if row.name.strip() or row.test or row.witness else row.but(name=f"Evidence {number}")
        for number, row in enumerate(rows, 1)
    ]
    return Worksheet(
        question=sheet.question,
        background=sheet.background,
        exhaustive=sheet.exhaustive,
        unit=sheet.unit,
        hypotheses=tuple(
            h.but(name=name, note="") for h, name in zip(sheet.hypotheses, sheet.names, strict=True)
        ),
        evidence=tuple(row.but(note="", depends_on="", needs_review=False) for row in rows),
    )


def question_of(exercise: Exercise, rows: int | None = None) -> Question:
    solution = _solved(exercise.key.model_dump_json())
    return Question(solution, exercise.subject, len(solution.counted) if rows is None else rows)


@lru_cache(maxsize=64)
def _solved(key: str) -> Solution:
    """A whole class asks about the same snapshot."""
    return solve(Worksheet.model_validate_json(key))


def givens_of(key: Worksheet) -> list[Given]:
    priors = {prior_box(h): figures.quoted(name) for h, name in zip(key.hypotheses, key.names, strict=True)}
    return [Given("Before the evidence", priors), *(_given(key, row) for row in key.evidence)]


def all_blanks(key: Worksheet) -> tuple[str, ...]:
    return tuple(dict.fromkeys(box for given in givens_of(key) for box in given.boxes))


def blanked(exercise: Exercise) -> Worksheet:
    """The worksheet that a student starts from."""
    blanks = set(exercise.blanks)

    def emptied(node: object, path: str) -> object:
        if isinstance(node, dict):
            kept = {name: child for name, child in node.items() if path + name not in blanks}
            return {name: emptied(child, f"{path}{name}.") for name, child in kept.items()}
        if isinstance(node, tuple):
            return [emptied(item, f"{path}{item['id']}.") for item in node]
        return node

    return filled(Worksheet.model_validate(emptied(exercise.key.model_dump(), "")))


def states_its_numbers(key: Worksheet) -> bool:
    """Whether the background already holds every number, as a word problem does."""
    stated = set(_numbers_in(re.sub(r"(?i)\bone\b", "1", key.background)))
    needed = {number for box in all_blanks(key) for number in _numbers_in(text_in(key, box) or "")}
    return bool(stated) and needed <= stated


def _numbers_in(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"\d+(?:[.,]\d+)*%?", text))


def _given(key: Worksheet, row: Row) -> Given:
    at, heading = f"evidence.{row.id}", key.label(row)
    if row.times.strip() not in ("", "1"):
        heading += f", {row.times} times"
    names = {h.id: figures.quoted(name) for h, name in zip(key.hypotheses, key.names, strict=True)}
    if row.test and row.test.given_as == "ratios":
        field, sign = ("lr_negative", "−") if row.test.result == "negative" else ("lr_positive", "+")
        return Given(heading, {f"{at}.test.{field}": f"LR{sign} for {names[row.test.detects]}"})
    if row.test:
        sensitivity = {f"{at}.test.sensitivity": f"Positive if {names[row.test.detects]} (sensitivity)"}
        return Given(heading, sensitivity | {f"{at}.test.specificity": "Negative otherwise (specificity)"})
    if row.witness:
        return Given(heading, {f"{at}.witness.right": "How often the witness is right"})
    if row.kind == "trials":
        rates = {f"hypotheses.{id_}.rate": f"Rate of hits if {name}" for id_, name in names.items()}
        return Given(heading, {f"{at}.hits": "Hits", f"{at}.misses": "Misses"} | rates)
    lead = "Relative likelihood if" if row.kind == "ratio" else "Seen if"
    return Given(heading, {value_box(row, h): f"{lead} {names[h.id]}" for h in key.hypotheses})

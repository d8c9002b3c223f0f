"""A worksheet: everything a person typed, as they typed it. Its solution is always derived."""

import secrets
from collections.abc import Sized
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from app.bayes import limits


def _at_most(limit: int, what: str) -> AfterValidator:
    def check(value: Sized) -> Sized:
        if len(value) > limit:
            raise PydanticCustomError("limit", f"The limit is {limit:,} {what}, and this has {len(value):,}.")
        return value

    return AfterValidator(check)


# No dots: a box's address is the ids and field names on the way to it, joined by dots.
Id = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
NumberText = Annotated[str, _at_most(limits.NUMBER_CHARACTERS, "characters in a number box")]
Name = Annotated[str, _at_most(limits.NAME_CHARACTERS, "characters in a name")]
Note = Annotated[str, _at_most(limits.NOTE_CHARACTERS, "characters in a note or the background")]
Kind = Literal["probability", "ratio", "trials"]
Outcome = Literal["seen", "absent", "pending"]


def new_id() -> str:
    return secrets.token_hex(4)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed. Unlike `model_copy`, it is held to the limits."""
        return self.model_validate(self.__dict__ | changes)


class Item(Part):
    """A member of a list. Copies of a worksheet keep its id."""

    id: Id = Field(default_factory=new_id)


class Hypothesis(Item):
    name: Name = ""
    prior: NumberText = ""
    rate: NumberText = ""
    note: Note = ""


class Leaflet(Part):
    """A test as its leaflet describes it. It fills in its row's kind, values and outcome."""

    detects: Id
    given_as: Literal["accuracy", "ratios"] = "accuracy"
    sensitivity: NumberText = ""
    specificity: NumberText = ""
    lr_positive: NumberText = ""
    lr_negative: NumberText = ""
    result: Literal["positive", "negative", "pending"] = "positive"


class Witness(Part):
    """Someone who names a hypothesis and is sometimes wrong. It fills in its row's values."""

    says: Id
    right: NumberText = ""


class Row(Item):
    name: Name = ""
    kind: Kind = "probability"
    # Keyed by hypothesis id. A missing key is an empty box.
    values: dict[Id, NumberText] = {}
    outcome: Outcome = "seen"
    times: NumberText = "1"
    hits: NumberText = ""
    misses: NumberText = ""
    note: Note = ""
    depends_on: Id | Literal[""] = ""
    # Set when the row this one depends on is moved, changed or removed.
    needs_review: bool = False
    test: Leaflet | None = None
    witness: Witness | None = None


class Factor(Item):
    label: Name = ""
    value: NumberText = ""
    divide: bool = False
    note: Note = ""
    # The value as the guided estimate asks for it. Editing these fills in the value.
    low: NumberText = ""
    high: NumberText = ""
    pick: NumberText = ""


class Estimate(Item):
    name: Name = ""
    factors: Annotated[tuple[Factor, ...], _at_most(limits.FACTORS, "factors in an estimate")] = ()

    @property
    def title(self) -> str:
        return self.name.strip() or "Untitled estimate"

    @property
    def begun(self) -> list[Factor]:
        """The factors that count: a wholly empty one is passed over."""
        return [factor for factor in self.factors if factor.value.strip() or factor.label.strip()]

    def label(self, factor: Factor) -> str:
        return factor.label.strip() or f"Factor {self.factors.index(factor) + 1}"


class Decision(Part):
    """When the person would act: above a threshold, given directly or by the two costs."""

    about: Id | Literal[""] = ""
    threshold: NumberText = ""
    miss_cost: NumberText = ""
    false_alarm_cost: NumberText = ""


class Guess(Part):
    """A gut answer, given before any result is shown."""

    asked: bool = False
    about: Id | Literal[""] = ""
    value: NumberText = ""


class Worksheet(Part):
    question: Name = ""
    background: Note = ""
    exhaustive: bool = True
    hypotheses: Annotated[tuple[Hypothesis, ...], _at_most(limits.HYPOTHESES, "hypotheses")]
    evidence: Annotated[tuple[Row, ...], _at_most(limits.ROWS, "evidence rows")] = ()
    estimates: Annotated[tuple[Estimate, ...], _at_most(limits.ESTIMATES, "estimates")] = ()
    # What the counts are counts of: "people", "emails".
    unit: Name = ""
    decision: Decision = Decision()
    guess: Guess = Guess()

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if len(self.hypotheses) < 2:
            raise PydanticCustomError("limit", "A worksheet needs at least two hypotheses.")
        trials_rows = sum(row.kind == "trials" for row in self.evidence)
        if trials_rows > limits.TRIALS_ROWS:
            raise PydanticCustomError("limit", f"The limit is {limits.TRIALS_ROWS} trials rows.")
        if len(self.hypotheses) * (1 + len(self.evidence) - trials_rows) > limits.BOXES:
            raise PydanticCustomError("limit", f"The limit is {limits.BOXES:,} prior and likelihood boxes.")
        return self

    @property
    def is_estimate(self) -> bool:
        """Whether it holds nothing but estimates, so that no question is waiting for an answer."""
        if not self.estimates or self.question.strip() or self.evidence:
            return False
        return not any(item.name.strip() or item.prior.strip() for item in self.hypotheses)

    @property
    def title(self) -> str:
        if self.is_estimate:
            return self.estimates[0].title
        return self.question.strip() or "Untitled worksheet"

    @property
    def among(self) -> str:
        """What follows a probability in a sentence."""
        return "" if self.exhaustive else " among these"

    @property
    def counted_as(self) -> str:
        return self.unit.strip() or "cases"

    @property
    def letters(self) -> list[str]:
        return [letter(index) for index in range(len(self.hypotheses))]

    @property
    def names(self) -> list[str]:
        """The hypotheses as pages call them, even before they are named."""
        return [self.name_of(index) for index in range(len(self.hypotheses))]

    def name_of(self, index: int) -> str:
        return self.hypotheses[index].name.strip() or f"Hypothesis {letter(index)}"

    def label(self, row: Row) -> str:
        """What the working calls a row: its name and what came of it."""
        if row.test:
            result = "not done yet" if row.test.result == "pending" else row.test.result
            return f"{row.name.strip() or 'Test'}: {result}"
        name = row.name.strip() or self._unnamed(row)
        return name + {"seen": "", "absent": " (absent)", "pending": " (not yet checked)"}[row.outcome]

    def _unnamed(self, row: Row) -> str:
        for hypothesis, name in zip(self.hypotheses, self.names, strict=True):
            if row.witness and row.witness.says == hypothesis.id:
                return f"A witness says “{name}”"
        return f"Evidence {[other.id for other in self.evidence].index(row.id) + 1}"


def letter(index: int) -> str:
    """A to Z, then AA, AB and so on, as spreadsheets do."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def blank_worksheet() -> Worksheet:
    return Worksheet(hypotheses=(Hypothesis(), Hypothesis()))

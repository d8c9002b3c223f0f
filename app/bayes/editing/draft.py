"""A worksheet being edited: the document, and what editing must remember beside it."""

from typing import Self

from pydantic import Field

from app.bayes.editing.edits import settled
from app.bayes.worksheet import Estimate, Factor, Hypothesis, Item, Note, Part, Row, Worksheet


class Stamp(Part):
    """Which tab last wrote a box, at which of its saves, and a checksum of what it wrote."""

    tab: str
    sequence: int
    checksum: int


class Clash(Item):
    """Text typed into a box that had changed elsewhere. It waits here until someone chooses."""

    box: str
    text: Note
    tab: str
    sequence: int = 0


class Removal(Item):
    """Enough to undo the removal of a hypothesis, a row, an estimate or a factor. It has that item's id."""

    index: int
    # What boxes called each estimate then, by its id, since it may be renamed before the undo.
    references: dict[str, str] = Field(default_factory=dict)
    # The boxes whose `same` the removal wrote out.
    linked: tuple[str, ...] = ()
    row: Row | None = None
    hypothesis: Hypothesis | None = None
    # The hypothesis's box in each row, by row id, and the rows whose short form was about it.
    values: dict[str, str] = Field(default_factory=dict)
    short_forms: tuple[Row, ...] = ()
    estimate: Estimate | None = None
    # Each box that used the estimate: its text then, and the text that the removal left there.
    uses: dict[str, tuple[str, str]] = Field(default_factory=dict)
    factor: Factor | None = None
    factor_of: str = ""

    @property
    def name(self) -> str:
        item = self.row or self.hypothesis or self.estimate
        return item.name if item else self.factor.label if self.factor else ""


class Margin(Part):
    """Never shown to readers, copied or exported."""

    stamps: dict[str, Stamp] = Field(default_factory=dict)
    clashes: tuple[Clash, ...] = ()
    removals: tuple[Removal, ...] = ()


class Draft(Part):
    sheet: Worksheet
    margin: Margin = Margin()

    def edited(self, sheet: Worksheet, **margin: object) -> Self:
        return self.but(sheet=settled(self.sheet, sheet), margin=self.margin.but(**margin))

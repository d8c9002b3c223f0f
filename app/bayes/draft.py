"""A worksheet being edited: the document, and what editing must remember beside it."""

from typing import Self

from app.bayes.edits import settled
from app.bayes.worksheet import Hypothesis, Item, Note, Part, Row, Worksheet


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


class Removal(Item):
    """Enough to undo the removal of a hypothesis or a row. It has that item's id."""

    index: int
    row: Row | None = None
    hypothesis: Hypothesis | None = None
    # The hypothesis's box in each row, by row id, and the rows whose short form was about it.
    values: dict[str, str] = {}
    short_forms: tuple[Row, ...] = ()


class Margin(Part):
    """Never shown to readers, copied or exported."""

    stamps: dict[str, Stamp] = {}
    clashes: tuple[Clash, ...] = ()
    removals: tuple[Removal, ...] = ()


class Draft(Part):
    sheet: Worksheet
    margin: Margin = Margin()

    def edited(self, sheet: Worksheet, **margin: object) -> Self:
        return self.but(sheet=settled(self.sheet, sheet), margin=self.margin.but(**margin))

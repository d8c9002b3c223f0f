"""Pure edits to a worksheet's lists. Each can be applied twice, as by a double click, to the same effect."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from app.bayes.editing.bounding import in_step
from app.bayes.editing.renaming import references, renames, rewritten
from app.bayes.editing.whole_rows import rejoined, spread
from app.bayes.solving.short_forms import filled
from app.bayes.worksheet import Guess, Hypothesis, Item, Leaflet, Outcome, Row, Witness, Worksheet

ItemT = TypeVar("ItemT", bound=Item)
# The ways a row can be asked for: its kind, or a short form that fills in a probability row.
Style = Literal["test", "witness", "probability", "ratio", "trials"]
_RESULTS: dict[Outcome, Literal["positive", "negative", "pending"]] = {
    "seen": "positive",
    "absent": "negative",
    "pending": "pending",
}


def index_of(items: Iterable[Item], id_: str) -> int | None:
    return next((index for index, item in enumerate(items) if item.id == id_), None)


def find(items: Iterable[ItemT], id_: str) -> ItemT | None:
    return next((item for item in items if item.id == id_), None)


def without(items: tuple[ItemT, ...], id_: str) -> tuple[ItemT, ...]:
    return tuple(item for item in items if item.id != id_)


def inserted(items: tuple[ItemT, ...], item: ItemT, index: int | None = None) -> tuple[ItemT, ...]:
    if find(items, item.id):
        return items
    index = len(items) if index is None else index
    return (*items[:index], item, *items[index:])


def moved(items: tuple[ItemT, ...], id_: str, index: int) -> tuple[ItemT, ...]:
    item = find(items, id_)
    return inserted(without(items, id_), item, index) if item else items


def replaced(items: tuple[ItemT, ...], id_: str, change: Callable[[ItemT], ItemT]) -> tuple[ItemT, ...]:
    return tuple(change(item) if item.id == id_ else item for item in items)


def add_hypothesis(sheet: Worksheet, hypothesis: Hypothesis, index: int | None = None) -> Worksheet:
    if find(sheet.hypotheses, hypothesis.id):
        return sheet
    sheet = spread(sheet)
    return sheet.but(hypotheses=inserted(sheet.hypotheses, hypothesis, index))


def add_something_else(sheet: Worksheet, id_: str) -> Worksheet:
    return add_hypothesis(sheet, Hypothesis(id=id_, name="Something else", prior="rest"))


def move_hypothesis(sheet: Worksheet, id_: str, index: int) -> Worksheet:
    if moved(sheet.hypotheses, id_, index) == sheet.hypotheses:
        return sheet
    sheet = spread(sheet)
    return sheet.but(hypotheses=moved(sheet.hypotheses, id_, index))


def equal_priors(sheet: Worksheet) -> Worksheet:
    return sheet.but(hypotheses=tuple(hypothesis.but(prior="1") for hypothesis in sheet.hypotheses))


def ask_for_guess(sheet: Worksheet) -> Worksheet:
    about = find(sheet.hypotheses, sheet.guess.about) or sheet.hypotheses[0]
    return sheet.but(guess=sheet.guess.but(asked=True, about=about.id))


def drop_guess(sheet: Worksheet) -> Worksheet:
    return sheet.but(guess=Guess())


def add_row(sheet: Worksheet, row: Row) -> Worksheet:
    return sheet.but(evidence=inserted(sheet.evidence, row))


def move_row(sheet: Worksheet, id_: str, index: int) -> Worksheet:
    return sheet.but(evidence=moved(sheet.evidence, id_, index))


def with_new_row(sheet: Worksheet, id_: str, style: Style, outcome: Outcome = "seen") -> Worksheet:
    return (
        sheet
        if find(sheet.evidence, id_)
        else add_row(sheet, restyled(sheet, Row(id=id_, outcome=outcome), style))
    )


def change_row(sheet: Worksheet, id_: str, change: Callable[[Row], Row]) -> Worksheet:
    return sheet.but(evidence=replaced(sheet.evidence, id_, change))


def same_for_the_rest(sheet: Worksheet, row: Row) -> Row:
    """Every empty box after the first filled one takes the value of the box before it."""
    values, started = dict(row.values), False
    for hypothesis in sheet.hypotheses:
        if values.get(hypothesis.id, "").strip():
            started = True
        elif started:
            values[hypothesis.id] = "same"
    return row.but(values=values)


def style_of(row: Row) -> Style:
    return "test" if row.test else "witness" if row.witness else row.kind


def has_numbers(row: Row) -> bool:
    if test := row.test:
        return any((test.sensitivity, test.specificity, test.lr_positive, test.lr_negative))
    if row.witness:
        return bool(row.witness.right)
    return any((*row.values.values(), row.hits, row.misses))


def keeps_numbers(row: Row, style: Style) -> bool:
    """Whether asking for the row another way would keep what was typed in it."""
    # A short form fills its row's boxes only once all of it can be read.
    in_boxes = row.kind != "trials" and bool(row.values) and style in ("probability", "ratio")
    return in_boxes or style == style_of(row) or not has_numbers(row)


def restyled(sheet: Worksheet, row: Row, style: Style) -> Row:
    if style == style_of(row):
        return row
    first = sheet.hypotheses[0].id
    return row.but(
        kind="probability" if style in ("test", "witness") else style,
        test=Leaflet(detects=first, result=_RESULTS[row.outcome]) if style == "test" else None,
        witness=Witness(says=first) if style == "witness" else None,
    )


def is_blank(row: Row) -> bool:
    """A short form or a name shows that the person meant to fill it in."""
    return style_of(row) == "probability" and not (has_numbers(row) or row.name.strip() or row.note.strip())


def drop_if_blank(sheet: Worksheet, id_: str) -> Worksheet:
    row = find(sheet.evidence, id_)
    return sheet.but(evidence=without(sheet.evidence, id_)) if row and is_blank(row) else sheet


def settled(before: Worksheet, after: Worksheet) -> Worksheet:
    """What follows from any edit: references follow names, short forms refill, dependent rows are flagged."""
    if before.estimates != after.estimates:
        renamed = renames(references(before), after)
        before, after = rewritten(before, renamed), rewritten(in_step(before, after), renamed)
    after = filled(rejoined(before, after))
    for row in after.evidence:
        if row.depends_on and not row.needs_review and _footing_changed(before, after, row):
            after = change_row(after, row.id, lambda row: row.but(needs_review=True))
    return after


def _footing_changed(before: Worksheet, after: Worksheet, row: Row) -> bool:
    was, now = find(before.evidence, row.depends_on), find(after.evidence, row.depends_on)
    if was is None or now is None:
        return was is not None
    if _rows_above(before, after, was) != _rows_above(after, before, now):
        return True
    # Changing the list of hypotheses respells a row's values without changing what was observed.
    respelled = [item.id for item in before.hypotheses] != [item.id for item in after.hypotheses]
    aside = {"note", "depends_on", "needs_review"}
    return not respelled and was.model_dump(exclude=aside) != now.model_dump(exclude=aside)


def _rows_above(sheet: Worksheet, other: Worksheet, row: Row) -> set[str]:
    """Only rows in both worksheets count, so that adding or removing another row is not a move."""
    above = sheet.evidence[: index_of(sheet.evidence, row.id)]
    return {item.id for item in above} & {item.id for item in other.evidence}


def worksheet_for_a_test() -> Worksheet:
    """The start for someone who has a test result and no statistics."""
    ill, well = Hypothesis(name="I have it"), Hypothesis(name="I don’t have it", prior="rest")
    return Worksheet(
        question="Do I have the condition I was tested for?",
        hypotheses=(ill, well),
        evidence=(Row(test=Leaflet(detects=ill.id)),),
        unit="people",
    )

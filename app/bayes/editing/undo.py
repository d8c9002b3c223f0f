"""Removing part of a worksheet so that it can be put back, whatever else was edited in between."""

from contextlib import suppress
from itertools import pairwise

from app.bayes.boxes import text_in, with_text
from app.bayes.editing.bounding import in_step
from app.bayes.editing.draft import Draft, Removal
from app.bayes.editing.edits import add_hypothesis, find, index_of, inserted, settled, without
from app.bayes.editing.estimating import change_factors, name_is_taken, unused_name
from app.bayes.editing.renaming import boxes_using, references, renames, rewriter, rewritten, stand_in
from app.bayes.editing.whole_rows import same_again, saying_same, spread
from app.bayes.figures import typed
from app.bayes.notation import Unreadable, read
from app.bayes.worksheet import Estimate, Row, Worksheet

REMOVALS_KEPT = 5


def remove_hypothesis(draft: Draft, id_: str) -> Draft:
    sheet = spread(draft.sheet)
    index = index_of(sheet.hypotheses, id_)
    if index is None:
        return draft
    removal = Removal(
        id=id_,
        index=index,
        hypothesis=sheet.hypotheses[index],
        linked=saying_same(draft.sheet, {each.id for each in sheet.hypotheses[index : index + 2]}),
        values={row.id: row.values[id_] for row in sheet.evidence if id_ in row.values},
        short_forms=tuple(row for row in sheet.evidence if _subject(row) == id_),
    )
    rows = tuple(_without_cell(row, id_) for row in sheet.evidence)
    return _remember(draft, sheet.but(hypotheses=without(sheet.hypotheses, id_), evidence=rows), removal)


def remove_row(draft: Draft, id_: str) -> Draft:
    sheet = draft.sheet
    index = index_of(sheet.evidence, id_)
    if index is None:
        return draft
    # Spread, so that the row still means the same if the hypotheses change before it is put back.
    removal = Removal(
        id=id_, index=index, row=spread(sheet).evidence[index], linked=saying_same(sheet, {id_})
    )
    return _remember(draft, sheet.but(evidence=without(sheet.evidence, id_)), removal)


def remove_estimate(draft: Draft, id_: str) -> Draft:
    """Boxes that used it keep its value, if it has one. Otherwise they say what is missing."""
    sheet = draft.sheet
    index = index_of(sheet.estimates, id_)
    if index is None:
        return draft
    estimate, reference = sheet.estimates[index], references(sheet)[id_]
    left = sheet.but(estimates=without(sheet.estimates, id_))
    with suppress(Unreadable):
        left = rewritten(left, {reference: typed(read(reference, "quantity", sheet).fraction, 3)})
    left = settled(sheet, left)
    uses = {box: (text, text_in(left, box) or "") for box, text in boxes_using(sheet, estimate).items()}
    return _remember(draft, left, Removal(id=id_, index=index, estimate=estimate, uses=uses))


def remove_factor(draft: Draft, estimate_id: str, id_: str) -> Draft:
    estimate = find(draft.sheet.estimates, estimate_id)
    if estimate is None or (index := index_of(estimate.factors, id_)) is None:
        return draft
    factor = estimate.factors[index]
    linked = saying_same(
        draft.sheet, {after.id for before, after in pairwise(estimate.begun) if before is factor}
    )
    sheet = change_factors(draft.sheet, estimate_id, lambda factors: without(factors, id_))
    for box in linked:
        sheet = with_text(sheet, box, factor.value)
    return _remember(
        draft, sheet, Removal(id=id_, index=index, factor=factor, factor_of=estimate_id, linked=linked)
    )


def undo(draft: Draft, id_: str) -> Draft:
    if not (removal := find(draft.margin.removals, id_)):
        return draft
    draft = draft.edited(_put_back(draft.sheet, removal), removals=without(draft.margin.removals, id_))
    return draft.but(sheet=in_step(draft.sheet, same_again(draft.sheet, set(removal.linked))))


def _put_back(sheet: Worksheet, removal: Removal) -> Worksheet:
    renamed = renames(removal.references, sheet)
    if removal.estimate:
        return _with_estimate(sheet, rewritten(removal.estimate, renamed), removal, renamed)
    removal = rewritten(removal, renamed)
    if row := removal.row:
        for gone in row.values.keys() - {hypothesis.id for hypothesis in sheet.hypotheses}:
            row = _without_cell(row, gone)
        sheet = sheet.but(evidence=inserted(sheet.evidence, row, removal.index))
    elif removal.hypothesis:
        sheet = add_hypothesis(sheet, removal.hypothesis, removal.index)
        sheet = sheet.but(evidence=tuple(_with_cell(row, removal) for row in sheet.evidence))
    elif factor := removal.factor:
        sheet = change_factors(sheet, removal.factor_of, lambda rest: inserted(rest, factor, removal.index))
    return sheet


def _with_estimate(
    sheet: Worksheet, estimate: Estimate, removal: Removal, renamed: dict[str, str]
) -> Worksheet:
    """Its references return, except to boxes that were edited since, under a name that is still free."""
    name = unused_name(sheet, estimate.name) if name_is_taken(sheet, estimate.name) else estimate.name
    sheet = sheet.but(estimates=inserted(sheet.estimates, estimate.but(name=name), removal.index))
    reference = references(sheet)[estimate.id]
    rewrite = rewriter(renamed | {f"[{estimate.name}]": reference, stand_in(estimate): reference})
    for box, (text, left) in removal.uses.items():
        if text_in(sheet, box) == rewriter(renamed)(left):
            sheet = with_text(sheet, box, rewrite(text))
    return sheet


def _remember(draft: Draft, sheet: Worksheet, removal: Removal) -> Draft:
    removals = (*without(draft.margin.removals, removal.id), removal.but(references=references(draft.sheet)))
    return draft.edited(sheet, removals=removals[-REMOVALS_KEPT:])


def _without_cell(row: Row, id_: str) -> Row:
    values = {key: value for key, value in row.values.items() if key != id_}
    # A short form about the removed hypothesis has no subject left, but its numbers still hold.
    return row.but(values=values, test=None, witness=None) if _subject(row) == id_ else row.but(values=values)


def _with_cell(row: Row, removal: Removal) -> Row:
    if row.id in removal.values:
        row = row.but(values=row.values | {removal.id: removal.values[row.id]})
    was = find(removal.short_forms, row.id)
    # A short form returns only if it would not overwrite what was typed since.
    if was and (was.values, was.outcome, was.kind) == (row.values, row.outcome, row.kind):
        return row.but(test=was.test, witness=was.witness)
    return row


def _subject(row: Row) -> str | None:
    return row.test.detects if row.test else row.witness.says if row.witness else None

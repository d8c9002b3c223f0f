"""Writing out what a row leaves unsaid, so that the list of hypotheses can change under it."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise

from app.bayes.boxes import prior_box, value_box, with_text
from app.bayes.parsing.terms import sides_of, terms_of
from app.bayes.reading import Reading
from app.bayes.solving.priors import as_weights, read_priors
from app.bayes.solving.reader import Reader, factor_box, is_same
from app.bayes.worksheet import Row, Worksheet

# A line of boxes, by hypothesis id.
_Line = dict[str, str]


def spread(sheet: Worksheet) -> Worksheet:
    """The same numbers, each in its own box."""
    reader = Reader(sheet.estimates)
    priors = _spread_priors(sheet, reader)
    rates = [each.rate for each in sheet.hypotheses]
    lines = zip(sheet.hypotheses, priors, _without_same(rates, rates), strict=True)
    return sheet.but(
        hypotheses=tuple(each.but(prior=prior, rate=rate) for each, prior, rate in lines),
        evidence=tuple(_spread_row(sheet, row, reader) for row in sheet.evidence),
    )


def rejoined(before: Worksheet, after: Worksheet) -> Worksheet:
    """After the list has changed, `same` again for neighbours that shared a range, to share its draws."""
    was, now = ([hypothesis.id for hypothesis in sheet.hypotheses] for sheet in (before, after))
    if was == now:
        return after
    reader = Reader(after.estimates)

    def joined(old: _Line, new: _Line) -> _Line:
        origin = dict(zip(was, _without_same([old.get(id_, "") for id_ in was], was), strict=True))
        linked = [
            b for a, b in pairwise(now) if origin.get(a, a) == origin.get(b) and new.get(a) == new.get(b)
        ]
        return new | {id_: "same" for id_ in linked if _is_rough(new.get(id_, ""), reader)}

    old_rows = {row.id: row.values for row in before.evidence}
    priors = joined(*({each.id: each.prior for each in sheet.hypotheses} for sheet in (before, after)))
    return after.but(
        hypotheses=tuple(each.but(prior=priors[each.id]) for each in after.hypotheses),
        evidence=tuple(
            row.but(values=joined(old_rows.get(row.id, {}), row.values)) for row in after.evidence
        ),
    )


def saying_same(sheet: Worksheet, ids: Container[str]) -> tuple[str, ...]:
    """The boxes that say `same`, of those that belong to the given rows, hypotheses or factors."""
    return tuple(
        box
        for boxes, texts in _lines(sheet)
        for box, text in zip(boxes, texts, strict=True)
        if is_same(text) and any(key in ids for key in box.split(".")[1::2])
    )


def same_again(sheet: Worksheet, linked: Container[str]) -> Worksheet:
    """`same` in each of these boxes that still holds what the box before it does."""
    for boxes, texts in _lines(sheet):
        for box, (before, text) in zip(boxes[1:], pairwise(_without_same(texts, texts)), strict=True):
            if box in linked and text and text == before:
                sheet = with_text(sheet, box, "same")
    return sheet


def _lines(sheet: Worksheet) -> Iterator[tuple[list[str], list[str]]]:
    """The priors, each row and each estimate, as boxes and their texts."""
    hypotheses = sheet.hypotheses
    yield [prior_box(each) for each in hypotheses], [each.prior for each in hypotheses]
    for row in sheet.evidence:
        yield (
            [value_box(row, each) for each in hypotheses],
            [row.values.get(each.id, "") for each in hypotheses],
        )
    for estimate in sheet.estimates:
        yield [factor_box(estimate, each) for each in estimate.begun], [each.value for each in estimate.begun]


def _is_rough(text: str, reader: Reader) -> bool:
    return isinstance(reading := reader.attempt(text, "quantity"), Reading) and bool(reading.bounds)


def _spread_priors(sheet: Worksheet, reader: Reader) -> list[str]:
    texts = [hypothesis.prior for hypothesis in sheet.hypotheses]
    if len(terms := terms_of(texts)) == len(texts):
        terms = _standing_alone(terms, reader)
        return as_weights(terms, "quantity", reader) or terms
    if read_priors(sheet, reader):
        texts = [text if text.strip() else "rest" for text in texts]
    return _without_same(texts, texts)


def _spread_row(sheet: Worksheet, row: Row, reader: Reader) -> Row:
    ids = [hypothesis.id for hypothesis in sheet.hypotheses]
    texts = [row.values.get(id_, "") for id_ in ids]
    filled = [text for text in texts if text.strip()]
    if row.kind == "ratio" and len(filled) == 1:
        if len(terms := sides_of(texts[0])) == len(texts):
            texts = _standing_alone(terms, reader)
        elif len(texts) == 2 and not sides_of(filled[0]):
            texts = [text if text.strip() else "1" for text in texts]
    return row.but(
        values={id_: text for id_, text in zip(ids, _without_same(texts, texts), strict=True) if text}
    )


def _standing_alone(terms: list[str], reader: Reader) -> list[str]:
    """Filling a box, a term such as 30/70 would be asked about."""
    return [
        f"({term})" if "/" in term and not isinstance(reader.attempt(term, "ratio"), Reading) else term
        for term in terms
    ]


def _without_same(texts: Sequence[str], items: Sequence[str]) -> list[str]:
    """The items, with the one before in place of each whose text is `same`."""
    written: list[str] = []
    for text, item in zip(texts, items, strict=True):
        written.append(written[-1] if written and is_same(text) else item)
    return written

"""A whole row typed in its first box, and writing out what a row leaves unsaid."""

from collections.abc import Sequence

from app.bayes.priors import as_weights, read_priors
from app.bayes.reader import Reader, is_same
from app.bayes.terms import terms_of
from app.bayes.worksheet import Row, Worksheet


def spread(sheet: Worksheet) -> Worksheet:
    """The same numbers, each in its own box, so that hypotheses can be added, moved or removed."""
    priors = _spread_priors(sheet)
    hypotheses = tuple(h.but(prior=text) for h, text in zip(sheet.hypotheses, priors, strict=True))
    return sheet.but(hypotheses=hypotheses, evidence=tuple(_spread_row(sheet, row) for row in sheet.evidence))


def _spread_priors(sheet: Worksheet) -> list[str]:
    texts = [hypothesis.prior for hypothesis in sheet.hypotheses]
    reader = Reader(sheet.estimates)
    if len(terms := terms_of(texts)) == len(texts):
        return as_weights(terms, reader) or terms
    if read_priors(sheet, reader):
        texts = [text if text.strip() else "rest" for text in texts]
    return _without_same(texts)


def _spread_row(sheet: Worksheet, row: Row) -> Row:
    if row.kind == "trials" or row.test or row.witness:
        return row
    ids = [hypothesis.id for hypothesis in sheet.hypotheses]
    texts = [row.values.get(id_, "") for id_ in ids]
    if row.kind == "ratio" and len(terms := terms_of(texts)) == len(texts):
        texts = terms
    elif row.kind == "ratio" and not terms and len(texts) == 2 and any(map(str.strip, texts)):
        texts = [text if text.strip() else "1" for text in texts]
    return row.but(values={id_: text for id_, text in zip(ids, _without_same(texts), strict=True) if text})


def _without_same(texts: Sequence[str]) -> list[str]:
    written: list[str] = []
    for text in texts:
        written.append(written[-1] if written and is_same(text) else text)
    return written

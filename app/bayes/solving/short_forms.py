"""A test's leaflet and a witness: short ways to fill in a probability row."""

from typing import NamedTuple

from app.bayes.parsing.formula import WHOLE, Formula
from app.bayes.parsing.understanding import untangled
from app.bayes.problems import Choice, Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.reader import Reader
from app.bayes.worksheet import Kind, Leaflet, Outcome, Row, Witness, Worksheet

_OUTCOMES: dict[str, Outcome] = {"positive": "seen", "negative": "absent", "pending": "pending"}
_ONE = Reading.of(WHOLE, False)


class ShortForm(NamedTuple):
    kind: Kind
    outcome: Outcome
    # The hypothesis it singles out.
    about: str
    # That hypothesis's value and every other's, once they can be read.
    pair: tuple[Reading, Reading] | None = None
    # The same as text, where the person's own words will do.
    texts: tuple[str, str] = ("", "")

    def applied_to(self, row: Row) -> Row:
        unchanged = (row.kind, row.outcome) == (self.kind, self.outcome)
        return row if unchanged else row.but(kind=self.kind, outcome=self.outcome)


def filled(sheet: Worksheet) -> Worksheet:
    """Each short form written out in its row, for files and for asking the row another way."""
    if not any(row.test or row.witness for row in sheet.evidence):
        return sheet
    reader = Reader(sheet.estimates)
    rows = tuple(_filled_row(sheet, row, reader) for row in sheet.evidence)
    return sheet if rows == sheet.evidence else sheet.but(evidence=rows)


def read_short_form(sheet: Worksheet, row: Row, reader: Reader) -> ShortForm | None:
    if row.test:
        box = f"evidence.{row.id}.test"
        by_figures = _by_accuracy if row.test.given_as == "accuracy" else _by_ratios
        form, box = by_figures(row.test, box, reader), f"{box}.detects"
    elif row.witness:
        box = f"evidence.{row.id}.witness"
        form, box = _by_witness(row.witness, len(sheet.hypotheses) - 1, row, reader), f"{box}.says"
    else:
        return None
    if all(hypothesis.id != form.about for hypothesis in sheet.hypotheses):
        reader.refuse(box, "The hypothesis that this was about is gone. Choose another.")
        return form._replace(pair=None)
    return form


def _by_accuracy(test: Leaflet, at: str, reader: Reader) -> ShortForm:
    sensitivity = reader.read(f"{at}.sensitivity", test.sensitivity, "probability")
    specificity = reader.read(f"{at}.specificity", test.specificity, "probability")
    form = ShortForm("probability", _OUTCOMES[test.result], test.detects, texts=(test.sensitivity, ""))
    return form._replace(pair=(sensitivity, specificity.complement)) if sensitivity and specificity else form


def _by_ratios(test: Leaflet, at: str, reader: Reader) -> ShortForm:
    """The two ratios together fix the sensitivity and specificity. One alone makes a ratio row."""
    texts = {"positive": test.lr_positive, "negative": test.lr_negative}
    wanted = [sign for sign, text in texts.items() if text.strip() or test.result in (sign, "pending")]
    ratios = {sign: reader.read(f"{at}.lr_{sign}", texts[sign], "ratio") for sign in wanted}
    form = ShortForm("probability", _OUTCOMES[test.result], test.detects)
    if not all(ratios.values()):
        return form
    if (positive := ratios.get("positive")) and (negative := ratios.get("negative")):
        if positive.fraction < 1 or negative.fraction > 1:
            swap = Choice(
                "Swap them", {f"{at}.lr_positive": test.lr_negative, f"{at}.lr_negative": test.lr_positive}
            )
            box = f"{at}.lr_{'positive' if positive.fraction < 1 else 'negative'}"
            swapped = positive.fraction < 1 < negative.fraction
            reader.refuse(box, "A test’s LR+ is above 1, and its LR− is below 1.", *[swap] * swapped)
            return form
        if pair := _accuracy_from(positive.formula, negative.formula, reader):
            return form._replace(pair=pair)
    sign = "negative" if test.result == "negative" else "positive"
    outcome: Outcome = "pending" if test.result == "pending" else "seen"
    return ShortForm("ratio", outcome, test.detects, (ratios[sign] or _ONE, _ONE), (texts[sign], "1"))


def _accuracy_from(positive: Formula, negative: Formula, reader: Reader) -> tuple[Reading, Reading] | None:
    if not negative.extremes[1] < 1 < positive.extremes[0]:
        return None
    try:
        false_alarms = untangled((WHOLE - negative) / (positive - negative), reader.corners)
        sensitivity = untangled(positive * false_alarms, reader.corners)
    except Unreadable:
        return None
    return Reading.of(sensitivity, True), Reading.of(false_alarms, True)


def _by_witness(witness: Witness, others: int, row: Row, reader: Reader) -> ShortForm:
    form = ShortForm("probability", row.outcome, witness.says, texts=(witness.right, ""))
    box = f"evidence.{row.id}.witness.right"
    if not (right := reader.read(box, witness.right, "probability")):
        return form
    try:
        return form._replace(pair=(right, Reading.of(right.complement.formula / Formula.of(others), True)))
    except Unreadable as error:
        reader.problems.append(error.at(box))
        return form


def _filled_row(sheet: Worksheet, row: Row, reader: Reader) -> Row:
    if not (form := read_short_form(sheet, row, reader)):
        return row
    values = {}
    if form.pair:
        own, other = (text or value.in_percent for text, value in zip(form.texts, form.pair, strict=True))
        for hypothesis in sheet.hypotheses:
            values[hypothesis.id] = own if hypothesis.id == form.about else other
    return row.but(kind=form.kind, outcome=form.outcome, values=values)

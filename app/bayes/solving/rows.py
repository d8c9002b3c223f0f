"""Reading the evidence rows."""

from typing import NamedTuple

from app.bayes.lazy import lazy
from app.bayes.parsing.formula import WHOLE
from app.bayes.parsing.terms import sides_of, terms_of
from app.bayes.problems import Choice
from app.bayes.reading import Reading
from app.bayes.solving.reader import Reader, all_read
from app.bayes.solving.short_forms import read_short_form
from app.bayes.worksheet import Row, Worksheet

_ONE = Reading.of(WHOLE, False)


class ReadRow(NamedTuple):
    """A row's numbers. `is_whole` is false if any part of it can't be read."""

    row: Row
    times: int
    is_whole: bool
    # For a trials row, the rates.
    values: list[Reading] | None
    trials: tuple[int, int] | None = None


class RowReader:
    def __init__(self, sheet: Worksheet, reader: Reader) -> None:
        self._sheet, self._reader = sheet, reader
        self._ids = [hypothesis.id for hypothesis in sheet.hypotheses]

    def read(self, row: Row) -> ReadRow:
        at, trials = f"evidence.{row.id}", None
        boxes = [f"{at}.values.{id_}" for id_ in self._ids]
        if form := read_short_form(self._sheet, row, self._reader):
            row = form.applied_to(row)
            values = form.pair and [form.pair[id_ != form.about] for id_ in self._ids]
            self._reader.readings.update(zip(boxes, values or (), strict=False))
        elif row.kind == "trials":
            hits, misses = self._count(f"{at}.hits", row.hits), self._count(f"{at}.misses", row.misses)
            trials = None if hits is None or misses is None else (hits, misses)
            rates = self._rates
            values = rates if trials else None
        else:
            texts = [row.values.get(id_, "") for id_ in self._ids]
            values = (self._ratios if row.kind == "ratio" else self._probabilities)(at, boxes, texts)
        times = self._count(f"{at}.times", row.times.strip() or "1")
        can_count = self._outcome_fits(row, at) and times is not None
        return ReadRow(row, 1 if times is None else times, bool(values) and can_count, values or None, trials)

    def _count(self, box: str, text: str) -> int | None:
        if not text.strip():
            self._reader.refuse(box, "Type how many there were, or 0 for none.", code="empty")
            return None
        reading = self._reader.read(box, text, "count")
        return reading.fraction.numerator if reading else None

    @lazy
    def _rates(self) -> list[Reading] | None:
        boxes = [f"hypotheses.{id_}.rate" for id_ in self._ids]
        texts = [hypothesis.rate for hypothesis in self._sheet.hypotheses]
        for box, text in zip(boxes, texts, strict=True):
            if not text.strip():
                message = "Hits and misses need a rate for each hypothesis, such as 50%, or 98% to 100%."
                self._reader.refuse(box, message, code="empty")
        rates = self._reader.read_row(boxes, texts, "rate")
        self._reader.ranges += sum(bool(rate and rate.bounds) for rate in rates)
        return all_read(rates)

    def _probabilities(self, at: str, boxes: list[str], texts: list[str]) -> list[Reading] | None:
        if len(terms := terms_of(texts)) == len(boxes):
            choices = [Choice("It is a ratio", {f"{at}.kind": "ratio"})]
            if all(isinstance(self._reader.attempt(term, "probability"), Reading) for term in terms):
                choices.append(Choice("One in each box", dict(zip(boxes, terms, strict=True))))
            message = "A whole row in one box is a ratio. For probabilities, give each hypothesis its own."
            self._reader.refuse(boxes[1], message, *choices, code="empty")
            self._reader.read(boxes[0], texts[0], "probability")
            return None
        return all_read(self._reader.read_row(boxes, texts, "probability"))

    def _ratios(self, at: str, boxes: list[str], texts: list[str]) -> list[Reading] | None:
        if terms := terms_of(texts):
            return self._reader.read_whole_row(boxes, terms, at)
        filled = [index for index, text in enumerate(texts) if text.strip()]
        if (pair := next(filter(sides_of, texts), None)) and filled != [0]:
            alone = Choice(f"Use {pair} for the whole row", dict.fromkeys(boxes, "") | {boxes[0]: pair})
            message = f"{pair} is a whole row. Type it in the first box alone, or put one number in each box."
            self._reader.refuse(at, message, *[alone] * (pair == texts[0]))
            return None
        if len(texts) == 2 and len(filled) == 1:
            [index] = filled
            if not (ratio := self._reader.read(boxes[index], texts[index], "ratio")):
                return None
            self._reader.note(boxes[1 - index], _ONE)
            return [_ONE, ratio] if index else [ratio, _ONE]
        return all_read(self._reader.read_row(boxes, texts, "ratio"))

    def _outcome_fits(self, row: Row, at: str) -> bool:
        if row.outcome != "absent" or row.kind == "probability":
            return True
        message = (
            "A ratio says nothing about absence: it is not the reciprocal. Give the probabilities, or type "
            "the ratio for not seeing it and mark that as seen."
            if row.kind == "ratio"
            else "Hits and misses can’t be absent. Count what didn’t happen as misses."
        )
        self._reader.refuse(at, message, Choice("Mark it as seen", {f"{at}.outcome": "seen"}))
        return False

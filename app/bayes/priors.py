"""The priors: relative weights, or probabilities that have to add up."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from app.bayes import limits
from app.bayes.boxes import prior_box
from app.bayes.figures import percent, typed_exactly
from app.bayes.formula import WHOLE, Formula
from app.bayes.problems import Choice, Unreadable
from app.bayes.reader import Reader, is_same
from app.bayes.reading import Reading
from app.bayes.spelling import name_key
from app.bayes.terms import terms_of, wording
from app.bayes.understanding import SLACK, untangled
from app.bayes.worksheet import Worksheet

ALL = "hypotheses"
_REST = frozenset(["rest", "the rest", "remainder"])
_ROUNDING = Fraction(2, 100)


def read_priors(sheet: Worksheet, reader: Reader) -> list[Reading] | None:
    boxes = [prior_box(hypothesis) for hypothesis in sheet.hypotheses]
    texts = [hypothesis.prior for hypothesis in sheet.hypotheses]
    try:
        if terms := terms_of(texts):
            priors = read_whole_row(reader, boxes, terms, ALL)
        elif _are_probabilities(texts, reader):
            priors = _probabilities(sheet, reader, boxes, texts)
        else:
            priors = all_read(reader.read_row(boxes, texts, "weight"))
    except Unreadable as error:
        reader.problems.append(error.at(ALL))
        return None
    if priors and not any(prior.fraction for prior in priors):
        return reader.refuse(ALL, "Every prior is 0. At least one hypothesis has to be possible.")
    return priors


def read_whole_row(reader: Reader, boxes: list[str], terms: list[str], row: str) -> list[Reading] | None:
    if len(terms) != len(boxes):
        message = (
            f"This row has {len(terms)} terms, and there are {len(boxes)} hypotheses. Give one for each."
        )
        return reader.refuse(row, message, code="unfinished" if len(terms) < len(boxes) else "")
    for index, term in enumerate(terms):
        if isinstance(error := reader.attempt(term, "quantity"), Unreadable):
            whole = [
                (label, ":".join([*terms[:index], text, *terms[index + 1 :]]))
                for label, text in error.choices
            ]
            reader.problems.append(Unreadable(error.message, whole, error.code).at(boxes[0]))
            return None
    return all_read(reader.read_row(boxes, terms, "quantity"))


def all_read(readings: list[Reading | None]) -> list[Reading] | None:
    read = [reading for reading in readings if reading is not None]
    return read if len(read) == len(readings) else None


def as_weights(texts: Sequence[str], reader: Reader) -> list[str] | None:
    """Text for the same odds that reads as relative weights, if it can be written."""
    if not _are_probabilities(texts, reader):
        return list(texts)
    readings = [reader.attempt(text, "quantity") for text in texts if not is_same(text)]
    values = [reading for reading in readings if isinstance(reading, Reading)]
    if len(values) < len(readings) or not (largest := max(value.fraction for value in values)):
        return None
    zeros = 2
    while largest * 10**zeros < 1:
        zeros += 1
    written = iter(_scaled(value, zeros) for value in values)
    weights = [text if is_same(text) else next(written) or f"{10**zeros} × ({text})" for text in texts]
    return weights if max(map(len, weights)) <= limits.NUMBER_CHARACTERS else None


def _scaled(reading: Reading, zeros: int) -> str:
    return "" if reading.bounds else typed_exactly(reading.fraction * 10**zeros)


def is_rest(text: str) -> bool:
    return not text[:1].isdigit() and name_key(text) in _REST


def _are_probabilities(texts: Sequence[str], reader: Reader) -> bool:
    below_one = []
    for text in texts:
        if not text.strip() or is_rest(text) or wording(text) == "share":
            return True
        if isinstance(weight := reader.attempt(text, "weight"), Reading):
            below_one.append(weight.value <= 1 and weight.fraction < 1 and weight.formula.extremes[1] <= 1)
            if below_one[-1] and wording(text) == "mixed" and not text.startswith("100 × ("):
                return True
    return bool(below_one) and all(below_one)


def _probabilities(
    sheet: Worksheet, reader: Reader, boxes: list[str], texts: list[str]
) -> list[Reading] | None:
    open_ = [index for index, text in enumerate(texts) if not text.strip() or is_rest(text)]
    given = [index for index in range(len(texts)) if index not in open_]
    has_empty = any(not texts[index].strip() for index in open_)
    if any(is_same(texts[index]) and index - 1 in open_ for index in given):
        return reader.refuse(ALL, "“same” needs a number in the box before it.")
    weights = [index for index in given if _is_weight(texts[index], reader)]
    if weights and all(not wording(texts[index]) for index in given) and not any(map(is_rest, texts)):
        reader.read_row([boxes[index] for index in given], [texts[index] for index in given], "weight")
        return reader.refuse(ALL, "Give every hypothesis a prior, or type the others with %.", code="empty")
    readings = reader.read_row([boxes[i] for i in given], [texts[i] for i in given], "probability")
    if weights:
        return reader.refuse(
            ALL, "These priors mix probabilities with relative weights. Use one or the other."
        )
    if len(open_) > 1 or (has_empty and not sheet.exhaustive):
        if not has_empty:
            return reader.refuse(ALL, "Only one prior can be “rest”. Give the others a number.")
        return reader.refuse(ALL, "Give every hypothesis a prior, such as 20% or 1 in 5.", code="empty")
    if (priors := all_read(readings)) is None:
        return None
    total = untangled(reduce(add, (prior.formula for prior in priors)), reader.corners)
    if not open_:
        return priors if _adds_up(sheet, reader, total, boxes, texts) else None
    if not (rest := _rest(reader, total, has_empty)):
        return None
    priors.insert(open_[0], reader.note(boxes[open_[0]], rest))
    return priors


def _is_weight(text: str, reader: Reader) -> bool:
    """Whether it can only be one."""
    if wording(text) or isinstance(reader.attempt(text, "probability"), Reading):
        return False
    return isinstance(weight := reader.attempt(text, "weight"), Reading) and weight.fraction > 1


def _rest(reader: Reader, total: Formula, is_empty: bool) -> Reading | None:
    if is_empty and total.middle == 1:
        message = "The others already make 100%. Give every hypothesis a prior, even if it is 0."
        return reader.refuse(ALL, message, code="empty")
    if total.middle > 1 or total.extremes[1] > 1 + SLACK:
        verb = "can add up to" if total.bounds else "add up to"
        shown = percent(total.extremes[1], 4)
        return reader.refuse(ALL, f"The other priors {verb} {shown}, which leaves nothing for the rest.")
    rest = WHOLE - total
    return Reading.of(replace(rest, bounds=rest.bounds and (max(rest.bounds[0], 0), rest.bounds[1])), True)


def _adds_up(sheet: Worksheet, reader: Reader, total: Formula, boxes: list[str], texts: list[str]) -> bool:
    low, high = total.bounds or (total.middle, total.middle)
    is_short = sheet.exhaustive and 0 < high < 1 - _ROUNDING
    if low <= 1 + _ROUNDING and not is_short:
        return True
    weights = as_weights(texts, reader)
    relative = [Choice("Read them as relative", dict(zip(boxes, weights, strict=True)))] if weights else []
    if is_short:
        message = (
            f"These add up to {'at most ' * bool(total.bounds)}{percent(high, 4)}, "
            "but you said that one of them must be true."
        )
        unmark = Choice("There may be other explanations", {"exhaustive": "no"})
        reader.refuse(ALL, message, unmark, *relative, code="short-total")
    else:
        message = (
            f"These add up to {'at least ' * bool(total.bounds)}{percent(low, 4)}. "
            "Only one of them can be true, so together they can’t pass 100%."
        )
        reader.refuse(ALL, message, *relative)
    return False

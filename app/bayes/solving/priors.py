"""The priors: relative weights, or probabilities that have to add up."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from operator import add

from app.bayes import limits
from app.bayes.boxes import prior_box
from app.bayes.figures import percent, typed_exactly
from app.bayes.parsing.formula import WHOLE, Formula
from app.bayes.parsing.meaning import Kind
from app.bayes.parsing.spelling import name_key
from app.bayes.parsing.terms import Wording, terms_of, wording
from app.bayes.parsing.understanding import untangled
from app.bayes.precision import SLACK
from app.bayes.problems import Choice, Unreadable
from app.bayes.reading import Reading
from app.bayes.solving.reader import Reader, all_read, is_same
from app.bayes.worksheet import Worksheet

_ALL = "hypotheses"
_REST = frozenset(["rest", "the rest", "remainder"])
_ROUNDING = Fraction(2, 100)


def read_priors(sheet: Worksheet, reader: Reader) -> list[Reading] | None:
    boxes = [prior_box(hypothesis) for hypothesis in sheet.hypotheses]
    texts = [hypothesis.prior for hypothesis in sheet.hypotheses]
    try:
        if terms := terms_of(texts):
            priors = reader.read_whole_row(boxes, terms, _ALL)
        elif _are_probabilities(texts, reader):
            priors = _probabilities(sheet.exhaustive, reader, boxes, texts)
        else:
            priors = all_read(reader.read_row(boxes, texts, "weight"))
        if priors and not any(prior.fraction for prior in priors):
            raise Unreadable("Every prior is 0. At least one hypothesis has to be possible.")
    except Unreadable as error:
        reader.problems.append(error.at(_ALL))
        return None
    return priors


def is_rest(text: str) -> bool:
    return not text[:1].isdigit() and name_key(text) in _REST


def as_weights(texts: Sequence[str], kind: Kind, reader: Reader) -> list[str] | None:
    """Text for the same odds that reads as relative weights, if it can be written."""
    if not _are_probabilities(texts, reader):
        return list(texts)
    attempts = {text: reader.attempt(text, kind) for text in texts if not is_same(text)}
    values = {text: value for text, value in attempts.items() if isinstance(value, Reading)}
    if len(values) < len(attempts) or not (largest := max(value.fraction for value in values.values())):
        return None
    # Rough ones keep their percent signs, and those pass for weights only from 1 up.
    least = min(
        (value.fraction for value in values.values() if value.bounds and value.fraction), default=largest
    )
    most = max(1, *(value.formula.extremes[1] for value in values.values()))
    zeros = min(max(2, len(str(int(1 / least)))), int(limits.POWER_OF_TEN - math.log10(most)))
    weights = [_scaled(text, values[text], zeros) if text in values else text for text in texts]
    return weights if max(map(len, weights)) <= limits.NUMBER_CHARACTERS else None


def _scaled(text: str, reading: Reading, zeros: int) -> str:
    if not reading.bounds and "[" not in text:
        return typed_exactly(reading.fraction * 10**zeros)
    # Percent signs keep a range on the scale that it had as a whole probability box.
    needs_signs = reading.is_probability and reading.formula.range and wording(text) is not Wording.SHARE
    return f"{typed_exactly(Fraction(10**zeros))} × ({reading.in_percent if needs_signs else text})"


def _are_probabilities(texts: Sequence[str], reader: Reader) -> bool:
    below_one = []
    for text in texts:
        if not text.strip() or is_rest(text) or wording(text) is Wording.SHARE:
            return True
        if isinstance(weight := reader.attempt(text, "weight"), Reading):
            stays_within_one = weight.value <= 1 and weight.formula.extremes[1] <= 1 + SLACK
            below_one.append(stays_within_one and weight.fraction < 1)
            if below_one[-1] and wording(text) is Wording.SUM_WITH_A_SHARE:
                return True
        elif not is_same(text):
            below_one.append(False)
    return all(below_one)


def _probabilities(
    exhaustive: bool, reader: Reader, boxes: list[str], texts: list[str]
) -> list[Reading] | None:
    left_open = {index: text.strip() for index, text in enumerate(texts) if not text.strip() or is_rest(text)}
    if any(index + 1 < len(texts) and is_same(texts[index + 1]) for index in left_open):
        raise Unreadable("“same” needs a number in the box before it.")
    given_boxes, given = ([x for i, x in enumerate(row) if i not in left_open] for row in (boxes, texts))
    readings = _read_given(reader, given_boxes, given, has_rest=any(left_open.values()))
    has_empty = not all(left_open.values())
    if has_empty and (len(left_open) > 1 or not exhaustive):
        raise Unreadable("Give every hypothesis a prior, such as 20% or 1 in 5.", code="empty")
    if len(left_open) > 1:
        raise Unreadable("Only one prior can be “rest”. Give the others a number.")
    if (priors := all_read(readings)) is None:
        return None
    total = untangled(reduce(add, (prior.formula for prior in priors)), reader.corners)
    for index in left_open:
        priors.insert(index, reader.note(boxes[index], _rest(total, has_empty)))
    return priors if left_open or _adds_up(exhaustive, reader, total, boxes, texts) else None


def _read_given(reader: Reader, boxes: list[str], texts: list[str], has_rest: bool) -> list[Reading | None]:
    if not any(_can_only_be_a_weight(text, reader) for text in texts):
        return reader.read_row(boxes, texts, "probability")
    if has_rest:
        reader.read_row(boxes, texts, "probability")
        # Quiet until Continue, since the box's own message already says what to type.
        raise Unreadable(
            "“rest” is what the others leave of 100%, so give them as percentages.", code="empty"
        )
    if any(wording(text) is not Wording.PLAIN for text in texts):
        reader.read_row(boxes, texts, "probability")
        raise Unreadable("These priors mix probabilities with relative weights. Use one or the other.")
    # Weights, with the rest still to be typed.
    reader.read_row(boxes, texts, "weight")
    raise Unreadable(
        "Give every hypothesis a number. Or use percentages, such as 30%, and one box can stay empty.",
        code="empty",
    )


def _can_only_be_a_weight(text: str, reader: Reader) -> bool:
    if wording(text) is Wording.SHARE or isinstance(reader.attempt(text, "probability"), Reading):
        return False
    return isinstance(weight := reader.attempt(text, "weight"), Reading) and weight.fraction > 1


def _rest(total: Formula, is_empty: bool) -> Reading:
    if is_empty and total.middle == 1:
        raise Unreadable("Give every hypothesis a prior: the others leave nothing over.", code="empty")
    if total.middle > 1 or total.extremes[1] > 1 + SLACK:
        verb, most = "can add" if total.bounds else "add", percent(total.extremes[1], 4)
        raise Unreadable(f"The other priors {verb} up to {most}, which leaves nothing for the rest.")
    rest = WHOLE - total
    return Reading.of(replace(rest, bounds=rest.bounds and (max(rest.bounds[0], 0), rest.bounds[1])), True)


def _adds_up(exhaustive: bool, reader: Reader, total: Formula, boxes: list[str], texts: list[str]) -> bool:
    low, high = total.bounds or (total.middle, total.middle)
    leeway = _ROUNDING + SLACK if total.bounds else _ROUNDING
    is_short = exhaustive and 0 < high < 1 - leeway
    if low <= 1 + leeway and not is_short:
        return True
    weights = as_weights(texts, "probability", reader)
    relative = [Choice("Read them as relative", dict(zip(boxes, weights, strict=True)))] if weights else []
    if is_short:
        most = f"{'at most ' * bool(total.bounds)}{percent(high, 4)}"
        message = f"These add up to {most}, but you said that one of them must be true."
        unmark = Choice("There may be other explanations", {"exhaustive": "no"})
        reader.refuse(_ALL, message, unmark, *relative, code="short-total")
    else:
        least = f"{'at least ' * bool(total.bounds)}{percent(low, 4)}"
        message = f"These add up to {least}. Only one of them can be true, so together they can’t pass 100%."
        reader.refuse(_ALL, message, *relative)
    return False

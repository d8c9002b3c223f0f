"""A solution in plain words, built from the person's own names."""

import math
from decimal import Decimal
from fractions import Fraction

from app.bayes.changes import describe_box
from app.bayes.figures import decibels, in_counts, listed, number, percent_at, quoted, strength
from app.bayes.odds import Odds
from app.bayes.precision import WIDE, decibels_of
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step, Uncertainty
from app.bayes.worksheet import Row, Worksheet

_THREEFOLD = 10 * math.log10(3)


def headline(solution: Solution, *, brief: bool = False) -> str:
    """The answer. It is never an all-clear: it gives the figure, and no verdict on it.

    A `brief` one is always a single sentence.
    """
    if not (posterior := solution.posterior) or not solution.prior:
        return ""
    index, sheet = solution.subject, solution.sheet
    name, among = quoted(sheet.name_of(index)), sheet.among
    uncertainty = solution.uncertainty
    if uncertainty and uncertainty.decibels[index][1] - uncertainty.decibels[index][0] > 0.01:
        return _rough_headline(solution, posterior, uncertainty, name, among, brief)
    if not posterior.terms[index]:
        return f"On these numbers, {name} is ruled out."
    if not posterior.others[index]:
        return f"On these numbers, {name} is the only one left{among}."
    figure = _chance(posterior, index)
    change = _change(solution.prior, posterior, index) if solution.counted else ", before any evidence"
    if not figure.endswith("%"):
        return f"{name} has a probability of {figure}{among}{change}."
    if len(posterior.terms) == 2 or index not in posterior.leaders:
        return f"{name} is {figure} likely{among}{change}."
    if len(posterior.leaders) > 1:
        tied = listed([sheet.names[leader] for leader in posterior.leaders])
        return f"{tied} are level, at {figure} each{among}."
    return f"{name} is the likeliest{among}, at {figure}{change}."


def _chance(odds: Odds, index: int) -> str:
    """As a percentage, or in counts when it is too small for one."""
    figure = odds.percent(index)
    return in_counts(odds.shares[index]) if figure.startswith("<") else figure


def _change(prior: Odds, posterior: Odds, index: int) -> str:
    before, now = _chance(prior, index), _chance(posterior, index)
    if before == now:
        return "" if before.startswith(">") else ", much as before"
    return f", {'up' if posterior.shares[index] > prior.shares[index] else 'down'} from {before}"


def _rough_headline(
    solution: Solution, posterior: Odds, uncertainty: Uncertainty, name: str, among: str, brief: bool
) -> str:
    index = solution.subject
    least, most = uncertainty.decibels[index]
    digits = _deserved_digits(least, most)
    low, high = _shown(least, digits), _shown(most, digits)
    if low == high:
        return f"{name} is {low} likely{among}, all through your ranges."
    between = f"between {low} and {high}"
    middle = decibels_of(posterior.terms[index], posterior.others[index])
    average = decibels_of(uncertainty.averaged.terms[index], uncertainty.averaged.others[index])
    if not abs(average - middle) > _THREEFOLD:
        figure = _shown(middle, digits)
        about = "about " * figure[0].isdigit()
        return f"{name} is {about}{figure} likely{among}; {between} given your ranges."
    answer = f"{name} is {between} likely{among}, given your ranges."
    if brief:
        return answer
    return (
        f"{answer} One number would mislead: the middles give "
        f"{_shown(middle, 1)}, but averaging over the ranges gives {_shown(average, 1)}. "
        f"Narrow {describe_box(solution.sheet, uncertainty.widest_box(index))} first."
    )


def _deserved_digits(least: float, most: float) -> int:
    """One if the range is wider than twofold, and otherwise as few as tell its ends apart."""
    if most - least > 3:
        return 1
    return next((digits for digits in (2, 3) if percent_at(least, digits) != percent_at(most, digits)), 4)


def _shown(db: float, digits: int) -> str:
    # From 10% to 99%, whole percents take two digits.
    return percent_at(db, 2 if digits == 1 and -9.55 < db < 19.9 else digits)


def _row(sheet: Worksheet, id_: str) -> Row:
    return next(row for row in sheet.evidence if row.id == id_)


def effect(solution: Solution, step: Step, *, weighed: bool = True) -> str:
    """How strong a row is, apart from what it leaves anyone believing."""
    if not (ratio := step.ratio or step.once) or not any(ratio.terms):
        return ""
    scope = [f"all {step.times:,} together"] * (step.counted and step.times > 1)
    scope += ["at the middle of each range"] * any(value.bounds for value in step.values or ())
    words = _comparison(solution.sheet.names, ratio, weighed)
    return f"{', '.join(scope).capitalize()}: {words[0].lower()}{words[1:]}" if scope else words


def _comparison(names: list[str], ratio: Odds, weighed: bool) -> str:
    if ratio.is_even:
        return "Equally likely under every hypothesis, so it changes nothing."
    best, possible = ratio.ranking[0], [index for index in ratio.ranking if ratio.terms[index]]
    zeros = [names[index] for index, term in enumerate(ratio.terms) if not term]
    rules_out = f"Rules out {listed(zeros)}." if zeros else ""
    if (worst := possible[-1]) in ratio.leaders:
        return rules_out
    db = ratio.between(best, worst)
    than = f" than if {quoted(names[worst])}" if len(names) > 2 else ""
    times = _times(WIDE.divide(ratio.terms[best], ratio.terms[worst]))
    weight = f" ({decibels(db).removeprefix('+')}: {strength(db)} on Jeffreys’ scale)" if weighed else ""
    return f"{times} likelier if {quoted(names[best])}{than}{weight}. {rules_out}".strip()


def _times(factor: Decimal) -> str:
    shown = number(factor, 3 if factor < 2 or 100 <= factor < 1000 else 2)
    return "Very slightly" if shown == "1" else f"{shown} times"


def read_back(solution: Solution, box: str) -> str:
    """What a box says, as a sentence in counts; nothing where counts would be invented."""
    reading, sheet = solution.readings.get(box), solution.sheet
    if not reading:
        return ""
    unit = sheet.counted_as
    ids = [hypothesis.id for hypothesis in sheet.hypotheses]
    match box.split("."):
        case ["hypotheses", id_, "prior"] if solution.prior:
            index = ids.index(id_)
            is_relative = not sheet.exhaustive and not reading.is_probability
            share = _share(solution.prior, index) if sheet.exhaustive or is_relative else reading.fraction
            cases = _of(share, unit, reading) + ", among these" * is_relative
            return f"Before any evidence, {quoted(sheet.names[index])} is true in {cases}."
        case ["evidence", _, "values", id_] if reading.is_probability:
            name = quoted(sheet.names[ids.index(id_)])
            return f"Where {name} is true, you would see this in {_of(reading.fraction, unit, reading)}."
        case ["evidence", row_id, "test", "sensitivity" | "specificity" as field]:
            test = _row(sheet, row_id).test
            if test and test.detects in ids:
                return _leaflet(sheet, ids.index(test.detects), reading, unit, field == "sensitivity")
        case ["evidence", _, "witness", "right"]:
            return _witness(reading, len(ids) - 1)
    return ""


def _witness(right: Reading, others: int) -> str:
    if right.fraction in (0, 1):
        return f"They are {'never' if right.fraction else 'always'} wrong."
    count, _, cases = in_counts(1 - right.fraction).rpartition(" in ")
    times = "time" if count.split()[-1] == "1" else "times"
    spread = f", spread evenly over the other {others} hypotheses" * (others > 1)
    return f"They are wrong {count} {times} in {cases}{spread}."


def _leaflet(sheet: Worksheet, detects: int, reading: Reading, unit: str, is_sensitivity: bool) -> str:
    """Both figures are told as positives, since that is what the row multiplies by."""
    positives = _of((reading if is_sensitivity else reading.complement).fraction, unit, reading)
    verb = "tests" if positives.removeprefix("about ").startswith("1 of") else "test"
    if is_sensitivity or len(sheet.names) == 2:
        where = f"{quoted(sheet.names[detects if is_sensitivity else 1 - detects])} is true"
    else:
        where = f"{quoted(sheet.names[detects])} is false"
    return f"Where {where}, {positives} {verb} positive{'' if is_sensitivity else ' anyway'}."


def _share(odds: Odds, index: int) -> Fraction:
    """A decimal would round one that is nearly all up to all."""
    return Fraction(odds.terms[index]) / (Fraction(odds.terms[index]) + Fraction(odds.others[index]))


def _of(share: Fraction, unit: str, reading: Reading) -> str:
    """Such as “1 of 100 people”."""
    if share in (0, 1):
        return f"{'all' if share else 'no'} {unit}"
    counts = in_counts(share).replace(" in ", " of ")
    return f"{'about ' * bool(reading.bounds and 'about' not in counts)}{counts} {unit}"

"""A solution in plain words, built from the person's own names."""

import math
from decimal import Decimal

from app.bayes.changes import describe_box
from app.bayes.figures import decibels, in_counts, listed, number, percent, quoted, strength
from app.bayes.odds import Odds
from app.bayes.precision import WIDE, decibels_of
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step, Uncertainty
from app.bayes.worksheet import Row, Worksheet

_THREEFOLD = 10 * math.log10(3)


def headline(solution: Solution) -> str:
    """The answer. It is never an all-clear: it gives the figure, and no verdict on it."""
    if not (posterior := solution.posterior) or not solution.prior:
        return ""
    index, sheet = solution.subject, solution.sheet
    name, among = quoted(sheet.name_of(index)), "" if sheet.exhaustive else " among these"
    uncertainty = solution.uncertainty
    if uncertainty and uncertainty.decibels[index][1] - uncertainty.decibels[index][0] > 0.01:
        return _rough_headline(solution, posterior, uncertainty, name, among)
    if not posterior.terms[index]:
        return f"On these numbers, {name} is ruled out."
    if not posterior.others[index]:
        return f"On these numbers, {name} is the only one left{among}."
    figure = posterior.percent(index)
    change = _change(solution.prior, posterior, index) if solution.counted else ", before any evidence"
    if len(posterior.terms) == 2 or index not in posterior.leaders:
        return f"{name} is {figure} likely{among}{change}."
    if len(posterior.leaders) > 1:
        tied = listed([sheet.names[leader] for leader in posterior.leaders])
        return f"{tied} are level, at {figure} each{among}."
    return f"{name} is the likeliest{among}, at {figure}{change}."


def _change(prior: Odds, posterior: Odds, index: int) -> str:
    before = prior.percent(index)
    if before == posterior.percent(index):
        return ", much as before"
    return f", {'up' if posterior.shares[index] > prior.shares[index] else 'down'} from {before}"


def _rough_headline(
    solution: Solution, posterior: Odds, uncertainty: Uncertainty, name: str, among: str
) -> str:
    index = solution.subject
    least, most = uncertainty.decibels[index]
    digits = _deserved_digits(least, most)
    between = f"between {_percent_at(least, max(digits, 2))} and {_percent_at(most, max(digits, 2))}"
    if digits == 1:
        between = f"between {_roughly(least)} and {_roughly(most)}"
    middle = decibels_of(posterior.terms[index], posterior.others[index])
    average = decibels_of(uncertainty.averaged.terms[index], uncertainty.averaged.others[index])
    if not abs(average - middle) > _THREEFOLD:
        figure = _roughly(middle) if digits == 1 else posterior.percent(index, digits)
        return f"{name} is about {figure} likely{among}; {between} given your ranges."
    return (
        f"{name} is {between} likely{among}, given your ranges. One number would mislead: the middles give "
        f"{_roughly(middle)}, but averaging over the ranges gives {_roughly(average)}. "
        f"Narrow {describe_box(solution.sheet, uncertainty.widest_box(index))} first."
    )


def _deserved_digits(least: float, most: float) -> int:
    if most - least > 3:
        return 1
    return next((d for d in range(2, 6) if _percent_at(least, d) != _percent_at(most, d)), 6)


def _roughly(db: float) -> str:
    """Whole percents, and one digit of what is less than a percent from either end."""
    return _percent_at(db, 2 if -9.55 < db < 19.9 else 1)


def _percent_at(db: float, digits: int) -> str:
    # Far enough to show as beyond the last figure, and short of certain.
    odds = 10 ** (-min(abs(db), 200) / 10) if math.isfinite(db) else 0
    less, more = odds / (1 + odds), 1 / (1 + odds)
    return percent(more, digits, less) if db > 0 else percent(less, digits, more)


def _row(sheet: Worksheet, id_: str) -> Row:
    return next(row for row in sheet.evidence if row.id == id_)


def effect(solution: Solution, step: Step, *, weighed: bool = True) -> str:
    """How strong a row is, apart from what it leaves anyone believing."""
    if not (ratio := step.ratio or step.once) or not any(ratio.terms):
        return ""
    if ratio.is_even:
        return "Equally likely under every hypothesis, so it changes nothing."
    names = solution.sheet.names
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
    unit = sheet.unit.strip() or "cases"
    ids = [hypothesis.id for hypothesis in sheet.hypotheses]
    match box.split("."):
        case ["hypotheses", id_, "prior"] if solution.prior:
            index = ids.index(id_)
            among = "" if sheet.exhaustive or reading.is_probability else ", among these"
            share = (
                reading.decimal if reading.is_probability and among == "" else solution.prior.shares[index]
            )
            return f"{quoted(sheet.name_of(index))} in {_of(share, unit, reading)} like this{among}."
        case ["evidence", _, "values", id_] if reading.is_probability:
            name = quoted(sheet.name_of(ids.index(id_)))
            return f"You would see this in {_of(reading.decimal, unit, reading)} where {name} is true."
        case ["evidence", row_id, "test", "sensitivity" | "specificity" as field]:
            test = _row(sheet, row_id).test
            if test and test.detects in ids:
                return _leaflet(sheet, ids.index(test.detects), reading, unit, field == "sensitivity")
        case ["evidence", _, "witness", "right"]:
            wrong = _of(reading.complement.decimal, unit, reading)
            spread = f", spread evenly over the other {len(ids) - 1} hypotheses" if len(ids) > 2 else ""
            return f"They are wrong in {wrong}{spread}."
    return ""


def _leaflet(sheet: Worksheet, detects: int, reading: Reading, unit: str, is_sensitivity: bool) -> str:
    """Both figures are told as positives, since that is what the row multiplies by."""
    positives = _of((reading if is_sensitivity else reading.complement).decimal, unit, reading)
    verb = "tests" if positives.removeprefix("about ").startswith("1 of") else "test"
    if is_sensitivity or len(sheet.names) == 2:
        where = f"{quoted(sheet.names[detects if is_sensitivity else 1 - detects])} is true"
    else:
        where = f"{quoted(sheet.names[detects])} is false"
    return f"Where {where}, {positives} {verb} positive{'' if is_sensitivity else ' anyway'}."


def _of(share: Decimal, unit: str, reading: Reading) -> str:
    """ "1 of 100 people"."""
    if share in (0, 1):
        return f"{'all' if share else 'no'} {unit}"
    counts = in_counts(share).replace(" in ", " of ")
    return f"{'about ' * bool(reading.bounds and 'about' not in counts)}{counts} {unit}"

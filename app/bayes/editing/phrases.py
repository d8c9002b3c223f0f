"""Quick guesses: everyday phrases, each standing for a range that suits the box."""

from dataclasses import dataclass
from fractions import Fraction

from app.bayes.boxes import prior_box, text_in, value_box
from app.bayes.editing.edits import find
from app.bayes.figures import number, quoted
from app.bayes.notation import Kind, read
from app.bayes.parsing.terms import Wording, wording
from app.bayes.problems import Unreadable
from app.bayes.solving.priors import is_rest
from app.bayes.worksheet import Worksheet

Phrases = tuple[tuple[str, str], ...]

_CHANCES: Phrases = (
    ("Almost impossible", "0.01% to 1%"),
    ("Very unlikely", "1% to 10%"),
    ("Unlikely", "10% to 35%"),
    ("About even", "35% to 65%"),
    ("Likely", "65% to 90%"),
    ("Very likely", "90% to 99%"),
    ("Almost certain", "99% to 99.99%"),
)
_RATES: Phrases = (
    ("Almost never", "0% to 2%"),
    ("Seldom", "2% to 30%"),
    ("About half the time", "45% to 55%"),
    ("Usually", "70% to 98%"),
    ("Almost always", "98% to 100%"),
    ("It could be anything", "0% to 100%"),
)
_SIZES: Phrases = (
    ("A tiny share", "0.01% to 1%"),
    ("A small share", "1% to 20%"),
    ("About half", "30% to 70%"),
    ("A few", "2 to 10"),
    ("Tens", "10 to 100"),
    ("Hundreds", "100 to 1,000"),
    ("Thousands", "1,000 to 10,000"),
    ("Tens of thousands", "10k to 100k"),
    ("Hundreds of thousands", "100k to 1M"),
    ("Millions", "1M to 10M"),
)
# By a box's field, where its name alone doesn't say what is being guessed.
_QUESTIONS = {
    "prior": "Before the evidence, in a case like this one, how likely is it?",
    "sensitivity": "When the condition is there, how likely is the test to say positive?",
    "specificity": "When the condition is not there, how likely is the test to say negative?",
    "right": "How likely are they to be right?",
}
# Each multiplies what the box is compared with.
_MULTIPLES = (
    ("Far less {}", "1/100", "1/10"),
    ("Much less {}", "1/10", "1/3"),
    ("A little less {}", "1/3", "2/3"),
    ("About as {}", "2/3", "3/2"),
    ("A little more {}", "3/2", "3"),
    ("Much more {}", "3", "10"),
    ("Far more {}", "10", "100"),
)


@dataclass(frozen=True)
class Offer:
    question: str
    # Each phrase with the text that it types.
    phrases: Phrases


def kind_of(sheet: Worksheet, box: str) -> Kind | None:
    """What a box is read as, or None if the worksheet has no such box to estimate."""
    if text_in(sheet, box) is None:
        return None
    match box.split("."):
        case ["hypotheses", _, "prior"]:
            return "weight" if _yardstick(sheet, box, "weight") else "probability"
        case ["hypotheses", _, "rate"]:
            return "rate"
        case ["evidence", id_, "values", _] if row := find(sheet.evidence, id_):
            return "ratio" if row.kind == "ratio" else "probability"
        case [*_, "lr_positive" | "lr_negative"]:
            return "ratio"
        case [*_, "sensitivity" | "specificity" | "right" | "threshold"] | ["guess", "value"]:
            return "probability"
        case ["estimates", *_, "value"] | ["decision", "miss_cost" | "false_alarm_cost"]:
            return "quantity"
    return None


def offer_for(sheet: Worksheet, box: str, kind: Kind) -> Offer:
    if kind == "probability":
        return Offer(_QUESTIONS.get(box.rpartition(".")[2], "How likely is it?"), _CHANCES)
    if kind == "rate":
        return Offer("How often would it happen?", _RATES)
    if kind == "quantity":
        return Offer("About how big is it?", _SIZES[3:] if box.startswith("decision") else _SIZES)
    name, size = _yardstick(sheet, box, kind) or ("", Fraction(1))
    if kind == "weight":
        return Offer(f"How common is it, next to {name}?", _multiples("common", size))
    phrases = _multiples("likely", size)
    if box.endswith(("lr_positive", "lr_negative")):
        question = "How likely is this result with the condition, next to without it?"
        return Offer(question, phrases[4:] if box.endswith("positive") else phrases[:3])
    return Offer(
        f"How likely is the evidence if this is true, next to {name or 'a box that says 1'}?", phrases
    )


def row_of(sheet: Worksheet, box: str) -> list[str]:
    """The priors' or the row's boxes, if this is one of them."""
    match box.split("."):
        case ["hypotheses", _, "prior"]:
            return list(map(prior_box, sheet.hypotheses))
        case ["evidence", id_, "values", _] if row := find(sheet.evidence, id_):
            return [value_box(row, hypothesis) for hypothesis in sheet.hypotheses]
    return []


def _yardstick(sheet: Worksheet, box: str, kind: Kind) -> tuple[str, Fraction] | None:
    """The neighbour that a relative number is compared with. Priors in percent have none."""
    sizes = {}
    for other, name in zip(row_of(sheet, box), sheet.names, strict=False):
        text = "" if other == box else text_in(sheet, other) or ""
        if kind == "weight" and (is_rest(text) or wording(text) is not Wording.PLAIN):
            return None
        try:
            sizes[quoted(name)] = read(text, kind, sheet).fraction
        except Unreadable:
            continue
    # Priors that are all below 1 are probabilities.
    usable = [(name, size) for name, size in sizes.items() if (size >= 1 if kind == "weight" else size)]
    return usable[0] if usable else None


def _multiples(adjective: str, size: Fraction) -> Phrases:
    # "1 to 5" alone could be odds.
    return tuple(
        (
            words.format(adjective),
            f"between {number(Fraction(low) * size, 2)} and {number(Fraction(high) * size, 2)}",
        )
        for words, low, high in _MULTIPLES
    )

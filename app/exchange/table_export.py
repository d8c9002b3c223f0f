"""A worksheet as a table that a spreadsheet opens and `read_table` reads back."""

from collections.abc import Iterator

from app.bayes import limits
from app.bayes.boxes import prior_box, value_box
from app.bayes.figures import typed, typed_exactly
from app.bayes.odds import Odds
from app.bayes.parsing.spelling import respelled
from app.bayes.parsing.terms import terms_of
from app.bayes.precision import WIDE
from app.bayes.reading import Reading
from app.bayes.solution import Solution, Step
from app.bayes.solving.priors import read_priors
from app.bayes.solving.reader import Reader
from app.bayes.solving.short_forms import filled
from app.bayes.worksheet import Decision, Row, Worksheet, letter
from app.exchange.spreadsheet import visible, write_cells
from app.exchange.table_file import ADDED_BY_EXPORT, CAVEAT
from app.exchange.table_layout import AMONG_THESE, is_reserved
from app.exchange.table_numbers import as_cell

_FIELDS = ("Kind", "Outcome", "Times", "Note")
_SMALLEST = WIDE.create_decimal("1e-300")


def write_table(solution: Solution) -> bytes:
    sheet = filled(solution.sheet)
    lost = left_out(solution)
    caveat = f"{CAVEAT} {'; '.join(lost)}. The JSON download keeps everything." if lost else ""
    return write_cells(
        [
            *([text] for text in (sheet.title, sheet.background, caveat) if text),
            ["", *_headings(sheet), *_FIELDS],
            _prior(sheet, solution),
            *(_row(sheet, solution, *pair) for pair in zip(sheet.evidence, solution.steps, strict=True)),
            *(_answer(solution.posterior) if solution.complete and solution.posterior else ()),
        ]
    )


def left_out(solution: Solution) -> list[str]:
    """What the worksheet has that its table will not."""
    sheet, rows = solution.sheet, solution.sheet.evidence
    has_trials = any(row.kind == "trials" for row in rows)
    has_forms = any(row.test or row.witness for row in rows)
    losses = {
        "estimates (a box that uses one holds its middle value, without its range)": sheet.estimates,
        "trials and rates (each trials row is written as the ratio it comes to)": has_trials,
        "a ratio past 1e300 (that row is left empty, so the answer is lost too)": any(
            step.trials and step.ratio and not _ratio_cells(step.ratio) for step in solution.steps
        ),
        "the hypotheses' rates": not has_trials and any(hypothesis.rate for hypothesis in sheet.hypotheses),
        "test and witness forms (their rows keep the numbers)": has_forms,
        "how the boxes of those rows vary together": has_forms and solution.ranges,
        "which rows depend on others": any(row.depends_on for row in rows),
        "such long notes on the priors": len(_prior_notes(sheet)) > limits.NOTE_CHARACTERS,
        "the threshold for acting": sheet.decision != Decision(),
        "the gut answer": sheet.guess.value,
        "the unit for counts": sheet.unit,
    }
    return [loss for loss, applies in losses.items() if applies]


def _headings(sheet: Worksheet) -> Iterator[str]:
    for index, name in enumerate(sheet.names):
        heading = visible(name).strip() or f"Hypothesis {letter(index)}"
        yield f"'{heading}" if is_reserved(heading) else heading


def _prior(sheet: Worksheet, solution: Solution) -> list[str]:
    cells = _cells(solution, {prior_box(hypothesis): hypothesis.prior for hypothesis in sheet.hypotheses})
    written = [hypothesis.but(prior=cell) for hypothesis, cell in zip(sheet.hypotheses, cells, strict=True)]
    # On their own, the terms of 0.2:0.3 or an estimate's middle can pass for probabilities that don't add up.
    if solution.prior and not read_priors(sheet.but(hypotheses=written), Reader(())):
        cells = _ratio_cells(solution.prior) or cells
    label = "Prior" if sheet.exhaustive else f"Prior {AMONG_THESE}"
    notes = _prior_notes(sheet)
    return [label, *cells, "", "", "", notes if len(notes) <= limits.NOTE_CHARACTERS else ""]


def _prior_notes(sheet: Worksheet) -> str:
    first, *others = sheet.hypotheses
    named = (
        f"{name}: {other.note}" for name, other in zip(sheet.names[1:], others, strict=True) if other.note
    )
    return "\n".join(filter(None, [first.note, *named]))


def _row(sheet: Worksheet, solution: Solution, row: Row, step: Step) -> list[str]:
    # The outcome has its own column.
    seen = row if row.outcome == "seen" else row.but(outcome="seen", test=None)
    name = sheet.label(seen)[: limits.NAME_CHARACTERS]
    if row.kind == "trials":
        cells = _ratio_cells(step.ratio or step.once) or [""] * len(sheet.hypotheses)
        return [name, *cells, "ratio", row.outcome, "1", row.note]
    texts = {value_box(row, hypothesis): row.values.get(hypothesis.id, "") for hypothesis in sheet.hypotheses}
    return [name, *_cells(solution, texts), row.kind, row.outcome, row.times, row.note]


def _cells(solution: Solution, texts: dict[str, str]) -> list[str]:
    """A whole row is spread over its cells, if its terms mean the same there."""
    readings, cells = list(map(solution.readings.get, texts)), list(texts.values())
    if all(readings) and (terms := terms_of(cells)):
        is_plain = all(term.replace(".", "").isdigit() for term in terms)
        cells = terms if is_plain or "[" in "".join(terms) else cells
    return list(map(_cell, readings, cells))


def _cell(reading: Reading | None, text: str) -> str:
    if reading and "[" in respelled(text):
        return typed_exactly(reading.fraction, as_percent=reading.is_probability)
    return as_cell(text)


def _ratio_cells(ratio: Odds | None) -> list[str]:
    """Empty if no box could hold them."""
    if not ratio or not (top := max(ratio.terms)):
        return []
    terms = [WIDE.divide(term, top) for term in ratio.terms]
    return [] if any(0 < term < _SMALLEST for term in terms) else [typed(term, 15) for term in terms]


def _answer(posterior: Odds) -> list[list[str]]:
    least = min(filter(None, posterior.terms))
    terms = posterior.exact or [WIDE.divide(term, least) for term in posterior.terms]
    percents = (posterior.percent(index, 6) for index in range(len(terms)))
    odds, probability = ADDED_BY_EXPORT
    cells = map(str, terms) if posterior.exact else (typed(term, 6) for term in terms)
    return [[odds, *cells], [probability, *percents]]

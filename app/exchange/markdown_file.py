"""The working and its notes as Markdown, to paste into a report or a message."""

import re
from collections.abc import Iterable, Iterator

from app.bayes.analysis.outlook import Outlook
from app.bayes.changes import describe_problem
from app.bayes.editing.edits import find
from app.bayes.notes import notes
from app.bayes.sentences import headline
from app.bayes.solution import Solution
from app.bayes.worksheet import Estimate, Row, Worksheet
from app.exchange.plain_working import check_sentences, estimate_sentences, text_lines
from app.exchange.terminal import harmless

INPUTS_HEADING = "The numbers and their sources"

# Markup anywhere; what starts a list or a rule; and what turns a bare address into a link.
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&#$@{}]|^[-=:]|^\+(?!\d)|:(?=//|\w+:)|(?<=www)\.", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def write_markdown(solution: Solution) -> bytes:
    sheet = solution.sheet
    blocks = [
        f"# {escaped(sheet.title)}",
        *map(escaped, sheet.background.splitlines()),
        *([] if sheet.is_estimate else _argument(solution)),
        _section("Estimates", _bullets(estimate_sentences(solution)), *map(_factors, sheet.estimates)),
    ]
    return ("\n\n".join(filter(None, blocks)) + "\n").encode()


def _argument(solution: Solution) -> list[str]:
    sheet = solution.sheet
    middles = "Each range counts as its middle here." if solution.ranges else ""
    working = _section("Working", middles, _working(solution))
    inputs = _section(INPUTS_HEADING, "\n".join(_inputs(sheet)))
    if not solution.complete:
        problems = (describe_problem(sheet, problem) for problem in solution.problems)
        return [_section("Not finished", _bullets(problems)), working, inputs]
    outlook = Outlook(solution)
    return [
        f"**{escaped(headline(solution))}**",
        escaped(outlook.advice),
        escaped(outlook.trust),
        working,
        _section("Not yet checked", _bullets(check_sentences(outlook))),
        _section("Notes", _bullets(note.text for note in notes(solution))),
        inputs,
    ]


def escaped(text: str) -> str:
    """One line that Markdown shows just as it is."""
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", harmless(text)))


def _section(heading: str, *blocks: str) -> str:
    return "\n\n".join([f"## {heading}", *filter(None, blocks)]) if any(blocks) else ""


def _bullets(texts: Iterable[str], indent: str = "") -> str:
    return "\n".join(f"{indent}- {escaped(text)}" for text in texts if text.strip())


def _table(header: list[str], alignment: list[str], rows: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, alignment, *rows))


def _working(solution: Solution) -> str:
    names = solution.sheet.names
    rows = [
        [f"{line.sign} {escaped(line.label)}{_aside(line.remark)}".strip(), *map(escaped, line.cells)]
        for line in text_lines(solution)
    ]
    return _table(["", *map(escaped, names)], [":--", *["--:"] * len(names)], rows) if rows else ""


def _aside(remark: str) -> str:
    return f" ({escaped(remark)})" if remark else ""


def _inputs(sheet: Worksheet) -> Iterator[str]:
    """Each number as it was typed, since the working shows only the middle of a range."""
    for hypothesis, name in zip(sheet.hypotheses, sheet.names, strict=True):
        typed = [f"{field} {text}" for field in ("prior", "rate") if (text := getattr(hypothesis, field))]
        yield _entry(name, "; ".join(typed), [hypothesis.note])
    for row in sheet.evidence:
        earlier = find(sheet.evidence, row.depends_on) if row.depends_on else None
        given = f"Judged given “{sheet.label(earlier)}”." if earlier else ""
        yield _entry(sheet.label(row), _typed(sheet, row), [given, row.note])


def _typed(sheet: Worksheet, row: Row) -> str:
    if row.kind == "trials":
        return f"hits {row.hits}; misses {row.misses}"
    values = "; ".join(row.values.get(hypothesis.id, "(empty)") for hypothesis in sheet.hypotheses)
    return f"{'ratio' if row.kind == 'ratio' else 'probability of seeing it'} {values}"


def _entry(name: str, typed: str, remarks: list[str]) -> str:
    head = f"- **{escaped(name)}**{': ' * bool(typed)}{escaped(typed)}"
    return "\n".join(filter(None, [head, _bullets(remarks, "  ")]))


def _factors(estimate: Estimate) -> str:
    rows = (
        [
            f"{'÷' if factor.divide else '×'} {escaped(factor.label)}",
            escaped(factor.value),
            escaped(factor.note),
        ]
        for factor in estimate.factors
    )
    return _table([escaped(estimate.name), "Value", "Note"], [":--", "--:", ":--"], rows)

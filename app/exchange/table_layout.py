"""Finding a worksheet's header, prior row and columns among a table's cells."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from app.bayes import limits
from app.bayes.worksheet import letter
from app.exchange.refusal import FileRefused, excerpt, refuse
from app.exchange.spreadsheet import SEPARATORS, Line, read_cells

_NOTE_HEADINGS = ("note", "source", "comment", "remark", "reference", "citation", "rationale", "url")
FIELDS = {
    **{heading + plural: "note" for heading in _NOTE_HEADINGS for plural in ("", "s")},
    "note or source": "note",
    **{field: field for field in ("kind", "outcome", "times")},
}
AMONG_THESE = "(among these)"

# Labels of what the working derives. "Joint pain" and "Total cholesterol" are evidence.
DERIVED = re.compile(
    r"""(=\ ?)?
    ( joints? | products? | (sub|grand\ )?totals? | sums? | posteriors? | (un-?)?normali[sz]ed(\ posterior)?
    | prior\ ?(×|x|\*|times)\ ?likelihoods? | odds\ so\ far | running\ odds
    | (combined|overall|cumulative|final|updated|post-?test)(?=\ (probabilit|odds|likelihood|ratio))
    | probabilit(y|ies)(?=\ ?\(?%) )
    (\ (probabilit(y|ies)|odds|(likelihood\ )?ratios?|likelihoods?|weights?
    |of\ (the\ )?(likelihoods|ratios|rows)))?
    \ ?( p?\(.*\) | % | : | after\ .* )?""",
    re.VERBOSE,
)
# A row's strength. Beside other numbers, it has been worked out from them.
STRENGTH = re.compile(
    r"((log[ -])?((likelihood |odds )?ratio|odds|lr\+?|bayes'? factor)|db|decibels)s?( ?\(.*\))?"
)
_STARTS_AS_PRIOR = re.compile(r"(priors?|base[ -]?rates?)\b")
PRIOR = re.compile(_STARTS_AS_PRIOR.pattern + r"( (odds|probabilit(y|ies)|weights?))? ?(\(.*\)|:)?")
_CORNER = re.compile(r"evidence|hypothes[ie]s|observations?|findings?|rows?|names?|labels?")
_NUMBER_LIKE = re.compile(r"[\d.~-].*|")
_BARE_NUMBER = re.compile(r"[\d.,]+ ?%?|rest|same")
_PRIORS_TRIED = 20
# Labels are looked for in this many columns.
_LEFT = 20
_NO_PRIOR = (
    "No row labelled “Prior” or “Base rate” was found under a header. Name two or more hypotheses "
    "across the header, put the prior in the row below, then add a row for each observation."
)


@dataclass(frozen=True)
class Layout:
    separator: str
    above: list[Line]
    header: Line
    prior: Line
    # Every other row below the header.
    body: list[Line]
    labels: int

    def columns(self, field: str | None) -> list[int]:
        """The columns that hold a field, or with None the hypotheses."""
        return [
            column
            for column, heading in enumerate(self.header.cells)
            if heading and column != self.labels and FIELDS.get(folded(heading)) == field
            if field or column > self.labels
        ]


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[: limits.NAME_CHARACTERS]).casefold().split())


def is_reserved(heading: str) -> bool:
    """Whether a hypothesis of this name needs a leading apostrophe to be taken as one."""
    name = folded(heading.lstrip("'"))
    return name in FIELDS or _is_derived_column(name)


def _is_derived_column(name: str) -> bool:
    return bool(DERIVED.fullmatch(name) or STRENGTH.fullmatch(name))


def find_layout(text: str) -> Layout:
    """The table as split by the separator that gives it a prior row under a header."""
    if "\0" in text:
        refuse("", "This isn't a worksheet file or a table. Choose a JSON or CSV file.")
    if not text.strip():
        refuse("", "This is empty. Choose a worksheet file, or a table with a header and a “Prior” row.")
    declared = re.match(r"\"?sep=(.)\"?[\r\n]", text, re.IGNORECASE)
    # The line break stays, so that rows keep their numbers.
    table = text[declared.end() - 1 :] if declared else text
    refusals = []
    for separator in _separators(table):
        try:
            layout = _layout_by(table, separator)
        except FileRefused as refusal:
            # The wrong separator can make a quotation mark look unclosed.
            refusals.append(refusal)
            continue
        if layout:
            _check_columns(layout)
            return layout
    raise refusals[0] if refusals else FileRefused(("", _NO_PRIOR))


def _separators(text: str) -> list[str]:
    """Likeliest first. One that stands between quoted cells is likelier than one inside them."""
    return sorted(filter(text.__contains__, SEPARATORS), key=lambda mark: -text.count(f'"{mark}"'))


def _layout_by(text: str, separator: str) -> Layout | None:
    lines = read_cells(text, separator)
    for index, labels in islice(_prior_cells(lines), _PRIORS_TRIED):
        top = _header_index(lines, index, labels)
        if top is not None and len(lines[index].cells) > labels + 1:
            below = lines[top + 1 :]
            body = [line for line in below if line is not lines[index]]
            header = _with_corner(lines[top], below, labels)
            return Layout(separator, lines[:top], header, lines[index], body, labels)
    for line in lines:
        if any(PRIOR.fullmatch(folded(cell)) for cell in line.cells[1:_LEFT]):
            refuse(
                "",
                f"Row {line.number} names the prior, but not at the left of a row under a header. Turn the "
                "table so that the hypotheses go across the top, and each row begins with its label.",
            )
    return None


def _prior_cells(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Where the prior's label may be, likeliest first: "Prior conviction" yields to a plain "Prior"."""
    starts = [[folded(cell) for cell in line.cells[:_LEFT]] for line in lines]
    for index, cells in enumerate(starts):
        yield from ((index, column) for column, cell in enumerate(cells) if PRIOR.fullmatch(cell))
    for index, cells in enumerate(starts):
        column = next((column for column, cell in enumerate(cells) if cell and not cell.isdigit()), 0)
        if _STARTS_AS_PRIOR.match(cells[column]) and not DERIVED.fullmatch(cells[column]):
            yield index, column


def _header_index(lines: list[Line], prior: int, labels: int) -> int | None:
    """The nearest wide row above the prior, looking past evidence that was sorted above it."""
    header = None
    for index in reversed(range(prior)):
        label, *rest = lines[index].cells[labels:] or ("",)
        if sum(map(bool, rest)) + bool(label) < 2:
            continue
        header = index
        if not label or _CORNER.fullmatch(folded(label)) or not _NUMBER_LIKE.fullmatch(rest[0]):
            break
    return header


def _with_corner(header: Line, below: list[Line], labels: int) -> Line:
    """The header with its empty first cell put back, since copying often trims it."""
    corner = header.cell(labels)
    trimmed = (
        corner
        and not _CORNER.fullmatch(folded(corner))
        and all(len(line.cells) == len(header.cells) + 1 for line in below)
        and any(line.cells[-1] for line in below)
    )
    return Line(header.number, ("", *header.cells)) if trimmed else header


def _check_columns(layout: Layout) -> None:
    header, hypotheses = layout.header, layout.columns(None)
    if not 2 <= len(hypotheses) <= limits.HYPOTHESES:
        refuse(
            "hypotheses",
            f"Row {header.number} is the header. It must name from 2 to {limits.HYPOTHESES} hypotheses, "
            f"and names {len(hypotheses):,}.",
        )
    for column in hypotheses:
        if _is_derived_column(folded(header.cells[column])):
            refuse(
                "hypotheses",
                f"Row {header.number} has a column headed {excerpt(header.cells[column])}, which looks "
                "worked out from the others. Delete the column, or rename it if it is a hypothesis.",
            )
    for field in ("kind", "outcome", "times"):
        if len(layout.columns(field)) > 1:
            refuse("", f"Row {header.number} has two columns headed “{field.title()}”. Keep one.")
    for line in (layout.prior, *layout.body):
        _check_headed(line, layout)
    _check_aligned(layout)


def _check_aligned(layout: Layout) -> None:
    """A header that lost its empty first cell puts the last hypothesis's numbers under a field."""
    header, column = layout.header, layout.columns(None)[-1] + 1
    corner = header.cell(layout.labels)
    numbers = (_BARE_NUMBER.fullmatch(line.cell(column)) for line in (layout.prior, *layout.body))
    if corner and not _CORNER.fullmatch(folded(corner)) and all(numbers):
        refuse(
            "hypotheses",
            f"Row {header.number} has numbers under {excerpt(header.cell(column))}. If {excerpt(corner)} is "
            "a hypothesis, put an empty cell before it. If not, empty that cell.",
        )


def _check_headed(line: Line, layout: Layout) -> None:
    for column, cell in enumerate(line.cells):
        if cell and column > layout.labels and not layout.header.cell(column):
            comma = " If a comma belongs to a number or a name, put that cell in quotation marks."
            refuse(
                "",
                f"Row {line.number} has {excerpt(cell)} in column {letter(column)}, which has no heading. "
                "Head the column with a hypothesis or “Note”, or empty it."
                + comma
                * (layout.separator == ","),
            )

"""Reading a table, laid out as the working is, as a worksheet."""

import re
from dataclasses import dataclass
from typing import Literal

from app.bayes import limits
from app.bayes.parsing.syntax import operators_in
from app.bayes.worksheet import Worksheet
from app.exchange.json_file import Entry, worksheet_from
from app.exchange.refusal import FileRefused, excerpt, refuse, refuse_past
from app.exchange.spreadsheet import Line, visible
from app.exchange.table_layout import (
    AMONG_THESE,
    DERIVED,
    FIELDS,
    PRIOR,
    STRENGTH,
    Layout,
    find_layout,
    folded,
    is_reserved,
)
from app.exchange.table_numbers import UnclearRow, as_typed, inferred_kind, is_prose, uses_decimal_commas

ADDED_BY_EXPORT = ("Posterior odds", "Probability")
CAVEAT = "A table can't carry"

_WORDS: dict[str, dict[str, tuple[str, ...]]] = {
    "kind": {
        "probability": ("probability", "probabilities", "likelihood", "likelihoods"),
        "ratio": ("ratio", "ratios", "likelihood ratio", "lr"),
    },
    "outcome": {
        "seen": ("seen", "present", "observed"),
        "absent": ("absent", "not seen", "not found"),
        "pending": ("pending", "not yet checked", "not checked"),
    },
}

Role = Literal["question", "background", "hypotheses", "prior", "probability", "ratio", "passed over"]


@dataclass(frozen=True)
class RowRead:
    """How one row of the table was read. `reason` is given where that was inferred."""

    number: int
    label: str
    role: Role
    reason: str = ""

    @property
    def place(self) -> str:
        return f"Row {self.number}, {excerpt(self.label)}"


@dataclass(frozen=True)
class Table:
    sheet: Worksheet
    rows: tuple[RowRead, ...]
    text: str

    @property
    def prior(self) -> RowRead:
        return next(row for row in self.rows if row.role == "prior")

    @property
    def evidence(self) -> list[RowRead]:
        return _evidence(self.rows)

    @property
    def notes(self) -> list[tuple[str, str]]:
        """A code and a sentence for each row that was inferred to be a ratio, or passed over."""
        return [
            ("inferred-ratio", f"{row.place}, was read as a ratio, because {row.reason}.")
            if row.role == "ratio"
            else ("passed-over", f"{row.place}, was passed over, because {row.reason}.")
            for row in self.rows
            if row.reason
        ]

    def placed(self, where: str, message: str) -> str:
        """The message, beginning with the table's row that `where` points into."""
        return _placed(self.rows, where, message)


def read_table(text: str) -> Table:
    """Raises `FileRefused` if the layout is unclear. A bad number is left for the solver to report."""
    refuse_past(limits.REQUEST_BYTES, len(text), "a table")
    reader = _Reader(find_layout(text))
    document = reader.document()
    rows = tuple(sorted(reader.rows, key=lambda row: row.number))
    try:
        return Table(worksheet_from(document), rows, visible(text))
    except FileRefused as refusal:
        raise FileRefused(*((where, _placed(rows, where, why)) for where, why in refusal.errors)) from None


def _evidence(rows: tuple[RowRead, ...]) -> list[RowRead]:
    return [row for row in rows if row.role in ("probability", "ratio")]


def _placed(rows: tuple[RowRead, ...], where: str, message: str) -> str:
    if match := re.match(r"evidence\[(\d+)", where):
        return f"{_evidence(rows)[int(match[1])].place}: {message}"
    if where.startswith("hypotheses"):
        role = "hypotheses" if where.endswith(".name") else "prior"
        return f"{next(row for row in rows if row.role == role).place}: {message}"
    return message


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.columns = {field: layout.columns(field) for field in (None, "note", "kind", "outcome", "times")}
        self.rows: list[RowRead] = []
        body = [line for line in layout.body if not self._added_by_export(line)]
        self.has_one_row = len(body) == 1
        _check_size(len(self.columns[None]), len(body))
        numbers = [cell for line in (layout.prior, *body) for cell in self._cells(line, None)]
        if sum(map(operators_in, numbers)) > limits.OPERATORS:
            refuse("", f"The limit is {limits.OPERATORS:,} operators in all the boxes.")
        for column in self.columns[None]:
            _check_holds_numbers(layout.header, column, [layout.prior, *body])
        self.decimal_commas = uses_decimal_commas(numbers, layout.separator)

    def document(self) -> Entry:
        return self._preamble() | {
            "exhaustive": not folded(self._label(self.layout.prior)).endswith(AMONG_THESE),
            "hypotheses": self._hypotheses(),
            "evidence": self._evidence(),
        }

    def _preamble(self) -> Entry:
        """A title becomes the question, and anything else above the header the background."""
        texts: dict[Role, list[str]] = {"question": [], "background": [], "passed over": []}
        for index, line in enumerate(self.layout.above):
            is_title = index == 0 and len(line.text) <= limits.NAME_CHARACTERS
            role: Role = "question" if is_title else "background"
            if line.text.startswith(CAVEAT):
                role = "passed over"
            texts[role].append(line.text)
            self.rows.append(RowRead(line.number, line.text, role))
        return {"question": "".join(texts["question"]), "background": "\n".join(texts["background"])}

    def _hypotheses(self) -> list[Entry]:
        header, prior = self.layout.header, self.layout.prior
        names = [name.removeprefix("'") if is_reserved(name) else name for name in self._cells(header, None)]
        self.rows.append(RowRead(header.number, ", ".join(names), "hypotheses"))
        self.rows.append(RowRead(prior.number, self._label(prior), "prior"))
        try:
            priors = as_typed(self._cells(prior, None), self.decimal_commas)
        except UnclearRow as unclear:
            refuse("hypotheses", f"{self.rows[-1].place}: {unclear}")
        first, *others = ({"name": name, "prior": text} for name, text in zip(names, priors, strict=True))
        return [first | {"note": self._note(prior)}, *others]

    def _evidence(self) -> list[Entry]:
        entries: list[Entry] = []
        for line in self.layout.body:
            if self._added_by_export(line):
                reason = "the answer is worked out afresh"
                self.rows.append(RowRead(line.number, self._label(line), "passed over", reason))
                continue
            try:
                entries.append(self._row(line))
            except UnclearRow as unclear:
                place = RowRead(line.number, self._label(line) or line.text, "probability").place
                refuse(f"evidence[{len(entries)}]", f"{place}: {unclear}")
        return entries

    def _row(self, line: Line) -> Entry:
        label, kind, reason = self._label(line), self._word(line, "kind"), ""
        values = as_typed(self._cells(line, None), self.decimal_commas)
        if not kind:
            _check_is_evidence(label, self.has_one_row)
            kind, reason = inferred_kind(values)
        self.rows.append(RowRead(line.number, label, "ratio" if kind == "ratio" else "probability", reason))
        return {
            "name": label,
            "kind": kind,
            "values": values,
            "outcome": self._word(line, "outcome") or "seen",
            "times": "".join(self._cells(line, "times")) or "1",
            "note": self._note(line),
        }

    def _added_by_export(self, line: Line) -> bool:
        return folded(self._label(line)).capitalize() in ADDED_BY_EXPORT and not any(
            self._cells(line, "kind")
        )

    def _label(self, line: Line) -> str:
        return line.cell(self.layout.labels)

    def _cells(self, line: Line, field: str | None) -> list[str]:
        return [line.cell(column) for column in self.columns[field]]

    def _note(self, line: Line) -> str:
        """The row's notes and sources, with whatever stands left of its label but a row number."""
        margin = [
            cell
            for column, cell in enumerate(line.cells[: self.layout.labels])
            if not cell.isdigit() and folded(self.layout.header.cell(column)) not in FIELDS
        ]
        return "\n".join(filter(None, [*margin, *self._cells(line, "note")]))

    def _word(self, line: Line, field: str) -> str:
        text = "".join(self._cells(line, field))
        for word, spellings in _WORDS[field].items():
            if folded(text) in spellings:
                return word
        if text:
            *most, last = _WORDS[field]
            raise UnclearRow(f"its {field} is {excerpt(text)}. Type {', '.join(most)} or {last}.")
        return ""


def _check_size(hypotheses: int, rows: int) -> None:
    """Before any number is read, so that a huge table is refused at once."""
    if rows > limits.ROWS:
        refuse("evidence", f"The limit is {limits.ROWS} evidence rows, and this has {rows:,}.")
    if hypotheses * (1 + rows) > limits.BOXES:
        refuse("", f"The limit is {limits.BOXES:,} prior and likelihood boxes.")


def _check_holds_numbers(header: Line, column: int, lines: list[Line]) -> None:
    cells = [cell for line in lines if (cell := line.cell(column))]
    if len(cells) > 1 and all(map(is_prose, cells)):
        refuse(
            "hypotheses",
            f"Row {header.number} has a column headed {excerpt(header.cell(column))}, which holds words. "
            "Head it “Note” or delete it, or give it numbers if it is a hypothesis.",
        )


def _check_is_evidence(label: str, is_only_row: bool) -> None:
    if not label:
        raise UnclearRow("it has no label. Name the observation, or delete the row if it is a total.")
    if DERIVED.fullmatch(folded(label)) or (STRENGTH.fullmatch(folded(label)) and not is_only_row):
        raise UnclearRow(
            "it looks worked out from the other rows, and would count them twice. "
            "Delete the row, or rename it if it is evidence."
        )
    if PRIOR.fullmatch(folded(label)):
        raise UnclearRow("it is a second prior row. Keep one, or rename this one if it is evidence.")

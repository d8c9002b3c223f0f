"""The working, set out for a terminal."""

import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from app.bayes.analysis.outlook import Outlook
from app.bayes.sentences import headline
from app.bayes.solution import Solution
from app.exchange.plain_working import TextLine, check_sentences, estimate_sentences, text_lines

_LABEL_ROOM = 24
_WIDEST_NAME = 14
_GAP = 3
# Those that reorder the text around them. Joiners stay, since emoji and Persian need them.
_DIRECTION_MARKS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def harmless(text: str) -> str:
    """On one line, with any character that a terminal would obey written out as its code."""
    line = " ".join(text.split())
    return line if line.isprintable() else "".join(map(_shown, line))


def _shown(character: str) -> str:
    obeyed = unicodedata.category(character) in ("Cc", "Cs")
    reorders = unicodedata.bidirectional(character) in _DIRECTION_MARKS
    return ascii(character)[1:-1] if obeyed or reorders else character


def write_text(solution: Solution, notes: Iterable[str], columns: int) -> str:
    """For a worksheet without problems."""
    outlook = Outlook(solution)
    remarks = [*estimate_sentences(solution), *check_sentences(outlook), *notes]
    blocks = [
        _paragraph(solution.sheet.question, columns),
        *_tables(solution.sheet.names, list(text_lines(solution)), columns),
        _paragraph(headline(solution), columns),
        _paragraph(outlook.advice, columns),
        "\n".join(_paragraph(remark, columns, "- ") for remark in remarks),
    ]
    return "\n\n".join(filter(None, blocks))


def _paragraph(text: str, columns: int, bullet: str = "") -> str:
    return textwrap.fill(harmless(text), columns, initial_indent=bullet, subsequent_indent=" " * len(bullet))


def _tables(names: list[str], lines: list[TextLine], columns: int) -> Iterator[str]:
    """As many tables as it takes to fit the hypotheses across the screen."""
    headings = [_wrapped(name, _WIDEST_NAME) for name in names]
    widths = [
        max(map(_width, [*heading, *(line.cells[index] for line in lines)]))
        for index, heading in enumerate(headings)
    ]
    room = max(_LABEL_ROOM, columns - sum(widths) - _GAP * len(widths) - 2)
    labels = [
        _wrapped(line.label, room) + textwrap.wrap(line.remark and f"({line.remark})", room) for line in lines
    ]
    margin = 2 + max(_width(part) for label in labels for part in label)
    for shown in _fitting(widths, columns - margin):
        rows = list(_heading_rows(headings, shown, margin))
        for line, label in zip(lines, labels, strict=True):
            if line.is_total:
                rows.append("─" * (margin + sum(shown.values()) + _GAP * len(shown)))
            rows.append(_row(f"{line.sign:2}{label[0]}", margin, line.cells, shown, line.is_odds))
            rows += [f"  {part}" for part in label[1:]]
        yield "\n".join(rows)


def _fitting(widths: list[int], room: int) -> Iterator[dict[int, int]]:
    """Runs of neighbouring columns, each as its widths by position."""
    run: dict[int, int] = {}
    for index, width in enumerate(widths):
        if len(run) > 1 and sum(run.values()) + width + _GAP * (len(run) + 1) > room:
            yield run
            run = {}
        run[index] = width
    yield run


def _heading_rows(headings: list[list[str]], shown: dict[int, int], margin: int) -> Iterator[str]:
    for depth in range(max(len(headings[index]) for index in shown), 0, -1):
        cells = tuple(heading[-depth] if depth <= len(heading) else "" for heading in headings)
        yield _row("", margin, cells, shown, is_odds=False)


def _row(label: str, margin: int, cells: Sequence[str], shown: dict[int, int], is_odds: bool) -> str:
    row = label + " " * (margin - _width(label))
    for index, width in shown.items():
        row += (" : " if is_odds and index else "   ") + " " * (width - _width(cells[index])) + cells[index]
    return row.rstrip()


def _wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(harmless(text), width) or [""]


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (character for character in text if unicodedata.category(character) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in spacing)

"""What a person may tell us about a table after seeing how it was read."""

from collections.abc import Mapping

from app.bayes.worksheet import Worksheet

KINDS = ("probability", "ratio")


def reviewed(sheet: Worksheet, kinds: Mapping[str, str], sources: Mapping[str, str]) -> Worksheet:
    """Both are by row id. A row that shares a source with an earlier one depends on it, and needs review."""
    latest: dict[str, str] = {}
    rows = []
    for row in sheet.evidence:
        kind, source = kinds.get(row.id), sources.get(row.id, "")
        earlier = latest.get(source, "") if source else ""
        rows.append(
            row.but(kind=kind if kind in KINDS else row.kind, depends_on=earlier, needs_review=bool(earlier))
        )
        latest[source] = row.id
    return sheet.but(evidence=rows)


def same_notes(sheet: Worksheet) -> dict[str, int]:
    """By row id, the position of the first row with the very same note: a sign of a shared source."""
    first: dict[str, int] = {}
    found = {}
    for index, row in enumerate(sheet.evidence):
        if row.note and first.setdefault(row.note.casefold(), index) != index:
            found[row.id] = first[row.note.casefold()]
    return found

"""The tables in docs/notation.md say what the code does."""

import re
from pathlib import Path

import pytest

from app.bayes.notation import Unreadable, read

PAGE = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
ROWS = [line[2:-2].split(" | ") for line in re.findall(r"^\| (?:probability|ratio) .*", PAGE, re.MULTILINE)]


def in_code(cell):
    return re.findall("`(.+?)`", cell)


def test_every_example_is_found():
    assert len(ROWS) > 40
    assert {len(row) for row in ROWS} == {3, 4}


@pytest.mark.parametrize(("kind", "texts", "words"), [row for row in ROWS if len(row) == 3])
def test_an_example_reads_as_the_page_says(kind, texts, words):
    assert {read(text, kind).words for text in in_code(texts)} == {words}


@pytest.mark.parametrize(("kind", "text", "why", "offers"), [row for row in ROWS if len(row) == 4])
def test_doubtful_text_is_offered_what_the_page_says(kind, text, why, offers):
    with pytest.raises(Unreadable) as raised:
        read(*in_code(text), kind)
    assert [new for _, new in raised.value.choices] == in_code(offers)

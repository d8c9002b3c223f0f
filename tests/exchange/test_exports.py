import csv
import io
import re
import unicodedata

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from markdown_it import MarkdownIt

from app.bayes.solve import solve
from app.bayes.worksheet import Decision
from app.exchange.archive import file_stem
from app.exchange.examples import examples
from app.exchange.markdown_file import write_markdown
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused
from app.exchange.table_export import left_out, write_table
from app.exchange.terminal import harmless, write_text
from tests.support.random_sheets import any_worksheets, solvable_worksheets
from tests.support.sheets import example, sheet_of

OUR_TAGS = {"h1", "h2", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}


def cells_of(sheet):
    return list(csv.reader(io.StringIO(write_table(solve(sheet)).decode("utf-8-sig"), newline="")))


def through_a_table(solution):
    return solve(open_file(write_table(solution)).sheet)


def rendered(sheet):
    html = MarkdownIt().enable(["table", "strikethrough"]).render(write_markdown(solve(sheet)).decode())
    return BeautifulSoup(html, "html.parser")


@settings(max_examples=120)
@given(solvable_worksheets())
def test_a_table_keeps_the_answer(sheet):
    before = solve(sheet)
    after = through_a_table(before)
    assert (before.problems, after.problems) == ((), ())
    assert after.posterior == before.posterior
    assert after.sheet.exhaustive == sheet.exhaustive
    assert [reading.bounds for reading in after.readings.values()] == [
        r.bounds for r in before.readings.values()
    ]


@pytest.mark.parametrize("item", examples(), ids=lambda item: item.slug)
def test_a_table_of_each_example_keeps_the_answer_and_says_what_it_lacks(item):
    before = solve(item.sheet)
    after = through_a_table(before)
    assert after.complete
    assert after.posterior.probabilities == pytest.approx(before.posterior.probabilities, rel=1e-11)
    assert (after.sheet.question, after.sheet.background) == (item.sheet.question, item.sheet.background)
    assert after.ranges == before.ranges or "without its range" in cells_of(item.sheet)[2][0]


def test_a_table_is_laid_out_as_the_working_is():
    assert cells_of(sheet_of(["1:99", ""], ["4/5", "9.6%"])) == [
        ["Which?"],
        ["", "Name 0", "Name 1", "Kind", "Outcome", "Times", "Note"],
        ["Prior", "1", "99", "", "", "", ""],
        ["Row 0", "'4/5", "9.6%", "probability", "seen", "1", ""],
        ["Posterior odds", "25", "297"],
        ["Probability", "7.76398%", "92.236%"],
    ]


def test_a_table_says_when_it_loses_the_answer():
    sheet = example("nearly-always-heads")
    solution = solve(sheet.but(evidence=[sheet.evidence[0].but(hits="100000")]))
    assert any("the answer is lost" in loss for loss in left_out(solution))
    assert not through_a_table(solution).complete


@settings(max_examples=60)
@given(any_worksheets() | solvable_worksheets())
def test_no_cell_becomes_a_formula_a_time_or_a_date(sheet):
    cells = [cell for row in cells_of(sheet) for cell in row]
    assert [cell for cell in cells if re.match(r"\s*[=+@-]|\d+([:/-]\d+)+( pm)?$|May 5$", cell)] == []


@settings(max_examples=60)
@given(any_worksheets() | solvable_worksheets())
def test_any_text_stays_text_in_markdown(sheet):
    page = rendered(sheet)
    assert {tag.name for tag in page.find_all()} <= OUR_TAGS
    assert [tag.get_text() for tag in page.select("h1")] == [harmless(sheet.title)]
    if solve(sheet).prior:
        assert [tag.get_text() for tag in page.table.select("th")][1:] == list(map(harmless, sheet.names))


@settings(max_examples=40)
@given(solvable_worksheets())
def test_any_text_stays_text_in_a_terminal_and_a_file_name(sheet):
    text = write_text(solve(sheet), [sheet.background], 80).replace("\n", "")
    assert [c for c in text if unicodedata.category(c) == "Cc" or c == "\u202e"] == []
    assert re.fullmatch(r"[^\W_]+(-[^\W_]+)*", file_stem(sheet))
    assert file_stem(sheet) != "con"


def test_markdown_holds_the_answer_the_working_the_notes_and_the_sources():
    page = rendered(example("cancer-screening"))
    rows = [[cell.get_text() for cell in row.select("td")] for row in page.select("tbody tr")]
    assert "7.8%" in page.strong.get_text()
    assert [row[1:] for row in rows[:4]] == [["1", "99"], ["80%", "9.6%"], ["25", "297"], ["7.8%", "92%"]]
    assert [tag.get_text() for tag in page.select("h2")] == [
        "Working",
        "Notes",
        "The numbers and their sources",
    ]
    assert "It finds 8 cancers in 10" in page.get_text()


def test_an_unfinished_worksheet_is_exported_without_an_answer():
    sheet = sheet_of(["1", "3"], ["eighty", "9%"], ["50%", "25%"])
    text = rendered(sheet).get_text()
    assert "Not finished" in text
    assert "eighty" in text
    assert "Posterior odds" not in text
    assert [row[0] for row in cells_of(sheet)][-1] == "Row 1"


def test_many_hypotheses_fit_the_terminal():
    lines = write_text(solve(sheet_of(["1"] * 30, ["50%"] * 30)), [], 60).splitlines()
    assert max(map(len, lines)) <= 60
    assert sum(line.count("3.3%") for line in lines if "Probability" in line) == 30


def test_markdown_and_the_terminal_say_whether_to_act_and_what_a_check_could_change():
    check = {"values": ["90%", "10%"], "outcome": "pending"}
    sheet = sheet_of(["1", "9"], check, decision=Decision(threshold="20%"))
    for text in (rendered(sheet).get_text(), write_text(solve(sheet), [], 1000)):
        assert "“Name 0” is at 10%, below the threshold of 20%" in text
        assert "If seen (18% likely), “Name 0” would be at 50%." in text
        assert "Worth checking" in text
    assert "The decision can change if one number is off by 3×" in rendered(sheet).get_text()


def test_importing_a_markdown_report_says_which_download_to_use():
    with pytest.raises(FileRefused, match="Use the JSON or CSV download"):
        open_file(write_markdown(solve(example("dead-phone"))))

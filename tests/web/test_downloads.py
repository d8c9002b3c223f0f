import pytest
from werkzeug.http import parse_options_header

from app.bayes.worksheet import Guess
from app.exchange import archive
from app.exchange.archive import read_archive
from app.exchange.json_file import read_json
from tests.support.sheets import example, sheet_of


def download(person, label):
    return person.follow(label).response


@pytest.mark.parametrize(
    ("label", "mimetype", "suffix"),
    [("JSON", "application/json", "json"), ("CSV", "text/csv", "csv"), ("Markdown", "text/markdown", "md")],
)
def test_each_format_downloads_under_a_safe_name(me, label, mimetype, suffix):
    me.create(sheet_of(["1", "3"], question='../Café "x";\r\nSet-Cookie: a=b'))
    response = download(me.follow("Download"), f"Download {label}")
    name = f"café-x-set-cookie-a-b.{suffix}"
    assert parse_options_header(response.headers["Content-Disposition"]) == ("attachment", {"filename": name})
    assert (response.mimetype, response.headers["Cache-Control"]) == (mimetype, "no-store")
    assert "Name 1" in response.text


def test_a_reader_downloads_all_but_the_gut_answer(me, friend):
    sheet = example("dead-phone").but(guess=Guess(asked=True, about="h1", value="61%"))
    key = me.create(sheet)
    assert read_json(me.get(f"/w/{key}/download.json").response.data) == sheet
    friend.get(me.share(key)).follow("Download")
    assert "gut answer" not in friend.text
    assert read_json(download(friend, "Download JSON").data) == example("dead-phone")


def test_the_page_says_what_a_table_cannot_carry(me):
    me.create(example("piano-tuners"))
    assert "A table can’t carry estimates" in me.follow("Download").text


def test_too_much_for_one_archive_is_offered_in_parts(me, monkeypatch):
    monkeypatch.setattr(archive, "MOST_WORKSHEETS", 2)
    for slug in ("dead-phone", "monty-hall", "night-cab"):
        me.create(example(slug))
    me.get("/worksheets").follow("Download everything")
    assert list(read_archive(download(me, "Part 2").data)) == [example("night-cab")]
    me.get("/worksheets/download?part=3", 404)


def test_with_nothing_to_download_the_visitor_sees_the_empty_list(me):
    assert "Nothing here yet" in me.get("/worksheets/download").text

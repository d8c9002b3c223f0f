import io

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from app.bayes import limits
from app.bayes.worksheet import blank_worksheet
from app.exchange.archive import write_archive
from app.exchange.json_file import write_json
from app.storage import worksheets
from tests.support.sheets import example, sheet_of

CELLS = "\tSick\tHealthy\nPrior\t1\t99\nPositive test\t80%\t9.6%\nFever\t0.5\t0.25"


def upload(person, data, status=200, url="/import", **fields):
    # Encoded here, because the test client would leave a large body in an unclosed file.
    boundary, body = encode_multipart(
        {"csrf_token": person.token, "file": FileStorage(io.BytesIO(data), "f")} | fields
    )
    kind = f"multipart/form-data; boundary={boundary}"
    return person._arrive(
        person.client.post(url, data=body, content_type=kind, follow_redirects=True), status
    )


def paste(person, cells):
    return person.get("/import").press("Preview the cells", {"cells": cells})


def titles(person):
    return [tag.get_text() for tag in person.get("/worksheets").soup.select("a.entry")]


def test_a_worksheet_file_opens_at_once_as_the_visitors_own(me, friend):
    upload(me, write_json(example("dead-phone")))
    assert me.url.endswith("/posterior")
    assert me.sheet() == example("dead-phone")
    friend.get(me.url, 404)


def test_a_double_click_imports_once_but_the_same_form_can_take_another_file(me):
    for slug in ("dead-phone", "dead-phone", "monty-hall"):
        upload(me, write_json(example(slug)), once="the same")
    assert len(titles(me)) == 2


def test_a_file_with_a_bad_number_opens_as_a_draft_with_that_box_marked(me):
    upload(me, write_json(sheet_of(["1", "3"], ["50%", "25%"], ["50%", "80"])))
    assert me.value("evidence.r1.values.h1") == "80"
    assert "80%" in me.soup.find(id="says.evidence.r1.values.h1").select_one(".problem").get_text()


def test_a_table_is_previewed_and_saved_only_when_opened(me, friend):
    upload(friend, CELLS.encode("utf-16"))
    assert "Do any rows share a source?" in friend.text
    assert titles(friend) == []
    paste(me, CELLS).press("Open as a worksheet")
    assert me.url.endswith("/posterior")
    assert me.sheet().names == ["Sick", "Healthy"]


def test_the_preview_takes_a_corrected_kind_and_shared_sources(me):
    paste(me, CELLS).press("Preview again", {"kind.r2": "ratio", "source.r1": "1", "source.r2": "1"})
    first, second = me.press("Open as a worksheet").sheet().evidence
    assert (first.kind, second.kind, second.depends_on, second.needs_review) == (
        "probability",
        "ratio",
        "r1",
        True,
    )


def test_changed_cells_are_previewed_again_before_they_open(me):
    paste(me, CELLS).press(
        "Open as a worksheet", {"cells": CELLS.replace("Fever", "Rash"), "kind.r2": "ratio"}
    )
    assert "read afresh" in me.text
    row = me.press("Open as a worksheet").sheet().evidence[1]
    assert (row.name, row.kind) == ("Rash", "probability")


def test_a_table_with_a_bad_number_names_its_row_and_opens_as_a_draft(me):
    assert "Row 4, “Fever”" in paste(me, CELLS.replace("0.25", "lots")).text
    assert me.press("Open as a draft").value("evidence.r2.values.h2") == "lots"


def test_pasted_text_is_never_lost(me):
    cells = "\n</textarea><b>\n" + CELLS + "\nTotal\t1\t1"
    assert paste(me, cells).value("cells") == cells
    assert "Row 7, “Total”" in me.text
    assert upload(me, b"{", cells=cells).value("cells") == cells
    assert "Positive test" in me.post("/import", {"csrf_token": "stale", "cells": cells}, 400).text


def test_a_refused_table_can_be_put_right_on_the_page(me):
    upload(me, CELLS.replace("Prior", "Beforehand").encode())
    me.press("Preview the cells", {"cells": me.value("cells").replace("Beforehand", "Prior")})
    assert "Check how the table was read" in me.text


def test_a_worksheet_file_can_be_pasted(me):
    assert paste(me, write_json(example("night-cab")).decode()).sheet() == example("night-cab")


def test_nothing_chosen_gets_a_message(me):
    assert "Choose a file, or paste some cells." in me.get("/import").press("Import the file").text


def test_everything_downloads_as_one_file_that_imports_again(me, friend, db):
    sheets = [example(slug) for slug in ("dead-phone", "piano-tuners", "home-test")]
    for sheet in sheets:
        me.create(sheet)
    me.post(f"/w/{me.create(example('monty-hall'))}/delete")
    friend.create(example("night-cab"))
    owner = worksheets.load(db, friend.key).owner_id
    upload(friend, me.get("/worksheets").follow("Download everything").response.data)
    assert "Imported 3 worksheets" in friend.text
    assert list(worksheets.owned_sheets(db, owner)) == [example("night-cab"), *sheets]


def test_an_archive_with_a_bad_file_imports_the_rest_and_says_so(me):
    upload(me, write_archive({"a.json": b"[]", "b.json": write_json(example("dead-phone"))}))
    assert "“a.json”" in me.text
    assert "Imported 1 worksheet from the rest" in me.text


def test_only_an_archive_may_pass_four_megabytes(me):
    file = write_json(example("dead-phone"))
    archive = write_archive({"a.json": file})
    # A zip is read from its end, so padding may stand after its first header.
    largest = archive[:4].ljust(limits.ARCHIVE_BYTES - len(archive)) + archive
    assert "Imported 1 worksheet" in upload(me, largest).text
    assert "50 MB" in upload(me, largest[:4] + b" " + largest[4:]).text
    assert "50 MB" in upload(me, largest + bytes(200_000), 413).text
    assert "4 MB" in upload(me, file.ljust(limits.REQUEST_BYTES + 1)).text
    upload(me, bytes(limits.REQUEST_BYTES), 413, "/start")


def test_an_estimate_on_its_own_goes_out_and_comes_in_as_one(me):
    sheet = blank_worksheet().but(estimates=example("piano-tuners").estimates)
    assert "/estimates" in upload(me, write_json(sheet)).url
    markdown = me.get(f"/w/{me.key}/download.md").response.text
    assert "is about 13.3" in markdown
    assert "Not finished" not in markdown

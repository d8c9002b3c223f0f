import io
import zipfile

import pytest

from app.bayes import limits
from app.exchange import archive
from app.exchange.archive import in_parts, read_archive, write_archive
from app.exchange.examples import examples
from app.exchange.json_file import write_json
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused

SHEETS = [item.sheet for item in examples()]
FILE = write_json(SHEETS[0])


def test_an_archive_gives_back_every_worksheet_in_order():
    [files] = in_parts(SHEETS * 2)
    assert list(read_archive(write_archive(files))) == SHEETS * 2


def test_too_much_for_one_archive_comes_in_parts_that_each_import(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 10_000)
    monkeypatch.setattr(archive, "MOST_WORKSHEETS", 5)
    parts = in_parts(SHEETS)
    assert len(parts) > 1
    assert [sheet for files in parts for sheet in read_archive(write_archive(files))] == SHEETS


def test_a_bad_file_is_named_and_the_rest_are_read():
    data = write_archive(
        {"a.json": b"{", "__MACOSX/._b.json": b"\0", "folder/b.JSON": FILE, "notes.txt": b""}
    )
    message, sheet = read_archive(data)
    assert message.startswith("“a.json”: This isn't valid JSON")
    assert sheet == SHEETS[0]


def test_the_limit_counts_the_unpacked_size():
    files = {f"{index}.json": FILE.ljust(limits.ARCHIVE_BYTES // 20) for index in range(20)}
    assert next(read_archive(write_archive(files))) == SHEETS[0]
    with pytest.raises(FileRefused, match="50 MB"):
        read_archive(write_archive(files | {"last.json": b" "}))


def test_a_file_that_understates_its_size_is_not_unpacked():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as lying:
        lying.writestr("a.json", FILE.ljust(5_000_000))
        lying.infolist()[0].file_size = 10
    assert list(read_archive(out.getvalue())) == ["“a.json”: This file is damaged or has a password."]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (write_archive({"[Content_Types].xml": b"", "xl/workbook.xml": b""}), "Save the table as CSV"),
        (write_archive({"photo.png": b""}), "no worksheet files"),
        (write_archive({"a.json": FILE})[:-30], "damaged"),
        (write_archive({"a.json": FILE}), "Unzip it"),
    ],
    ids=["a workbook", "other files", "cut short", "whole"],
)
def test_a_zip_given_as_one_worksheet_gets_a_message(data, words):
    with pytest.raises(FileRefused, match=words):
        open_file(data)

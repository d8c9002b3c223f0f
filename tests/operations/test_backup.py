import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

from app.bayes.worksheet import blank_worksheet
from app.storage import history, worksheets
from app.storage.database import Database
from tests.support.remote import QuickServer, visitor_of


def test_a_backup_taken_during_writes_restores_to_one_moment(oddsheet, tmp_path):
    live, restored = (Database(f"sqlite:///{tmp_path}/{name}/oddsheet.sqlite3") for name in ("data", "new"))
    (tmp_path / "data").mkdir()
    live.migrate()
    worksheets.create_many(
        live, "ann", ((str(n), blank_worksheet().but(background="x" * 5000)) for n in range(500))
    )
    stop, begun = threading.Event(), threading.Event()

    def keep_writing():
        stored = worksheets.load(live, "0")
        for number in count(2):
            sheet = stored.draft.sheet.but(question=str(number))
            stored = worksheets.edit(live, stored, lambda draft, sheet=sheet: draft.but(sheet=sheet))
            begun.set()
            if stop.is_set():
                return

    with closing(live), ThreadPoolExecutor(1) as pool:
        writing = pool.submit(keep_writing)
        begun.wait(30)
        acknowledged = worksheets.load(live, "0").revision
        result = oddsheet("backup", tmp_path / "copy")
        stop.set()
        writing.result()
    assert "secret-key" in result.output
    assert (tmp_path / "copy").stat().st_mode & 0o777 == 0o600

    assert oddsheet("restore", tmp_path / "copy", data=tmp_path / "new").exit_code == 0
    with closing(restored):
        stored = worksheets.load(restored, "0")
        assert len(worksheets.listing(restored, "ann")) == 500
        assert int(stored.draft.sheet.question) == stored.revision >= acknowledged > 1
        assert history.listing(restored, "0")[0].revision == stored.revision - 1


def test_an_installation_moves_to_postgresql_and_its_visitors_notice_nothing(
    server, oddsheet, postgres, tmp_path
):
    person = visitor_of(server).post("/examples/dead-phone")
    answer, link = person.url, person.share(person.key)
    url = postgres.new_database("template0")
    assert oddsheet("backup", tmp_path / "copy").exit_code == 0
    assert oddsheet("restore", tmp_path / "copy", database_url=url).exit_code == 0
    server.kill()
    (server.folder / "oddsheet.sqlite3").unlink()
    with QuickServer(server.folder, database_url=url) as person.app.server:
        assert "68%" in person.get(answer).text
        assert "68%" in visitor_of(person.app.server).get(link).text
        person.follow("Hypotheses").press("Continue", {"question": "Moved?"})
        assert "Moved?" in person.get("/worksheets").text


def test_neither_command_overwrites_work_unasked(server, oddsheet, refusal, tmp_path):
    person, copy, essay = (
        visitor_of(server).post("/examples/dead-phone"),
        tmp_path / "copy",
        tmp_path / "essay",
    )
    before = person.url
    essay.write_text("My essay")
    for target in (essay, server.folder / "oddsheet.sqlite3"):
        assert "is not an earlier backup" in refusal("backup", target)
    assert essay.read_text() == "My essay"
    assert "Can't write" in refusal("backup", tmp_path / "nowhere/copy")
    assert [oddsheet("backup", copy).exit_code for _ in range(2)] == [0, 0]

    after = person.post("/examples/monty-hall").url
    assert "Add --replace" in refusal("restore", copy)
    assert "file is not a database" in refusal("restore", essay, "--replace")
    person.get(after)
    assert oddsheet("restore", copy, "--replace").exit_code == 0
    person.get(before).get(after, status=404)


def test_there_is_no_backup_of_nothing(refusal, tmp_path):
    assert "Can't copy an Oddsheet database" in refusal("backup", tmp_path / "copy")
    assert "pg_dump" in refusal("backup", tmp_path / "copy", database_url="postgresql:///school")
    assert list(tmp_path.iterdir()) == []

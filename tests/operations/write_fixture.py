"""Writes a database as this version would, for every later version to open.

Run `python -m tests.operations.write_fixture NAME` after adding a migration. Never rewrite an old one.
"""

import json
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from app.factory import create_app
from app.settings import Settings
from app.storage import copying
from app.storage.tables import metadata
from tests.support.classroom import Room, answer, work_through
from tests.support.person import Person

FIXTURES = Path(__file__).with_name("fixtures")
EXAMPLES = ("sore-throat", "piano-tuners", "nearly-always-heads", "night-cab", "second-call")


def row_counts(db):
    with db.read() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
        }


def worksheets_in_use(app):
    """Yields who opens which page, and words that they must find there."""
    author, editor, reader, phone = (Person(app) for _ in range(4))
    author.post(f"/w/{author.post('/start').key}/delete")
    for slug in EXAMPLES:
        author.post(f"/examples/{slug}")
        yield author, f"/w/{author.key}/posterior", author.sheet().question
    key = author.post("/examples/dead-phone").key
    author.follow("Hypotheses").press("Continue", {"question": "Le téléphone est-il à plat ? 📵"})
    yield author, author.url, "à plat ? 📵"
    yield author, f"/w/{key}/history/1", "68%"
    yield reader, author.share(key), "68%"
    editor.post(author.share(key, "edit"))
    yield editor, f"/w/{key}/hypotheses", "à plat"
    phone.post(author.post("/devices/link").soup.find(id="device-link")["value"])
    yield phone, "/worksheets", "à plat"


def classes_in_use(app):
    hall = Room(Person(app), asks_names="y")
    student = hall.student("Ada")
    hall.lead("Begin", "Ask the class")
    answer(student, "4:1")
    hall.lead("Reveal")
    yield student, student.url, "80%"
    yield hall.teacher, f"{hall.url}/desk", "Ada"
    homework = Room(Person(app), "assignment", asks_names="y")
    student = work_through(homework.student("Grace").press("Open my worksheet"))
    student.press("Check", {"answer": "80%"}).press("Check", {"answer": "25:297"})
    yield student, student.url, "That’s right"
    yield homework.teacher, f"{homework.url}/desk", "Solved"


def visit(person, url, words):
    assert words in person.get(url).text, (url, words)
    with person.client.session_transaction() as session:
        return {"visitor": session["visitor"], "url": url, "words": words}


def downloads(app, visits):
    """Each worksheet that was opened, as a file."""
    for each in visits[: len(EXAMPLES)]:
        url = each["url"].replace("/posterior", "/download.json")
        yield {
            "visitor": each["visitor"],
            "url": url,
            "file": json.loads(returning(app, each["visitor"]).get(url).response.data),
        }


def returning(app, visitor):
    """A browser that has kept its cookie. The fixture holds no signed one, since that would expire."""
    person = Person(app)
    with person.client.session_transaction() as session:
        session["visitor"] = visitor
    return person


def write(name):
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(f"sqlite:///{folder}/live", "for the fixture"))
        with closing(app.extensions["database"]) as db:
            db.migrate()
            visits = [visit(*each) for scene in (worksheets_in_use, classes_in_use) for each in scene(app)]
            record = {"rows": row_counts(db), "visits": visits, "downloads": list(downloads(app, visits))}
            assert all(record["rows"].values()), f"Every table needs a row: {record['rows']}"
            with (FIXTURES / f"{name}.json").open("x", encoding="utf-8") as file:
                json.dump(record, file, indent=1, ensure_ascii=False)
            copying.back_up(Path(folder, "live"), FIXTURES / f"{name}.sqlite3")


if __name__ == "__main__":
    write(sys.argv[1])

import time
from contextlib import closing

import pytest
from sqlalchemy import select, update

from app.bayes.worksheet import blank_worksheet
from app.storage import class_tables, links, tables, upkeep, worksheets
from app.storage.database import Database
from tests.support.classroom import Room
from tests.support.person import Person


def store(db, id_, **days_ago):
    worksheets.create(db, id_, "ann", blank_worksheet().but(question=f"About {id_}"))
    stored = worksheets.load(db, id_)
    worksheets.edit(
        db, stored, lambda draft: draft.but(sheet=draft.sheet.but(background=f"More about {id_}"))
    )
    links.create(db, id_, "view")
    times = {column: time.time() - days * 86_400 for column, days in days_ago.items()}
    with db.write() as connection:
        connection.execute(update(tables.worksheets).where(tables.worksheets.c.id == id_).values(times))


def remaining(db, column=tables.worksheets.c.id):
    with db.read() as connection:
        return set(connection.scalars(select(column)))


def test_only_worksheets_deleted_over_30_days_ago_go_by_default(db):
    store(db, "ancient", updated_at=9_000)
    store(db, "restorable", deleted_at=29.9)
    store(db, "expired", deleted_at=30.1)
    upkeep.tidy(db, purge_days=0)
    assert remaining(db) == remaining(db, tables.versions.c.worksheet_id) == {"ancient", "restorable"}


def test_a_purge_takes_what_has_long_gone_unchanged_with_its_history_and_links(db, monkeypatch):
    monkeypatch.setattr(upkeep, "BATCH_ROWS", 2)
    for id_, days in {"fresh": 364, "a": 366, "b": 400, "c": 900}.items():
        store(db, id_, updated_at=days)
    upkeep.tidy(db, purge_days=365)
    for column in (tables.worksheets.c.id, tables.versions.c.worksheet_id, tables.links.c.worksheet_id):
        assert remaining(db, column) == {"fresh"}


@pytest.mark.parametrize(("days", "readable"), [(29, True), (31, False)])
def test_an_erased_worksheet_leaves_no_text_in_sqlites_files(tmp_path, days, readable):
    with closing(Database(f"sqlite:///{tmp_path}/a.db")) as db:
        db.migrate()
        store(db, "my diagnosis", deleted_at=days)
        upkeep.tidy(db, purge_days=0)
        assert any(b"my diagnosis" in path.read_bytes() for path in tmp_path.iterdir()) == readable


def test_a_purged_class_leaves_its_students_their_worksheets(db, me):
    old, fresh = Room(me, "assignment"), Room(Person(me.app))
    student = old.student().press("Open my worksheet")
    with db.write() as connection:
        table = class_tables.classes
        connection.execute(update(table).where(table.c.id == old.id).values(updated_at=0))
    upkeep.tidy(db, purge_days=365)
    assert remaining(db, table.c.id) == {fresh.id}
    assert remaining(db, class_tables.students.c.id) == set()
    student.get(f"/w/{student.key}/share")

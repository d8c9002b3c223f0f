import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, insert, inspect, select, update
from sqlalchemy.exc import IntegrityError

from app.bayes.worksheet import blank_worksheet
from app.settings import SetupError
from app.storage import links, owners, sqlite, tables, worksheets
from app.storage.database import Database
from app.storage.tables import metadata

AT_ONCE = 6


@pytest.fixture
def db(database_url):
    with closing(Database(database_url)) as database:
        yield database


def together(url, action):
    """Each has a database object of its own, as separate servers would."""
    barrier = threading.Barrier(AT_ONCE)

    def one(_):
        with closing(Database(url)) as database:
            database.is_usable()
            barrier.wait(30)
            action(database)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(one, range(AT_ONCE)))


def rows_in(db, table):
    with db.read() as connection:
        return connection.scalar(select(func.count()).select_from(table))


def test_the_migrations_make_exactly_the_tables(db):
    with db.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        for table in metadata.sorted_tables:
            key = inspect(connection).get_pk_constraint(table.name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()


def test_servers_that_start_together_migrate_once(backend, tmp_path, request):
    url = f"sqlite:///{tmp_path}/new?100%.db"
    if backend == "postgres":
        url = request.getfixturevalue("postgres").new_database("template0")
    together(url, Database.migrate)
    with closing(Database(url)) as db, db.read() as connection:
        assert len(connection.exec_driver_sql("SELECT * FROM alembic_version").all()) == 1
        assert rows_in(db, tables.worksheets) == 0


def test_a_database_from_a_newer_version_is_refused(db):
    with db.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer Oddsheet"):
        db.migrate()


@pytest.mark.parametrize("about", [[None], ["w"], [None, "w"]], ids=["anything", "one thing", "both"])
def test_no_concurrent_increment_is_lost(db, database_url, about):
    worksheets.create(db, "w", "ann", blank_worksheet())

    def count(database):
        for turn in range(10):
            with database.write(about[turn % len(about)]) as connection:
                revision = connection.scalar(select(tables.worksheets.c.revision))
                connection.execute(update(tables.worksheets).values(revision=revision + 1))

    together(database_url, count)
    assert worksheets.load(db, "w").revision == 1 + 10 * AT_ONCE


def test_a_double_click_does_everything_once(db, database_url):
    def click(database):
        worksheets.create(database, "w", "ann", blank_worksheet())
        links.create(database, "w", "edit")
        links.accept(database, "bob", links.find(database, links.tokens_of(database, "w")["edit"], "edit"))
        owners.create_device_link(database, "ann")
        owners.join(database, "phone", "phone", into="ann")

    together(database_url, click)
    for table in (tables.worksheets, tables.links, tables.grants, tables.device_links, tables.devices):
        assert rows_in(db, table) == 1


def test_a_link_revoked_at_the_last_moment_grants_nothing(db):
    worksheets.create(db, "w", "ann", blank_worksheet())
    links.create(db, "w", "edit")
    link = links.find(db, links.tokens_of(db, "w")["edit"], "edit")
    links.revoke(db, "w", "edit")
    links.accept(db, "bob", link)
    assert links.roles_held(db, "bob", "w") == set()


def test_a_failed_write_changes_nothing_and_its_message_opens_with_no_values(db):
    def write_twice():
        with db.write() as connection:
            for _ in range(2):
                connection.execute(insert(tables.device_links).values(token="hush", owner_id="private"))

    with pytest.raises(IntegrityError) as failure:
        write_twice()
    assert "private" not in str(failure.value)
    assert "hush" not in str(failure.value).splitlines()[0]
    assert rows_in(db, tables.device_links) == 0


@pytest.mark.parametrize(("version", "expected"), [((3, 51, 2), ["delete", 3]), ((3, 51, 3), ["wal", 2])])
def test_sqlite_syncs_each_commit_and_uses_wal_only_where_it_is_safe(
    tmp_path, monkeypatch, version, expected
):
    monkeypatch.setattr(sqlite.driver, "sqlite_version_info", version)
    with closing(Database(f"sqlite:///{tmp_path}/a.db")) as db:
        db.migrate()
        with db.read() as connection:
            found = [
                connection.exec_driver_sql(f"PRAGMA {name}").scalar()
                for name in ("journal_mode", "synchronous")
            ]
    assert found == expected
    assert (tmp_path / "a.db").stat().st_mode & 0o777 == 0o600


def test_the_first_request_after_postgres_restarts_is_served(postgres):
    with closing(Database(postgres.new_database())) as db:
        db.migrate()
        postgres.stop()
        postgres.start()
        assert worksheets.load(db, "none") is None

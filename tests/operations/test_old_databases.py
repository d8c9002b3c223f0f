"""A database written by any released version opens whole. If this fails, fix the code and not the fixture."""

import json
import shutil

import pytest

from app.exchange.json_file import read_json
from app.storage import copying
from tests.operations.write_fixture import FIXTURES, returning, row_counts

VERSIONS = ["1.0.0"]


@pytest.mark.both_databases
@pytest.mark.parametrize("version", VERSIONS)
def test_everyone_finds_their_work_as_they_left_it(app, db, backend, version):
    record = json.loads((FIXTURES / f"{version}.json").read_text("utf-8"))
    if backend == "sqlite":
        shutil.copy(FIXTURES / f"{version}.sqlite3", db.backend.path)
        db.migrate()
    else:
        copying.restore(FIXTURES / f"{version}.sqlite3", db)
    assert record["rows"].items() <= row_counts(db).items()
    for visit in record["visits"]:
        assert visit["words"] in returning(app, visit["visitor"]).get(visit["url"]).text
    for download in record["downloads"]:
        now = returning(app, download["visitor"]).get(download["url"]).response.data
        assert read_json(now) == read_json(json.dumps(download["file"]).encode())

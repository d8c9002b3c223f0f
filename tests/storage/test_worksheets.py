import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.storage import history, worksheets
from tests.support.sheets import sheet_of

DAY = 86_400


@pytest.fixture
def stored(db):
    worksheets.create(db, "id", "owner", sheet_of(["1", "1"], question="0"))
    return worksheets.load(db, "id")


@pytest.fixture
def wait(monkeypatch):
    def skip(seconds):
        later = time.time() + seconds
        monkeypatch.setattr(time, "time", lambda: later)

    return skip


def count_up(draft):
    return draft.but(sheet=draft.sheet.but(question=str(int(draft.sheet.question) + 1)))


def test_concurrent_edits_from_one_stale_revision_all_land(db, stored):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: worksheets.edit(db, stored, count_up, "tab"), range(60)))
    assert worksheets.load(db, "id").draft.sheet.question == "60"


def test_an_edit_that_changes_nothing_writes_nothing(db, stored):
    worksheets.edit(db, stored, lambda draft: draft)
    assert worksheets.load(db, "id") == stored


def test_an_edit_to_a_deleted_worksheet_is_refused(db, stored):
    worksheets.mark_deleted(db, "id")
    with pytest.raises(worksheets.WorksheetGoneError):
        worksheets.edit(db, stored, count_up)


@pytest.mark.parametrize(("days", "restorable"), [(29, True), (31, False)])
def test_a_deleted_worksheet_can_be_restored_for_thirty_days(db, stored, wait, days, restorable):
    worksheets.mark_deleted(db, "id")
    wait(days * DAY)
    assert bool(worksheets.listing(db, "owner")) is restorable
    assert worksheets.restore(db, "owner", "id") is restorable


def test_age_alone_deletes_nothing(db, stored, wait):
    wait(10_000 * DAY)
    worksheets.erase_expired(db)
    assert worksheets.load(db, "id") == stored


def test_a_burst_of_typing_leaves_one_version(db, stored):
    for _ in range(10):
        stored = worksheets.edit(db, stored, count_up, "tab")
    (version,) = history.listing(db, "id")
    assert history.load(db, "id", version.revision).question == "0"


def test_history_is_bounded_and_keeps_each_days_last_state(db, stored, wait):
    for _ in range(4):
        for _ in range(30):
            wait(5)
            stored = worksheets.edit(db, stored, count_up)
        wait(DAY)
    kept = {history.load(db, "id", version.revision).question for version in history.listing(db, "id")}
    assert len(kept) == history.VERSIONS_KEPT
    assert {"0", "30", "60", "90", "119"} <= kept

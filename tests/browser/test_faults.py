"""When the database can't take a save, the page says so, and saves once it can."""

import sys
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from tests.support.browsing import press, saved
from tests.support.remote import QuickServer


@contextmanager
def disk_full(server, _):
    """The system refuses every byte that the server writes to any file."""
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit a running process")
    (worker,) = psutil.Process(server.process.pid).children()
    usual = worker.rlimit(psutil.RLIMIT_FSIZE)
    worker.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    yield
    worker.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def file_gone(server, _):
    file = server.folder / "oddsheet.sqlite3"
    moved = file.rename(server.folder / "elsewhere")
    yield
    assert not server.is_healthy()
    assert not file.exists()
    moved.rename(file)


@contextmanager
def postgres_down(server, request):
    postgres = request.getfixturevalue("postgres")
    postgres.stop()
    try:
        yield
        assert not server.is_healthy()
    finally:
        postgres.start()


@pytest.mark.parametrize("fault", [disk_full, file_gone, postgres_down])
def test_the_page_says_not_saved_and_then_recovers(fault, new_page, console_errors, tmp_path, request):
    url = request.getfixturevalue("postgres").new_database() if fault is postgres_down else ""
    with QuickServer(tmp_path, database_url=url) as server:
        page = new_page()
        page.goto(server.url)
        press(page, "Start a worksheet")
        question = page.get_by_role("textbox", name="What do you want to know?")
        with fault(server, request):
            question.fill("Will this be kept?")
            expect(page.locator("#save-state")).to_have_text("Not saved")
        saved(page)
        server.restart()
        page.reload()
        expect(question).to_have_value("Will this be kept?")
    assert "Will this" not in server.log.read_text()
    console_errors.clear()

import pytest
from playwright.sync_api import sync_playwright

from tests.support.browsing import DESKTOP, launch
from tests.support.server import Server


@pytest.fixture(scope="session")
def sqlite_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), workers=1) as running:
        yield running


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, postgres):
    with Server(tmp_path_factory.mktemp("data"), workers=1, database_url=postgres.new_database()) as running:
        yield running


@pytest.fixture
def server(backend, request):
    """Shared by the tests, so one that stops a server starts its own."""
    return request.getfixturevalue(f"{backend}_server")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = launch(playwright)
        yield chromium
        chromium.close()


@pytest.fixture
def console_errors():
    """A test that causes errors on purpose clears this."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_page(browser, server, console_errors):
    """Each call is another person's browser. It takes the options of Playwright's `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(message.text)

    def open_browser(**options):
        context = browser.new_context(**{"base_url": server.url, "viewport": DESKTOP} | options)
        context.on("console", note)
        context.on("weberror", lambda error: console_errors.append(str(error.error)))
        contexts.append(context)
        return context.new_page()

    yield open_browser
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()

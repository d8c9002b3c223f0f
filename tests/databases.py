"""Runs tests on PostgreSQL as well as SQLite, and can refuse to let a skipped test pass."""

import pytest

from tests.support.postgres import Postgres

# Beside the tests marked `both_databases`.
ON_BOTH = ("tests/storage/",)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="use PostgreSQL wherever a test uses SQLite")
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks PostgreSQL or nginx")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: run on SQLite and on PostgreSQL")


def pytest_generate_tests(metafunc):
    test = metafunc.definition
    on_both = test.nodeid.startswith(ON_BOTH) or test.get_closest_marker("both_databases")
    if on_both and "backend" in metafunc.fixturenames:
        metafunc.parametrize("backend", ["sqlite", "postgres"], indirect=True)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("no_skips"):
        report.outcome, report.longrepr = "failed", f"--no-skips: {report.longrepr}"
    return report


@pytest.fixture
def backend(request):
    return getattr(request, "param", "postgres" if request.config.getoption("postgres") else "sqlite")


@pytest.fixture(scope="session")
def postgres():
    with Postgres.running() as server:
        yield server

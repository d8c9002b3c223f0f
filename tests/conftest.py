import shutil

import pytest
from hypothesis import HealthCheck, settings

from app.factory import create_app
from app.settings import Settings
from app.storage.database import Database
from tests.support.person import Person

pytest_plugins = ["tests.databases"]

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "oddsheet.db"
    database = Database(f"sqlite:///{path}")
    database.migrate()
    database.close()
    return path


@pytest.fixture
def database_url(backend, migrated_file, tmp_path, request):
    """An empty, migrated database."""
    if backend == "postgres":
        return request.getfixturevalue("postgres").emptied_database()
    return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"


@pytest.fixture(scope="session")
def compiled_templates():
    """Shared by every test's app, since compiling templates would be most of a test's time."""
    from jinja2 import BytecodeCache

    class InMemory(BytecodeCache):
        codes = {}  # noqa: RUF012

        def load_bytecode(self, bucket):
            bucket.code = self.codes.get(bucket.key)

        def dump_bytecode(self, bucket):
            self.codes[bucket.key] = bucket.code

    return InMemory()


@pytest.fixture
def app(database_url, compiled_templates):
    app = create_app(Settings(database_url=database_url, secret_key="for tests"))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    yield app
    app.extensions["database"].close()


@pytest.fixture
def db(app):
    return app.extensions["database"]


@pytest.fixture
def me(app):
    return Person(app)


@pytest.fixture
def friend(app):
    return Person(app)

"""PostgreSQL, with writes that exclude each other as SQLite's do, so that storage code is right on both."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from app.settings import SetupError

# At most, for each worker. Most of the time it needs two.
CONNECTIONS = 8
# Advisory locks belong to one database, so any number will do.
_EVERYTHING = 0x0DD5
# A server that vanishes mid-write must not keep its lock.
_BRIEFLY = "set_config('idle_in_transaction_session_timeout', '60s', true)"
_LOCK_ALL = f"SELECT {_BRIEFLY}, pg_advisory_xact_lock({_EVERYTHING})"
_LOCK_ONE = (
    f"SELECT {_BRIEFLY}, pg_advisory_xact_lock_shared({_EVERYTHING}), "
    f"pg_advisory_xact_lock({_EVERYTHING}, %s)"
)
# Nor may a lost database hold a request for good. The URL can override these.
_PATIENCE = {"connect_timeout": "5", "tcp_user_timeout": "15000", "keepalives_idle": "30"}


class Postgres:
    def __init__(self, url: URL) -> None:
        url = url.set(drivername="postgresql+psycopg", query=_PATIENCE | dict(url.query))
        try:
            self.engine = create_engine(
                url,
                hide_parameters=True,
                # A read then has no BEGIN before it and no ROLLBACK after.
                isolation_level="AUTOCOMMIT",
                # Or the first request after the database restarts would fail on a dead connection.
                pool_pre_ping=True,
                pool_use_lifo=True,
                pool_size=CONNECTIONS,
                max_overflow=0,
            )
        except ImportError:
            raise SetupError(
                "PostgreSQL needs the extra named postgres: pip install '.[postgres]'."
            ) from None
        event.listen(self.engine, "connect", _accept_nul)

    @contextmanager
    def write(self, about: str | None) -> Iterator[Connection]:
        with (
            self.engine.connect().execution_options(isolation_level="READ COMMITTED") as connection,
            connection.begin(),
        ):
            if about is None:
                connection.exec_driver_sql(_LOCK_ALL)
            else:
                connection.exec_driver_sql(_LOCK_ONE, (zlib.crc32(about.encode()) >> 1,))
            yield connection


def _accept_nul(connection: Any, _: object) -> None:
    """PostgreSQL's text can't hold NUL, so looking up a mangled link would fail, not find nothing."""
    from psycopg.types.string import StrDumperUnknown

    class Dumper(StrDumperUnknown):
        def dump(self, obj: str) -> Any:
            return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))

    connection.adapters.register_dumper(str, Dumper)

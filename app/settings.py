"""What an operator can set, read once from the environment."""

import os
import secrets
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

SHORTEST_KEY = 32


class SetupError(Exception):
    """Something that the operator has to put right. Its text is one line that says what."""


@dataclass(frozen=True)
class Settings:
    database_url: str = field(repr=False)
    secret_key: str = field(repr=False)
    host: str = "127.0.0.1"
    port: int = 8000
    # For each of these, 0 turns it off.
    proxies: int = 0
    request_log: int = 0
    purge_days: int = 0
    visitor_rate: int = 0
    address_rate: int = 0


# Each is read from ODDSHEET_<NAME>. Rates are requests a minute.
SERVER_DEFAULTS = {
    "proxies": 0,
    "request_log": 1,
    "purge_days": 0,
    "visitor_rate": 1_800,
    "address_rate": 600_000,
}


def server_settings(host: str, port: int, environ: Mapping[str, str] = os.environ) -> Settings:
    numbers = {name: whole_number(name, default, environ) for name, default in SERVER_DEFAULTS.items()}
    return Settings(database_url(environ), _secret_key(environ), host, port, **numbers)


def whole_number(name: str, default: int, environ: Mapping[str, str] = os.environ) -> int:
    variable = f"ODDSHEET_{name.upper()}"
    text = environ.get(variable, "").strip() or str(default)
    if not text.isdecimal():
        raise SetupError(f"{variable} must be a whole number, such as {default}, and not {text!r}.")
    return int(text)


def data_folder(environ: Mapping[str, str] = os.environ) -> Path:
    named = environ.get("ODDSHEET_DATA")
    return Path(named).expanduser().absolute() if named else platformdirs.user_data_path("oddsheet", False)


def database_file(environ: Mapping[str, str] = os.environ) -> Path:
    return data_folder(environ) / "oddsheet.sqlite3"


def database_url(environ: Mapping[str, str] = os.environ) -> str:
    if url := environ.get("ODDSHEET_DATABASE_URL"):
        return url
    _make_writable(data_folder(environ))
    return f"sqlite:///{database_file(environ)}"


def _make_writable(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"Can't write to the data folder {folder} ({error.strerror}). Set ODDSHEET_DATA to another."
        ) from None


def _secret_key(environ: Mapping[str, str]) -> str:
    """Cookies are signed with it, so a key that changed would part everyone from their worksheets."""
    if key := environ.get("ODDSHEET_SECRET_KEY"):
        return _long_enough(key, "ODDSHEET_SECRET_KEY")
    path = data_folder(environ) / "secret-key"
    try:
        if not os.path.lexists(path):
            _create_key(path)
        return _long_enough(path.read_text("latin-1").strip(), f"The secret key in {path}")
    except OSError as error:
        raise SetupError(f"Can't read or create the secret key {path} ({error.strerror}).") from None


def _create_key(path: Path) -> None:
    """A link appears whole or not at all, and never replaces the key of a server that was quicker."""
    _make_writable(path.parent)
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_hex(32) + "\n")
        draft.flush()
        os.fsync(draft.fileno())
        with suppress(FileExistsError):
            path.hardlink_to(draft.name)


def _long_enough(key: str, source: str) -> str:
    if len(key) < SHORTEST_KEY:
        raise SetupError(f"{source} must have at least {SHORTEST_KEY} characters.")
    return key

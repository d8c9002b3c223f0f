"""The server's log. Addresses carry secret tokens, so it names route patterns and never paths."""

import logging
import re
import traceback
from collections.abc import Iterable

log = logging.getLogger("oddsheet")

_TOKEN = re.compile(r"[0-9a-f]{16,}")


def log_to_stderr() -> None:
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%S%z")
    log.setLevel(logging.INFO)
    # No line shows these, and finding them out is much of its cost.
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging._srcfile = None


def log_failure(doing: str, error: BaseException, secrets: Iterable[str] = ()) -> None:
    """Keeps only a message's first line: PostgreSQL and pydantic go on to quote what they refused."""
    message = _TOKEN.sub("…", str(error).partition("\n")[0])
    for secret in secrets:
        message = message.replace(secret, "…")
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed\n%s%s: %s", doing, frames, type(error).__name__, message)

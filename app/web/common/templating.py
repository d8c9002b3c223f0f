"""What templates can call."""

import time
import zlib
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from pathlib import Path

import segno
from flask import Flask, current_app, url_for
from jinja2 import StrictUndefined
from markupsafe import Markup

from app.bayes import figures, sentences, working
from app.bayes.boxes import prior_box, value_box
from app.bayes.changes import describe_problem
from app.bayes.worksheet import letter, new_id
from app.web.common import places
from app.web.common.forms import hypothesis_options

_SPANS = [(365 * 86_400, "year"), (30 * 86_400, "month"), (86_400, "day"), (3_600, "hour"), (60, "minute")]


def asset(path: str) -> str:
    """A static file's address. It changes with the content, so browsers may keep it for good."""
    return url_for("static", filename=path, v=_fingerprint(str(current_app.static_folder), path))


@cache
def _fingerprint(folder: str, path: str) -> str:
    return f"{zlib.crc32(Path(folder, path).read_bytes()):x}"


def ago(moment: float) -> str:
    """Relative, because the server doesn't know the reader's time zone."""
    elapsed = time.time() - moment
    for seconds, unit in _SPANS:
        if elapsed >= seconds:
            return f"{plural(int(elapsed // seconds), unit)} ago"
    return "just now"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def qr_code(url: str) -> Markup:
    # Dark on white in both themes, since some cameras can't read it inverted.
    svg = segno.make(url, error="m").svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg role="img" aria-label="QR code for this link" ', 1))


@lru_cache(maxsize=1_000)
def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Calls a macro that depends on its arguments alone. A keystroke leaves most of a page as it was."""
    return macro(*arguments)


def install(app: Flask) -> None:
    app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 365 * 86_400
    environment = app.jinja_env
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = True
    # No template has globals of its own, and Jinja's chain of mappings for them is slow to search.
    environment.make_globals = lambda d: environment.globals  # type: ignore[method-assign]
    environment.filters.update(
        ago=ago, plural=plural, percent=figures.percent, number=figures.number, decibels=figures.decibels
    )
    environment.globals.update(
        asset=asset,
        box_url=places.box_url,
        describe_problem=describe_problem,
        hypothesis_options=hypothesis_options,
        letter=letter,
        new_id=new_id,
        prior_box=prior_box,
        qr_code=qr_code,
        remembered=remembered,
        sentences=sentences,
        step_links=places.step_links,
        tuple=tuple,
        value_box=value_box,
        working=working,
        zip=zip,
    )

"""The worked examples: ordinary worksheet files, and a catalogue of what each teaches."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from app.bayes.worksheet import Worksheet
from app.exchange.json_file import read_json

FOLDER = Path(__file__).with_name("examples")


@dataclass(frozen=True)
class Example:
    slug: str
    title: str
    field: str
    teaches: str
    sheet: Worksheet
    # Whether its point is its estimate, so that it opens there.
    about_estimate: bool = False


@cache
def examples() -> tuple[Example, ...]:
    catalogue = tomllib.loads((FOLDER / "catalogue.toml").read_text(encoding="utf-8"))
    return tuple(
        Example(slug=slug, sheet=read_json((FOLDER / f"{slug}.json").read_bytes()), **entry)
        for slug, entry in catalogue.items()
    )

"""What is wrong with what was typed, and the ways to put it right."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Choice:
    """One reading of ambiguous text, and the boxes to rewrite to get it."""

    label: str
    edits: Mapping[str, str]


@dataclass(frozen=True)
class Problem:
    """The codes are "empty", "unfinished" (half-typed), "short-total" (priors under 100%) and "clash"."""

    box: str
    message: str
    choices: tuple[Choice, ...] = ()
    code: str = ""


class Unreadable(Exception):  # noqa: N818
    """Text with no safe reading. Each choice is a label and the text to type instead."""

    def __init__(self, message: str, choices: Iterable[tuple[str, str]] = (), code: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.choices = tuple(choices)
        self.code = code

    def at(self, box: str) -> Problem:
        choices = tuple(Choice(label, {box: text}) for label, text in self.choices)
        return Problem(box, self.message, choices, self.code)


class Ambiguous(Unreadable):
    """Text with more than one reading."""

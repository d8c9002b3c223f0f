"""Saying why a file can't be opened."""

from typing import NoReturn

from pydantic import ValidationError
from pydantic_core import ErrorDetails

MOST_ERRORS = 20
LONGEST_QUOTATION = 60
BROKEN_CHARACTER = "Some text holds a broken character, such as half of a \\u pair."

_PLAIN_MESSAGES = {
    "string_type": "This must be text in quotation marks, or a number.",
    "string_unicode": BROKEN_CHARACTER,
    "bool_type": "This must be true or false.",
    "bool_parsing": "This must be true or false.",
    "model_type": "This must be an object in curly brackets.",
    "string_pattern_mismatch": "This must be the id or the name of something in the file.",
}


class FileRefused(Exception):  # noqa: N818
    """The file is no worksheet. `errors` pairs each `where`, such as `evidence[0].kind`, with a message."""

    def __init__(self, *errors: tuple[str, str]) -> None:
        super().__init__(*errors)
        self.errors = list(errors)

    @property
    def messages(self) -> list[str]:
        """Each beginning with its place, which a table's message has already."""
        return [
            f"{where}: {why}" if where and not why.startswith("Row ") else why for where, why in self.errors
        ]


def refuse(where: str, message: str) -> NoReturn:
    raise FileRefused((where, message)) from None


def refuse_past(limit: int, size: int, what: str) -> None:
    if size > limit:
        refuse("", f"The limit is {limit / 1_000_000:g} MB for {what}, and this is larger.")


def excerpt(text: str) -> str:
    """Someone's text as a message shows it: short, and safe to encode."""
    short = text if len(text) <= LONGEST_QUOTATION else text[:LONGEST_QUOTATION] + "…"
    return f"“{short.encode(errors='replace').decode()}”"


def refusal_of(invalid: ValidationError, hypothesis_ids: list[str]) -> FileRefused:
    errors = invalid.errors(include_url=False, include_input=False)[:MOST_ERRORS]
    return FileRefused(*((_where(error, hypothesis_ids), _message(error)) for error in errors))


def _where(error: ErrorDetails, hypothesis_ids: list[str]) -> str:
    path = list(error["loc"])
    if path[2:3] == ["values"] and len(path) > 3:
        path[3:] = [hypothesis_ids.index(str(path[3]))]
    elif "depends_on" in path or "about" in path:
        # What follows names the member of a union that was tried.
        path.pop()
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")


def _message(error: ErrorDetails) -> str:
    if error["type"] == "literal_error":
        return f"This must be {error['ctx']['expected']}.".replace("'", '"')
    return _PLAIN_MESSAGES.get(error["type"], error["msg"])

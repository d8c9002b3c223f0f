"""A form whose boxes live in the address. Nothing is saved, so readers can use it too."""

from collections.abc import Mapping
from urllib.parse import urlencode

from flask import request

from app.bayes import limits
from app.bayes.problems import Problem


class Calculator:
    def __init__(self, defaults: Mapping[str, str]) -> None:
        self.texts = {box: request.args.get(box, default) for box, default in defaults.items()}
        self.read_backs: dict[str, str] = {}
        self.problems = {
            box: Problem(box, f"The limit is {limits.NUMBER_CHARACTERS} characters in a number box.")
            for box, text in self.texts.items()
            if len(text) > limits.NUMBER_CHARACTERS
        }

    def url(self, edits: Mapping[str, str] | None = None) -> str:
        """This page with some boxes rewritten; or, without any, bare."""
        query = "" if edits is None else "?" + urlencode({**self.texts, **edits})
        return request.script_root + request.path + query

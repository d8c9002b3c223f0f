"""The form that turns a worksheet into a problem, for a class or for practice."""

from flask import request
from wtforms import BooleanField, Form, SelectField, TextAreaField
from wtforms.validators import Length

from app.bayes import limits
from app.bayes.teaching.exercise import (
    Exercise,
    all_blanks,
    asking_about,
    snapshot_of,
    states_its_numbers,
    subject_of,
)
from app.bayes.worksheet import Worksheet

_TOO_LONG = f"The limit is {limits.NOTE_CHARACTERS:,} characters in the problem’s text."


class SettingForm(Form):
    background = TextAreaField(
        filters=[lambda text: (text or "").replace("\r\n", "\n")],
        validators=[Length(max=limits.NOTE_CHARACTERS, message=_TOO_LONG)],
    )
    subject = SelectField(coerce=int)
    lists_numbers = BooleanField()
    asks_names = BooleanField()

    def __init__(self, sheet: Worksheet) -> None:
        self.key = key = snapshot_of(sheet)
        posted = request.method == "POST"
        super().__init__(
            request.form if posted else None,
            background=key.background,
            subject=subject_of(sheet),
            lists_numbers=not posted and not states_its_numbers(key),
        )
        self.subject.choices = list(enumerate(key.names))
        self.blanks = dict.fromkeys(
            box for box in all_blanks(key) if not posted or f"blank.{box}" in request.form
        )

    def exercise(self) -> Exercise | None:
        """None until the form has been posted with nothing wrong."""
        if request.method != "POST" or not self.validate():
            return None
        return Exercise(
            key=asking_about(self.key.but(background=self.background.data), self.subject.data),
            blanks=tuple(self.blanks),
            lists_numbers=self.lists_numbers.data,
        )

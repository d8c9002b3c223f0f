"""The form behind every page that edits a worksheet. Each box is a field named by its address."""

import json
import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import Field as Constraint
from pydantic import TypeAdapter, ValidationError
from werkzeug.datastructures import MultiDict
from wtforms import (
    Field,
    Form,
    IntegerField,
    RadioField,
    SelectChoice,
    SelectField,
    StringField,
    TextAreaField,
)
from wtforms.form import BaseForm
from wtforms.validators import Length, Optional

from app.bayes.boxes import text_in
from app.bayes.editing.merge import Typing
from app.bayes.worksheet import Worksheet

# More than any page has: 200 hypotheses with a few boxes each.
_MOST_BOXES = 1_000
_TEXTS = TypeAdapter[dict[str, str]](Annotated[dict[str, str], Constraint(max_length=_MOST_BOXES)])
_NOT_TYPED = {"csrf_token", "once", "base", "chosen", "tab", "sequence", "do"}


class TextsField(Field):
    """Texts by box address, as JSON."""

    data: dict[str, str]

    def process_formdata(self, valuelist: list[Any]) -> None:
        try:
            self.data = _TEXTS.validate_json(valuelist[0]) if valuelist else {}
        except ValidationError:
            raise ValueError("These are not texts by box address.") from None


class SaveForm(Form):
    # Every box on the page, with the text that the page last knew to be stored.
    base = TextsField(default=dict)
    # What a one-click answer puts in boxes.
    chosen = TextsField(default=dict)
    # The button pressed, as `verb:argument:argument`.
    do = StringField(validators=[Length(max=200)], default="")
    tab = StringField(validators=[Length(max=40)], default="")
    sequence = IntegerField(validators=[Optional()])

    def typing(self, posted: Mapping[str, str], sheet: Worksheet) -> Typing:
        """The script posts only the boxes that changed. A plain form posts them all."""
        base, tab = self.base.data, self.tab.data or ""
        texts = {box: posted[box].replace("\r\n", "\n") for box in base if box in posted}
        changed = {box: text for box, text in texts.items() if tab or text != base[box]}
        elsewhere = {box: text_in(sheet, box) or "" for box in self.chosen.data}
        return Typing(changed | self.chosen.data, elsewhere | base, tab, self.sequence.data or 0)


class Boxes(BaseForm):
    """Gains a field for each box as the template draws it, so a page lists its boxes only once."""

    def __init__(self, sheet: Worksheet, unsaved: Mapping[str, str]) -> None:
        super().__init__({})
        self._sheet = sheet
        self._unsaved = unsaved
        self.stored: dict[str, str] = {}

    def line(self, box: str) -> Field:
        field = self._bind(box, StringField())
        # An imported name may have a line break, which a browser would drop, joining two words.
        field.data = re.sub(r"[\r\n]+", " ", field.data)
        return field

    def paragraph(self, box: str) -> Field:
        return self._bind(box, TextAreaField())

    def radios(self, box: str, options: Sequence[tuple[str, str]]) -> Field:
        return self._bind(box, RadioField(choices=_choices(options)))

    def menu(self, box: str, options: Sequence[tuple[str, str]]) -> Field:
        return self._bind(box, SelectField(choices=_choices(options)))

    def note(self, box: str) -> str:
        """Records the box in `base`, and returns its stored text."""
        self.stored[box] = text_in(self._sheet, box) or ""
        return self.stored[box]

    @property
    def base(self) -> str:
        return json.dumps(self.stored, ensure_ascii=False, separators=(",", ":"))

    def _bind(self, box: str, field: Any) -> Field:
        self[box] = field
        self[box].process(None, self._unsaved.get(box, self.note(box)))
        return self[box]


def _choices(options: Sequence[tuple[str, str]]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in options]


def hypothesis_options(sheet: Worksheet) -> list[tuple[str, str]]:
    return [(hypothesis.id, name) for hypothesis, name in zip(sheet.hypotheses, sheet.names, strict=True)]


def typed_texts(posted: MultiDict[str, str]) -> list[str]:
    """What a person changed in a form that could not be accepted."""
    base = SaveForm(posted).base.data
    return [
        text for name, text in posted.items() if name not in _NOT_TYPED and text not in ("", base.get(name))
    ]

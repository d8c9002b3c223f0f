"""A page of boxes that saves itself, as a plain form or keystroke by keystroke.

A view builds an `EditPage`, which saves whatever was typed. It then acts on the button pressed, or renders.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from flask import abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from app.bayes import sentences
from app.bayes.boxes import text_in
from app.bayes.changes import describe_box, describe_problem, describe_text
from app.bayes.editing.draft import Clash, Draft, Removal
from app.bayes.editing.edits import find
from app.bayes.editing.merge import Typing, held_in, merge, refusals, resolve
from app.bayes.editing.undo import undo
from app.bayes.figures import capitalised
from app.bayes.lazy import lazy
from app.bayes.solution import Problem, Solution
from app.bayes.solve import solve
from app.bayes.worksheet import Worksheet
from app.web.common.access import Opened
from app.web.common.context import is_htmx, see
from app.web.common.forms import Boxes, SaveForm
from app.web.common.saving import EditRefusedError, save_draft

Edit = Callable[[Worksheet], Worksheet]
# Query arguments that stay in a page's address: what sort a new row is, and the box an estimate is for.
_LASTING = ("new", "unchecked", "box")


class EditPage:
    def __init__(
        self,
        opened: Opened,
        template: str,
        outputs: Mapping[str, str] | None = None,
        *,
        prepare: Edit = lambda sheet: sheet,
        check: Callable[[Worksheet], Iterable[Problem]] = lambda _: (),
    ) -> None:
        """`outputs` maps element ids to the fragments that refill them after each save.

        `prepare` adds what the page shows but is not stored until something is typed, such as a new row.
        `check` finds the problems that the solver does not know of.
        """
        self.opened = opened
        self.outputs = outputs or {}
        self._template, self._prepare, self._check = template, prepare, check
        self.refused: dict[str, str] = {}
        self.refusal = ""
        # Whatever else the page's templates need.
        self.context: dict[str, object] = {}
        # For boxes that the solver does not read.
        self.read_backs: dict[str, str] = {}
        self.estimable: list[str] = []
        self._unsaved: dict[str, str] = {}
        self._form = SaveForm(request.form)
        if request.method == "POST":
            if not self._form.validate():
                abort(400)
            self._save(self._form.typing(request.form, opened.sheet))

    @property
    def pressed(self) -> list[str]:
        """The button's verb and arguments. No button acts while some text is unsaved."""
        return [] if self._unsaved or not self._form.do.data else self._form.do.data.split(":")

    @lazy
    def sheet(self) -> Worksheet:
        return self._prepare(self.opened.sheet)

    @lazy
    def solution(self) -> Solution:
        return self.opened.solution if self.sheet is self.opened.sheet else solve(self.sheet)

    @lazy
    def boxes(self) -> Boxes:
        return Boxes(self.sheet, self._unsaved)

    @lazy
    def problems(self) -> dict[str, Problem]:
        found = (*self.solution.problems, *self._check(self.sheet))
        return {problem.box: problem for problem in reversed(found)}

    @property
    def checking(self) -> bool:
        """Empty boxes are pointed out only once the person has tried to go on."""
        return "check" in request.args

    @property
    def clashes(self) -> list[tuple[Clash, str | None]]:
        """Each with the text that its box holds."""
        return [(clash, held_in(self.sheet, clash.box)) for clash in self.opened.stored.draft.margin.clashes]

    @lazy
    def clashing(self) -> set[str]:
        return {clash.box for clash in self.opened.stored.draft.margin.clashes}

    @property
    def summary(self) -> list[tuple[str, str]]:
        """Each troubled box that the page has drawn, with its message."""
        found = self.problems if self.checking else {}
        found = found | {box: Problem(box, f"Not saved. {reason}") for box, reason in self.refused.items()}
        return [(box, describe_problem(self.sheet, found[box])) for box in self.boxes.stored if box in found]

    @property
    def removal(self) -> Removal | None:
        return find(self.opened.stored.draft.margin.removals, request.args.get("removed", ""))

    def describe(self, box: str) -> str:
        return describe_box(self.sheet, box)

    def in_words(self, box: str, text: str) -> str:
        return describe_text(self.sheet, box, text)

    def says(self, box: str) -> Problem | str:
        """The line beneath a box: what is wrong with it, or else how it was read."""
        if box in self.refused:
            return Problem(box, f"Not saved. {self.refused[box]}")
        if box in self.clashing:
            return Problem(box, "Changed in two places.", code="clash")
        problem = self.problems.get(box)
        return problem if problem and (problem.code != "empty" or self.checking) else self._read_back(box)

    @property
    def sayings(self) -> list[tuple[str, Problem | str]]:
        return [(box, self.says(box)) for box in self.boxes.stored]

    def _read_back(self, box: str) -> str:
        """What was understood, and then what that means in counts."""
        if not (reading := self.solution.readings.get(box)):
            return self.read_backs.get(box, "")
        sentence, typed = sentences.read_back(self.solution, box), (text_in(self.sheet, box) or "").strip()
        understood = reading.figure if sentence and not reading.bounds else reading.words
        if understood == typed:
            return sentence
        if not typed:
            understood = f"left empty, it is {understood[0].lower()}{understood[1:]}"
        return f"{capitalised(understood)}. {sentence}" if sentence or not typed else understood

    def offer_estimate(self, box: str) -> bool:
        if not self.opened.is_exercise:
            self.estimable.append(box)
        return not self.opened.is_exercise

    def here(self, **values: Any) -> str:
        """This page's address, without what belonged to one showing of it."""
        kept: dict[str, Any] = {name: request.args[name] for name in _LASTING if name in request.args}
        return url_for(str(request.endpoint), **(kept | (request.view_args or {}) | values))

    def change(self, edit: Edit, then: str) -> ResponseReturnValue:
        return self.change_draft(lambda draft: draft.edited(edit(draft.sheet)), then, prepared=True)

    def change_draft(
        self, edit: Callable[[Draft], Draft], then: str, *, prepared: bool = False
    ) -> ResponseReturnValue:
        """Unless `prepared`, what the page only shows, such as an empty new row, is not stored with it."""
        try:
            save_draft(self.opened, lambda draft: edit(self._prepared(draft) if prepared else draft))
        except EditRefusedError as error:
            return self.refuse(str(error))
        return see(then)

    def refuse(self, reason: str) -> ResponseReturnValue:
        self.refusal = reason
        return self._draw(self._template)

    def gone(self, then: str) -> ResponseReturnValue:
        """For when what the page edits was removed elsewhere. What was typed is kept as a clash."""
        self.outputs = {}
        return self._saved() if is_htmx() else see(then)

    def go_on(self, blocked: bool, then: str) -> ResponseReturnValue:
        """Continues, or shows this page again with its error summary."""
        return see(self.here(check="1") if blocked or self.clashing else then)

    def render(self) -> ResponseReturnValue:
        match self.pressed:
            case ["use" | "dismiss" as verb, id_]:
                clash = find(self.opened.stored.draft.margin.clashes, id_)
                then = self.here(_anchor=clash and clash.box)
                return self.change_draft(lambda draft: resolve(draft, id_, use_typed=verb == "use"), then)
            case ["undo", id_]:
                removal = find(self.opened.stored.draft.margin.removals, id_)
                then = self.opened.url("evidence.row", row_id=id_) if removal and removal.row else self.here()
                return self.change_draft(lambda draft: undo(draft, id_), f"{then}#content")
            case ["estimate", box]:
                return self.change(lambda sheet: sheet, self.opened.url("estimates.help", box=box))
        if is_htmx():
            return self._saved()
        if request.method == "POST" and not self._unsaved:
            return see(self.here(_anchor=next(iter(self._form.chosen.data), None)))
        return self._draw(self._template)

    def _saved(self) -> str:
        for box in self._form.base.data:
            self.boxes.note(box)
        return self._draw("editing/_saved.html")

    def _draw(self, template: str) -> str:
        return render_template(
            template, page=self, opened=self.opened, solution=self.solution, **self.context
        )

    def _prepared(self, draft: Draft) -> Draft:
        return draft.but(sheet=self._prepare(draft.sheet))

    def _save(self, typing: Typing) -> None:
        if not typing.texts:
            return
        self.refused = refusals(self._prepare(self.opened.sheet), typing)
        accepted = replace(
            typing, texts={b: text for b, text in typing.texts.items() if b not in self.refused}
        )
        try:
            self.opened = save_draft(
                self.opened, lambda draft: merge(self._prepared(draft), accepted), typing.tab
            )
        except EditRefusedError as error:
            self.refused = dict.fromkeys(typing.texts, str(error))
        self._unsaved = {box: typing.texts[box] for box in self.refused}

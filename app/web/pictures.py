"""The pictures under an answer: switching between them, downloading one, and naming what is counted."""

from functools import cache
from pathlib import Path

from flask import Blueprint, abort, current_app, render_template, request
from flask.typing import ResponseReturnValue

from app.bayes.solution import Solution
from app.pictures.gallery import Shown, picture_of, shown
from app.pictures.lettering import tidy
from app.pictures.picture import TITLES
from app.web.common.access import Opened, Role, needs
from app.web.common.editing import EditPage
from app.web.common.visitor import cookieless

bp = Blueprint("pictures", __name__)
bp.add_app_template_global(picture_of)
bp.add_app_template_global(shown, "shown_picture")
bp.add_app_template_global(TITLES, "picture_titles")  # type: ignore[arg-type]


@bp.app_template_global()
def picture_query(solution: Solution, view: Shown) -> dict[str, str]:
    """What to ask for to get the same picture again."""
    query = {"picture": view.picture.kind}
    if view.picture.kind == "square" and view.step:
        query["row"] = view.step.row.id
    if view.picture.kind == "ruler":
        query["first"], query["second"] = (solution.sheet.hypotheses[index].id for index in view.pair)
    return query


@bp.get("/w/<key>/picture")
@needs(Role.VIEW)
def gallery(opened: Opened) -> ResponseReturnValue:
    if not opened.solution.complete:
        # It was changed in another tab. The page itself says what is missing.
        return "", {"HX-Refresh": "true"}
    return render_template("pictures/_gallery.html", opened=opened, solution=opened.solution)


@bp.get("/w/<key>/picture.svg")
@cookieless
@needs(Role.VIEW)
def download(opened: Opened) -> ResponseReturnValue:
    picture = shown(opened.solution, request.args).picture if opened.solution.complete else None
    if not picture or not picture.drawing:
        abort(404)
    file = render_template(
        "pictures/file.svg",
        drawing=picture.drawing,
        title=tidy(f"{picture.title}: {opened.sheet.title}"),
        text=tidy(picture.text),
        styles=_styles(str(current_app.static_folder)),
    )
    disposition = f'attachment; filename="oddsheet-{picture.kind}.svg"'
    return file, {"Content-Type": "image/svg+xml; charset=utf-8", "Content-Disposition": disposition}


@cache
def _styles(folder: str) -> str:
    return "".join(Path(folder, "css", name).read_text("utf-8") for name in ("theme.css", "pictures.css"))


@bp.route("/w/<key>/unit", methods=["GET", "POST"])
@needs(Role.EDIT)
def name_unit(opened: Opened) -> ResponseReturnValue:
    """The gallery posts here. The page itself is seen only if the text is refused or clashes."""
    page = EditPage(opened, "pictures/unit.html")
    if page.pressed == ["continue"]:
        kind = request.args.get("picture", "counts")
        return page.go_on(False, opened.url("posterior.posterior", picture=kind, _anchor="picture"))
    return page.render()

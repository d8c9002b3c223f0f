"""Error pages. One that answers a post shows the typed text again."""

from flask import Flask, g, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException, NotFound

from app.bayes import limits
from app.storage.worksheets import WorksheetGoneError
from app.web.common.forms import typed_texts

# Unknown, revoked and forbidden share one answer, so that it reveals nothing.
_EXPLANATIONS = {
    400: ("That did not make sense to us", "Go back, reload the page and try again."),
    404: (
        "There is nothing here for you",
        "The address may be mistyped, the link may have been revoked, "
        "or this may be a private worksheet that belongs to another browser.",
    ),
    405: ("That address can’t be opened directly", "Go back and use the button on the page."),
    413: ("That is too much to send at once", f"The limit is {limits.REQUEST_BYTES // 10**6} MB."),
    429: ("Too many requests", "Wait a minute, then try again."),
}
_OUR_FAULT = ("Something went wrong on our side", "What was saved before is safe. Try again in a moment.")
_STALE_FORM = (
    "This form could not be accepted",
    "Oddsheet needs its cookie to know that a form is yours. Allow cookies, then reload the page.",
)


def _explain(error: HTTPException) -> tuple[str, int]:
    status = error.code or 500
    heading, advice = _STALE_FORM if isinstance(error, CSRFError) else _EXPLANATIONS.get(status, _OUR_FAULT)
    posted = request.method == "POST" and status != 413
    page = render_template(
        "error.html",
        heading=heading,
        advice=advice,
        typed=typed_texts(request.form) if posted else [],
        # Only a post known to come from our own page may be sent again.
        can_retry=posted and status >= 429 and g.get("csrf_valid") and not request.files,
    )
    return page, status


def install(app: Flask) -> None:
    app.register_error_handler(HTTPException, _explain)
    app.register_error_handler(WorksheetGoneError, lambda _: _explain(NotFound()))

"""The poll by which a phone follows a class.

A full hall polls over a thousand times a second, and all want the new page in the second after a reveal.
So this answers ahead of Flask, needs no cookie, and draws each page once for all who would see the same.
"""

import gzip
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import parse_qsl
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, current_app

from app.storage import classes, students
from app.storage.database import Database
from app.storage.students import Vote
from app.web.classroom.scene import Scene, scene_of

PREFIX = "/follow/"
# The revision given to a student who is out of the class, so that they too are told only once.
OUTSIDE = 0
_UNCACHED = [("Cache-Control", "no-store")]
_FRAGMENT = [
    *_UNCACHED,
    ("Content-Type", "text/html; charset=utf-8"),
    ("Content-Security-Policy", "default-src 'none'"),
    ("X-Content-Type-Options", "nosniff"),
]


class Follower:
    """Its caches are keyed by the class's revision, so no worker can show what another has changed."""

    def __init__(self, app: Flask) -> None:
        self._others: WSGIApplication = app.wsgi_app
        self._db: Database = app.extensions["database"]
        self._templates = app.jinja_env
        self.scene = lru_cache(maxsize=128)(self._scene)
        self._fragment = lru_cache(maxsize=2048)(self._draw)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        path: str = environ["PATH_INFO"]
        token = path.removeprefix(PREFIX)
        if token == path or environ["REQUEST_METHOD"] != "GET" or not token.isalnum():
            return self._others(environ, start_response)
        query = dict(parse_qsl(environ.get("QUERY_STRING", "")))
        revision, class_id, student_id = students.follow(self._db, token) or (OUTSIDE, "", "")
        if query.get("seen") == str(revision):
            start_response("204 No Content", _UNCACHED)
            return []
        scene = self.scene(class_id, revision)
        if "working" in query:
            body = self._news(scene, query["working"])
        else:
            body = self._fragment(class_id, revision, self.votes(scene, student_id))
        if "gzip" in environ.get("HTTP_ACCEPT_ENCODING", ""):
            start_response("200 OK", [*_FRAGMENT, ("Content-Encoding", "gzip")])
            return [body]
        start_response("200 OK", _FRAGMENT)
        return [gzip.decompress(body)]

    def votes(self, scene: Scene | None, student_id: str) -> tuple[Vote, ...]:
        if scene is None or not scene.lesson.round:
            return ()
        own = students.own_votes(self._db, scene.problem.id, scene.lesson.question, student_id)
        # A vote that the teacher took back keeps its answers, in case it is reopened.
        return tuple(vote for vote in own if vote.round <= scene.lesson.round)

    def _scene(self, class_id: str, revision: int) -> Scene | None:
        class_ = classes.load(self._db, class_id)
        return scene_of(self._db, class_) if class_ else None

    def _draw(self, class_id: str, revision: int, votes: tuple[Vote, ...]) -> bytes:
        return self._packed("attending/_changed.html", scene=self.scene(class_id, revision), votes=votes)

    def _news(self, scene: Scene | None, exercise_id: str) -> bytes:
        """For a student who is working on an assignment, and is not to be interrupted."""
        return self._packed("exercises/_news_changed.html", scene=scene, exercise_id=exercise_id)

    def _packed(self, template: str, **context: object) -> bytes:
        return gzip.compress(self._templates.get_template(template).render(context).encode(), 3)


def install(app: Flask) -> None:
    app.wsgi_app = app.extensions["follower"] = Follower(app)  # type: ignore[method-assign]


def follower() -> Follower:
    installed: Follower = current_app.extensions["follower"]
    return installed

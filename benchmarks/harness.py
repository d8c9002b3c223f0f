"""What the benchmarks share: figures, timing, worksheets of any size, and the servers."""

import itertools
import random
import re
import statistics
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

from app.bayes.worksheet import Hypothesis, Row, Worksheet, new_id
from app.settings import database_url
from app.storage import worksheets
from app.storage.database import Database
from benchmarks import floor
from tests.support.server import Server


@dataclass(frozen=True)
class Figure:
    """One line of the table, and one key of results.json."""

    key: str
    value: float
    meaning: str
    at_most: float | None = None
    at_least: float | None = None


def medians(*actions, rounds=200, seconds=8):
    """Each action's median time in milliseconds. They take turns, so that noise falls on all alike."""
    times = [[] for _ in actions]
    for action in actions:
        action()
    deadline = time.monotonic() + seconds
    for done in range(rounds):
        if done >= 3 and time.monotonic() > deadline:
            break
        for action, taken in zip(actions, times, strict=True):
            start = time.perf_counter()
            action()
            taken.append(1000 * (time.perf_counter() - start))
    return [statistics.median(taken) for taken in times]


def random_sheet(hypotheses, rows, ranges=0):
    """Different on every run, so that nothing can be tuned to it."""
    ranged = set(random.sample(range(hypotheses * rows), ranges))

    def likelihood(place):
        low = random.randint(20, 600) / 10
        return f"{low}% to {low + random.randint(5, 30):.1f}%" if place in ranged else f"{low}%"

    named = [
        Hypothesis(name=f"Hypothesis {i + 1}", prior=str(random.randint(1, 60))) for i in range(hypotheses)
    ]
    evidence = [
        Row(
            name=f"Observation {row + 1}",
            values={item.id: likelihood(row * hypotheses + i) for i, item in enumerate(named)},
        )
        for row in range(rows)
    ]
    return Worksheet(question="Which explanation is right?", hypotheses=named, evidence=evidence)


class Client:
    """One visitor on one kept-alive connection, who accepts compression as a browser does."""

    def __init__(self, server, first_page="/worksheets"):
        self.server, self.cookie = server, ""
        self.connection = HTTPConnection("127.0.0.1", server.port)
        self.token = re.search(r'name="csrf_token" value="([^"]+)"', self.read(first_page))[1]

    def read(self, path):
        return self.get(path, {"Accept-Encoding": "identity"}).decode()

    def get(self, path, headers=None):
        return self.send("GET", path, None, headers)

    def post(self, path, fields=None, headers=None):
        body = urlencode({"csrf_token": self.token} | (fields or {}))
        return self.send(
            "POST", path, body, {"Content-Type": "application/x-www-form-urlencoded"} | (headers or {})
        )

    def send(self, method, path, body, headers=None):
        """Returns the body as it was sent. A redirect is not followed: its address goes in `location`."""
        usual = {"Cookie": self.cookie, "Accept-Encoding": "gzip, deflate, br, zstd"}
        self.connection.request(method, path, body, usual | (headers or {}))
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{method} {path} gave {response.status}")
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        self.location = urlsplit(response.headers.get("Location", "")).path
        return content

    def create(self, sheet):
        """Stores the worksheet as this visitor's, and returns its key."""
        self.post("/start", {"once": new_id()})
        key = self.location.split("/")[2]
        with database_of(self.server) as db:
            worksheets.edit(db, worksheets.load(db, key), lambda draft: draft.but(sheet=sheet))
        return key


def database_of(server):
    return closing(Database(database_url(server.environment)))


@contextmanager
def product(**settings):
    """`oddsheet serve` on a new database. One visitor asks faster here than any person could."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder, **{"visitor_rate": 10**6} | settings) as server,
    ):
        yield server


@contextmanager
def minimal_save():
    """Gives an action that does one minimal save, to time beside the product's."""
    command = (sys.executable, "-m", "benchmarks.floor")
    with tempfile.TemporaryDirectory() as folder, Server(folder, command) as server:
        client, count = Client(server, "/healthz"), itertools.count()
        yield lambda: client.post("/save", floor.GRID | {"rows-0-values-0": f"{next(count)}%"})

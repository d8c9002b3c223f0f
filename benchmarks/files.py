"""Import, export, comparison and `oddsheet solve`, at the usual size and at ten times it."""

import io
import itertools
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from app.bayes.solve import solve
from app.exchange.archive import in_parts, write_archive
from app.exchange.json_file import write_json
from app.exchange.table_export import write_table
from benchmarks.harness import Client, Figure, medians, product, random_sheet

# An analyst's worksheet, and one with ten times the boxes.
SHAPES = ((5, 20), (10, 105))
COUNTS = (20, 200)


def growth(key, meaning, usual, tenfold):
    small, large = medians(usual, tenfold, rounds=30, seconds=4)
    yield Figure(f"{key}_growth", large / small, f"{meaning}: {large:.1f} ms ÷ {small:.1f} ms", at_most=10)


def uploads(client, files):
    """An action that sends the next file each time, so that no reading is remembered from the last."""
    bodies = itertools.cycle(
        encode_multipart({"csrf_token": client.token, "file": FileStorage(io.BytesIO(file), "file")})
        for file in files
    )

    def upload():
        boundary, body = next(bodies)
        client.send("POST", "/import", body, {"Content-Type": f"multipart/form-data; boundary={boundary}"})

    return upload


def importing(server):
    client = Client(server)
    for key, meaning, write in (
        ("import_json", "a worksheet file, stored and solved", write_json),
        ("import_table", "a table's preview", lambda sheet: write_table(solve(sheet))),
    ):
        files = ([write(random_sheet(*shape)) for _ in range(31)] for shape in SHAPES)
        yield from growth(key, meaning, *(uploads(client, each) for each in files))
    archives = (write_archive(in_parts(random_sheet(3, 5) for _ in range(count))[0]) for count in COUNTS)
    yield from growth(
        "import_archive", "200 and 20 worksheets", *(uploads(client, [each]) for each in archives)
    )


def exporting(server):
    client = Client(server)
    keys = [client.create(random_sheet(*shape)) for shape in SHAPES]
    for suffix in ("json", "csv", "md"):
        paths = (f"/w/{key}/download.{suffix}" for key in keys)
        yield from growth(f"export_{suffix}", "a download", *(partial(client.get, path) for path in paths))
    owners = [Client(server) for _ in COUNTS]
    for owner, count in zip(owners, COUNTS, strict=True):
        uploads(owner, map(write_archive, in_parts(random_sheet(3, 5) for _ in range(count))))()
    downloads = (partial(owner.get, "/worksheets/download") for owner in owners)
    yield from growth("export_everything", "200 and 20 worksheets", *downloads)


def comparing(server):
    client = Client(server)
    pairs = [[client.create(random_sheet(*shape)) for _ in range(2)] for shape in SHAPES]
    pages = (partial(client.get, f"/w/{one}/compare/with/{other}") for one, other in pairs)
    yield from growth("compare", "every number differs", *pages)


def command_line():
    def python(*arguments):
        return partial(subprocess.run, [sys.executable, *arguments], check=True, capture_output=True)

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{hypotheses}.json") for hypotheses, _ in SHAPES]
        for path, shape in zip(paths, SHAPES, strict=True):
            path.write_bytes(write_json(random_sheet(*shape)))
        usual, tenfold = (python("-m", "app.cli", "solve", "--json", path) for path in paths)
        yield from growth("solve_command", "the whole process", usual, tenfold)
        ours, least = medians(
            usual, python("-c", "import click, lark; from pydantic import BaseModel"), seconds=5
        )
    yield Figure(
        "solve_command_vs_imports", ours / least, f"{ours:.0f} ms ÷ loading its libraries, {least:.0f} ms"
    )


def measure():
    with product() as server:
        yield from importing(server)
        yield from exporting(server)
        yield from comparing(server)
    yield from command_line()

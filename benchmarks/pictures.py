"""Seeing the answer: the posterior page with its picture, and a slider move."""

import html
import json
import random
import re

from app.bayes.boxes import value_box
from app.pictures.picture import TITLES
from benchmarks.harness import Client, Figure, medians, minimal_save, product, random_sheet


def slider_moves(client, key, sheet):
    """For each picture, an action that posts every box as the page does, one with a number never seen."""
    path, box = f"/w/{key}/try", value_box(sheet.evidence[0], sheet.hypotheses[0])
    base = html.unescape(re.search(r'name="base" value="([^"]+)"', client.read(path))[1])
    fields = json.loads(base) | {"base": base}

    def move(kind):
        moved = {box: f"{random.uniform(10, 90):.4f}%", "picture": kind}
        return client.post(path, fields | moved, {"HX-Request": "true"})

    return [lambda kind=kind: move(kind) for kind in TITLES]


def slowest(name, times, least, target):
    taken, kind = max(zip(times, TITLES, strict=True))
    meaning = f"with the slowest picture ({kind}): {taken:.1f} ms ÷ the minimal save's {least:.1f} ms"
    return Figure(f"{name}_vs_floor", taken / least, meaning, at_most=target)


def measure():
    with product() as server, minimal_save() as floor:
        client = Client(server)
        for shape, suffix, target in (((3, 5), "", 3), ((10, 30), "_10x30", None)):
            sheet = random_sheet(*shape)
            key = client.create(sheet)
            pages = [lambda path=f"/w/{key}/posterior?picture={kind}": client.get(path) for kind in TITLES]
            least, *times = medians(floor, *pages, *slider_moves(client, key, sheet))
            yield slowest(f"posterior{suffix}", times[: len(pages)], least, target)
            yield slowest(f"slider{suffix}", times[len(pages) :], least, target)

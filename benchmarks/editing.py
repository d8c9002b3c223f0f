"""Typing in a worksheet: the autosave, what a keystroke feels like, and a large store."""

import html
import itertools
import json
import random
import re
import statistics

from playwright.sync_api import sync_playwright

from app.bayes.boxes import value_box
from app.storage import worksheets
from benchmarks.harness import Client, Figure, database_of, medians, minimal_save, product, random_sheet
from tests.support.browsing import launch

# From the last key to the frame after the working changes.
TIME_KEYSTROKES = """() => {
  window.waits = [];
  let typedAt;
  addEventListener("keydown", (event) => (typedAt = event.timeStamp), true);
  new MutationObserver(() => requestAnimationFrame(() => waits.push(performance.now() - typedAt)))
    .observe(document.getElementById("working"), { subtree: true, childList: true, characterData: true });
}"""


def autosave(client, sheet):
    """An action that types a number never seen before into one box, as the page's script would."""
    row = sheet.evidence[len(sheet.evidence) // 2]
    path, box = f"/w/{client.create(sheet)}/evidence/{row.id}", value_box(row, sheet.hypotheses[0])
    base = json.loads(html.unescape(re.search(r'name="base" value="([^"]+)"', client.read(path))[1]))
    sequence = itertools.count(1)

    def save():
        text = f"{random.uniform(10, 90):.4f}%"
        fields = {"base": json.dumps(base), "tab": "bench", "sequence": next(sequence), box: text}
        client.post(path, fields, {"HX-Request": "true"})
        base[box] = text

    return save


def autosaves(server):
    client = Client(server)
    with minimal_save() as floor:
        for key, shape, target in (
            ("autosave_vs_floor", (3, 5), 1.5),
            ("autosave_ten_ranges_vs_floor", (3, 5, 10), 3),
            ("autosave_10x30_vs_floor", (10, 30), None),
            ("autosave_100x40_vs_floor", (100, 40), None),
        ):
            ours, least = medians(autosave(client, random_sheet(*shape)), floor, rounds=500)
            yield Figure(
                key, ours / least, f"{ours:.1f} ms ÷ the minimal save's {least:.1f} ms", at_most=target
            )


def in_chromium(server):
    client, sheet = Client(server), random_sheet(3, 5)
    row = sheet.evidence[2]
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(base_url=server.url)
        page.goto("/", wait_until="networkidle")
        entries = (
            "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
        )
        sent = page.evaluate(f"{entries}.reduce((sum, entry) => sum + entry.transferSize, 0)")
        yield Figure("first_visit_kb", sent / 1000, "the home page and all it loads, compressed", at_most=60)
        name, _, value = client.cookie.partition("=")
        page.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        page.goto(f"/w/{client.create(sheet)}/evidence/{row.id}")
        page.evaluate(TIME_KEYSTROKES)
        waits = []
        for percent in random.sample(range(61, 99), 30) + random.sample(range(11, 49), 30):
            page.locator(f"[name='{value_box(row, sheet.hypotheses[0])}']").select_text()
            page.keyboard.type(f"{percent}.05%", delay=random.choice((20, 60, 120)))
            page.locator("#working").get_by_role("link", name=f"{percent}.05%").wait_for()
            page.wait_for_timeout(50)
            waits.append(page.evaluate("waits.at(-1)"))
    slowest = statistics.quantiles(waits, n=20)[-1]
    yield Figure("keystroke_p95_ms", slowest, "last key to the working painted, 3×5", at_most=150)


def stocked(server, count):
    """A visitor with twenty worksheets among so many, and their two commonest requests."""
    client, sheet = Client(server), random_sheet(3, 5)
    with database_of(server) as db:
        for owner in range(20):
            ids = (worksheets.id_for(f"{owner} {index}") for index in range(count // 20 - 1))
            worksheets.create_many(db, f"owner {owner}", ((id_, sheet) for id_ in ids))
            save = autosave(client, sheet)
    return client, save


def growth():
    with product() as small, product() as large:
        many, save_among_many = stocked(large, 100_000)
        few, save_among_few = stocked(small, 100)
        many.connection.close()
        times = medians(
            save_among_many, save_among_few, lambda: many.get("/worksheets"), lambda: few.get("/worksheets")
        )
    saving, listing = times[0] / times[1], times[2] / times[3]
    meaning = f"100,000 stored ÷ 100; the worse of autosave {saving:.2f} and listing {listing:.2f}"
    yield Figure("slowdown_at_100k", max(saving, listing), meaning, at_most=1.2)


def listings(server):
    clients = {count: Client(server) for count in (50, 500, 5000)}
    with database_of(server) as db:
        for count, client in clients.items():
            owner = worksheets.load(db, client.create(sheet := random_sheet(3, 5))).owner_id
            worksheets.create_many(
                db, owner, ((worksheets.id_for(f"{owner} {i}"), sheet) for i in range(1, count))
            )
    _, usual, tenfold = medians(
        *(lambda client=client: client.get("/worksheets") for client in clients.values())
    )
    yield Figure("list_500_ms", usual, "My worksheets, with 500")
    yield Figure("list_growth", tenfold / usual, f"with 5,000 ({tenfold:.0f} ms) ÷ with 500", at_most=10)


def measure():
    with product() as server:
        yield from autosaves(server)
        yield from in_chromium(server)
        yield from listings(server)
    yield from growth()

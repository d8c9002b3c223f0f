"""A class goes on polling and voting while one visitor at the same address misbehaves."""

import asyncio
import random
import resource
from contextlib import suppress

from benchmarks.classroom import SLOWEST_MS, Lesson, default_server
from benchmarks.harness import Client, Figure, random_sheet
from benchmarks.phones import Log, Phone

STUDENTS, ARRIVING_SECONDS, SECONDS = 1_000, 15, 10
STALLED, FLOODING, HEAVY = 1_000, 100, 8


async def calm(client):
    pass


async def stalled_uploads(client):
    request = b"POST /start HTTP/1.1\r\nHost: x\r\nContent-Length: 99999\r\n\r\nx"
    writers = []
    try:
        for _ in range(STALLED):
            writers.append((await asyncio.open_connection("127.0.0.1", client.server.port))[1])
            writers[-1].write(request)
        await asyncio.Event().wait()
    finally:
        for writer in writers:
            writer.close()


async def flood(client):
    await _without_pause(client, "/examples", FLOODING)


async def heavy_worksheets(client):
    await _without_pause(client, client.heavy, HEAVY)


async def _without_pause(client, path, connections):
    async def ask():
        phone = Phone(client.server.port, Log())
        phone.cookie = client.cookie
        try:
            while True:
                # Being refused does not put this visitor off.
                with suppress(RuntimeError):
                    await phone.send("nuisance", path)
        finally:
            phone.close()

    await asyncio.gather(*(ask() for _ in range(connections)))


async def _vote(phone):
    await asyncio.sleep(random.uniform(0, SECONDS))
    fields = {"ballot": phone.field("ballot"), "answer": f"{random.randint(1, 99)}%"}
    await phone.send("vote", phone.path, fields, htmx=True)


def measure():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8 * STUDENTS), most_files))
    figures = []

    async def script(lesson):
        await lesson.start("demonstration")
        for move in ("begin", "ask"):
            await lesson.move(move)
        for phone in await asyncio.gather(*(lesson.join(n, ARRIVING_SECONDS) for n in range(STUDENTS))):
            lesson.tasks.create_task(_follow_soon(lesson, phone))
        for nuisance in (calm, stalled_uploads, flood, heavy_worksheets):
            lesson.log.times.clear()
            going_on = lesson.tasks.create_task(nuisance(client))
            await asyncio.gather(*map(_vote, lesson.phones))
            going_on.cancel()
            slowest = lesson.log.percentile(0.99)
            meaning = f"{STUDENTS:,} students; {lesson.summary}"
            figures.append(Figure(f"class_p99_ms_{nuisance.__name__}", slowest, meaning, at_most=SLOWEST_MS))

    with default_server() as server:
        client = Client(server)
        client.heavy = f"/w/{client.create(random_sheet(100, 49, ranges=500))}/posterior"
        if faults := Lesson(server, STUDENTS).run(script).faults:
            raise RuntimeError(faults[0])
    yield from figures


async def _follow_soon(lesson, phone):
    """Real phones don't poll in step."""
    await asyncio.sleep(random.uniform(0, 1.5))
    lesson.follow(phone)

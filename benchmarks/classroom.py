"""A full hall on `oddsheet serve` with its default settings, everyone from one address."""

import asyncio
import csv
import gc
import io
import json
import random
import re
import resource
import tempfile
import time
from contextlib import contextmanager

from app.bayes.boxes import text_in
from app.bayes.worksheet import new_id
from app.storage import worksheets
from benchmarks.harness import Figure, database_of
from benchmarks.phones import Log, Phone
from tests.support.server import Server

HALL, ASSIGNED = 2_000, 500
# The second size tried, if the hall holds and if it does not.
LARGER, SMALLER = 4_000, 1_000
SLOWEST_MS, REVEAL_SECONDS, JOIN_SECONDS = 250, 2, 60
ARRIVING_SECONDS, ANSWERING_SECONDS = 50, 20
SAVE_EVERY, SAVES_A_STEP = 5, 4
GIVE_UP_SECONDS = 150
# Half of a hall gives one of these, and the rest a number of their own.
COMMON_GUESSES = ("80%", "4:1", "0.9", "1 in 100", "8%", "50%", "25:297")


class Lesson:
    """A teacher with the projector on, and the students' phones."""

    def __init__(self, server, size):
        self.server, self.size, self.log = server, size, Log()
        self.teacher = Phone(server.port, self.log)
        self.phones = [Phone(server.port, self.log) for _ in range(size)]
        self.joined, self.answers, self.revealed, self.faults = [], {}, {}, []
        self.polls = []

    def run(self, script):
        async def limited():
            async with asyncio.timeout(GIVE_UP_SECONDS), asyncio.TaskGroup() as self.tasks:
                await script(self)
                for task in self.polls:
                    task.cancel()
            for phone in (self.teacher, *self.phones):
                phone.close()

        # The generator's own pauses would be counted against the server.
        gc.disable()
        try:
            asyncio.run(limited())
        except* (RuntimeError, OSError) as group:
            self.faults.append(repr(group.exceptions[0]))
        finally:
            gc.enable()
        return self

    async def start(self, mode):
        teacher = self.teacher
        await teacher.open("/examples")
        await teacher.open("/examples/cancer-screening", {"once": new_id()})
        await teacher.open(teacher.path.replace("posterior", "class"))
        blanks = dict.fromkeys(re.findall(r'name="(blank\.[^"]+)"', teacher.page), "yes")
        settings = {"do": mode, "subject": 0, "asks_names": "y", "lists_numbers": "y"}
        await teacher.open(teacher.path, settings | blanks)
        self.url, self.code = teacher.path, re.search(r'class="code">([^<]+)', teacher.page)[1]
        self.follow(teacher)
        self.opened_at = time.monotonic()

    async def join(self, number, within):
        phone = self.phones[number]
        await asyncio.sleep(random.uniform(0, within))
        await phone.open(f"/join/{self.code}")
        await phone.open(phone.path, {"name": f"Student {number}"})
        self.joined.append(time.monotonic() - self.opened_at)
        return phone

    def follow(self, phone, react=lambda text: None):
        """Polls as the page does, at the interval that the page gives."""

        async def polling(url, every):
            due = time.monotonic()
            while True:
                due = max(due + every, time.monotonic())
                await asyncio.sleep(due - time.monotonic())
                if text := await phone.poll(url, due):
                    react(text)

        self.polls.append(self.tasks.create_task(polling(*phone.poller())))
        return self.polls[-1]

    async def move(self, do):
        fields = {"do": do, "revision": self.teacher.seen.partition("-")[0]}
        _, text = await self.teacher.send("post", self.url, fields, htmx=True)
        self.teacher.seen = self.teacher.field("seen", text)

    async def count_lost(self, column):
        """Compares what each student last sent with the teacher's download."""
        _, desk = await self.teacher.send("page", f"{self.url}/desk")
        _, table = await self.teacher.send("page", re.search(r'href="([^"]+marks\.csv)"', desk)[1])
        kept = {row["Student"]: row[column].lstrip("'") for row in csv.DictReader(io.StringIO(table))}
        if lost := sum(
            kept.get(f"Student {n}") != self.answers.get(n, "never sent") for n in range(self.size)
        ):
            self.faults.append(f"{lost} answers lost")

    @property
    def summary(self):
        kinds = ", ".join(f"{kind} {self.log.percentile(0.99, kind):.0f}" for kind in sorted(self.log.times))
        return f"{self.log.count:,} requests; by kind: {kinds}; {', '.join(self.faults) or 'no faults'}"


async def demonstration(lesson):
    voting = []

    async def vote(number, phone, ballot):
        # One in ten thinks again.
        for _ in range(times := 1 + (random.random() < 0.1)):
            await asyncio.sleep(random.uniform(0, ANSWERING_SECONDS / times))
            text = random.choice((random.choice(COMMON_GUESSES), f"{random.randint(1, 99)}%"))
            _, receipt = await phone.send("vote", phone.path, {"ballot": ballot, "answer": text}, htmx=True)
            if "Sent:" not in receipt:
                raise RuntimeError("An answer was refused")
            lesson.answers[number] = text

    async def attend(number):
        phone = await lesson.join(number, ARRIVING_SECONDS)

        def react(text):
            if ballot := phone.field("ballot", text):
                voting.append(lesson.tasks.create_task(vote(number, phone, ballot)))
            elif "You said" in text:
                lesson.revealed.setdefault(number, time.monotonic() - lesson.revealed_at)

        lesson.follow(phone, react)

    await lesson.start("demonstration")
    await asyncio.gather(*map(attend, range(lesson.size)))
    for move in ("begin", "ask"):
        await lesson.move(move)
        await asyncio.sleep(4)
    await asyncio.gather(*voting)
    lesson.revealed_at = time.monotonic()
    for move in ("reveal", "explain"):
        await lesson.move(move)
        await asyncio.sleep(4)
    await lesson.count_lost("Answer")


async def assignment(lesson):
    typed = {}

    async def fill_in(phone, boxes):
        base, tab = json.loads(phone.field("base")), new_id()
        chosen = [next(box for box in base if box.endswith(end)) for end in boxes]
        for sequence in range(1, SAVES_A_STEP + 1):
            await asyncio.sleep(SAVE_EVERY)
            box = chosen[sequence % len(chosen)]
            text = f"{random.uniform(1, 99):.2f}%"
            fields = {"base": json.dumps(base), "tab": tab, "sequence": sequence, box: text}
            await phone.send("save", phone.path, fields, htmx=True)
            base[box] = typed[phone.path.split("/")[2], box] = text
        return {"base": json.dumps(base)}

    async def go_on(phone, fields):
        await phone.open(phone.path, fields | {"do": "continue"})
        await phone.send("post", re.search(r'hx-post="([^"]+/at/\w+)"', phone.page)[1], {}, htmx=True)

    async def work(number):
        phone = await lesson.join(number, 20)
        await phone.open(phone.path, {"problem": phone.field("problem")})
        lesson.follow(phone)
        await go_on(phone, {})
        await go_on(phone, await fill_in(phone, [".prior"]))
        await go_on(phone, await fill_in(phone, [".sensitivity", ".specificity"]))
        for text in random.sample(COMMON_GUESSES, 2):
            await asyncio.sleep(SAVE_EVERY)
            await phone.open(phone.path, {"answer": text})
            lesson.answers[number] = text

    await lesson.start("assignment")
    desk = Phone(lesson.server.port, lesson.log)
    desk.cookie = lesson.teacher.cookie
    lesson.phones.append(desk)
    await desk.open(f"{lesson.url}/desk")
    lesson.follow(desk)
    await asyncio.gather(*map(work, range(lesson.size)))
    await lesson.count_lost("Final answer")
    lesson.typed = typed


@contextmanager
def default_server():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        yield server


def run_hall(size):
    with default_server() as server:
        lesson = Lesson(server, size).run(demonstration)
    lesson.last_reveal = max(lesson.revealed.values()) if len(lesson.revealed) == size else GIVE_UP_SECONDS
    lesson.held = (
        not lesson.faults
        and max(lesson.joined) <= JOIN_SECONDS
        and lesson.log.percentile(0.99) < SLOWEST_MS
        and lesson.last_reveal <= REVEAL_SECONDS
    )
    return lesson


def assignment_figures():
    with default_server() as server, database_of(server) as db:
        lesson = Lesson(server, ASSIGNED).run(assignment)
        typed = {} if lesson.faults else lesson.typed
        lost = sum(
            text_in(worksheets.load(db, key).draft.sheet, box) != text for (key, box), text in typed.items()
        )
    meaning = f"{ASSIGNED} students saving every {SAVE_EVERY} s; {lesson.summary}"
    yield Figure("assignment_p99_ms", lesson.log.percentile(0.99), meaning, at_most=SLOWEST_MS)
    yield Figure(
        "assignment_faults", len(lesson.faults) + lost, "errors, refusals, lost saves or answers", at_most=0
    )


def measure():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4 * LARGER), most_files))
    hall = run_hall(HALL)
    yield Figure(
        "class_p99_ms", hall.log.percentile(0.99), f"{HALL:,} students; {hall.summary}", at_most=SLOWEST_MS
    )
    meaning = "from the teacher's click to the last phone"
    yield Figure("class_reveal_seconds", hall.last_reveal, meaning, at_most=REVEAL_SECONDS)
    other = run_hall(LARGER if hall.held else SMALLER)
    meaning = (
        f"the larger that held of {HALL:,} and {other.size:,}, which had "
        f"p99 {other.log.percentile(0.99):.0f} ms, a reveal in {other.last_reveal:.1f} s "
        f"and {', '.join(other.faults) or 'no faults'}"
    )
    yield Figure("class_students", max(run.size * run.held for run in (hall, other)), meaning, at_least=HALL)
    yield from assignment_figures()

"""Lighthouse's mobile audit of every kind of page. It is slow, so `make bench` leaves it out."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

from benchmarks.harness import database_of, product
from tests.support.classroom import Room, answer, work_through
from tests.support.remote import visitor_of
from tests.support.sheets import example

LEAST = {"performance": 95, "accessibility": 100, "best-practices": 100}
PUBLIC = "/ /examples /guide /converter /import /join /practice /practice/{problem}/1 /devices /worksheets"
OF_A_WORKSHEET = """
    hypotheses guess prior evidence evidence/x?new=test evidence/x?new=witness evidence/x?new=trials&check=1
    posterior posterior?picture=tree posterior?picture=square posterior?picture=ruler try present/4
    print handout change-my-mind backwards act help?box=hypotheses.h1.prior estimates share history download
    compare class practise
"""


def pages(server, db):
    """Yields a person on each kind of page in turn, with its name."""
    me, friend = visitor_of(server), visitor_of(server)
    me.db = friend.db = db
    key = me.create(example("sore-throat"))
    problem = me.get("/practice").soup.select_one("main a[href^='/practice/']")["href"].split("/")[2]
    for path in PUBLIC.split():
        yield path, me.get(path.format(problem=problem))
    for path in OF_A_WORKSHEET.split():
        yield path, me.get(f"/w/{key}/{path}")
    yield "an earlier version", me.get(f"/w/{key}/history/1")
    yield "an edit link", friend.get(me.share(key, "edit"))
    yield "a view link", friend.get(link := me.share(key))
    yield "an embed", friend.get(link.replace("/view/", "/embed/"))
    friend.post(f"/w/{link.rpartition('/')[2]}/copy").follow("Prior odds").press("Make them all equal")
    yield "a comparison", friend.follow("Posterior").follow("Compare with the original")
    yield "an estimate", me.post("/examples/piano-tuners")
    yield from class_pages(me)


def class_pages(teacher):
    room = Room(teacher)
    yield "the projected code", teacher
    student = visitor_of(teacher.app.server)
    yield "joining", student.get(room.door)
    room.lead("Begin", "Ask the class")
    yield "a question on a phone", student.press("Join the class")
    answer(student, "80%")
    yield "a reveal", room.lead("Reveal")
    yield "a reveal on a phone", student.get(student.url)
    room = Room(teacher, "assignment")
    student = room.student().press("Open my worksheet")
    yield "an exercise", student
    yield "a checked answer", work_through(student).press("Check", {"answer": "80%"})
    yield "the teacher's desk", room.desk()
    yield "my classes", teacher.get("/classes")


def audit(url, cookie):
    command = ["npx", "--yes", "lighthouse@12", url, "--quiet", "--output=json"]
    command += [f"--only-categories={','.join(LEAST)}", f"--extra-headers={json.dumps({'Cookie': cookie})}"]
    flags = "--headless --disable-background-networking --disable-component-update"
    command += [f"--chrome-flags={flags}{' --no-sandbox' if os.geteuid() == 0 else ''}"]
    environment = {"CHROME_PATH": shutil.which("chromium") or ""} | os.environ
    return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)


def main(only):
    missed = False
    with product() as server, database_of(server) as db:
        for name, person in pages(server, db):
            if only and name not in only:
                continue
            url = urlsplit(person.url)._replace(netloc=urlsplit(server.url).netloc).geturl()
            report = audit(url, f"oddsheet={person.client.get_cookie('oddsheet').value}")
            scores = {category: round(100 * report["categories"][category]["score"]) for category in LEAST}
            short = [category for category, score in scores.items() if score < LEAST[category]]
            failed = [
                part["id"]
                for category in short
                for part in report["categories"][category]["auditRefs"]
                if part["weight"] and report["audits"][part["id"]]["score"] not in (1, None)
            ]
            print(f"{name:<36}", *(f"{score:>4}" for score in scores.values()), *failed, flush=True)
            missed |= bool(short)
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

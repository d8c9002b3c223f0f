"""Walks the whole route table as each kind of visitor."""

import re
from dataclasses import dataclass

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, insert, select

from app.bayes.worksheet import Decision, Estimate, Factor, Guess, Hypothesis, Row, Witness, Worksheet
from app.storage import history, links, owners, worksheets
from app.storage.tables import metadata
from tests.support.classroom import Room
from tests.support.person import Person

# Not read from the views, so that a new route fails here until someone decides who may use it.
ANYONE = """
    classes.listing devices.create devices.devices devices.forget devices.revoke downloads.everything
    estimates.start guide.converter guide.guide home.examples home.home home.open_example home.start
    home.start_test hosting.healthz importing.form importing.read joining.form library.listing
    practice.fresh practice.listing practice.word_problem static
"""
WHOEVER_HAS_THE_SECRET = """
    devices.accept devices.invitation joining.join sharing.accept sharing.embed sharing.invitation
    sharing.view
"""
VIEWERS = """
    analysis.act analysis.mind analysis.work_backwards classes.setup compare.by_link compare.choose
    compare.with_other downloads.formats downloads.worksheet estimates.edit estimates.listing library.copy
    pictures.download pictures.gallery posterior.posterior practice.setup present.slide present.start
    printing.handout printing.worked sliders.copy sliders.sliders steps.resume
"""
EDITORS = """
    analysis.save_threshold estimates.change_list estimates.help estimates.save evidence.row evidence.start
    pictures.name_unit sliders.keep steps.guess steps.hypotheses steps.prior
"""
OWNER = """
    classes.again classes.choose classes.choose_example classes.close classes.delete classes.end_rehearsal
    classes.rehearse classes.release classes.renew_code classes.restart classes.show compare.with_original
    desk.changes desk.desk desk.marks desk.remove desk.work history.listing history.restore history.version
    library.delete library.erase library.restore projector.changes projector.move projector.show
    sharing.create sharing.revoke sharing.share
"""
STUDENT = "attending.act attending.page exercises.afresh exercises.answer exercises.reach"
# In a class, the solution is the teacher's to release.
ONLY_IN_PRACTICE = "exercises.give_up"
EVERYBODY = {
    "owner",
    "editor",
    "viewer",
    "viewer who presented",
    "stranger",
    "ex-editor",
    "ex-viewer",
    "student",
}
ALLOWED = {
    endpoint: visitors
    for endpoints, visitors in (
        (ANYONE + WHOEVER_HAS_THE_SECRET, EVERYBODY),
        (VIEWERS, {"owner", "editor", "viewer", "viewer who presented"}),
        (EDITORS, {"owner", "editor"}),
        (OWNER, {"owner"}),
        (STUDENT, {"student"}),
        (ONLY_IN_PRACTICE, set()),
    )
    for endpoint in endpoints.split()
}


def sheet_saying(text):
    """A worksheet with every kind of part, and this text wherever words can go."""
    words = {"name": text, "note": text}
    return Worksheet(
        question=text,
        background=text,
        unit=text,
        hypotheses=[Hypothesis(id="a", prior="[e]", **words), Hypothesis(id="b", prior="5 to 20", **words)],
        evidence=[
            Row(id="r", values={"a": "80%", "b": "10%"}, **words),
            Row(id="w", values={"a": "70%", "b": "30%"}, witness=Witness(says="a", right="70%"), **words),
            Row(id="p", values={"a": "60%", "b": "20%"}, outcome="pending", depends_on="r", **words),
        ],
        estimates=[
            Estimate(id="e", name="e", factors=[Factor(label=text, value="2", note=text)]),
            Estimate(name=text.replace("[", "").replace("]", "") + "!", factors=[Factor(value="3")]),
        ],
        decision=Decision(about="a", threshold="10%"),
        guess=Guess(asked=True, about="a", value="50%"),
    )


@dataclass
class World:
    people: dict
    keys: dict
    values: dict

    def url(self, rule, visitor):
        key = self.keys["attempt"] if rule.endpoint.startswith("exercises.") else self.keys.get(visitor)
        values = self.values | {"key": key or self.keys["owner"], "other": key or self.keys["owner"]}
        values |= {name: first for first, name in re.findall(r"<any\((\w+)[^)]*\):(\w+)>", rule.rule)}
        values |= self.values.get(rule.endpoint, {})
        arguments = {name: values[name] for name in rule.arguments - set(rule.defaults or ())}
        query = {"box": "hypotheses.a.prior"} if rule.endpoint in ("estimates.help", "estimates.edit") else {}
        return self.people["owner"].app.url_map.bind("").build(rule.endpoint, arguments | query)


def build_world(app, sheet):
    people = {name: Person(app) for name in EVERYBODY - {"student"}}
    owner, db = people["owner"], people["owner"].db
    room = Room(owner, "assignment", sheet, asks_names="y")
    key = owner.post(f"/w/{room.key}/copy").key
    owner.post(f"/w/{key}/hypotheses", {"do": "up:b:0"})
    people["ex-editor"].post(owner.share(key, "edit"))
    revoked = owner.share(key).rpartition("/")[2]
    people["ex-viewer"].post(f"/w/{revoked}/present")
    for role in ("view", "edit"):
        owner.post(f"/w/{key}/share/{role}/revoke").share(key, role)
    tokens = links.tokens_of(db, key)
    people["editor"].post(f"/edit/{tokens['edit']}")
    people["viewer who presented"].post(f"/w/{tokens['view']}/present")
    people["student"] = room.student(sheet.question[:40]).press("Open my worksheet")
    deleted = owner.create(sheet)
    owner.post(f"/w/{deleted}/delete").post("/devices/link")
    work = room.desk().soup.select_one("a[href*='/students/']")["href"].split("/")
    device = {"token": owners.device_token(db, worksheets.load(db, key).owner_id)}
    values = {
        "class_id": room.id,
        "code": room.stored.shown_code,
        "estimate_id": "e",
        "exercise_id": work[-3],
        "filename": "favicon.svg",
        "number": 2,
        "revision": history.listing(db, key)[0].revision,
        "row_id": "r",
        "seed": 1,
        "slug": "dead-phone",
        "student_id": work[-1],
        "token": tokens["view"],
        "worksheet_id": deleted,
        "devices.accept": device,
        "devices.invitation": device,
        "practice.fresh": (
            problem := {
                "slug": owner.get("/practice")
                .soup.select_one("main a[href^='/practice/']")["href"]
                .split("/")[2]
            }
        ),
        "practice.word_problem": problem,
        "sharing.accept": {"token": tokens["edit"]},
        "sharing.invitation": {"token": tokens["edit"]},
    }
    keys = {"owner": key, "viewer": tokens["view"], "ex-viewer": revoked, "attempt": people["student"].key}
    return World(people, keys, values)


@pytest.fixture
def world(app):
    return build_world(app, sheet_saying("Private words"))


def routes(app, method):
    return [rule for rule in app.url_map.iter_rules() if method in rule.methods]


def contents(db):
    with db.read() as connection:
        return {
            table: connection.execute(select(table).order_by(*table.primary_key)).mappings().all()
            for table in metadata.sorted_tables
        }


def put_back(db, saved):
    with db.write() as connection:
        for table in reversed(saved):
            connection.execute(delete(table))
        for table, rows in saved.items():
            if rows:
                connection.execute(insert(table), list(map(dict, rows)))


def test_every_route_has_a_rule_here(app):
    assert set(app.view_functions) == set(ALLOWED)


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_each_route_opens_to_those_it_should_and_gives_the_rest_the_same_404(app, db, world, method):
    before, nothing = contents(db), world.people["stranger"].client.get("/w/unknown").text
    for rule in routes(app, method):
        for visitor, person in world.people.items():
            cookie = person.client.get_cookie("oddsheet").value
            fields = {"csrf_token": person.token}
            with person.client.open(world.url(rule, visitor), method=method, data=fields) as response:
                allowed, changed = visitor in ALLOWED[rule.endpoint], contents(db) != before
                if allowed:
                    assert response.status_code < 404, (rule, visitor)
                else:
                    assert (response.status_code, response.text) == (404, nothing), (rule, visitor)
                if rule.endpoint in ANYONE.split() and visitor.startswith(("stranger", "ex-")):
                    assert b"Private words" not in response.data, (rule, visitor)
            if changed:
                assert (method, allowed) == ("POST", True), (rule, visitor)
                put_back(db, before)
            person.client.set_cookie("oddsheet", cookie)


def test_every_post_needs_the_csrf_token(app, db, world):
    before = contents(db)
    for rule in routes(app, "POST"):
        assert world.people["owner"].client.post(world.url(rule, "owner")).status_code == 400, rule
    assert contents(db) == before


def test_a_wrong_secret_opens_nothing(app, world):
    for rule in routes(app, "GET") + routes(app, "POST"):
        if "token" in rule.arguments:
            stranger = world.people["stranger"]
            visit = stranger.get if "GET" in rule.methods else stranger.post
            visit(rule.rule.replace("<token>", world.keys["ex-viewer"]), status=404)


def test_a_student_reaches_no_page_that_would_give_an_exercises_answer_away(app, world):
    steps = {"steps.resume", "steps.hypotheses", "steps.prior", "evidence.start", "evidence.row"}
    world.keys["student"] = world.keys["attempt"]
    reached = {
        rule.endpoint
        for rule in routes(app, "GET")
        if "key" in rule.arguments
        and world.people["student"].client.get(world.url(rule, "student")).status_code != 404
    }
    assert reached == steps | {"posterior.posterior", "exercises.answer"}


MARKUP = "\"'><x-planted x-planted=1>{{7*7}}&amp;</textarea></title>]]>\r\nX-Planted: 1"


@settings(max_examples=1)
@example(text=MARKUP)
@given(
    text=st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]), min_size=1).map(
        lambda text: text + MARKUP
    )
)
def test_any_text_stays_text_in_every_page_picture_and_header(app, text):
    world = build_world(app, sheet_saying(text))
    for rule in routes(app, "GET"):
        visitor = "student" if rule.endpoint in STUDENT.split() else "owner"
        if rule.endpoint != "static":
            person = world.people[visitor].get(world.url(rule, visitor))
            assert "X-Planted" not in person.response.headers, rule
            if person.response.mimetype in ("text/html", "image/svg+xml"):
                assert "<x-planted" not in person.response.text, rule
                assert not person.soup.select("[x-planted]"), rule

import math
import time
from dataclasses import replace

import pytest

from app import network
from app.storage import classes, students
from app.web.classroom import joining
from tests.support.classroom import Room, poll
from tests.support.person import Person, words


def test_a_code_has_forty_bits_and_no_look_alikes():
    assert classes.CODE_LENGTH * math.log2(len(set(classes.CODE_ALPHABET))) >= 40
    assert not set(classes.CODE_ALPHABET) & set("0O1IL2Z5S8BGU")


def test_a_typed_code_joins_whatever_its_case_and_spacing(me, friend):
    room = Room(me)
    friend.follow("Join a class").press(
        "Continue", {"code": room.stored.shown_code.lower().replace("-", " ")}
    )
    assert "A number in place of your name" in friend.text
    assert not friend.soup.find(id="name")
    assert students.head_count(me.db, room.id) == 0
    assert "You’re in" in friend.press("Join the class").text
    assert "1 has joined" in words(poll(me))


def test_joining_twice_takes_one_place_and_the_class_can_be_found_again(me):
    room = Room(me)
    student = room.student()
    student.post(room.door)
    assert students.head_count(me.db, room.id) == 1
    assert "You are Student 1" in student.get("/join").follow("Is it there?").text


@pytest.mark.parametrize(("name", "message"), [(" \0", "Type your name"), ("x" * 81, "80 characters")])
def test_a_name_is_needed_when_the_teacher_asks(me, name, message):
    room = Room(me, asks_names="y")
    assert message in room.student(name).text
    assert students.head_count(me.db, room.id) == 0


def test_the_code_and_the_class_id_open_nothing_of_the_teachers(me, app):
    room = Room(me)
    student, stranger = room.student(), Person(app)
    values = {
        "class_id": room.id,
        "exercise_id": room.stored.exercise_id,
        "student_id": "x",
        "slug": "night-cab",
    }
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/classes/")]
    assert len(rules) > 15
    for rule in rules:
        verb = {"classes.close": "close", "classes.release": "release"}.get(rule.endpoint, "remove")
        url = rule.build(values | {"verb": verb}, append_unknown=False)[1]
        (student.post if "POST" in rule.methods else student.get)(url, status=404)
    student.get(f"/w/{room.key}", 404)
    stranger.get(f"/class/{room.id}", 404)


def test_guessing_is_stopped_without_stopping_anyone_else_at_that_address(me, friend):
    room = Room(me)
    early = room.student()
    for person in (friend, early):
        for _ in range(joining.WRONG_CODES_A_MINUTE):
            assert person.client.get("/join/AAA-AAA-AAA").status_code == 404
    assert "too many wrong codes" in friend.get(room.door, 429).text
    assert "You’re in" in early.get(room.door).text
    assert "You’re in" in room.student().text


def test_dropping_the_cookie_only_leads_to_the_ceiling_for_the_address(me, app):
    app.extensions["wrong_codes"] = joining.Allowance(10, 60), joining.Allowance(3, 60)
    statuses = [app.test_client().get("/join/AAA-AAA-AAA").status_code for _ in range(4)]
    assert statuses == [404, 404, 404, 429]


def test_a_closed_class_admits_nobody_until_it_is_reopened(me, friend):
    room = Room(me)
    student = room.student()
    room.lead("Close the class")
    assert "This class is closed" in words(poll(student))
    friend.get(room.door, 404)
    room.lead("Reopen the class")
    friend.get(room.door)


def test_a_code_lapses_and_can_be_changed_without_losing_anyone(me, friend, monkeypatch):
    room = Room(me)
    student, old, later = room.student(), room.door, time.time() + 31 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    friend.get(old, 404)
    room.desk().press("Change the code")
    friend.get(old, 404).get(room.door)
    assert "You’re in" in student.get(student.url).text


def test_a_removed_student_is_told_once_and_cannot_rejoin_until_let_back(me):
    room = Room(me, asks_names="y")
    student = room.student("Mallory")
    room.desk().press("Remove: Mallory")
    assert "no longer in this class" in words(poll(student))
    assert "no longer in this class" in student.post(room.door, {"name": "Again"}).text
    assert poll(student) is None
    me.press("Undo")
    assert "You’re in" in words(poll(student))


def test_a_full_class_says_so(me, monkeypatch):
    monkeypatch.setattr(students, "MOST_STUDENTS", 1)
    room = Room(me)
    room.student()
    assert "This class is full" in room.student().text


def test_phones_are_never_offered_localhost(me, app, monkeypatch):
    room = Room(me)
    assert "oddsheet serve --host 0.0.0.0" in me.text
    assert "localhost" not in me.text
    assert not me.soup.select(".qr")
    app.extensions["settings"] = replace(app.extensions["settings"], host="0.0.0.0", port=8000)
    monkeypatch.setattr(network, "_interface_addresses", lambda: ["192.0.2.7"])
    assert f"192.0.2.7:8000{room.door}" in room.lead().text
    assert me.soup.select(".qr")

import pytest

from app.storage import students, worksheets
from tests.support.classroom import SCREENING, Room, answer, poll, work_through
from tests.support.person import words
from tests.support.sheets import sheet_of


def test_the_class_keeps_its_snapshot_when_the_worksheet_changes_or_goes(me):
    room = Room(me)
    me.get(f"/w/{room.key}/prior").press("Continue", {"hypotheses.h0.prior": "50%"})
    me.post(f"/w/{room.key}/delete").post(f"/deleted/{room.key}/erase")
    assert "Bayes’ answer 7.8%" in room.lead("Begin", "Ask the class", "Reveal").text


def test_an_unfinished_worksheet_cannot_be_set(me):
    key = me.create(sheet_of(["1", "9"], ["80", "1%"]))
    assert "No final answer yet" in me.post(f"/w/{key}/class", {"do": "demonstration"}).text
    assert not me.get("/classes").soup.select(".entries li")


def test_text_past_the_limit_is_shown_again(me):
    me.create(SCREENING)
    me.follow("Run a class").press("Set the assignment", {"background": "x" * 5001})
    assert "The limit is 5,000" in me.text
    assert me.value("background") == "x" * 5001


def test_a_double_click_starts_one_class(me):
    url, fields = f"/w/{me.create(SCREENING)}/class", {"do": "assignment", "subject": "0", "once": "same"}
    assert me.post(url, fields).url == me.post(url, fields).url


def test_nobody_can_add_a_problem_to_anothers_class(me, friend):
    fields = {"do": "assignment", "subject": "0", "class": Room(me).id}
    friend.post(f"/w/{friend.create(SCREENING)}/class", fields, 404)


def test_the_next_problem_keeps_the_code_and_the_students(me):
    room = Room(me, "assignment")
    door, student, working = room.door, room.student(), room.student().press("Open my worksheet")
    me.follow("Next problem").press("cab").press("Start the demonstration")
    assert (me.key, room.door) == (room.id, door)
    assert "Was the cab" in words(poll(student))
    assert "moved on" in words(poll(working))
    assert "What are the possible answers?" in student.get(student.url).press("Is it there?").text


@pytest.mark.both_databases
def test_a_past_class_runs_again_with_its_problems_a_new_code_and_nobody_in_it(me):
    room = Room(me)
    room.student()
    me.follow("Next problem").press("cab").press("Set the assignment").press("Close the class")
    assert "closed 2 problems · 1 student" in me.follow("My classes").text
    me.press("Run again")
    assert "0 have joined" in me.text
    assert room.stored.shown_code not in me.text
    room.id = me.key
    student = room.student()
    second = me.follow("Next problem").soup.select_one("[formaction$='/show']")["formaction"].split("/")[-2]
    student.post(f"/class/{room.id}", {"problem": second}, 404)
    assert "Was the cab" in me.press("Show it").text
    student.post(f"/class/{room.id}", {"problem": second})


def test_a_teacher_resumes_from_a_linked_device(me, friend):
    room = Room(me)
    room.lead("Begin", "Ask the class")
    link = me.post("/devices/link").soup.find(id="device-link")["value"]
    friend.post(link).follow("My classes").follow("Is it there?")
    assert poll(friend) is None
    friend.press("Reveal")
    assert "Bayes’ answer" in room.lead().text


def test_a_rehearsal_is_left_out_of_the_marks_and_ends_without_trace(me):
    room = Room(me, "assignment")
    key = work_through(me.press("Rehearse as a student").press("Open my worksheet")).key
    assert "You, rehearsing" in room.desk().text
    assert room.marks() == []
    me.get(f"/class/{room.id}").press("End the rehearsal")
    assert students.of_class(me.db, room.id) == []
    assert worksheets.load(me.db, key) is None


def test_starting_over_erases_the_votes_and_keeps_the_students(me):
    room = Room(me)
    room.lead("Begin", "Ask the class")
    answer(room.student(), "80%")
    room.desk().press("Erase the votes")
    assert "0 of 1 answered" in room.lead("Begin", "Ask the class").text


@pytest.mark.both_databases
def test_deleting_a_class_leaves_students_their_worksheets(me):
    room = Room(me, "assignment")
    student = work_through(room.student().press("Open my worksheet"))
    room.desk().press("Yes, delete the class")
    assert "no longer in this class" in words(poll(student))
    assert "7.8%" in student.get(student.url).text
    me.get(room.url, 404)


def test_setting_the_next_problem_on_the_projector_does_not_show_its_numbers(me):
    Room(me)
    me.follow("Next problem").follow("Is it there?")
    folded = me.soup.select_one("main details:not([open])").extract()
    assert "9.6%" in words(folded)
    assert "9.6%" not in me.text


def test_a_rehearsal_takes_no_students_number(me):
    room = Room(me, "assignment")
    me.press("Rehearse as a student")
    assert "You are Student 1" in room.student().text


def test_a_lesson_prepared_ahead_opens_on_its_first_problem_and_keeps_the_second_back(me):
    room = Room(me)
    me.follow("Next problem").press("cab").press("Set the assignment")
    assert "0 have joined" in me.follow("Next problem").press("Show it").text
    assert "Was the cab" not in room.student().text

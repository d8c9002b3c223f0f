import pytest

from app.storage import attempts
from tests.support.classroom import PRIORS, SCREENING, Room, poll, work_through
from tests.support.person import words


def at_the_last_step(room, name=None, **numbers):
    return work_through(room.student(name).press("Open my worksheet"), **numbers)


def check(student, text):
    return student.press("Check", {"answer": text})


def test_only_the_numbers_that_the_teacher_chose_are_blank(me):
    key, room = me.create(SCREENING), Room(me)
    fields = {"do": "assignment", "subject": "0", "class": room.id, "blank.evidence.r0.values.h1": "yes"}
    me.post(f"/w/{key}/class", fields)
    student = room.student().press("Open my worksheet").press("Continue")
    assert student.value("hypotheses.h0.prior") == "1%"
    student.press("Continue")
    assert [student.value(f"evidence.r0.values.{h}") for h in ("h0", "h1")] == ["80%", ""]
    assert "9.6" not in student.response.text


def test_no_page_of_the_worksheet_gives_the_result_before_it_is_found(me, app):
    student = at_the_last_step(Room(me, "assignment"))
    key, seen = student.key, check(student, "80%").response.text
    seen += str(student.get(f"/w/{key}/evidence").autosave({"evidence.r0.values.h0": "80%"}))
    for rule in app.url_map.iter_rules():
        if rule.arguments == {"key"} and "GET" in rule.methods:
            seen += student.client.get(rule.build({"key": key})[1], follow_redirects=True).text
    assert [secret for secret in ("7.8%", "7.76", ": 297", ">297<", "92%") if secret in seen] == []
    student.post(f"/w/{key}/solution", status=404).post(f"/w/{key}/copy", status=404)


@pytest.mark.both_databases
def test_check_names_the_step_and_the_mistake_and_the_teacher_gets_the_marks(me):
    room = Room(me, "assignment", asks_names="y")
    student = at_the_last_step(room, "=HYPERLINK(1)", priors=dict.fromkeys(PRIORS, "1"))
    room.student("Late")
    assert "look again at the prior odds" in check(student, "89%").text
    assert "Ignoring the base rate" in student.text
    student.follow("Prior odds").press("Continue", PRIORS).press("Continue")
    assert not student.soup.select(".findings")
    assert "Giving P(evidence | hypothesis)" in check(check(student, "80%"), "80%").text
    assert "That’s right" in check(student, "50:594").text
    student.post(student.url, {"answer": "1%"})
    assert [list(row.values()) for row in room.marks()] == [
        [
            *("1", "'=HYPERLINK(1)", "Solved", "89%", "'50:594", "yes", "3"),
            "Giving P(evidence | hypothesis); Ignoring the base rate",
        ],
        ["2", "Late", "Not started", "", "", "no", "0", ""],
    ]


def test_the_teacher_sees_who_is_where_and_the_wall_only_how_many(me):
    room = Room(me, "assignment", asks_names="y")
    student = room.student("<b>Ada</b>").press("Open my worksheet").press("Continue")
    room.desk()
    student.post(student.soup.select_one("[hx-trigger=load]")["hx-post"], status=204)
    assert "<b>Ada</b> Prior odds" in words(poll(me))
    check(at_the_last_step(room, "Grace"), "1%")
    assert "Prior odds 1 Evidence 0 Posterior 1" in room.lead().text
    assert "Not moving from the prior 1" in me.text
    assert not any(secret in me.response.text for secret in ("Ada", "Grace", "7.8%"))
    assert "4 in 580%" in room.desk().follow("Grace").text


def test_an_unreadable_answer_is_not_an_attempt(me):
    student = check(at_the_last_step(Room(me, "assignment")), "7.8")
    assert attempts.load(me.db, student.key).checks == 0
    assert "at the first attempt" in student.press("7.8%").text


def test_erasing_the_worksheet_does_not_erase_the_marks(me):
    room = Room(me, "assignment")
    student = check(at_the_last_step(room), "80%")
    key = student.key
    student.post(f"/w/{key}/delete").post(f"/deleted/{key}/erase")
    assert "deleted their worksheet" in room.desk().follow("Student 1").text
    student.get(room.door).press("Open my worksheet").press("Continue", PRIORS).follow("Posterior")
    assert "not finished" in check(student, "7.8%").text
    assert (room.marks()[0]["First answer"], room.marks()[0]["Attempts"]) == ("80%", "2")


def test_once_the_solution_is_out_answers_no_longer_count(me):
    room = Room(me, "assignment")
    student = at_the_last_step(room)
    assert "7.8%" in room.lead("show the solution").text
    assert "The solution is now" in words(poll(student))
    assert "was not counted" in check(student, "7.8%").text
    assert room.marks()[0]["Right"] == "no"
    room.lead("take answers again")
    assert "That’s right" in check(student.get(student.url), "7.8%").text


def test_a_closed_class_takes_no_answers(me):
    room = Room(me, "assignment")
    student = at_the_last_step(room)
    room.lead("Close the class")
    assert "no longer taking answers" in check(student, "7.8%").text
    assert room.marks()[0]["Attempts"] == "0"

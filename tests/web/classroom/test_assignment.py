import pytest

from app.storage import attempts
from tests.support.classroom import PRIORS, SCREENING, Room, poll, work_through
from tests.support.person import words


def at_the_last_step(room, name=None, **numbers):
    return work_through(room.student(name).press("Open my worksheet"), **numbers)


def end(room):
    return room.lead().post(room.teacher.soup.select_one("#moves [formaction]")["formaction"])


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
            *("1", "'=HYPERLINK(1)", "Solved", "89%", "'50:594", "yes", "yes", "3"),
            "Giving P(evidence | hypothesis); Ignoring the base rate",
        ],
        ["2", "Late", "Not started", "", "", "no", "no", "0", ""],
    ]


def test_the_teacher_sees_who_is_where_and_the_projector_only_how_many(me):
    room = Room(me, "assignment", asks_names="y")
    student = room.student("<b>Ada K</b>").press("Open my worksheet").press("Continue")
    room.desk()
    student.post(student.soup.select_one("[hx-trigger=load]")["hx-post"], status=204)
    assert "<b>Ada K</b> Prior odds" in words(poll(me))
    check(at_the_last_step(room, "Grace H"), "1%")
    assert "Prior odds 1 Evidence 0 Posterior 1" in room.lead().text
    assert "Not moving from the prior 1" in me.text
    assert not any(secret in me.response.text for secret in ("Ada K", "Grace H", "7.8%"))
    assert "4 in 580%" in room.desk().follow("Grace H").text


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
    assert "7.8%" in end(room).text
    assert "The solution is now" in words(poll(student))
    assert "was not counted" in check(student, "7.8%").text
    assert room.marks()[0]["Every step right"] == "no"
    room.lead("take answers again")
    assert "That’s right" in check(student.get(student.url), "7.8%").text


def test_a_closed_class_takes_no_answers(me):
    room = Room(me, "assignment")
    student = at_the_last_step(room)
    room.lead("Close the class")
    assert "no longer taking answers" in check(student, "7.8%").text
    assert room.marks()[0]["Attempts"] == "0"


def test_the_marks_tell_a_right_posterior_from_right_steps(me):
    room = Room(me, "assignment")
    check(at_the_last_step(room, priors=dict.fromkeys(PRIORS, "1")), "25:297")
    check(at_the_last_step(room), "80%")
    marks = [(row["Posterior right"], row["Every step right"]) for row in room.marks()]
    assert marks == [("yes", "no"), ("no", "no")]


def test_no_button_in_the_projectors_bar_leads_to_names(me):
    room = Room(me, "assignment", asks_names="y")
    bars = [str(page().soup.find(id="moves")) for page in (room.lead, lambda: end(room))]
    bars.append(str(room.lead("Close the class").soup.find(id="moves")))
    assert [bar for bar in bars if "/desk" in bar] == []
    assert "Next problem" in bars[1]


def test_a_student_who_never_began_is_taken_to_the_solution(me):
    room = Room(me, "assignment")
    student = room.student()
    end(room)
    assert "The assignment has ended" in words(poll(student))
    assert "7.8%" in student.get(student.url).press("See the solution").text


def test_odds_are_asked_for_in_the_order_that_they_are_read(me):
    student = at_the_last_step(Room(me, "assignment", subject="1"))
    assert "in the order Name 1 : Name 0" in student.text
    assert "That’s right" in check(student, "297:25").text

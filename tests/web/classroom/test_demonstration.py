import pytest
from sqlalchemy import event

from app.bayes.teaching import exercise
from app.factory import create_app
from app.storage import students
from tests.support.classroom import Room, answer, poll
from tests.support.person import words
from tests.support.sheets import example, sheet_of

# The space keeps a random token from matching one.
NAMES = ("Ada K", "Grace H", "Alan T")
# Bayes' answer as a percentage, as odds and as a place on the chart, and the names of the clusters.
SECRETS = ("7.8%", "7.76", ": 297", ">297<", "9.78%", "Bayes’ answer", "base rate")


def clusters(person):
    return [words(item) for item in person.soup.select(".clusters li")]


@pytest.mark.both_databases
def test_the_projector_counts_answers_and_then_names_their_clusters(me):
    room = Room(me, asks_names="y")
    hall = [room.student(name) for name in NAMES]
    room.lead("Begin", "Ask the class")
    for student, text in zip(hall, ("4:1", "50%", "1 in 13"), strict=True):
        answer(student, text)
    assert "Sent: 80%" in answer(hall[1], "0.8").text
    assert "3 of 3 answered" in words(poll(me))
    assert clusters(room.lead("Reveal"))[0] == "✓ Bayes’ answer 7.8% 1 near it"
    assert "3 Giving P(evidence | hypothesis) 80% 2 near it" in clusters(me)
    assert "The question runs the other way" in words(poll(hall[0]))
    assert "Well judged" in words(poll(hall[2]))
    assert not any(name in me.response.text for name in NAMES)
    assert me.press("Show the picture").soup.select("svg.drawing")
    assert poll(hall[0]).select("svg.drawing")
    assert [(row["Student"], row["Answer"]) for row in room.marks()][:2] == [
        ("Ada K", "'4:1"),
        ("Grace H", "0.8"),
    ]


def test_no_answer_reaches_a_phone_or_the_projector_before_its_reveal(me):
    room = Room(me)
    student = room.student()
    moves = (
        "Begin",
        "Ask the class",
        "Discuss first",
        "Work it through",
        "Show the prior",
        "Next",
        "Vote again",
    )
    for move in moves:
        seen = me.press(move).response.text + str(poll(student)) + student.get(student.url).response.text
        if student.soup.find(id="answer"):
            seen += answer(student, "50%").response.text
        assert [secret for secret in SECRETS if secret in seen] == [], move
    me.press("Reveal")
    assert all(secret in str(poll(student)) for secret in ("7.8%", "Bayes’ answer", "base rate"))


def test_a_later_row_is_kept_from_phones_until_its_stage(me):
    room = Room(me, sheet=sheet_of(["1", "9"], ["60%", "20%"], ["73%", "11%"]))
    student = room.student()
    room.lead("Begin", "Work it through", "Show the prior", "Next", "Ask the class")
    assert "60%" in answer(student, "30%").text
    assert "73%" not in student.response.text
    assert clusters(room.lead("Reveal"))[0].startswith("✓ Bayes’ answer 25%")


def test_the_teacher_chooses_which_hypothesis_is_asked_about(me):
    room = Room(me, sheet=example("monty-hall"), subject="1")
    assert "how likely is “Door 2”? 67%" in room.lead("Begin", "Ask the class", "Reveal").text


def test_of_the_many_numbers_that_two_rows_give_only_those_guessed_are_named(me):
    room = Room(me, sheet=sheet_of(["1", "9"], ["60%", "20%"], ["70%", "10%"]))
    room.lead("Begin", "Ask the class")
    answer(room.student(), "25%")
    assert clusters(room.lead("Reveal"))[1:] == [
        "1 Not moving from the prior 25% 1 near it",
        "Somewhere else 0",
    ]


def test_a_second_vote_shows_the_shift(me):
    room = Room(me)
    student = room.student()
    room.lead("Begin", "Ask the class")
    answer(student, "80%")
    room.lead("Discuss first", "Vote again")
    assert "last time you said 80%" in answer(student, "8%").text
    assert clusters(room.lead("Reveal"))[0] == "✓ Bayes’ answer 7.8% 0 → 1 near it"
    assert "Vote 1 1 answer, median 80%" in me.text


def test_an_unclear_answer_is_asked_about_and_leaves_the_earlier_one_standing(me):
    room = Room(me)
    student = room.student()
    room.lead("Begin", "Ask the class")
    answer(student, "1:3")
    assert "Your answer is still 25%" in answer(student, "80").text
    assert student.value("answer") == "80"
    assert "Sent: 80%" in student.press("80%").text


@pytest.mark.parametrize("moves", [["Reveal"], ["Reveal", "Vote again"], ["Close the class"]])
def test_an_answer_that_comes_too_late_is_not_counted(me, moves):
    room = Room(me)
    room.lead("Begin", "Ask the class")
    student = room.student()
    room.lead(*moves)
    assert "“7.8%” was not counted" in student.press("Send", {"answer": "7.8%"}).text
    assert students.all_votes(me.db, room.stored.exercise_id) == {}


def test_an_answer_overtaken_by_the_reveal_on_its_way_to_the_database_is_not_counted(me, monkeypatch):
    room = Room(me)
    room.lead("Begin", "Ask the class")
    student, read = room.student(), exercise.read_answer

    def read_slowly(*arguments):
        with me.app.app_context():
            me.press("Reveal")
        return read(*arguments)

    monkeypatch.setattr(exercise, "read_answer", read_slowly)
    assert "was not counted" in student.press("Send", {"answer": "7.8%"}).text


def test_a_double_click_is_one_move(me):
    room = Room(me)
    room.lead("Begin", "Ask the class", "Reveal")
    stale = {"do": "back", "revision": room.stored.revision}
    assert "0 of 0 answered" in me.post(room.url, stale).post(room.url, stale).text


@pytest.mark.both_databases
def test_a_poll_that_finds_nothing_new_costs_one_indexed_read(me, db):
    room = Room(me)
    pages, statements = [room.student(), room.lead()], []

    def note(connection, cursor, statement, values, *_):
        statements.append((statement, values))

    event.listen(db.engine, "before_cursor_execute", note)
    assert [poll(person) for person in pages] == [None, None]
    event.remove(db.engine, "before_cursor_execute", note)
    assert [statement.split()[0] for statement, _ in statements] == ["SELECT", "SELECT"]
    with db.read() as connection:
        for statement, values in statements if db.engine.name == "sqlite" else ():
            assert "SCAN" not in str(
                connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", values).all()
            )


def test_any_worker_serves_any_student(me, app):
    room = Room(me)
    student, other = room.student(), create_app(app.extensions["settings"])
    other.jinja_env.bytecode_cache = app.jinja_env.bytecode_cache
    student.client.application = other
    room.lead("Begin", "Ask the class")
    answer(student, "80%")
    room.lead("Reveal")
    assert "You said80%" in words(poll(student))
    other.extensions["database"].close()


def test_a_removed_students_answer_is_not_counted(me):
    room = Room(me)
    room.lead("Begin", "Ask the class")
    student = answer(room.student(), "80%")
    room.desk().press("Remove: Student 1")
    assert "was not counted" in student.press("Send", {"answer": "1%"}).text
    assert "0 of 0 answered" in room.lead().text


@pytest.mark.parametrize("slug", ["two-horses", "trick-coin", "piano-tuners", "monty-hall", "home-test"])
def test_the_forward_key_leads_through_any_kind_of_worksheet(me, slug):
    room = Room(me, sheet=example(slug))
    student = room.student()
    room.lead("Begin", "Work it through")
    while forward := me.soup.select_one("[data-forward]"):
        me.press(words(forward))
        assert poll(student)
    assert "Next problem" in words(me.soup.find(id="moves"))


def test_a_vote_that_was_taken_back_is_not_shown_as_what_a_student_said(me):
    room = Room(me)
    student = room.student()
    room.lead("Begin", "Ask the class")
    answer(student, "80%")
    room.lead("Discuss first", "Vote again")
    answer(student, "30%")
    room.lead("Back")
    assert "Your guess of 80% is kept" in student.get(student.url).text


def test_the_next_problem_is_offered_once_the_whole_answer_is_explained(me):
    room = Room(me)
    assert "Next problem" not in words(room.lead("Begin", "Ask the class", "Reveal").soup.find(id="moves"))
    assert "Next problem" in words(me.press("Show the picture").soup.find(id="moves"))

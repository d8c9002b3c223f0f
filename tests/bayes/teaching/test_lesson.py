from hypothesis import given
from hypothesis import strategies as st

from app.bayes.teaching.lesson import Lesson


def after(lesson, *moves):
    for move in moves:
        assert move in lesson.moves
        lesson = lesson.after(move)
    return lesson


def test_an_opening_guess_is_the_first_vote_on_the_last_stage():
    lesson = after(Lesson(rows=1), "begin", "ask", "next", "explain", "next", "ask")
    assert (lesson.is_last, lesson.question, lesson.round) == (True, 1, 2)


def test_a_vote_that_is_taken_back_reopens_as_the_same_vote():
    assert after(Lesson(rows=1), "begin", "ask", "back", "ask").round == 1


@given(st.integers(0, 3), st.lists(st.integers(0, 11), max_size=40))
def test_no_run_of_moves_leaves_the_lesson_or_shows_votes_that_were_never_taken(rows, picks):
    lesson = Lesson(rows=rows)
    for pick in picks:
        lesson = lesson.after(lesson.moves[pick % len(lesson.moves)])
        assert 0 <= lesson.stage <= rows + 1
        assert lesson.round >= (lesson.phase in ("asking", "discussing", "revealed"))

from app.bayes.solve import solve
from app.bayes.worksheet import Decision
from tests.support.hard_cases import sized
from tests.support.person import words
from tests.support.sheets import example, sheet_of


def paper(person):
    return words(person.soup.article)


def test_the_worked_solution_has_the_answer_the_working_and_a_picture(me):
    me.create(example("cancer-screening"))
    me.follow("Print")
    for part in ("7.8% likely", "Posterior odds", "297", "Picture 1,000 people", "Jeffreys", "P(E)"):
        assert part in paper(me)
    assert "9.6% high" in paper(me.follow("Square"))


def test_the_worked_solution_shows_where_an_estimate_came_from(me):
    me.create(example("piano-tuners"))
    assert "÷ Years between tunings" in paper(me.follow("Print"))


def test_a_wide_working_is_printed_in_parts_that_leave_nothing_out(me):
    sheet = sized(12, 1)
    me.get(f"/w/{me.create(sheet)}/print")
    parts = [[words(cell) for cell in row.select("td small")] for row in me.soup.select(".working .total")]
    assert [len(part) for part in parts] == [6, 6]
    assert tuple(figure for part in parts for figure in part) == solve(sheet).posterior.percents


def test_the_handout_sets_the_problem_and_gives_nothing_away(me):
    key = me.create(example("cancer-screening"))
    me.get(f"/w/{key}/handout")
    assert "Sensitivity: 80%" in paper(me)
    assert len(me.soup.select(".answer-box")) == 8
    assert not any(figure in me.response.text for figure in ("7.8", "297", "103"))
    assert "80%" not in paper(me.follow("Leave out the numbers"))


def test_an_unfinished_worksheet_still_has_a_handout(me):
    me.get(f"/w/{me.create(sheet_of(['', ''], []))}/print")
    assert "The worksheet is unfinished" in me.text
    assert len(me.soup.select(".answer-box")) == 8


def test_the_worked_solution_says_whether_to_act_and_how_far_to_trust_it(me):
    me.create(sheet_of(["1", "9"], decision=Decision(threshold="5%")))
    me.follow("Print")
    assert "above the threshold of 5%" in paper(me)
    assert "The decision can change" in paper(me)

import re

from app.storage import exercises
from tests.support.classroom import SCREENING, work_through
from tests.support.person import words
from tests.support.sheets import sheet_of


def test_any_worksheet_can_be_practised_and_is_left_as_it_was(me):
    key = me.create(SCREENING)
    work_through(me.follow("Practise").press("Start practising"))
    assert "Stopping at the joint probability" in me.press("Check", {"answer": "0.8%"}).text
    assert "That’s right" in me.press("Check", {"answer": "1 in 13"}).text
    assert me.sheet(key) == SCREENING


def test_continue_goes_through_each_row_without_complaint_and_afresh_clears_them(me):
    me.create(sheet_of(["1", "99"], ["80%", "9.6%"], {"name": "", "values": ["50%", "25%"]}))
    work_through(me.follow("Practise").press("Start practising"))
    assert words(me.soup.find(id="open-row")) == "Evidence 2"
    assert "There is a problem" not in me.text
    me.follow("Posterior").press("Check", {"answer": "5%"})
    assert me.soup.select("details:not([open]) form[action$='/afresh']"), "one stray tap must erase nothing"
    me.press("start over")
    assert me.value("hypotheses.h0.prior") == ""


def test_a_word_problems_link_gives_anyone_the_same_numbers(me, friend):
    story = me.get("/practice").follow("Two kinds of bag").soup.select_one(".lede").text
    assert friend.get(me.soup.find(id="problem-link")["value"]).soup.select_one(".lede").text == story
    assert "holds 11 bags: 3 striped and 8 plain" in friend.get("/practice/bags/1").text
    friend.get("/practice/nothing/1", 404)


def test_a_word_problem_is_solved_by_the_numbers_in_its_words(me):
    story = me.get("/practice/bags/7").soup.select_one(".lede").text
    _, striped, plain, _, many, few = map(int, re.findall(r"\d+", story))
    work_through(
        me.press("Work it through"),
        {"Striped bag": striped, "Plain bag": plain},
        {"Striped bag": f"{many}/10", "Plain bag": f"{few}/10"},
    )
    assert "That’s right" in me.press("Check", {"answer": f"{striped * many}:{plain * few}"}).text
    assert me.soup.find(id="problem-link")["value"].endswith("/practice/bags/7")


def test_the_solution_can_be_asked_for_and_goes_when_the_worksheet_is_erased(me):
    me.create(SCREENING)
    key = me.follow("Practise").press("Start practising").follow("Posterior").key
    assert "7.8%" in me.press("Show the solution").text
    me.post(f"/w/{key}/delete").post(f"/deleted/{key}/erase")
    assert exercises.load(me.db, key) is None

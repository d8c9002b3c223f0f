import pytest
from bs4 import BeautifulSoup

from app.bayes.solve import solve
from app.storage import worksheets
from tests.support.hard_cases import HARD_CASES, sized
from tests.support.person import words
from tests.support.sheets import example, sheet_of

SHEET = sheet_of(["1", "4"], ["50%", "10%"])
PRIOR, LIKELIHOOD = "hypotheses.h0.prior", "evidence.r0.values.h1"


def open_sliders(person, sheet=SHEET):
    key = person.create(sheet)
    person.follow("Try other numbers")
    return key


def answer(person):
    return words(person.soup.select_one("#tried-answer"))


def change_elsewhere(person, key, sheet):
    worksheets.edit(person.db, worksheets.load(person.db, key), lambda draft: draft.edited(sheet))


def test_other_numbers_redraw_the_answer_and_picture_and_save_nothing(me):
    key = open_sliders(me)
    before = worksheets.load(me.db, key)
    me.press("Redraw", {PRIOR: "4", "picture": "bars"})
    assert answer(me) == "“Name 0” is 83% likely, up from 50%."
    assert "goes from 50% to 83%" in words(me.soup.figcaption)
    assert me.value(PRIOR) == "4"
    assert worksheets.load(me.db, key) == before


def test_a_slider_move_swaps_only_outputs(me):
    open_sliders(me)
    moved = me.autosave({LIKELIHOOD: "50%"})
    assert "20% likely" in words(moved)
    assert moved.svg
    assert not moved.select("input")


def test_keeping_saves_what_was_tried_in_earlier_redraws_too(me):
    key = open_sliders(me)
    me.press("Redraw", {PRIOR: "4"}).press("Keep these numbers", {LIKELIHOOD: "25%"})
    assert me.sheet(key) == sheet_of(["4", "4"], ["50%", "25%"])
    assert "67% likely" in me.text


def test_numbers_that_cannot_be_read_are_explained_and_not_kept(me):
    key = open_sliders(me)
    for text, message in (("80", "80%"), ("9" * 201, "The limit is 200")):
        me.press("Keep these numbers", {LIKELIHOOD: text})
        assert message in answer(me)
        assert (me.value(LIKELIHOOD), me.sheet(key)) == (text, SHEET)
        assert not me.soup.select("#tried-picture svg")


def test_keeping_leaves_alone_what_someone_else_changed_meanwhile(me):
    key = open_sliders(me)
    change_elsewhere(me, key, sheet_of(["1", "9"], ["50%", "10%"]))
    me.press("Keep these numbers", {LIKELIHOOD: "25%"})
    assert me.sheet(key) == sheet_of(["1", "9"], ["50%", "25%"])


def test_keeping_over_someone_elses_change_to_the_same_box_offers_both(me):
    key = open_sliders(me)
    change_elsewhere(me, key, sheet_of(["2", "4"], ["50%", "10%"]))
    me.press("Redraw", {PRIOR: "333"}).press("Keep these numbers")
    assert me.sheet(key).hypotheses[0].prior == "2"
    assert "333" in words(me.soup.select_one("#clashes"))


def test_a_reader_can_try_numbers_and_keep_them_only_in_a_copy(me, friend):
    key = me.create(SHEET)
    friend.get(me.share(key)).follow("Try other numbers").press("Redraw", {PRIOR: "4"})
    assert "83% likely" in answer(friend)
    friend.post(f"/w/{friend.key}/try/keep", status=404)
    friend.get(me.share(key)).follow("Try other numbers").press("Keep these in my own copy", {PRIOR: "4"})
    assert friend.sheet().hypotheses[0].prior == "4"
    assert me.sheet(key) == SHEET


def test_a_whole_row_in_one_box_gets_a_slider_for_each_term(me):
    key = open_sliders(me, sheet_of(["1:5:7", "", ""], ["50%", "same", "same"]))
    me.press("Keep these numbers", {"hypotheses.h1.prior": "2", "evidence.r0.values.h0": "100%"})
    assert solve(me.sheet(key)).posterior.text == "2 : 2 : 7"


@pytest.mark.parametrize(
    ("sheet", "typed", "odds"),
    [
        (example("cancer-screening"), {"Specificity": "99%"}, "80 : 99"),
        (example("night-cab"), {"How often they are right": "50%"}, "3 : 17"),
        (sheet_of(["1", "4"], {"values": ["1", "50%"], "times": "3"}), {"Times": "2"}, "1 : 1"),
        (HARD_CASES["trials"], {"Hits": "0", "Misses": "0"}, "1 : 4"),
    ],
)
def test_each_kind_of_row_is_tried_in_its_own_terms(me, sheet, typed, odds):
    key = open_sliders(me, sheet)
    me.press("Keep these numbers", typed)
    assert solve(me.sheet(key)).posterior.text == odds


def test_every_row_of_a_large_worksheet_is_on_some_page(me):
    key = open_sliders(me, sized(101, 6))
    boxes = set()
    for link in me.soup.select("nav[aria-label=Rows] a"):
        page = BeautifulSoup(me.client.get(link["href"]).text, "html.parser")
        boxes |= {box["name"] for box in page.select(".slider [name]")}
    assert len(boxes) == 101 * 7
    assert me.sheet(key) == sized(101, 6)


def test_an_unfinished_worksheet_has_nothing_to_try(me):
    assert "No final answer yet" in me.get(f"/w/{me.create(sheet_of(['1', '?']))}/try").text

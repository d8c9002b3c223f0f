import re

import pytest

from app.bayes import limits
from app.storage import worksheets
from tests.support.person import words
from tests.support.sheets import example, sheet_of

THREE = sheet_of(["1", "5", "7"], ["10%", "20%", "30%"])


def names(sheet):
    return [hypothesis.name for hypothesis in sheet.hypotheses]


def test_optional_sentences_keep_the_space_between_them(me):
    me.create(sheet_of(["1", "between 1 and 9"], {"kind": "ratio", "values": ["4", "1"]}, exhaustive=False))
    assert "total share. Every probability" in me.follow("Posterior").text
    assert "middle here. Decibels" in me.follow("Show decibels").text
    me.create(THREE)
    assert re.search(r"</kbd>\.\s+Type", me.follow("Prior odds").response.text)


def test_the_four_steps_work_as_plain_forms(me):
    me.get("/").press("Start a worksheet")
    me.press("Continue", {"question": "Is it dead?", "Hypothesis A": "Dead", "Hypothesis B": "Charged"})
    me.press("Continue", {"Dead": "3", "Charged": "7"})
    me.press(
        "Continue", {"The observation": "No answer", "Dead is true": "100%", "Charged is true": "1 in 5"}
    )
    assert me.url.endswith("/posterior")
    assert "68%" in words(me.soup.find(id="answer"))
    assert "Is it dead?" in me.get("/worksheets").text


def test_a_test_result_is_asked_for_in_the_leaflets_own_terms(me):
    me.get("/").press("I have a test result").press("Continue", {"I have it": "10%"})
    me.press("Continue", {"Sensitivity": "85%", "Specificity": "99%"})
    assert "90%" in words(me.soup.find(id="answer"))


def test_a_double_click_starts_one_worksheet(me):
    assert me.post("/start", {"once": "x"}).key == me.post("/start", {"once": "x"}).key
    assert len(me.get("/worksheets").soup.select(".entries li")) == 1


def test_continue_without_names_shows_a_summary_that_links_to_each_box(me):
    me.post("/start").press("Continue", {"Hypothesis A": "Dead"})
    (link,) = me.soup.select(".notice.alert[autofocus] a")
    assert link["href"] == "#" + me.box("Hypothesis B")
    assert me.value("Hypothesis A") == "Dead"


def test_hypotheses_can_be_added_moved_removed_and_put_back(me):
    me.create(THREE)
    me.follow("Hypotheses").press("Move up: hypothesis C").press("Remove: hypothesis A")
    assert names(me.sheet()) == ["Name 2", "Name 1"]
    me.press("Undo").press("Add a hypothesis", {"Hypothesis A": "Renamed"})
    assert names(me.sheet()) == ["Renamed", "Name 2", "Name 1", ""]
    assert me.sheet().evidence == THREE.evidence


def test_the_last_two_hypotheses_cannot_be_removed(me):
    key = me.create(sheet_of(["1", "1"]))
    assert "at least two" in me.post(f"/w/{key}/hypotheses", {"do": "remove:h0"}).text
    assert len(me.sheet().hypotheses) == 2


def test_all_equal_replaces_the_priors(me):
    me.create(THREE)
    assert "1 1 1" in me.follow("Prior odds").press("Make them all equal").text


@pytest.mark.parametrize("button", ["Something else", "other explanations", "relative"])
def test_priors_short_of_100_percent_offer_three_ways_on(me, button):
    me.create(sheet_of(["", ""]))
    me.follow("Prior odds").press("Continue", {"Name 0": "12%", "Name 1": "9%"})
    assert "/prior" in me.url
    assert "/evidence" in me.press(button).press("Continue").url


def test_text_past_a_limit_is_shown_again_and_the_other_boxes_are_saved(me):
    long = "q" * (limits.NAME_CHARACTERS + 1)
    me.post("/start").press("Continue", {"question": long, "Hypothesis A": "Kept"})
    assert "The limit is 300 characters" in me.text
    assert words(me.soup.find(id="save-state")) == "Not saved"
    assert (me.value("question"), me.sheet().hypotheses[0].name) == (long, "Kept")


def test_text_past_a_limit_is_refused_even_in_a_box_that_changed_elsewhere(me):
    key = me.create(THREE)
    me.follow("Hypotheses")
    worksheets.edit(me.db, worksheets.load(me.db, key), lambda draft: draft.edited(THREE.but(question="New")))
    me.press("Continue", {"question": "q" * (limits.NAME_CHARACTERS + 1)})
    assert "The limit is 300 characters" in me.text
    assert worksheets.load(me.db, key).draft.margin.clashes == ()


def test_an_autosave_answers_with_the_working_and_never_with_a_box(me):
    me.create(sheet_of(["3", ""]))
    answer = me.follow("Prior odds").autosave({"Name 1": "7"})
    assert "30%" in words(answer.find(id="working"))
    assert not answer.select("input:not([type=hidden]), textarea")


def test_a_stale_plain_form_keeps_the_other_tabs_edit(me):
    me.create(THREE)
    me.follow("Prior odds").autosave({"Name 0": "2", "Name 1": "6"})
    me.press("Continue", {"Name 1": "8", "Name 2": "9"})
    assert [hypothesis.prior for hypothesis in me.sheet().hypotheses] == ["2", "6", "9"]
    assert [words(version) for version in me.soup.select(".versions .typed")] == ["6", "8"]
    assert me.press("Use the later one").value("Name 1") == "8"


def test_a_gut_answer_hides_the_result_until_the_last_step(me):
    me.create(example("cancer-screening"))
    me.follow("Hypotheses").press("Guess the answer first")
    assert "9.6%" in me.text
    assert "7.8%" not in me.text
    me.press("Continue", {"guess.value": "80%"})
    for step in ("Hypotheses", "Prior odds", "Evidence"):
        assert "7.8%" not in me.follow(step).text
    assert [words(answer) for answer in me.follow("Posterior").soup.select(".gut dd")] == ["80%", "7.8%"]
    assert "higher" in me.text


@pytest.mark.parametrize(
    "fields",
    [{"base": "{"}, {"base": "[1]"}, {"chosen": '{"a": 1}'}, {"sequence": "x"}, {"tab": "t" * 99}],
)
def test_a_garbled_form_is_refused(me, fields):
    me.post(f"/w/{me.create(THREE)}/hypotheses", fields, status=400)


@pytest.mark.parametrize(
    "do", ["add:a.b", "add:", "up:h0:²", "up:none:1", "remove:none", "undo:x", "use:x", "?"]
)
def test_a_button_that_no_page_has_changes_nothing(me, do):
    key = me.create(THREE)
    me.post(f"/w/{key}/hypotheses", {"do": do})
    assert me.sheet(key) == THREE


def test_one_of_a_hundred_is_not_taken_for_certainty(me):
    me.get("/").press("I have a test result").press("Continue", {"I have it": "1"})
    assert "For 1 of 100, type 1%" in words(me.soup.find(id="problems"))
    assert "/evidence" in me.press("1%").press("Continue").url
    assert me.sheet().hypotheses[0].prior == "1%"


@pytest.mark.parametrize(
    ("priors", "box", "says"),
    [
        (["30%", ""], "h1", "Left empty, it is 70%. Before any evidence, “Name 1” is true in 7 of 10 cases."),
        (["30", ""], "h0", ""),
    ],
)
def test_a_read_back_says_only_what_the_box_does_not(me, priors, box, says):
    me.create(sheet_of(priors))
    assert words(me.follow("Prior odds").soup.find(id=f"says.hypotheses.{box}.prior")) == says


def test_the_verdict_comes_before_a_large_working(me):
    me.create(sheet_of(["1"] * 5, ["10%", "20%", "30%", "40%", "50%"]))
    assert me.text.count("How far to trust it") == 1
    assert me.text.index("How far to trust it") < me.text.index("The working")

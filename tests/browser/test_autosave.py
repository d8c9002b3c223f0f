import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.browsing import follow, open_example, press, saved

# Each save reaches the server late, as over a poor connection.
SLOW_NETWORK = """
const quickFetch = fetch;
window.fetch = async (url, options) => {
  if (!options.keepalive) await new Promise((done) => setTimeout(done, 400));
  return quickFetch(url, options);
};
"""


@pytest.fixture
def url(page):
    url = open_example(page, "dead-phone")
    page.goto(url + "/hypotheses")
    return url


def box(page, name):
    return page.get_by_role("textbox", name=name)


def stored_question(page, url):
    page.goto(url + "/hypotheses")
    return page.locator("#question").input_value()


def test_the_working_and_the_read_back_follow_the_typing(page, url):
    follow(page, "Evidence")
    box(page, "charged is true").fill("1 in 7")
    expect(page.locator("#working")).to_contain_text("75%")
    expect(box(page, "charged is true")).to_have_accessible_description(re.compile("1 of 7"))
    box(page, "charged is true").fill("80")
    expect(page.locator("#working")).to_contain_text("not counted")
    expect(box(page, "charged is true")).to_have_attribute("aria-invalid", "true")
    press(page, "80%")
    expect(box(page, "charged is true")).to_have_value("80%")


def test_fast_typing_and_tabbing_against_a_slow_server_loses_no_character(page, url):
    page.evaluate(SLOW_NETWORK + "null")
    texts = ["Why is there no answer at all?", "The battery has run down", "They are somewhere noisy"]
    page.locator("#question").select_text()
    for text in texts:
        page.keyboard.type(text, delay=15)
        page.keyboard.press("Tab")
    saved(page)
    for _ in ("as shown", "as stored"):
        assert [field.input_value() for field in page.get_by_role("textbox").all()[:3]] == texts
        page.reload()


@pytest.mark.parametrize("way", ["link", "button", "address bar", "reload"])
def test_leaving_at_once_loses_nothing(page, url, way):
    page.evaluate(SLOW_NETWORK + "null")
    page.locator("#question").fill("Typed")
    page.wait_for_timeout(100)
    page.keyboard.type(" just before leaving")
    {
        "link": lambda: follow(page, "Posterior"),
        "button": lambda: press(page, "Continue"),
        "address bar": lambda: page.goto("/examples"),
        "reload": page.reload,
    }[way]()
    # A page that is already gone can't be waited for.
    other = page.context.new_page()
    deadline = time.monotonic() + 15
    while stored_question(other, url) != "Typed just before leaving":
        assert time.monotonic() < deadline


def test_two_people_keep_their_edits_and_choose_where_they_clash(page, url, new_page):
    page.goto(url + "/share")
    press(page, "Make an edit link")
    colleague = new_page()
    colleague.goto(box(page, "Edit link").input_value())
    press(colleague, "Open it for editing")
    for person in (page, colleague):
        person.goto(url + "/hypotheses")
    for person, name, text in ((page, "Hypothesis A", "Flat"), (colleague, "Hypothesis B", "Busy")):
        box(person, name).fill(text)
        saved(person)
    expect(box(colleague, "Hypothesis A")).to_have_value("Flat")

    page.locator("#question").fill("Mine")
    saved(page)
    colleague.locator("#question").fill("Theirs")
    expect(colleague.locator(".versions .typed")).to_have_text(["Mine", "Theirs"])
    expect(colleague.locator("#save-state")).to_have_text("Choose a version")
    press(colleague, "Use the later one")
    page.reload()
    assert [field.input_value() for field in page.get_by_role("textbox").all()[:3]] == [
        "Theirs",
        "Flat",
        "Busy",
    ]


def test_two_tabs_lose_no_work(page, url):
    other = page.context.new_page()
    other.goto(url + "/prior")
    box(other, "Battery dead").first.fill("4")
    saved(other)
    press(page, "Add a hypothesis")
    box(other, "Battery charged").first.fill("6")
    saved(other)
    follow(page, "Prior odds")
    assert [field.input_value() for field in page.locator(".number input").all()] == ["4", "6", ""]


def test_with_the_network_cut_the_page_says_so_warns_and_saves_later(page, url, console_errors):
    page.context.set_offline(True)
    page.locator("#question").fill("Typed on a train")
    expect(page.locator("#save-state")).to_have_text("Not saved")
    page.get_by_role("button", name="Continue").click()
    page.once("dialog", lambda warning: warning.dismiss())
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    expect(page.locator("#question")).to_have_value("Typed on a train")

    page.context.set_offline(False)
    saved(page)
    assert stored_question(page, url) == "Typed on a train"
    console_errors[:] = [error for error in console_errors if "ERR_INTERNET_DISCONNECTED" not in error]


def test_back_shows_what_was_saved_and_editing_there_is_no_clash(page, url):
    page.locator("#question").fill("First thought")
    press(page, "Continue")
    expect(page).to_have_title(re.compile("^Prior odds"))
    page.go_back()
    expect(page.locator("#question")).to_have_value("First thought")
    page.locator("#question").fill("Second thought")
    saved(page)
    assert stored_question(page, url) == "Second thought"


def test_the_message_of_refused_text_stays_while_other_boxes_are_saved(page, url):
    page.locator("#question").fill("q" * 301)
    expect(page.locator("#save-state")).to_have_text("Not saved")
    box(page, "Hypothesis A").fill("Flat")
    expect(page.locator("#working")).to_contain_text("Flat")
    expect(page.locator("#question")).to_have_accessible_description(re.compile("Not saved. The limit"))
    page.locator("#question").fill("Shorter")
    saved(page)


def test_one_live_region_says_each_message_and_then_the_result(page, url):
    follow(page, "Evidence")
    live = page.locator("[role=status], [role=alert], [aria-live]")
    box(page, "charged is true").fill("80")
    expect(live).to_have_text("80 is more than 100%. For 80 percent, type 80%.")
    box(page, "charged is true").fill("1 in 7")
    expect(live).to_have_text("“Battery dead” is 25% likely, down from 30%.")
    box(page, "charged is true").fill("1 in")
    page.keyboard.press("Tab")
    expect(live).to_contain_text(re.compile("^Suppose .*Battery charged.* finished"))


def test_a_clash_is_told_at_its_box_and_on_the_answer(page, url):
    other = page.context.new_page()
    other.goto(url + "/hypotheses")
    other.locator("#question").fill("Earlier")
    saved(other)
    page.locator("#question").fill("Later")
    expect(page.get_by_role("status")).to_have_text("Changed in two places.")
    press(page, "Continue")
    expect(page.locator("#clashes")).to_be_focused()
    follow(page, "Posterior")
    follow(page, "Choose a version")
    press(page, "Use the later one")
    expect(page.locator("#question")).to_be_focused()
    expect(page.locator("#question")).to_have_value("Later")


def test_a_page_kept_alive_for_back_is_loaded_afresh(page, url):
    with page.expect_navigation():
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    assert page.evaluate("performance.getEntriesByType('navigation')[0].type") == "reload"

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsing import check_page, follow, open_example, press, saved


def tab_to(page, target):
    for _ in range(40):
        if target.and_(page.locator(":focus")).count():
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab never reached {target}")


def type_in(page, label, text):
    tab_to(page, page.get_by_role("textbox", name=label))
    page.keyboard.type(text)


def activate(page, name):
    tab_to(page, page.get_by_role("button", name=name, exact=True))
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.mark.both_databases
@pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without"])
def test_the_whole_journey_by_keyboard(new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto("/")
    activate(page, "Start a worksheet")
    type_in(page, "What do you want to know?", "Is the phone dead?")
    type_in(page, "Hypothesis A", "Dead")
    type_in(page, "Hypothesis B", "Charged")
    expect(page.locator("#save-state")).to_be_visible(visible=scripts)
    activate(page, "Continue")
    type_in(page, "Dead", "3")
    type_in(page, "Charged", "7")
    activate(page, "Continue")
    type_in(page, "The observation", "No answer")
    type_in(page, "Dead is true", "100%")
    type_in(page, "Charged is true", "1 in 5")
    activate(page, "Continue")
    expect(page.locator("#answer")).to_contain_text("68%")

    follow(page, "Share")
    press(page, "Make a view link")
    reader = new_page(java_script_enabled=scripts)
    reader.goto(page.get_by_role("textbox", name="View link").input_value())
    expect(reader.locator("#answer")).to_contain_text("68%")

    tomorrow = new_page(storage_state=page.context.storage_state())
    tomorrow.goto("/worksheets")
    follow(tomorrow, "Is the phone dead?")
    expect(tomorrow.locator("#answer")).to_contain_text("68%")


def test_focus_is_placed_after_each_change_to_a_list_and_on_errors(page):
    page.goto(open_example(page, "three-suspects") + "/hypotheses")
    press(page, "Add a hypothesis")
    expect(page.get_by_role("textbox", name="Hypothesis D")).to_be_focused()
    press(page, "Continue")
    expect(page.get_by_role("group", name="There is a problem")).to_be_focused()
    page.get_by_role("textbox", name="Hypothesis D").fill("A stranger")
    expect(page.locator("#problems li")).to_have_class("mended")
    press(page, "Move up: hypothesis D")
    expect(page.get_by_role("button", name="Move up: hypothesis C")).to_be_focused()
    press(page, "Remove: hypothesis C")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()


def test_the_skip_link_leads_past_the_steps_to_the_first_box(page):
    page.goto(open_example(page, "dead-phone") + "/prior")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("textbox").first).to_be_focused()


def test_the_copy_button_works_without_the_clipboard_api(page):
    page.add_init_script("delete Navigator.prototype.clipboard")
    url = open_example(page, "dead-phone")
    page.goto(url + "/share")
    press(page, "Make a view link")
    link = page.get_by_role("textbox", name="View link").input_value()
    page.get_by_role("button", name="Copy the view link").click()
    page.goto(url + "/hypotheses")
    page.locator("#question").select_text()
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#question")).to_have_value(link)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_main_pages_are_accessible_and_fit_a_small_phone(new_page, scheme):
    page = new_page(color_scheme=scheme)
    url = open_example(page, "sore-throat")
    page.goto(url + "/share")
    press(page, "Make a view link")
    link = page.get_by_role("textbox", name="View link").input_value()
    steps = ["/hypotheses", "/prior", "/evidence", "/evidence/x?new=test&check=1", "/posterior"]
    others = ["/examples", "/worksheets", "/devices", url + "/share", url + "/history", url + "/guess", link]
    for address in ["/", *(url + step for step in steps), *(others if scheme == "light" else [])]:
        page.goto(address)
        check_page(page)


# Each word of the trade, with the words that must explain it on any screen that uses it.
GLOSSES = {
    "hypothes": "possible answers|Hypotheses are",
    "prior": "before the evidence",
    "posterior": "is the result|compare them after",
    "sensitivity": "how often does the test say positive",
    "specificity": "how often does the test say negative",
}
JARGON = "likelihood|base rate|decibel|dB|weight|exhaustive|P\\("


@pytest.mark.parametrize(
    ("start", "screens", "answer"),
    [
        ("I have a test result", [["1 in 10"], ["70 to 90%", "99%"]], "about 90%"),
        ("Start a worksheet", [["Scam", "Real"], ["1 in 5"], ["90%", "5%"]], "82%"),
    ],
)
def test_a_beginner_on_a_phone_has_an_answer_in_four_screens_and_six_boxes(new_page, start, screens, answer):
    def check_words():
        text = " ".join(page.locator("#title, main > :not(.sheet-head, .steps)").all_inner_texts())
        assert not re.findall(JARGON, text, re.IGNORECASE)
        for term, gloss in GLOSSES.items():
            assert term not in text.lower() or re.search(gloss, text, re.IGNORECASE), f"{term} at {page.url}"

    page = new_page(viewport={"width": 360, "height": 640})
    page.goto("/")
    press(page, start)
    asked = 0
    for texts in screens:
        boxes = [
            box
            for box in page.get_by_role("textbox").all()
            if not box.input_value() and "optional" not in box.locator("xpath=../..").inner_text().lower()
        ]
        asked += len(boxes)
        for box, text in zip(boxes, texts, strict=False):
            box.fill(text)
        saved(page)
        check_words()
        press(page, "Continue")
    assert asked <= 6
    expect(page.locator("#answer")).to_contain_text(answer)
    expect(page.locator("#answer")).to_be_in_viewport(ratio=1)


def test_a_double_click_deletes_one_worksheet(page):
    open_example(page, "dead-phone")
    page.goto("/worksheets")
    page.evaluate("posts = 0; addEventListener('submit', (event) => { event.preventDefault(); posts++ })")
    page.get_by_role("button", name="Delete").dblclick()
    assert page.evaluate("posts") == 1


def test_the_working_of_three_hypotheses_fits_a_phone(new_page):
    page = new_page(viewport={"width": 360, "height": 740})
    address = open_example(page, "sore-throat")
    for step in ("prior", "posterior"):
        page.goto(f"{address}/{step}")
        assert (
            page.locator(".scroll:has(.working)").evaluate("(box) => box.scrollWidth - box.clientWidth") == 0
        )

import pytest
from playwright.sync_api import expect

from tests.support.browsing import check_page, follow, open_example, press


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
    expect(page.locator(".notice.alert")).to_be_focused()
    press(page, "Move up: hypothesis D")
    expect(page.get_by_role("button", name="Move up: hypothesis C")).to_be_focused()
    press(page, "Remove: hypothesis C")
    expect(page.get_by_role("button", name="Undo")).to_be_focused()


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

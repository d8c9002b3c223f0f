"""Whole lessons in real browsers, with the server killed in the middle of each."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.browsing import check_page, follow, open_example, press, saved
from tests.support.remote import QuickServer

PROJECTOR = {"width": 1280, "height": 720}
HANDSET = {"width": 360, "height": 740}

# Keeps back the next answer that has a body, as a poor connection would, until `deliver()`.
HOLD_AN_ANSWER = """(method) => {
  const quickFetch = fetch;
  window.fetch = async (url, options) => {
    const response = await quickFetch(url, options);
    if (options.method !== method || response.status !== 200 || window.deliver) return response;
    const text = await response.text();
    return new Promise((answer) => (window.deliver = () => new Promise((handled) => {
      addEventListener("htmx:finally:request", ({ detail }) => detail.ctx.text === text && handled());
      answer(new Response(text));
    })));
  };
}"""


@pytest.fixture
def server(tmp_path):
    with QuickServer(tmp_path, workers=2) as running:
        yield running


@pytest.fixture
def teacher(new_page):
    page = new_page(viewport=PROJECTOR)
    open_example(page, "cancer-screening")
    page.get_by_text("More", exact=True).click()
    follow(page, "Run a class")
    page.get_by_label("Ask students for their names").check()
    return page


@pytest.fixture
def join(new_page, teacher):
    def join(name):
        page = new_page(viewport=HANDSET)
        page.goto("/join")
        page.get_by_label("Class code").fill(teacher.locator("#door .code").inner_text().lower())
        press(page, "Continue")
        page.get_by_label("Your name").fill(name)
        press(page, "Join the class")
        return page

    return join


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text)


def send(student, text):
    student.locator("#answer").fill(text)
    student.keyboard.press("Enter")


def wait_for_a_held_answer(page):
    page.wait_for_function("() => 'deliver' in window")


def forgive_lost_connections(console_errors):
    lost = ("net::ERR_", "Failed to fetch")
    console_errors[:] = [error for error in console_errors if not any(text in error for text in lost)]


def test_a_demonstration_survives_a_refresh_a_latecomer_a_double_send_and_a_restart(
    server, teacher, join, console_errors
):
    press(teacher, "Start the demonstration")
    ada, grace = join("Ada K"), join("Grace H")
    shows(teacher, "2 have joined")
    click(teacher, "Begin")
    click(teacher, "Ask the class")

    ada.locator("#answer").fill("4:1")
    ada.reload()
    expect(ada.locator("#answer")).to_have_value("4:1")
    ada.get_by_role("button", name="Send").dblclick()
    shows(ada, "Sent: 80%")
    shows(teacher, "1 of 2 answered")
    check_page(ada)

    expect(grace.locator("#answer")).to_be_visible()
    server.kill()
    send(grace, "1%")
    shows(grace, "Not sent yet")
    shows(teacher, "Reconnecting")
    server.start()
    shows(grace, "Sent: 1%")
    alan = join("Alan T")
    send(alan, "90")
    click(alan, "90%")
    shows(teacher, "3 of 3 answered")

    click(teacher, "Discuss first")
    shows(ada, "Convince a neighbour")
    assert not any("7.8%" in page.content() for page in (teacher, ada, grace, alan))
    click(teacher, "Vote again")
    shows(ada, "last time you said 80%")
    ada.locator(".slider").fill("8")
    click(ada, "Send")
    shows(teacher, "1 of 3 answered")

    click(grace, "Pause updates")
    teacher.keyboard.press("ArrowRight")
    expect(teacher.locator(".clusters li").first).to_contain_text("Bayes’ answer 7.8% 0 → 1")
    shows(teacher, "Ignoring the base rate 89% 1 → 0")
    shows(ada, "Well judged")
    shows(alan, "Ignoring the base rate")
    assert not any(name in teacher.content() for name in ("Ada K", "Grace H", "Alan T"))
    check_page(teacher)
    check_page(ada)
    assert "7.8%" not in grace.content()
    click(grace, "Resume updates")
    shows(grace, "Not moving from the prior")

    click(teacher, "Show the picture")
    for page in (teacher, ada):
        expect(page.locator("svg.drawing")).to_be_visible()
    forgive_lost_connections(console_errors)


def test_an_assignment_survives_a_refresh_a_latecomer_a_double_check_and_a_restart(
    server, teacher, join, console_errors
):
    def fill_in(student, **boxes):
        for label, text in boxes.items():
            student.get_by_role("textbox", name=label).first.fill(text)
        saved(student)

    def check(student, text):
        student.locator("#answer").fill(text)
        press(student, "Check")

    press(teacher, "Set the assignment")
    ada, grace = join("Ada K"), join("Grace H")
    for student in (ada, grace):
        press(student, "Open my worksheet")
        press(student, "Continue")
    shows(teacher, "Prior odds 2")
    fill_in(ada, Cancer="2", Healthy="198")
    fill_in(grace, Cancer="1", Healthy="1")

    server.restart()
    ada.reload()
    expect(ada.get_by_role("textbox", name="Healthy").first).to_have_value("198")
    for student in (ada, grace):
        press(student, "Continue")
        fill_in(student, Sensitivity="80%", Specificity="90.4%")
        press(student, "Continue")
    assert "7.8%" not in ada.content()

    grace.locator("#answer").fill("89%")
    grace.get_by_role("button", name="Check").dblclick()
    shows(grace, "look again at the prior odds")
    shows(teacher, "Ignoring the base rate 1")
    check_page(grace)
    check(ada, "80%")
    shows(ada, "Giving P(evidence | hypothesis)")
    check(ada, "50:594")
    shows(ada, "That’s right")
    join("Alan T")
    shows(teacher, "Not started 1")
    check_page(teacher)
    press(teacher, "End the assignment")
    shows(teacher, "7.8%")
    shows(grace, "The solution is now")

    teacher.goto(f"{teacher.url}/desk")
    check_page(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Download marks").click()
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))[1:] == [
        ["1", "Ada K", "Solved", "80%", "'50:594", "yes", "yes", "2", "Giving P(evidence | hypothesis)"],
        ["2", "Grace H", "Posterior", "89%", "89%", "no", "no", "1", "Ignoring the base rate"],
        ["3", "Alan T", "Not started", "", "", "no", "no", "0", ""],
    ]
    follow(teacher, "Grace H")
    shows(teacher, "it follows from the numbers above")
    forgive_lost_connections(console_errors)


def test_a_teacher_rehearses_in_a_second_tab_that_catches_up_after_losing_the_network(teacher):
    check_page(teacher)
    press(teacher, "Start the demonstration")
    check_page(teacher)
    with teacher.expect_popup() as popup:
        click(teacher, "Rehearse as a student")
    phone = popup.value
    shows(phone, "You’re in")
    phone.route("**/follow/*", lambda route: route.fulfill(body="<h1>Sign in to the Wi-Fi</h1>"))
    click(teacher, "Begin")
    click(teacher, "Ask the class")
    shows(phone, "Reconnecting")
    phone.unroute("**/follow/*")
    send(phone, "1 in 13")
    shows(teacher, "1 of 1 answered")
    press(phone, "End the rehearsal")
    shows(teacher, "0 of 0 answered")


def test_a_move_counts_while_the_answer_to_the_one_before_is_still_on_its_way(teacher):
    press(teacher, "Start the demonstration")
    teacher.evaluate(HOLD_AN_ANSWER, "POST")
    click(teacher, "Begin")
    wait_for_a_held_answer(teacher)
    click(teacher, "Ask the class")
    teacher.evaluate("deliver()")
    shows(teacher, "0 of 0 answered")


def test_a_late_poll_does_not_take_the_projector_back(teacher, join):
    press(teacher, "Start the demonstration")
    teacher.evaluate(HOLD_AN_ANSWER, "GET")
    join("Ada K")
    wait_for_a_held_answer(teacher)
    click(teacher, "Begin")
    click(teacher, "Ask the class")
    shows(teacher, "0 of 1 answered")
    assert "0 of 1 answered" in teacher.evaluate("deliver().then(() => document.body.innerText)")


def test_a_late_poll_does_not_change_a_paused_page(teacher, join):
    press(teacher, "Start the demonstration")
    ada = join("Ada K")
    ada.evaluate(HOLD_AN_ANSWER, "GET")
    click(teacher, "Begin")
    wait_for_a_held_answer(ada)
    click(ada, "Pause updates")
    assert "You’re in" in ada.evaluate("deliver().then(() => document.body.innerText)")
    click(ada, "Resume updates")
    expect(ada.locator("main")).not_to_contain_text("You’re in")


def test_a_late_receipt_is_not_shown_under_the_next_vote(teacher, join):
    press(teacher, "Start the demonstration")
    ada = join("Ada K")
    click(teacher, "Begin")
    click(teacher, "Ask the class")
    ada.evaluate(HOLD_AN_ANSWER, "POST")
    send(ada, "80%")
    wait_for_a_held_answer(ada)
    click(teacher, "Discuss first")
    click(teacher, "Vote again")
    shows(ada, "last time you said 80%")
    assert "Sent" not in ada.evaluate("deliver().then(() => document.body.innerText)")

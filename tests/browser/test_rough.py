from playwright.sync_api import expect

from tests.support.browsing import check_page, follow, open_example, press, saved


def test_a_prior_is_estimated_renamed_key_by_key_and_used(page):
    worksheet = open_example(page, "cancer-screening")
    page.goto(f"{worksheet}/prior")
    press(page, "Help me estimate")
    check_page(page)
    press(page, "Make an estimate")
    page.get_by_label("Ridiculously low").first.fill("1")
    page.get_by_label("Ridiculously high").first.fill("100")
    page.get_by_label("Pick").last.fill("1000")
    page.get_by_label("÷ Divide").last.check()
    expect(page.locator("#product")).to_contain_text("about 0.01")
    check_page(page)
    press(page, "Use this estimate")
    box = page.locator("input[name$='.prior']").first
    expect(box).to_be_focused()
    press(page, "Help me estimate")
    with page.expect_navigation():
        page.get_by_role("link", name="Open").click()
    page.get_by_label("What are you estimating?").fill("")
    saved(page)
    page.keyboard.type("base rate", delay=50)
    press(page, "Use this estimate")
    expect(box).to_have_value("[base rate]")


def test_an_estimate_on_its_own_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    press(page, "Make an estimate")
    page.get_by_label("What are you estimating?").fill("Heartbeats in a life")
    page.get_by_label("Ridiculously low").first.fill("1 billion")
    page.get_by_label("Ridiculously high").first.fill("9 billion")
    press(page, "Work it out")
    expect(page.get_by_role("heading", level=1)).to_have_text("Heartbeats in a life")
    expect(page.locator("#product")).to_contain_text("about 3 billion")
    expect(page.get_by_role("navigation", name="Steps")).to_be_hidden()


def test_the_pages_beyond_the_answer_follow_the_typing(page):
    open_example(page, "home-test")
    follow(page, "What would change my mind?")
    check_page(page)
    follow(page, "Act, or check again?")
    page.get_by_label("I would act above").fill("0.01%")
    expect(page.locator("#advice")).to_contain_text("Act now")
    check_page(page)
    follow(page, "Work backwards")
    page.get_by_label("Starting from").fill("1:10^9")
    page.get_by_label("The belief to reach").press_sequentially("1:100", delay=30)
    expect(page.locator("#needed")).to_contain_text("10 million times likelier")
    expect(page.get_by_label("The belief to reach")).to_be_focused()
    check_page(page)
    page.reload()
    expect(page.locator("#needed")).to_contain_text("10 million times likelier")


def test_a_reader_tries_a_threshold_and_reads_the_estimates(page, new_page):
    page.goto(f"{open_example(page, 'server-alarm')}/share")
    with page.expect_navigation():
        page.locator("form[action$='/share/view'] button").click()
    reader = new_page(color_scheme="dark")
    reader.goto(page.locator("#view-link").input_value())
    follow(reader, "Try another threshold")
    reader.get_by_label("The cost of a miss").fill("10")
    expect(reader.locator("#advice")).to_contain_text("Don’t act yet")
    check_page(reader)
    follow(reader, "← The answer")
    expect(reader.get_by_text("Act now")).to_be_visible()
    follow(reader, "Estimates")
    check_page(reader)
    with reader.expect_navigation():
        reader.locator("a.entry").click()
    check_page(reader)

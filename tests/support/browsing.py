"""Real Chromium, and the things that browser tests do on many pages."""

import shutil

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.exchange.json_file import write_json

PHONE = {"width": 320, "height": 640}
DESKTOP = {"width": 1280, "height": 800}

expect.set_options(timeout=15_000)


def launch(playwright):
    """The system's Chromium if there is one, and otherwise Playwright's own."""
    return playwright.chromium.launch(
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
    )


def press(page, name):
    """Clicks a button that leads to a new page, and waits for it."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def follow(page, name):
    with page.expect_navigation():
        page.get_by_role("link", name=name, exact=True).first.click()


def saved(page):
    expect(page.locator("#save-state")).to_have_text("Saved")


def open_example(page, slug):
    """Returns the copy's address, which other addresses begin with."""
    page.goto("/examples")
    with page.expect_navigation():
        page.locator(f"button[formaction$='/{slug}']").first.click()
    return worksheet_url(page)


def open_sheet(page, sheet):
    """The same for any worksheet, by importing it."""
    page.goto("/import")
    file = {"name": "sheet.json", "mimeType": "application/json", "buffer": write_json(sheet)}
    page.locator("input[type=file]").set_input_files(file)
    with page.expect_navigation():
        page.locator("form:has(input[type=file]) button.primary").first.click()
    return worksheet_url(page)


def worksheet_url(page):
    before, _, after = page.url.partition("/w/")
    return f"{before}/w/{after.partition('/')[0]}"


def check_page(page):
    """No axe violation, and no sideways scroll at 320 px."""
    violations = Axe().run(page).response["violations"]
    found = [(violation["id"], node["html"]) for violation in violations for node in violation["nodes"]]
    assert not found, f"{page.url}: {found}"
    size = page.viewport_size
    page.set_viewport_size(PHONE)
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size(size)
    assert width <= PHONE["width"], f"{page.url} is {width} px wide"

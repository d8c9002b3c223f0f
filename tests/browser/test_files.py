import json

from playwright.sync_api import expect

from tests.support.browsing import PHONE, check_page, follow, press, saved

CAUSES = ["Pump", "Valve", "Sensor", "Filter", "Leak", "Wiring"]
ROWS = [
    [f"Finding {row}", *(f"{20 + (row * 7 + column * 13) % 60}%" for column in range(6))]
    for row in range(1, 21)
]
CELLS = "\n".join(map("\t".join, [["Why did it stop?"], ["", *CAUSES], ["Prior", *"123456"], *ROWS]))


def test_an_analyst_pastes_a_table_and_a_colleague_disputes_one_number(new_page):
    analyst, colleague = new_page(), new_page()
    analyst.goto("/import")
    check_page(analyst)
    analyst.get_by_label("paste cells").fill(CELLS)
    press(analyst, "Preview the cells")
    expect(analyst.locator(".read tbody tr")).to_have_count(21)
    check_page(analyst)
    analyst.set_viewport_size(PHONE)
    assert analyst.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")
    press(analyst, "Open as a worksheet")
    follow(analyst, "Share")
    press(analyst, "Make a view link")

    colleague.goto(analyst.locator("#view-link").input_value())
    press(colleague, "Make my own copy")
    with colleague.expect_navigation():
        colleague.get_by_role("row", name="Finding 7").get_by_role("link", name="69%").click()
    colleague.locator("[name='evidence.r7.values.h1']").fill("6.9%")
    saved(colleague)
    follow(colleague, "Posterior")
    follow(colleague, "Compare with the original")
    colleague.get_by_label("Explain the gap on").select_option("Pump")
    press(colleague, "Explain")
    expect(colleague.locator(".differences > li")).to_have_count(1)
    expect(colleague.locator(".differences .share")).to_have_text("Finding 7 −10 dB")
    check_page(colleague)
    colleague.set_viewport_size(PHONE)
    assert colleague.locator(".scroll").evaluate("table => table.scrollWidth <= table.clientWidth")

    colleague.get_by_text("More", exact=True).click()
    follow(colleague, "Download")
    check_page(colleague)
    with colleague.expect_download() as download:
        colleague.get_by_role("link", name="Download JSON").click()
    assert download.value.suggested_filename == "why-did-it-stop.json"
    assert json.loads(download.value.path().read_bytes())["evidence"][6]["values"][0] == "6.9%"

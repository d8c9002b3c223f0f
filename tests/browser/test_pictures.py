import pytest
from playwright.sync_api import expect

from app.bayes.solve import solve
from app.exchange.examples import examples
from app.pictures.gallery import picture_of
from app.pictures.picture import TITLES
from app.pictures.slides import slides
from tests.support.browsing import PHONE, check_page, follow, open_example, open_sheet, press
from tests.support.hard_cases import HARD_CASES
from tests.support.sheets import sheet_of

# Widths are the browser's own. Heights are the type's, since a font's box is taller than its letters.
LABEL_FAULTS = """() => [...document.querySelectorAll("svg.drawing")].flatMap((svg) => {
  const { width, height } = svg.viewBox.baseVal, name = svg.closest("[title]").title, faults = [];
  const labels = [...svg.querySelectorAll("text")].map((text) => {
    const box = text.getBBox(), y = text.y.baseVal[0].value;
    const size = parseFloat(getComputedStyle(text).fontSize), top = y - 0.85 * size;
    return { text: text.textContent, left: box.x, right: box.x + box.width, top, bottom: top + 1.1 * size };
  });
  labels.forEach((a, index) => {
    // The ink of a letter may overhang its place by a pixel or two.
    if (a.left < -2 || a.right > width + 2 || a.top < 0 || a.bottom > height)
      faults.push(`${name}: clipped ${a.text}`);
    for (const b of labels.slice(0, index))
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
        faults.push(`${name}: ${a.text} over ${b.text}`);
  });
  if (14 * svg.getScreenCTM().a < 11) faults.push(`${name}: type under 11 px`);
  return faults;
})"""
SLIDE_FAULTS = """() => [...document.querySelectorAll(".screen")].flatMap((screen) => {
  const spills = (box) => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  const svg = screen.querySelector("svg");
  const isSmall = svg && 14 * svg.getScreenCTM().a < innerHeight / 45;
  const parts = [screen, screen.querySelector(".slide-words")];
  const faults = [parts.some(spills) && "spills", isSmall && "small type"].filter(Boolean);
  return faults.map((fault) => `${screen.title}: ${fault}`);
})"""


@pytest.fixture(scope="module")
def solutions():
    return {
        name: solve(sheet) for name, sheet in (HARD_CASES | {e.slug: e.sheet for e in examples()}).items()
    }


def show(page, markup):
    """Many pictures at once, in a real page with its real styles."""
    page.evaluate("(markup) => (document.querySelector('main').innerHTML = markup)", markup)


def test_no_label_overlaps_or_is_clipped_on_a_phone(app, new_page, solutions):
    figure = app.jinja_env.get_template("pictures/macros.html").module.figure
    page = new_page(viewport=PHONE)
    page.goto("/guide")
    drawn = (
        (f"{name} {kind}", picture_of(each, kind)) for name, each in solutions.items() for kind in TITLES
    )
    show(page, "".join(f'<div title="{name}">{figure(picture)}</div>' for name, picture in drawn))
    assert page.locator("svg.drawing").count() > 150
    assert page.evaluate(LABEL_FAULTS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    # The widest of the usual system fonts.
    page.evaluate("document.documentElement.style.setProperty('--sans', '\"DejaVu Sans\", sans-serif')")
    assert page.evaluate(LABEL_FAULTS) == []


def test_every_slide_fits_a_projector_in_large_type(app, page, solutions):
    projected = app.jinja_env.get_template("present/slide.html").module.projected
    page.goto(open_example(page, "dead-phone") + "/present")
    bar = page.locator(".screen-bar").evaluate("(bar) => bar.outerHTML")
    talks = {name: slides(solution) for name, solution in solutions.items()}
    markup = "".join(
        f'<div class="screen" title="{name} {slide.kind}">'
        f'<div class="screen-slide">{projected(slide)}</div>{bar}</div>'
        for name, talk in talks.items()
        for slide in (*talk[:2], *talk[2:][-2:])
    )
    page.evaluate("(markup) => (document.body.innerHTML = markup)", markup)
    for width, height in ((1920, 1080), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        faults = page.evaluate(SLIDE_FAULTS) + page.evaluate(LABEL_FAULTS)
        assert not faults, ", ".join(faults)


def test_pictures_swap_in_place_and_keep_the_focus(page, console_errors):
    open_example(page, "sore-throat")
    page.evaluate("window.stayed = true")
    page.get_by_role("link", name="Square").click()
    expect(page.locator("#picture [aria-current]")).to_have_text("Square")
    expect(page.locator("#picture-square")).to_be_focused()
    page.locator("#picture-row").select_option(index=0)
    expect(page.locator("figcaption")).to_contain_text("80% wide and 30% high")
    assert page.evaluate("window.stayed")
    check_page(page)
    page.context.clear_cookies()
    page.get_by_role("link", name="Tree").click()
    expect(page.locator("#picture")).to_contain_text("There is nothing here for you")
    expect(page.locator(".masthead")).to_have_count(1)
    console_errors.clear()


def test_a_slider_and_its_box_follow_each_other_and_redraw_the_answer(page):
    url = open_sheet(page, sheet_of(["50%", "30%", "20%"], ["50%", "50%", "50%"]))
    page.goto(f"{url}/try?picture=bars")
    sliders, boxes = page.locator(".slider [type=range]"), page.locator(".slider [type=text]")
    answer = page.locator("#tried-answer")
    for place in ("3", "-7", "9.54"):
        sliders.first.fill(place)
    expect(answer).to_contain_text("“Name 0” is the likeliest, at 90%")
    assert [boxes.nth(index).input_value() for index in range(3)] == ["90%", "6%", "4%"]
    boxes.nth(3).fill("1 in 101")
    expect(page.locator("#tried-picture svg")).to_contain_text("15%")
    assert float(sliders.nth(3).input_value()) == pytest.approx(-20)
    check_page(page)
    boxes.nth(3).fill("80")
    expect(boxes.nth(3)).to_have_attribute("aria-invalid", "true")
    expect(page.locator("#tried-picture")).to_be_hidden()
    page.goto(f"{url}/posterior")
    expect(page.locator("#answer")).to_contain_text("50%")


def test_any_place_on_any_slider_is_a_number_that_can_be_read(page):
    rows = ["1e-9", "100%", "0"], {"kind": "ratio", "values": ["1e20", "1", "0.001"], "times": "2"}
    for priors in (["0.5", "3", "0"], ["1e-7%", "rest", "0"]):
        page.goto(open_sheet(page, sheet_of(priors, *rows)) + "/try")
        faults = page.evaluate("""async () => {
          const form = document.querySelector(".tried"), faults = [];
          for (const share of [0, 0.37, 1]) {
            for (const slider of form.querySelectorAll("[type=range]")) {
              slider.value = +slider.min + share * (slider.max - slider.min);
              slider.dispatchEvent(new Event("input", { bubbles: true }));
            }
            const body = new URLSearchParams(new FormData(form));
            const text = await (await fetch(form.action, { method: "POST", body })).text();
            const answered = new DOMParser().parseFromString(text, "text/html");
            faults.push(answered.querySelector(".problem")?.textContent);
          }
          return faults.filter(Boolean);
        }""")
        assert faults == []


def test_an_answer_that_could_not_be_fetched_is_not_left_standing(page, console_errors):
    page.goto(open_example(page, "night-cab") + "/try")
    page.route("**/try", lambda route: route.abort())
    page.locator("[type=range]").first.fill("5")
    expect(page.locator("#tried-answer")).to_contain_text("could not be fetched")
    page.unroute("**/try")
    page.locator("[type=range]").first.fill("0")
    expect(page.locator("#tried-answer")).to_contain_text("80% likely")
    console_errors.clear()


def test_a_clicker_steps_through_a_shared_worksheet_in_full_screen(page, new_page):
    page.goto(open_example(page, "dead-phone") + "/share")
    page.locator("form[action$='/share/view'] button").click()
    link = page.locator("#view-link").input_value()
    hall = new_page()
    hall.goto(link)
    press(hall, "Present")
    for keys, title in (
        (["ArrowLeft", "PageDown"], "Prior odds"),
        (["Space", "ArrowRight"], "Told it is charged"),
        (["ArrowDown"] * 4, "Posterior"),
        (["PageUp", "ArrowLeft"], "No answer"),
    ):
        for key in keys:
            hall.keyboard.press(key)
        expect(hall.locator("h1")).to_have_text(title)
    assert hall.url.endswith("/present/3")
    assert link.rpartition("/")[2] not in hall.url
    assert hall.evaluate("document.fullscreenElement !== null")
    hall.keyboard.press("f")
    expect(hall.locator(":fullscreen")).to_have_count(0)
    hall.reload()
    check_page(hall)


def test_a_simple_handout_is_one_page_and_nothing_printed_is_wider_than_the_paper(page):
    url = open_example(page, "cancer-screening")
    page.goto(f"{url}/handout")
    check_page(page)
    for paper in ("A4", "Letter"):
        assert b"/Count 1\n" in page.pdf(format=paper)
    url = open_sheet(page, HARD_CASES["names-8"])
    page.emulate_media(media="print")
    # A4 less its margins.
    page.set_viewport_size({"width": 672, "height": 1000})
    for name in ("print", "handout"):
        page.goto(f"{url}/{name}")
        assert page.evaluate("document.documentElement.scrollWidth") <= 672


def test_the_guide_leads_to_a_converter_that_answers_as_you_type(page):
    page.goto("/guide")
    check_page(page)
    follow(page, "Convert between probability, odds and decibels")
    page.get_by_label("Your number").fill("3 to 1 on")
    expect(page.locator("#converted")).to_contain_text("75%")
    check_page(page)

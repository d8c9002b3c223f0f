import pytest

from app.bayes.solve import solve
from tests.support.person import words
from tests.support.sheets import example, sheet_of


def guide_anchors(person):
    return {link["href"].partition("#")[2] for link in person.soup.select("main a[href^='/guide']")}


def test_every_step_and_note_links_to_a_section_of_the_guide(me):
    key = me.create(example("trick-coin"))
    anchors = set()
    for page in ("hypotheses", "prior", "evidence", "posterior"):
        found = guide_anchors(me.get(f"/w/{key}/{page}"))
        assert found, page
        anchors |= found
    for sheet in (example("cancer-screening"), sheet_of(["1", "0"], ["1e-9", "1e-9"])):
        me.create(sheet)
        anchors |= guide_anchors(me)
    me.get("/guide")
    anchors |= {link["href"][1:] for link in me.soup.select(".contents a")}
    assert anchors == {heading["id"] for heading in me.soup.select("h3")}


def test_every_example_that_the_guide_offers_opens(me):
    for form in me.get("/guide").soup.select("form[action^='/examples/']"):
        assert me.client.post(form["action"], data={"csrf_token": me.token}).status_code == 303


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        (sheet_of(["3", "7"], ["100%", "1 in 5"]), "{odds}, or {percent}"),
        (sheet_of(["12%", "9%"], exhaustive=False), "{odds} means {percent}"),
        (sheet_of(["10%", "rest"], ["85%", "1%"]), "a prior of 10% to {percent}"),
        (sheet_of(["10%", "rest"], ["85%", "99%"]), "you get {percent}"),
        (sheet_of(["1", "1"], ["1/6", "1/12"]), "becomes {odds} for the small die"),
        (sheet_of(["1", "4"], {"values": ["1", "1/2"], "times": "10"}), "{odds} after ten"),
    ],
)
def test_the_guides_sums_are_right(me, sheet, said):
    posterior = solve(sheet).posterior
    assert said.format(odds=posterior.text, percent=posterior.percent(0)) in me.get("/guide").text


@pytest.mark.parametrize(
    ("typed", "forms"),
    [
        ("20%", ["20%", "1 in 5", "1 : 4", "−6 dB"]),
        ("4 to 1 against", ["20%", "1 in 5", "1 : 4", "−6 dB"]),
        ("10 dB", ["90.9%", "about 91 in 100", "10 : 1", "+10 dB"]),
        ("100%", ["100%", "all", "1 : 0", "+∞ dB"]),
        ("1 in a billion", ["<0.000001%", "1 in 1 billion", "1 : 1 billion", "−90 dB"]),
    ],
)
def test_the_converter_gives_every_form_of_any_form(me, typed, forms):
    me.get("/converter").press("Convert", {"number": typed})
    assert [words(form) for form in me.soup.select("#converted dd")] == forms


def test_the_converter_asks_rather_than_guesses(me):
    me.get("/converter").press("Convert", {"number": "80"})
    assert not me.soup.select("#converted dd")
    assert "4 : 1" in words(me.follow("80%").soup.select_one("#converted"))

from xml.etree import ElementTree

import pytest

from app.pictures.picture import TITLES
from app.storage import worksheets
from tests.support.hard_cases import HARD_CASES, named, sized
from tests.support.person import words
from tests.support.sheets import example, sheet_of

SVG = "{http://www.w3.org/2000/svg}"
MARKUP = ("<b>&\"'</text>", "</svg><script>", "{{ 7*7 }}]]>")


def current(person):
    return words(person.soup.select_one("#picture [aria-current]"))


def test_one_picture_shows_at_a_time_and_plain_links_switch_it(me):
    me.create(example("cancer-screening"))
    assert current(me) == "In counts"
    for title in TITLES.values():
        me.follow(title)
        (drawing,) = me.soup.select("#picture svg")
        assert current(me) == title
        assert drawing["role"] == "img"
        assert drawing["aria-label"].startswith(title)
        assert "7.8%" in words(me.soup.figcaption)


def test_a_plain_form_picks_the_squares_row_and_the_download_follows_it(me):
    me.create(example("sore-throat"))
    me.follow("Square").press("Show", {"row": me.sheet().evidence[0].id})
    assert "“Common virus” is 80% wide and 30% high." in me.text
    assert "“Common virus” is 80% wide and 30% high." in me.follow("Download this picture").response.text


def test_a_plain_form_picks_the_rulers_pair(me):
    me.create(sheet_of(["1", "10", "100"], ["50%", "10%", "1%"]))
    me.follow("Decibels").press("Show", {"first": "h0", "second": "h1"})
    assert "“Name 0” against “Name 1” starts at 1 : 10, which is −10 dB." in me.text


def test_unknown_choices_fall_back_to_the_best_fit(me):
    key = me.create(example("cancer-screening"))
    assert current(me.get(f"/w/{key}/posterior?picture=pie&row=9&first=9")) == "In counts"


def test_the_person_names_the_unit(me):
    me.create(sheet_of(["1", "4"], ["50%", "10%"]))
    assert "Picture 100 cases." in me.text
    me.follow("Tree").press("Save", {"unit": "emails"})
    assert "Picture 100 emails." in me.text
    assert (current(me), me.sheet().unit) == ("Tree", "emails")


def test_a_unit_past_the_limit_is_refused_and_shown_again(me):
    me.create(sheet_of(["1", "4"], ["50%", "10%"]))
    me.press("Save", {"unit": "x" * 301})
    assert "The limit is 300" in me.text
    assert (me.value("unit"), me.sheet().unit) == ("x" * 301, "")


def test_a_reader_sees_and_downloads_pictures_but_cannot_name_the_unit(me, friend):
    link = me.share(me.create(example("cancer-screening")))
    friend.get(link).follow("Square")
    assert "Say what is counted" not in friend.get(link).text
    assert friend.follow("Download this picture").response.mimetype == "image/svg+xml"
    friend.post(f"/w/{link.rpartition('/')[2]}/unit", {"unit": "mine"}, status=404)


def test_an_embedded_picture_switches_and_downloads_without_a_cookie(app, me):
    token = me.share(me.create(example("cancer-screening"))).rpartition("/")[2]
    for path, headers in (
        (f"/embed/{token}?picture=tree", {}),
        (f"/w/{token}/picture?picture=tree&framed=1", {"HX-Request": "true"}),
        (f"/w/{token}/picture.svg?picture=tree", {}),
    ):
        response = app.test_client().get(path, headers=headers)
        assert "895 no" in response.text
        assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("kind", TITLES)
def test_a_download_stands_alone_and_any_name_in_it_stays_text(me, kind):
    key = me.create(sized(3, 1))
    # XML has no way to write a control character, so one would make the whole file unreadable.
    sheet = named(sized(3, 1), [f"{name}\x08" for name in MARKUP])
    worksheets.edit(me.db, worksheets.load(me.db, key), lambda draft: draft.but(sheet=sheet))
    response = me.get(f"/w/{key}/picture.svg?picture={kind}").response
    root = ElementTree.fromstring(response.text)
    assert response.headers["Content-Disposition"] == f'attachment; filename="oddsheet-{kind}.svg"'
    assert {tag.tag.removeprefix(SVG) for tag in root.iter()} <= {
        "svg",
        "title",
        "desc",
        "style",
        "rect",
        "path",
        "text",
    }
    assert any(name in root.find(f"{SVG}desc").text for name in MARKUP)
    styles = root.find(f"{SVG}style").text
    assert "--hue:" in styles
    assert not any(word in styles for word in ("url(", "@import"))


def test_any_name_stays_text_on_every_page_that_draws(me):
    key = me.create(named(sized(3, 2), MARKUP))
    pages = [f"posterior?picture={kind}" for kind in TITLES] + [f"present/{n}" for n in (1, 2, 3, 5)]
    for page in (*pages, "try", "print", "handout"):
        text = me.client.get(f"/w/{key}/{page}").text
        assert "&lt;b&gt;&amp;" in text
        assert not any(markup in text for markup in ("<b>&", "</svg><script>"))


def test_there_is_no_file_where_there_is_no_picture(me):
    me.get(f"/w/{me.create(HARD_CASES['ratios'])}/picture.svg?picture=counts", 404)
    me.get(f"/w/{me.create(sheet_of(['1', '?']))}/picture.svg", 404)

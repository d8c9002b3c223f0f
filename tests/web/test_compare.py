import pytest

from app.bayes.boxes import with_text
from app.bayes.worksheet import Decision, Guess, blank_worksheet
from app.storage import worksheets
from tests.support.person import Person, words
from tests.support.sheets import example, sheet_of

SHEET = sheet_of(["1", "99"], ["80%", "10%"], ["50%", "25%"], guess=Guess(about="h0", value="61.3%"))


def change(person, key, box, text):
    stored = worksheets.load(person.db, key)
    worksheets.edit(person.db, stored, lambda draft: draft.but(sheet=with_text(draft.sheet, box, text)))


@pytest.fixture
def copied(me, friend):
    """My worksheet, its view link, and my friend's copy with a prior ten times mine."""
    original = me.create(SHEET)
    link = me.share(original)
    copy = friend.get(link).press("Make my own copy").key
    change(friend, copy, "hypotheses.h0.prior", "10")
    return original, link, copy


def ranked(person):
    return [(words(item.h3), words(item.b)) for item in person.soup.select(".differences > li")]


def test_a_copy_is_compared_with_its_original(friend, copied):
    change(friend, copied[2], "evidence.r1.values.h0", "25%")
    friend.get(f"/w/{copied[2]}").follow("Compare with the original")
    assert "14% in the original and 45% in the copy: a gap of +7 dB, or odds 5 times higher." in friend.text
    assert ranked(friend) == [("Prior odds", "+10 dB"), ("Row 1", "−3 dB")]
    assert words(friend.soup.find(id="agreed")) == "Row 0"
    assert "61.3" not in friend.response.text


@pytest.mark.parametrize("ending", ["share/view/revoke", "delete"])
def test_the_original_is_out_of_reach_once_its_link_is(me, friend, copied, ending):
    original, link, copy = copied
    compared = friend.get(f"/w/{copy}/compare").press("Compare", {"link": link}).url
    me.post(f"/w/{original}/{ending}")
    if ending != "delete":
        me.share(original)
    assert "original" not in friend.get(f"/w/{copy}").text + friend.follow("Compare").text
    for url in (f"/w/{copy}/compare/original", f"/w/{copy}/compare/with/{original}", compared):
        friend.get(url, 404)


@pytest.mark.parametrize("role", ["view", "edit"])
def test_sharing_a_copy_does_not_share_its_original(app, friend, copied, role):
    _, link, copy = copied
    third = Person(app).get(friend.share(copy, role))
    if role == "edit":
        third.post(third.url)
    assert "original" not in third.follow("Compare").text
    assert link.rpartition("/")[2] not in third.response.text
    third.get(f"/w/{third.key}/compare/original", 404)


def test_the_author_compares_with_a_colleagues_copy_from_either_end(me, friend, copied):
    original, _, copy = copied
    link = friend.share(copy)
    me.get(f"/w/{original}/compare").press("Compare", {"link": f" {link}#working "})
    assert "62% in theirs and 14% in yours" in me.text
    assert ranked(me.get(link).follow("Compare with the original")) == [("Prior odds", "+10 dB")]


@pytest.mark.parametrize("link", ["", "nonsense", "http://localhost/view/unknown", "/w/\0", "/view/%00"])
def test_a_link_that_opens_nothing_is_kept_and_gets_a_message(me, link):
    me.create(SHEET)
    me.client.post(f"/w/{me.key}/compare", data={"csrf_token": me.token, "link": link})
    me.get(f"/w/{me.key}/compare").press("Compare", {"link": link.replace("\0", "")})
    assert "That link opens no worksheet" in me.text
    assert me.value("link") == link.replace("\0", "")


def test_someone_elses_worksheet_cannot_be_named(me, friend):
    mine, theirs = me.create(SHEET), friend.create(SHEET)
    me.get(f"/w/{mine}/compare/with/{theirs}", 404)
    me.get(f"/w/{theirs}/compare/with/{mine}", 404)


def test_an_exercise_cannot_be_compared(me, db):
    mine = me.create(SHEET)
    exercise = worksheets.id_for("an exercise")
    with db.write() as connection:
        worksheets.add(connection, exercise, worksheets.load(db, mine).owner_id, SHEET, exercise_id="any")
    me.get(f"/w/{mine}/compare/with/{exercise}", 404)


@pytest.mark.parametrize(
    ("other", "sentence"),
    [
        (example("monty-hall"), "no hypothesis in common"),
        (blank_worksheet(), "no hypothesis in common"),
        (sheet_of(["", ""]), "no answer yet"),
        (SHEET, "14% in both, and their workings agree"),
        (sheet_of(["1", "99"], ["0", "10%"], ["lots", ""]), "a gap of +∞ dB"),
    ],
    ids=["unrelated", "blank", "no prior", "the same", "ruled out and unfinished"],
)
def test_any_two_of_mine_can_be_compared(me, other, sentence):
    me.create(other)
    me.create(SHEET)
    assert sentence in me.follow("Compare").follow(other.title).text


def test_the_gap_can_be_explained_for_another_hypothesis(me):
    me.create(sheet_of(["1", "1", "2"]))
    me.create(sheet_of(["1", "1", "8"]))
    me.follow("Compare").follow("Which?").press("Explain", {"about": "0"})
    assert "“Name 0” stands at 25% in the other one and 10% in this one" in me.text


def test_two_who_agree_on_the_odds_see_that_their_thresholds_part_them(me):
    me.create(SHEET.but(decision=Decision(threshold="5%")))
    me.create(SHEET.but(decision=Decision(threshold="50%")))
    first, second = map(words, me.follow("Compare").follow("Which?").soup.select(".side"))
    assert "Act now" in first
    assert "Don’t act yet" in second

from app.bayes.worksheet import Guess
from tests.support.sheets import sheet_of

SHEET = sheet_of(["3", "7"], ["100%", "20%"], question="Is it dead?")


def test_a_view_link_shows_the_current_worksheet_and_previews_with_its_question(me, friend):
    link = me.share(key := me.create(SHEET))
    assert friend.get(link).soup.find(property="og:title")["content"] == "Is it dead?"
    assert "68%" in friend.text
    assert key not in friend.response.text
    me.follow("Prior odds").press("Continue", {"Name 1": "15"})
    assert "68%" not in friend.get(link).text


def test_a_readers_copy_is_their_own_and_leaves_out_the_gut_answer(me, friend):
    sheet = SHEET.but(guess=Guess(asked=True, about="h0", value="12.5%"))
    link = me.share(key := me.create(sheet))
    assert not friend.get(link).soup.select(".gut")
    assert friend.press("Make my own copy").sheet() == SHEET
    friend.follow("Prior odds").press("Continue", {"Name 0": "9"})
    assert me.sheet(key) == sheet


def test_an_edit_link_grants_nothing_until_its_button_is_pressed(me, friend):
    link = me.share(key := me.create(SHEET), "edit")
    friend.get(link).get(f"/w/{key}", status=404)
    friend.get(link).press("Open it for editing")
    assert link.rpartition("/")[2] not in friend.url + friend.response.text
    friend.follow("Prior odds").press("Continue", {"Name 0": "9"})
    assert me.sheet(key).hypotheses[0].prior == "9"
    assert "Shared with me" in friend.get("/worksheets").text


def test_revoking_shuts_out_someone_in_the_middle_of_editing_and_shows_their_text(me, friend):
    link = me.share(key := me.create(SHEET), "edit")
    friend.get(link).press("Open it for editing").follow("Hypotheses")
    me.press("Revoke the edit link")
    assert me.share(key, "edit") != link
    assert "My long thought" in friend.press("Continue", {"question": "My long thought"}, status=404).text
    assert me.sheet(key) == SHEET


def test_each_link_is_revoked_by_itself(me, friend):
    key = me.create(SHEET)
    view, edit = me.share(key), me.share(key, "edit")
    me.press("Revoke the view link")
    friend.get(view, status=404).get(edit)


def test_a_view_token_does_not_edit_nor_an_edit_token_view(me, friend):
    key = me.create(SHEET)
    friend.post(me.share(key).replace("/view/", "/edit/"), status=404)
    friend.get(me.share(key, "edit").replace("/edit/", "/view/"), status=404)


def test_only_the_embed_can_be_framed_and_it_has_no_cookie_or_form(app, me):
    link = me.share(me.create(SHEET))
    embedded = app.test_client().get(link.replace("/view/", "/embed/"))
    assert "68%" in embedded.text
    assert "<form" not in embedded.text
    assert "Set-Cookie" not in embedded.headers
    assert "frame-ancestors" not in embedded.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in me.get(link).response.headers["Content-Security-Policy"]

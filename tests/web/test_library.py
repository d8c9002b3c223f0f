from sqlalchemy import event

from app.storage import history, worksheets
from tests.support.sheets import sheet_of

SHEET = sheet_of(["3", "7"], ["100%", "20%"], question="Is it dead?")


def test_my_worksheets_are_mine_alone(me, friend):
    me.create(SHEET)
    assert "Is it dead?" in me.get("/worksheets").text
    assert "Is it dead?" not in friend.get("/worksheets").text + friend.get("/").text


def test_a_copy_keeps_every_id_and_goes_its_own_way(me):
    key = me.create(SHEET)
    assert me.get("/worksheets").press("Make a copy").sheet() == SHEET
    me.follow("Prior odds").press("Continue", {"Name 0": "9"})
    assert me.sheet(key) == SHEET


def test_deleting_stops_links_at_once_and_restoring_does_not_revive_them(me, friend):
    link = me.share(key := me.create(SHEET))
    me.get("/worksheets").press("Delete")
    friend.get(link, status=404)
    assert me.press("Undo").sheet(key) == SHEET
    friend.get(link, status=404)


def test_only_its_owner_restores_or_erases_a_deleted_worksheet(me, friend):
    key = me.create(SHEET)
    me.post(f"/deleted/{key}/erase", status=404).get("/worksheets").press("Delete")
    friend.post(f"/deleted/{key}/restore", status=404).post(f"/deleted/{key}/erase", status=404)
    assert history.listing(me.db, key)
    assert "Is it dead?" not in me.press("Erase now").text
    assert not history.listing(me.db, key)


def test_the_list_makes_no_more_queries_as_it_grows(me, db):
    owner, queries = worksheets.load(db, me.create(SHEET)).owner_id, []
    event.listen(db.engine, "before_cursor_execute", lambda *_: queries.append(1))
    me.get("/worksheets")
    with_one = len(queries)
    worksheets.create_many(db, owner, ((worksheets.id_for(str(index)), SHEET) for index in range(30)))
    queries.clear()
    assert len(me.get("/worksheets").soup.select(".entries li")) == 31
    assert len(queries) == with_one > 0

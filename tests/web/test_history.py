from tests.support.sheets import sheet_of

SHEET = sheet_of(["3", "7"], ["100%", "20%"])


def test_an_earlier_version_can_be_seen_and_restored_and_the_restore_undone(me):
    me.create(SHEET)
    me.follow("Prior odds").press("Continue", {"Name 1": "15"})
    changed = me.sheet()
    assert "68%" in me.follow("History").follow("Before changing the prior for “Name 1”").text
    assert me.press("Restore this version").sheet() == SHEET
    assert "restored" in me.soup.select_one("[autofocus]").get_text()
    me.follow("History").follow("Before changing the prior for “Name 1”").press("Restore this version")
    assert me.sheet() == changed


def test_an_unfinished_version_shows_what_was_typed(me):
    me.create(sheet_of(["three", "ish?"], ["80", ""]))
    me.follow("Prior odds").press("Make them all equal").follow("History").follow("Before changing the prior")
    assert {"ish?", "80"} <= {text.get_text() for text in me.soup.select("dd")}


def test_a_version_that_was_never_kept_is_not_found(me):
    key = me.create(SHEET)
    me.get(f"/w/{key}/history/99", status=404).get(f"/w/{key}/history/{10**30}", status=404)

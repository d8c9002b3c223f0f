import itertools

from hypothesis import given
from hypothesis import strategies as st

from app.bayes.boxes import all_boxes, text_in
from app.bayes.editing.draft import Draft
from app.bayes.editing.merge import Typing, merge, refusals, resolve
from app.bayes.editing.undo import remove_row
from app.bayes.worksheet import Leaflet
from tests.support.sheets import sheet_of

START = Draft(sheet=sheet_of(["3", "7"], ["100%", "20%"]))
BASE = dict(all_boxes(START.sheet))
FIRST, SECOND, CELL = "hypotheses.h0.prior", "hypotheses.h1.prior", "evidence.r0.values.h1"


def typed(draft, tab, sequence, texts, base=None):
    return merge(draft, Typing(texts, BASE | (base or {}), tab, sequence))


def clashes(draft):
    return [(clash.box, clash.text) for clash in draft.margin.clashes]


def test_edits_to_different_boxes_both_survive():
    draft = typed(typed(START, "a", 1, {FIRST: "4"}), "b", 1, {SECOND: "9"})
    assert (text_in(draft.sheet, FIRST), text_in(draft.sheet, SECOND), clashes(draft)) == ("4", "9", [])


def test_edits_to_the_same_box_keep_both_texts_until_someone_chooses():
    draft = typed(typed(START, "a", 1, {FIRST: "4"}), "b", 1, {FIRST: "5"})
    assert (text_in(draft.sheet, FIRST), clashes(draft)) == ("4", [(FIRST, "5")])
    for use_typed, kept in ((True, "5"), (False, "4")):
        chosen = resolve(draft, draft.margin.clashes[0].id, use_typed=use_typed)
        assert (text_in(chosen.sheet, FIRST), clashes(chosen)) == (kept, [])


def test_typing_on_in_a_clashing_box_leaves_one_clash_with_the_latest_text():
    draft = typed(typed(START, "a", 1, {FIRST: "4"}), "b", 1, {FIRST: "5"})
    assert clashes(typed(draft, "b", 2, {FIRST: "55"}, {FIRST: "5"})) == [(FIRST, "55")]


def test_the_same_text_from_two_tabs_is_no_clash():
    assert clashes(typed(typed(START, "a", 1, {FIRST: "4"}), "b", 1, {FIRST: "4"})) == []


def test_a_tabs_last_text_wins_in_whatever_order_its_saves_arrive():
    for order in itertools.permutations(enumerate(["1", "12", "123", "3"], 1)):
        draft = START
        for sequence, text in order:
            draft = typed(draft, "a", sequence, {FIRST: text})
        assert (text_in(draft.sheet, FIRST), clashes(draft)) == ("3", [])


def test_text_for_a_row_that_was_removed_is_kept():
    assert clashes(typed(remove_row(START, "r0"), "a", 1, {CELL: "30%"})) == [(CELL, "30%")]


def test_only_the_box_past_its_limit_is_refused():
    refused = refusals(START.sheet, Typing({FIRST: "1" * 201, SECOND: "1" * 200}, BASE))
    assert list(refused) == [FIRST]
    assert "200 characters" in refused[FIRST]


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([FIRST, SECOND, CELL])), max_size=12))
def test_the_last_text_that_any_tab_typed_in_a_box_is_stored_or_waiting(keystrokes):
    draft, latest = START, {}
    for sequence, (tab, box) in enumerate(keystrokes, 1):
        draft = typed(draft, tab, sequence, {box: f"{sequence}%"}, {box: latest.get((tab, box), BASE[box])})
        latest[tab, box] = f"{sequence}%"
    for (_, box), text in latest.items():
        assert text_in(draft.sheet, box) == text or (box, text) in clashes(draft)


def test_a_clash_keeps_a_tabs_last_text_in_whatever_order_its_saves_arrive():
    for order in itertools.permutations(enumerate(["5", "55", "555"], 1)):
        draft = typed(START, "a", 1, {FIRST: "4"})
        for sequence, text in order:
            draft = typed(draft, "b", sequence, {FIRST: text})
        assert clashes(draft) == [(FIRST, "555")]


def test_text_for_a_row_that_has_become_a_test_is_kept():
    draft = Draft(sheet=sheet_of(["3", "7"], {"test": Leaflet(detects="h0")}))
    assert clashes(typed(draft, "a", 1, {CELL: "30%"}, {CELL: ""})) == [(CELL, "30%")]

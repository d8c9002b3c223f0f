import pytest

from app.bayes.notes import notes
from app.bayes.solve import solve
from tests.support.sheets import sheet_of


def notes_on(*parts, **fields):
    return notes(solve(sheet_of(*parts, **fields)))


def trials(hits, misses):
    return {"kind": "trials", "hits": str(hits), "misses": str(misses)}


@pytest.mark.parametrize(
    ("priors", "row", "codes"),
    [
        (["1", "1"], ["60%", "30%"], []),
        (["1%", "rest"], ["80%", "9.6%"], ["base-rate"]),
        (["1", "9"], ["30%", "10%"], ["base-rate"]),
        (["1", "9"], ["29.9%", "10%"], []),
        (["1", "3"], ["30%", "10%"], []),
        (["9", "1"], ["10%", "30%"], ["base-rate"]),
        (["1", "9"], ["99%", "0.99"], ["no-effect"]),
        (["1", "9"], {"values": ["20%", "same"], "outcome": "pending"}, ["no-effect"]),
        (["1", "9"], ["10% to 90%", "50%"], []),
        (["0", "1"], ["90%", "10%"], ["certain-prior"]),
        (["0", "1", "1"], ["90%", "10%", "20%"], ["certain-prior"]),
        (["1", "4"], ["0", "50%"], ["ruled-out"]),
        (["1", "4"], {"values": ["100%", "50%"], "outcome": "absent"}, ["ruled-out"]),
        (["1", "4"], {"values": ["0", "50%"], "outcome": "pending"}, []),
        (["1", "4"], {"values": ["100%", "50%"], "times": "2"}, ["repeats"]),
        (["1", "1"], ["1%", "0.5%"], ["badly-predicted"]),
        (["1", "1"], ["1.1%", "0.5%"], []),
        (["1", "1"], ["0.01% to 20%", "0.5%"], []),
        (["1", "1"], {"values": ["99.5%", "99.9%"], "outcome": "absent"}, ["badly-predicted"]),
        (["1", "1"], {"values": ["99% to 99.9%", "99.9%"], "outcome": "absent"}, ["badly-predicted"]),
        (["1", "1"], {"values": ["0.01", "0.005"], "kind": "ratio"}, []),
        (["1", "0"], ["1%", "50%"], ["certain-prior", "badly-predicted"]),
        (["1", "1"], {"values": ["60%", "30%"], "needs_review": True}, ["needs-review"]),
        (["", ""], ["1%", "0.5%"], []),
    ],
)
def test_a_note_appears_only_when_it_applies(priors, row, codes):
    assert [note.code for note in notes_on(priors, row)] == codes


@pytest.mark.parametrize(("hits", "is_surprising"), [(50, False), (71, False), (74, True), (97, False)])
def test_trials_are_surprising_only_far_from_every_rate(hits, is_surprising):
    found = notes_on(["1", "1"], trials(hits, 100 - hits), rates=["98% to 100%", "48% to 52%"])
    assert [note.code for note in found] == ["badly-predicted"] * is_surprising


def test_no_trials_at_all_surprise_nobody():
    assert [note.code for note in notes_on(["1", "1"], trials(0, 0), rates=["1%", "2%"])] == ["no-effect"]


def test_the_base_rate_note_gives_the_strength_and_the_belief_as_two_things():
    [note] = notes_on(["1%", "rest"], ["80%", "9.6%"], exhaustive=False)
    assert note.box == "hypotheses.h0.prior"
    assert "“Name 0” by 8.3, yet it stays at 7.8% among these, because it started at 1 in 100" in note.text


def test_a_certain_prior_is_named_from_the_side_that_was_typed():
    assert "100% for “Name 1”" in notes_on(["0", "1"])[0].text
    assert "0 for “Name 1”" in notes_on(["1", "0", "1"])[0].text


def test_always_heads_and_then_a_tail_points_to_rates():
    heads, tail = {"values": ["100%", "50%"], "times": "2"}, ["0", "50%"]
    note = notes_on(["1", "4"], heads, tail)[0]
    assert (note.code, note.box) == ("ruled-out", "evidence.r1")
    assert "hits and misses" in note.text
    assert "hits and misses" not in notes_on(["1", "4"], ["100%", "50%"], tail)[0].text
    assert "as an interval" in notes_on(["1", "4"], trials(12, 1), rates=["100%", "50%"])[0].text

import pytest

from app.bayes.worksheet import Decision
from app.exchange.examples import examples
from tests.support.person import words
from tests.support.sheets import sheet_of

SCREENING = sheet_of(["1%", "rest"], ["80%", "9.6%"])
ABOVE, MISS, ALARM = "I would act above", "cost of a miss", "cost of a false alarm"


def visit(person, sheet, path):
    return person.get(f"/w/{person.create(sheet)}/{path}")


def test_the_answer_says_how_far_to_trust_it_and_leads_to_the_turning_points(me):
    visit(me, SCREENING, "posterior")
    assert "off by 3×, or even by 10×. That does not rule out “Name 0”." in me.text
    me.follow("What would change my mind?")
    rows = [words(row) for row in me.soup.select(".points tbody tr")]
    assert rows == [
        "Prior for “Name 0” 1% 10.7% 12×",
        "Likelihood of “Row 0” if “Name 1” 9.6% 0.808% 12×",
        "Likelihood of “Row 0” if “Name 0” 80% no value does",
    ]
    assert "0.336% gives 2.7%" in me.text
    assert "0.101% gives 0.83%" in me.follow("Off by 10×").text


def test_it_names_the_rows_without_which_the_leader_would_change(me):
    visit(me, sheet_of(["3", "7"], ["100%", "20%"], ["60%", "50%"]), "change-my-mind")
    assert "Without Row 0, B Name 1 would lead, at 66%" in me.text
    assert "Without Row 1" not in me.text


def test_a_long_table_shows_the_nearest_and_offers_the_rest(me):
    visit(me, sheet_of(["1", "2"], *[["60%", "50%"]] * 10), "change-my-mind")
    rows = [words(row) for row in me.soup.select(".points tbody tr")]
    # Eleven numbers are equally near, and must not crowd out the other hypothesis's.
    assert rows[3] == "And 8 more at 3.1×."
    assert rows[4].endswith("if “Name 1” 50% no value does")
    assert rows[7:] == ["And 7 more that can’t turn it."]
    assert len(me.follow("Show all 21 numbers").soup.select(".points tbody tr")) == 21


def test_with_a_threshold_robustness_is_measured_against_it(me):
    visit(me, sheet_of(["1.75%", "rest"]), "act").press("Back to the answer", {ABOVE: "2%"})
    assert "“Name 0” is at 1.75%, below the threshold of 2%" in me.text
    assert "1.15× in the prior" in me.text
    me.follow("Change the threshold").press("Do without a threshold")
    assert me.sheet().decision == Decision()


def test_costs_set_the_threshold(me):
    fragments = visit(me, SCREENING, "act").autosave({MISS: "1000", ALARM: "10"})
    assert "The costs set it at 0.99%: 1 in 101" in words(fragments)
    assert "Act now" in words(fragments)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({ABOVE: "80"}, "For 80 percent, type 80%"),
        ({ABOVE: "0"}, "No evidence can cross 0% or 100%"),
        ({MISS: "100"}, "Type the cost of a false alarm too"),
        ({MISS: "0", ALARM: "1"}, "Type a cost above 0"),
        ({ABOVE: "5%", MISS: "9", ALARM: "1"}, "Keep one or the other"),
    ],
)
def test_a_bad_threshold_gets_a_message_keeps_its_text_and_is_not_counted(me, typed, message):
    visit(me, SCREENING, "act").press("Back to the answer", typed)
    assert message in me.text
    assert {label: me.value(label) for label in typed} == typed
    assert "The threshold for acting is not counted" in me.follow("The answer").text


def test_a_threshold_is_not_passed_on_when_its_hypothesis_is_removed(me):
    visit(me, SCREENING.but(decision=Decision(about="gone", threshold="5%")), "act")
    assert "has been removed. Choose another" in me.text
    assert "Act now" not in me.text


def test_a_reader_tries_a_threshold_without_saving_it(me, friend):
    key = me.create(SCREENING)
    friend.get(me.share(key)).follow("Act, or check again?")
    assert "Act now" in friend.press("Work it out", {ABOVE: "5"}).follow("5%").text
    assert "limit is 200" in friend.press("Work it out", {ABOVE: "5" * 201}).text
    friend.post(friend.url, status=404)
    assert me.sheet(key) == SCREENING


def test_a_check_shows_both_outcomes_wherever_it_is_mentioned(me):
    sheet = sheet_of(["1", "1"], ["10%", "20%"], decision=Decision(about="h0", threshold="25%"))
    visit(me, sheet, "act").follow("Add a check you could make")
    row = me.url.split("/")[-1].partition("?")[0]
    typed = {f"evidence.{row}.values.h0": "10%", f"evidence.{row}.values.h1": "20%"}
    either_way = "If seen (17% likely), “Name 0” would be at 20%. If absent (83% likely), it would be at 36%."
    assert either_way in words(me.autosave(typed))
    assert either_way in me.follow("Posterior").text
    assert "Worth checking: if it is seen, you would wait instead" in me.follow("Act, or check again?").text


def test_working_backwards_gives_the_evidence_and_the_repeats(me):
    visit(me, sheet_of(["1", "10^10"], {"kind": "ratio", "values": ["10", "1"]}), "backwards")
    me.press("Find the evidence", {"belief to reach": "1:100"})
    assert "It takes evidence 10 million times likelier if “Name 0” is true" in me.text
    assert "Row 0 7 more" in me.text


def test_a_reader_finds_the_prior_that_a_belief_implies(me, friend):
    key = me.create(sheet_of(["1", "1"], {"values": ["100%", "50%"], "times": "7"}))
    friend.get(me.share(key)).follow("Work backwards")
    assert "prior odds of 3 : 256" in friend.press("Find the prior", {"belief after": "3:2"}).text
    assert "prior odds of 3 : 20" in friend.press("Find the prior", {"as a ratio": "10:1"}).text


@pytest.mark.parametrize(
    ("label", "text", "message"),
    [
        ("belief to reach", "100%", "Certainty is infinitely far"),
        ("belief to reach", "<b>soon</b>", "Give both ends"),
        ("Starting from", "30% to 10%", "low to high"),
        ("as a ratio", "0", "rules a hypothesis out"),
    ],
)
def test_a_bad_belief_gets_a_message_and_keeps_its_text(me, label, text, message):
    visit(me, SCREENING, "backwards").press("Find the evidence", {label: text})
    assert message in me.text
    assert me.value(label) == text


ODD = {
    "unfinished": sheet_of(["", ""], ["", "x"]),
    "certain": sheet_of(["100%", "0"], ["50%", "20%"]),
    "ruled out": sheet_of(
        ["1", "2", "3"], ["0", "20%", "same"], {"values": ["1", "0", "0"], "outcome": "pending"}
    ),
    "tied": sheet_of(["1", "1"]),
    "vast": sheet_of(["1e-300", "1e300"], {"values": ["0 to 90%", "1e-200"], "times": "1000000"}),
    "ratio to check": sheet_of(["1", "3"], {"kind": "ratio", "values": ["5", ""], "outcome": "pending"}),
}


def test_every_page_copes_with_every_example_and_with_odd_worksheets(me):
    paths = ["change-my-mind", "change-my-mind?off=10&all=1", "act", "backwards?goal=90%25&belief=1:3"]
    for sheet in [*ODD.values(), *(example.sheet for example in examples())]:
        key = me.create(sheet)
        for path in paths:
            response = me.client.get(f"/w/{key}/{path}")
            assert response.status_code == 200
            assert not {"nan", "inf", "None"} & set(response.text.replace(">", " ").replace("<", " ").split())


def test_numbers_are_ranked_across_their_ranges_once_there_are_several(me):
    visit(me, sheet_of(["0.5% to 2%", "rest"], ["70% to 90%", "10%"]), "change-my-mind")
    assert "0.5% gives 4% 2% gives 14%" in me.text
    visit(me, sheet_of(["0.5% to 2%", "rest"], ["80%", "10%"]), "change-my-mind")
    assert len(me.soup.select(".tornado li")) == 3
    assert len(me.follow("Across its range").soup.select(".tornado li")) == 1

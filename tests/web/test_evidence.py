import pytest

from app.bayes import limits
from tests.support.person import words
from tests.support.sheets import sheet_of

TWO_ROWS = sheet_of(["1", "1"], ["80%", "20%"], ["30%", "60%"])


def open_evidence(person, sheet):
    person.create(sheet)
    return person.follow("Evidence")


def posterior(person):
    return [cell.contents[0] for cell in person.soup.select(".working .total td")]


def test_looking_at_the_evidence_step_stores_no_row(me):
    open_evidence(me, sheet_of(["1", "1"])).press("Continue")
    assert me.sheet().evidence == ()


def test_an_unreadable_box_is_saved_as_typed_and_holds_back_the_answer(me):
    open_evidence(me, TWO_ROWS).press("Continue", {"Name 0 is true": "80"})
    assert me.sheet().evidence[0].values["h0"] == "80"
    assert "80%" in words(me.soup.find(id="says.evidence.r0.values.h0"))
    assert "No final answer yet" in me.follow("Posterior").text
    assert me.soup.find(id="answer") is None


def test_a_reading_of_ambiguous_text_is_one_click(me):
    open_evidence(me, TWO_ROWS).press("Continue", {"Name 0 is true": "75"}).press("75%")
    assert me.value("Name 0 is true") == "75%"


def test_a_witness_spreads_errors_over_the_others(me):
    open_evidence(me, sheet_of(["1", "1", "1"])).press("A witness")
    me.press("Continue", {"What do they say": "h1", "How often": "70%"})
    assert posterior(me) == ["3", "14", "3"]


@pytest.mark.parametrize(("result", "odds"), [("positive", ["8", "1"]), ("negative", ["1", "5"])])
def test_a_test_can_be_given_as_likelihood_ratios(me, result, odds):
    open_evidence(me, sheet_of(["1", "1"])).press("A test result")
    test = f"evidence.{me.sheet().evidence[0].id}.test"
    me.press("Continue", {f"{test}.given_as": "ratios", f"{test}.result": result, "LR+": "8", "LR−": "0.2"})
    assert posterior(me) == odds


def test_a_ratio_row_takes_the_whole_row_in_its_first_box(me):
    open_evidence(me, sheet_of(["1", "1", "1"])).press("Give a ratio instead")
    assert posterior(me.press("Continue", {"Name 0": "1:5:7"})) == ["1", "5", "7"]


def test_hits_and_misses_ask_for_each_hypothesiss_rate(me):
    open_evidence(me, sheet_of(["1", "1"])).press("Count hits and misses")
    me.press("Continue", {"Hits": "3", "Misses": "0"})
    assert me.soup.select_one(".notice.alert a")["href"] == "#hypotheses.h0.rate"
    assert posterior(me.press("Continue", {"Name 0 is true": "100%", "Name 1 is true": "50%"})) == ["8", "1"]


def test_asking_another_way_never_overwrites_a_rows_numbers(me):
    open_evidence(me, TWO_ROWS).press("A test result").press("Continue", {"Sensitivity": "90%"})
    assert me.sheet().evidence[:2] == TWO_ROWS.evidence


@pytest.mark.parametrize(
    ("typed", "odds"),
    [
        ({"evidence.r0.outcome": "absent"}, ["1", "8"]),
        ({"evidence.r0.outcome": "pending"}, ["1", "2"]),
        ({"evidence.r0.times": "3"}, ["32", "1"]),
    ],
)
def test_rows_can_be_absent_unchecked_or_repeated(me, typed, odds):
    assert posterior(open_evidence(me, TWO_ROWS).press("Continue", typed)) == odds


def test_same_for_the_rest_fills_the_empty_boxes(me):
    open_evidence(me, sheet_of(["1"] * 4)).press(
        "Same for the rest", {"Name 0 is": "90%", "Name 1 is": "10%"}
    )
    assert posterior(me.press("Continue")) == ["9", "1", "1", "1"]


def test_a_later_row_lists_what_is_known_and_is_flagged_when_its_footing_moves(me):
    open_evidence(me, TWO_ROWS).follow("Row 1")
    assert "Already known: Row 0" in me.text
    me.press("Move up: Row 1", {"Does it depend": "r0"})
    assert "Check that its numbers still hold" in me.text
    assert not me.press("They still hold").sheet().evidence[0].needs_review


def test_a_removed_row_can_be_put_back(me):
    open_evidence(me, TWO_ROWS).press("Remove: Row 0")
    assert len(me.sheet().evidence) == 1
    assert me.press("Undo").sheet() == TWO_ROWS


def test_one_row_past_the_limit_is_refused_by_name(me):
    key = me.create(sheet_of(["1", "1"], *[["50%", "40%"]] * limits.ROWS))
    assert "The limit is 200 evidence rows" in me.get(f"/w/{key}/evidence").press("Add more evidence").text
    assert "The limit is 200 evidence rows" in me.get(f"/w/{key}/evidence/x?new=probability").text


def test_each_number_in_the_working_links_to_its_box(me):
    open_evidence(me, TWO_ROWS).press("A test result").press(
        "Continue", {"Sensitivity": "1", "Specificity": "0.5"}
    )
    links = [link["href"].partition("#") for link in me.soup.select(".working a")]
    assert len(links) == 8
    for url, _, box in links:
        assert me.get(url).soup.find("input", id=box)


def test_putting_back_a_row_keeps_what_depended_on_it(me):
    sheet = sheet_of(["1", "1"], ["80%", "20%"], {"values": ["30%", "60%"], "depends_on": "r0"})
    open_evidence(me, sheet).press("Remove: Row 0").press("Undo")
    assert [row.depends_on for row in me.sheet().evidence] == ["", "r0"]


def test_asking_another_way_keeps_a_half_filled_test(me):
    open_evidence(me, sheet_of(["1", "1"])).press("A test result")
    me.press("Anything else", {"Sensitivity": "85%"})
    assert me.sheet().evidence[0].test.sensitivity == "85%"


def test_a_row_not_yet_checked_stays_so_as_a_test(me):
    key = me.create(sheet_of(["1", "1"]))
    me.get(f"/w/{key}/evidence/x?new=probability&unchecked=1").press("A test result")
    assert me.sheet().evidence[0].outcome == "pending"


def test_continue_opens_the_troubled_row_even_if_its_id_holds_this_ones(me):
    key = me.create(sheet_of(["1", "1"], *[["50%", "40%"]] * 10, ["80", "40%"]))
    me.get(f"/w/{key}/evidence/r1").press("Continue")
    assert me.soup.select_one(".notice.alert a")["href"] == "#evidence.r10.values.h0"


def test_a_line_break_in_an_imported_name_shows_as_a_space(me):
    open_evidence(me, sheet_of(["1", "1"], {"name": "Positive\ntest", "values": ["80%", "20%"]}))
    assert me.value("evidence.r0.name") == "Positive test"


def test_a_lone_row_has_no_list_and_can_still_be_removed(me):
    assert not open_evidence(me, sheet_of(["1", "1"], ["80%", "20%"])).soup.select(".rows")
    assert me.press("Remove this row").sheet().evidence == ()
    assert len(me.press("Undo").sheet().evidence) == 1


def test_an_absent_row_asks_for_the_chance_of_seeing_it(me):
    open_evidence(me, sheet_of(["1", "1"], {"values": ["80%", "20%"], "outcome": "absent"}))
    assert "the working takes the opposite" in me.text


def test_removing_a_row_from_a_new_rows_page_stores_no_empty_row(me):
    open_evidence(me, TWO_ROWS).press("Add more evidence").press("Remove: Row 0")
    assert [row.id for row in me.sheet().evidence] == ["r1"]

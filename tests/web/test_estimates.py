import pytest

from app.bayes.worksheet import Estimate, Factor
from tests.support.sheets import sheet_of

NAME = "What are you estimating?"


def town(**fields):
    factors = (Factor(id="f0", label="People", value="1k to 100k"), Factor(id="f1", value="4", divide=True))
    return Estimate(**{"id": "e0", "name": "town", "factors": factors} | fields)


def factors(person, *rows, estimate=-1):
    """The boxes to type for each factor's low end, high end and pick."""
    item = person.sheet().estimates[estimate]
    return {
        f"estimates.{item.id}.factors.{factor.id}.{part}": text
        for factor, row in zip(item.factors, rows, strict=False)
        for part, text in zip(("low", "high", "pick"), row, strict=False)
    }


def priors(person):
    return [hypothesis.prior for hypothesis in person.sheet().hypotheses]


def help_with_prior(me, *texts, **fields):
    key = me.create(sheet_of(texts, **fields))
    return me.get(f"/w/{key}/prior").press("Help me estimate")


def test_a_phrase_types_its_range_and_goes_back_to_the_box(me):
    key = me.create(sheet_of(["", "rest"]))
    me.get(f"/w/{key}/prior").press("Help me estimate", {"hypotheses.h1.note": "typed just before"})
    me.press("Very unlikely")
    assert me.url.endswith("/prior")
    assert me.value("hypotheses.h0.prior") == "1% to 10%"
    assert me.sheet().hypotheses[1].note == "typed just before"


def test_a_phrase_for_one_term_of_a_whole_row_keeps_the_others(me):
    help_with_prior(me, "3:7", "").press("Much more common")
    assert priors(me) == ["between 21 and 70", "7"]


def test_an_estimate_goes_back_into_the_box_it_came_from(me):
    help_with_prior(me, "5%", "rest").press("Make an estimate")
    assert "It will take the place of 5%" in me.text
    me.press("Use this estimate", {NAME: "share"} | factors(me, ("1%", "4%"), ("", "", "1/2")))
    assert me.url.endswith("/prior")
    assert priors(me) == ["[share]", "rest"]
    assert "Used in Prior for “Name 0”" in me.follow("Estimates").follow("share").text


def test_an_estimate_too_large_for_its_box_is_kept_out_of_it(me):
    help_with_prior(me, "5%", "rest").press("Make an estimate")
    me.press("Use this estimate", factors(me, ("50%", "90%"), ("", "", "2")))
    assert "doesn’t fit the prior for “Name 0”" in me.text
    assert priors(me) == ["5%", "rest"]


def test_using_an_estimate_does_not_overwrite_what_another_tab_typed(me):
    help_with_prior(me, "5%", "rest").press("Make an estimate")
    page, url = me.soup, me.url
    me.get(f"/w/{me.key}/prior").press("Continue", {"hypotheses.h0.prior": "6%"})
    me.soup, me.url = page, url
    me.press("Use this estimate", factors(me, ("1%", "4%")))
    assert priors(me) == ["6%", "rest"]
    assert "Changed in two places" in me.text


def test_an_estimate_of_a_factor_finds_its_way_back_through_both(me):
    help_with_prior(me, "", "1000").press("Make an estimate")
    me.press("Help me estimate Factor 1", {NAME: "outer"}).press("Make an estimate")
    me.press("Use this estimate", {NAME: "inner"} | factors(me, ("2", "8")))
    assert me.value("Pick") == "[inner]"
    me.press("Use this estimate")
    assert priors(me) == ["[outer]", "1000"]


def test_an_estimate_can_be_used_in_another_box(me):
    help_with_prior(me, "", "1000", estimates=[town()]).press("town")
    assert priors(me) == ["[town]", "1000"]


def test_the_piano_tuners_open_on_their_estimate(me):
    me.post("/examples/piano-tuners")
    assert [me.value(label) for label in ("Ridiculously low", "Ridiculously high")] == ["100k", "10M"]
    assert "about 13.3 Order of magnitude: tens" in me.text
    assert "Worst case 0.04 to 4,000" in me.text
    assert "Most worth refining" in me.text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (("100", "10", ""), "The high end is below the low end"),
        (("10", "100", "5"), "Pick between the two ends"),
        (("10", "", ""), "Give the high end too"),
        (("lots", "100", ""), "“lots” can’t be read"),
        (("", "", "[nope]"), "no estimate called “nope”"),
        (("", "", "[loop]"), "in a circle"),
        (("", "", ""), "Give at least one factor a number"),
    ],
)
def test_a_bad_factor_gets_a_message_and_keeps_its_text(me, row, message):
    me.get("/").press("Make an estimate")
    typed = factors(me, row)
    me.press("Work it out", {NAME: "loop"} | typed)
    assert message in me.soup.select_one(".notice.alert").text
    assert len(me.soup.select(".notice.alert li")) == 1 + ("circle" in message)
    assert {box: me.value(box) for box in typed} == typed


def test_reversed_ends_are_swapped_in_one_click(me):
    me.get("/").press("Make an estimate")
    me.press("Work it out", {NAME: "x"} | factors(me, ("100", "1"))).press("Swap them")
    assert "about 10 " in me.text


def test_references_follow_a_name_typed_through_empty_and_duplicate_names(me):
    sheet = sheet_of(["[town]", "2 × [Pi]"], estimates=[town(), town(id="e1", name="pi")])
    me.get(f"/w/{me.create(sheet)}/estimates/e0")
    for sequence, name in enumerate(["t", "", "p", "pi", "pi[", "pin"], 1):
        me.autosave({NAME: name}, sequence=sequence)
    assert priors(me) == ["[pin]", "2 × [pi]"]


def test_a_name_too_long_for_a_box_that_uses_it_is_refused_and_kept(me):
    me.get(f"/w/{me.create(sheet_of(['[town]', '1'], estimates=[town()]))}/estimates/e0")
    me.press("Done", {NAME: "n" * 250})
    assert "A box that uses this estimate would pass the limit of 200 characters" in me.text
    assert me.value(NAME) == "n" * 250
    assert priors(me) == ["[town]", "1"]


def test_removing_an_estimate_leaves_its_value_and_can_be_undone(me):
    sheet = sheet_of(["[town]", "2 × [town]"], estimates=[town()])
    me.get(f"/w/{me.create(sheet)}/estimates/e0").press("Remove it, and put 2,500 in its place")
    assert priors(me) == ["2500", "2 × (2500)"]
    me.press("Undo")
    assert priors(me) == ["[town]", "2 × [town]"]
    assert [factor.value for factor in me.sheet().estimates[0].factors] == ["1k to 100k", "4"]


def test_factors_can_be_added_removed_and_put_back(me):
    me.get(f"/w/{me.create(sheet_of(['1', '1'], estimates=[town()]))}/estimates/e0")
    me.press("Add a factor").press("Remove People")
    assert [factor.value for factor in me.sheet().estimates[0].factors] == ["4", ""]
    me.press("Undo")
    assert [factor.value for factor in me.sheet().estimates[0].factors] == ["1k to 100k", "4", ""]


def test_a_factor_past_the_limit_gets_a_message(me):
    full = town(factors=[Factor(value="2") for _ in range(30)])
    me.get(f"/w/{me.create(sheet_of(['1', '1'], estimates=[full]))}/estimates/e0").press("Add a factor")
    assert "The limit is 30 factors" in me.text


def test_an_estimate_on_its_own_stays_one_when_listed_reopened_shared_and_copied(me, friend):
    me.get("/").press("Make an estimate")
    me.press("Work it out", {NAME: "Leaves on a tree"} | factors(me, ("10", "1000"), ("", "", "3")))
    link = me.share(me.key)
    assert "An estimate · changed" in me.get("/worksheets").text
    me.follow("Leaves on a tree")
    assert me.soup.h1.text == "Leaves on a tree"
    assert me.soup.find(id="progress").has_attr("hidden")
    assert "about 300" in friend.get(link.replace("/view/", "/embed/")).text
    friend.get(link)
    assert "Someone shared this estimate" in friend.text
    assert "about 300" in friend.text
    assert not friend.soup.select("input[type=text]")
    assert friend.press("Make my own copy").value(NAME) == "Leaves on a tree"


def test_a_reader_sees_estimates_and_cannot_change_them(me, friend):
    key = me.create(sheet_of(["[town]", "1"], estimates=[town(name="town")]))
    friend.get(me.share(key)).follow("Estimates").follow("town")
    assert "1k to 100k" in friend.text
    url = friend.url
    friend.post(url, {"do": "discard"}, status=404)
    friend.get(url.replace("estimates/e0", "help?box=hypotheses.h0.prior"), status=404)
    assert me.sheet(key).estimates == (town(),)


@pytest.mark.parametrize(
    "path", ["help", "help?box=question", "help?box=evidence.x.values.h0", "estimates/x"]
)
def test_help_for_what_is_not_there_leads_to_the_list(me, path):
    me.get(f"/w/{me.create(sheet_of(['1', '1']))}/{path}")
    assert me.url.endswith("/estimates")

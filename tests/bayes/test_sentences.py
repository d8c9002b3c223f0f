import pytest

from app.bayes.sentences import effect, headline, read_back
from app.bayes.solve import solve
from tests.support.sheets import estimate_of, sheet_of


def solved(*parts, **fields):
    sheet = sheet_of(*parts, **fields)
    return solve(sheet.but(hypotheses=[h.but(name="ABC"[i]) for i, h in enumerate(sheet.hypotheses)]))


@pytest.mark.parametrize(
    ("parts", "sentence"),
    [
        ((["1%", "rest"], ["80%", "9.6%"]), "“A” is 7.8% likely, up from 1%."),
        ((["3", "7"], ["10%", "90%"]), "“A” is 4.5% likely, down from 30%."),
        ((["3", "7"], ["10%", "10%"]), "“A” is 30% likely, much as before."),
        ((["3", "7"],), "“A” is 30% likely, before any evidence."),
        ((["1", "1"], ["1e-20", "1"]), "“A” has a probability of 1 in 10²⁰, down from 50%."),
        (
            (["1 in 1bn", "rest"], ["80%", "9.6%"]),
            "“A” has a probability of about 1 in 120 million, up from 1 in 1 billion.",
        ),
        ((["1e9", "1"], ["80%", "9.6%"]), "“A” is >99.999999% likely."),
        ((["1", "1"], ["0", "1"]), "On these numbers, “A” is ruled out."),
        ((["1", "1"], ["1", "0"]), "On these numbers, “A” is the only one left."),
        ((["1", "1", "1"], ["1/2", "1", "0"]), "“B” is the likeliest, at 67%, up from 33%."),
        ((["2", "2", "1"],), "“A” and “B” are level, at 40% each."),
        ((["", ""],), ""),
        (
            (["0.5% to 2%", "rest"], ["70% to 90%", "5% to 15%"]),
            "“A” is about 9% likely; between 4% and 18% given your ranges.",
        ),
        ((["4% to 5%", "rest"],), "“A” is about 4.5% likely; between 4% and 4.9% given your ranges."),
        (
            (["40.1% to 40.4%", "rest"],),
            "“A” is about 40.2% likely; between 40.1% and 40.4% given your ranges.",
        ),
        ((["1", "1"], ["1", "1e-12 to 2e-12"]), "“A” is >99.999999% likely, all through your ranges."),
        ((["1", "3"], ["20% to 45%", "same"]), "“A” is 25% likely, much as before."),
        (
            (["1", "1"], ["40% to 60%", "50%"], ["0.001% to 50%", "1%"]),
            "“A” is between 0.2% and 97% likely, given your ranges. One number would mislead: the middles "
            "give 24%, but averaging over the ranges gives 86%. Narrow the likelihood "
            "of “Row 1” if “A” first.",
        ),
    ],
)
def test_the_headline_gives_the_figure_as_finely_as_it_deserves(parts, sentence):
    assert headline(solved(*parts)) == sentence


@pytest.mark.parametrize(
    "priors",
    [["1", "2"], ["1", "0"], ["1", "2", "3"], ["2", "2", "1"], ["2 to 3", "1"], ["1e-6 to 1000", "1"]],
)
def test_without_a_complete_list_it_is_among_these(priors):
    assert "among these" in headline(solved(priors, exhaustive=False))


def test_the_headline_is_about_the_hypothesis_to_act_on():
    assert headline(solved(["7", "2", "1"], decision={"about": "h2"})).startswith("“C” is 10% likely")


def test_the_box_to_narrow_may_be_a_factor_of_an_estimate():
    solution = solved(["[it]", "1"], estimates=[estimate_of("it", "1 to 2", "1e-4 to 1e3")])
    assert solution.uncertainty.widest_box(0) == "estimates.it.factors.f1.value"


@pytest.mark.parametrize(
    ("row", "sentence"),
    [
        (["100%", "20%"], "5 times likelier if “A” (7 dB: substantial on Jeffreys’ scale)."),
        (
            ["50%", "50.01%"],
            "Very slightly likelier if “B” (0.0009 dB: barely worth mentioning on Jeffreys’ scale).",
        ),
        (["20%", "20%"], "Equally likely under every hypothesis, so it changes nothing."),
        (["0", "20%"], "Rules out “A”."),
        (
            ["1%", "20%", "0"],
            "20 times likelier if “B” than if “A” (13 dB: strong on Jeffreys’ scale). Rules out “C”.",
        ),
        (
            {"values": ["10% to 90%", "5%"], "times": "2"},
            "All 2 together, at the middle of each range: "
            "100 times likelier if “A” (20 dB: decisive on Jeffreys’ scale).",
        ),
        (["25%", "10%"], "2.5 times likelier if “A” (4 dB: barely worth mentioning on Jeffreys’ scale)."),
        (["1", "1/123"], "123 times likelier if “A” (20.9 dB: decisive on Jeffreys’ scale)."),
        (["20%", ""], ""),
        (["0", "0"], ""),
    ],
)
def test_a_rows_strength_has_its_number_and_its_scale(row, sentence):
    solution = solved(["1"] * max(len(row), 2), row)
    assert effect(solution, solution.steps[0]) == sentence


LEAFLET = {"test": {"detects": "h0", "sensitivity": "85%", "specificity": "99%"}}
WITNESS = {"witness": {"says": "h0", "right": "70%"}}


@pytest.mark.parametrize(
    ("size", "row", "box", "sentence"),
    [
        (2, LEAFLET, "test.sensitivity", "Where “A” is true, 85 of 100 people test positive."),
        (2, LEAFLET, "test.specificity", "Where “B” is true, 1 of 100 people tests positive anyway."),
        (
            2,
            {"test": LEAFLET["test"] | {"detects": "h1"}},
            "test.specificity",
            "Where “A” is true, 1 of 100 people tests positive anyway.",
        ),
        (2, {"test": LEAFLET["test"] | {"detects": "gone"}}, "test.specificity", ""),
        (3, LEAFLET, "test.specificity", "Where “A” is false, 1 of 100 people tests positive anyway."),
        (2, WITNESS, "witness.right", "They are wrong 3 times in 10."),
        (
            3,
            WITNESS,
            "witness.right",
            "They are wrong 3 times in 10, spread evenly over the other 2 hypotheses.",
        ),
        (2, ["1", "1 in 5"], "values.h0", "Where “A” is true, you would see this in all people."),
        (2, ["1", "1 in 5"], "values.h1", "Where “B” is true, you would see this in 1 of 5 people."),
        (
            2,
            ["1", "10% to 90%"],
            "values.h1",
            "Where “B” is true, you would see this in about 1 of 2 people.",
        ),
        (2, {"values": ["5", "1"], "kind": "ratio"}, "values.h0", ""),
        (2, ["0", "1"], "values.h0", "Where “A” is true, you would see this in no people."),
        (2, ["lots", "1"], "values.h0", ""),
    ],
)
def test_a_box_reads_back_in_counts(size, row, box, sentence):
    assert read_back(solved(["1"] * size, row, unit="people"), f"evidence.r0.{box}") == sentence


@pytest.mark.parametrize(
    ("priors", "exhaustive", "counts"),
    [
        (["3", "7"], True, "3 of 10 cases"),
        (["3", "7"], False, "3 of 10 cases, among these"),
        (["12%", "9%"], False, "12 of 100 cases"),
    ],
)
def test_a_prior_reads_back_in_counts(priors, exhaustive, counts):
    sentence = read_back(solved(priors, exhaustive=exhaustive), "hypotheses.h0.prior")
    assert sentence == f"Before any evidence, “A” is true in {counts}."

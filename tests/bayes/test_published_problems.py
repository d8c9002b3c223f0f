"""Problems from the literature. Each answer was worked out apart from the solver, in exact fractions."""

import pytest

from app.bayes.result import result_of
from app.bayes.solve import solve
from tests.support.sheets import sheet_of


def times(count, *values):
    return {"values": values, "times": str(count)}


def ratio(*values):
    return {"values": values, "kind": "ratio"}


def absent(*values):
    return {"values": values, "outcome": "absent"}


# Each is the priors, the rows, and the posterior odds.
PROBLEMS = {
    "Downey, Think Bayes: cookies": (["1/2", "1/2"], times(2, "3/4", "1/2"), ["0.25", "0.5"], "9:8"),
    "Downey, Think Bayes: 101 bowls": (
        ["1"] * 101,
        [f"{share}%" for share in range(101)],
        ":".join(map(str, range(101))),
    ),
    "Downey, Think Bayes: dice": (
        ["1/3"] * 3,
        times(3, "1/6", "1/8", "1/12"),
        ["0", "1/8", "1/12"],
        "0:81:16",
    ),
    "Downey, Think Bayes: Monty Hall": (["1/3"] * 3, ["1/2", "1", "0"], "1:2:0"),
    "Downey, Think Bayes: sweets": (["1/2", "1/2"], ["20%", "14%"], ["20%", "10%"], "20:7"),
    "Downey, Think Bayes: Oliver's blood": (["90%", "10%"], ["1%", "0.012"], "15:2"),
    "MIT 18.05: three coins": (["2", "2", "1"], times(2, "0.5", "0.6", "0.9"), "50:72:81"),
    "MIT 18.05: Marfan syndrome": (["1", "14999"], ["70%", "7%"], ["90%", "10%"], "90:14999"),
    "Arbital: tongue depressor": (["20%", "80%"], ["90%", "30%"], "3:4"),
    "Arbital: coins in a tub": (
        ["1/2", "1/3", "1/6"],
        times(2, "50%", "25%", "75%"),
        ["50%", "75%", "25%"],
        "8:2:3",
    ),
    "Arbital: the wrench": (["80%:8%:4%", "", ""], ["60%", "90%", "30%"], "40:6:1"),
    "Tversky and Kahneman: the cab": (["15%", "85%"], ["80%", "20%"], "12:17"),
    "Weisberg, Odds and Ends: two witnesses": (["15/100", "85/100"], times(2, "80/100", "20/100"), "48:17"),
    "Weisberg, Odds and Ends: urns": (["1/2", "1/2"], ["70/100", "20/100"], ["69/99", "19/99"], "483:38"),
    "Wikipedia: three machines": (["20%", "30%", "50%"], ["5%", "3%", "1%"], "10:9:5"),
    "Bayes Rules!: fake news": (["40%", "60%"], ["16/60", "2/90"], "8:1"),
    "Statistics with R: three ELISA tests": (
        ["1.48 in 1000", "998.52 in 1000"],
        times(3, "93%", "1%"),
        "9920403:8321",
    ),
    "Jaynes, Probability Theory: widgets": (
        ["1/11", "10/11", "1 in 1,000,000"],
        times(2, "1/3", "1/6", "99/100"),
        "10000000000:25000000000:970299",
    ),
    "a search that found nothing": (["2/4", "1/4", "1/4"], ["50%", "100%", "100%"], "1:1:1"),
    "the same search, as an absence": (["2/4", "1/4", "1/4"], absent("50%", "0", "0"), "1:1:1"),
    "a DNA match in a city": (["1", "5,000,000"], ["1", "1 in 1,000,000"], "1:5"),
    "Bertrand's boxes": (["1:1:1", "", ""], ["1", "half", "0"], "2:1:0"),
    "three prisoners": (["a third", "same", "same"], ["1/2", "0", "1"], "1:0:2"),
    "a boy born on a Tuesday": (["1", "2", "1"], ["1 - (6/7)^2", "1/7", "0"], "13:14:0"),
    "a carrier with two healthy sons": (["evens", "rest"], times(2, "½", "1"), "1:4"),
    "identical twins, given twin boys": (["8%", "rest"], ["1/2", "1/4"], "4:23"),
    "a drug test": (
        ["5%", ""],
        {"test": {"detects": "h0", "sensitivity": "90%", "specificity": "80%"}},
        "9:38",
    ),
    "a liar and a die": (["1 in 6", "rest"], {"witness": {"says": "h0", "right": "3 out of 4"}}, "3:5"),
    "a dead phone": (["3", "7"], ["100%", "20%"], ["10%", "90%"], "5:21"),
    "a dead phone, in odds": (["3:7", "7:3"], ["100%", "20%"], "15:7"),
    "screening": (["1%", "rest"], ["80%", "9.6%"], "25:297"),
    "screening, in whole rows": (["1:99", ""], ratio("80:9.6", ""), "25:297"),
    "a barista": (["1", "10"], ratio("5", "1"), "1:2"),
    "a barista, with a lone ratio": (["1", "10"], ratio("5", ""), "1:2"),
    "a librarian": (["1", "20"], ["40%", "10%"], "1:5"),
    "a rare disease": (["1 in 1000", ""], ["99%", "1%"], "11:111"),
    "fingerprints": (["2", "1"], ratio("3000", "1"), "6000:1"),
    "three suspects": (["1:5:7", "", ""], "1:5:7"),
    "successes and failures": (["80", "127"], "80:127"),
    "twelve heads": (["1", "4"], times(12, "100%", "50%"), "1024:1"),
    "twelve heads and a tail": (["1", "4"], times(12, "100%", "50%"), ["0", "50%"], "0:1"),
    "one sign absent and one seen": (["1", "1"], absent("70%", "7%"), ["90%", "10%"], "90:31"),
    "a witness among three": (["1", "1", "1"], ["70%", "15%", "same"], "14:3:3"),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_gives_its_answer(name):
    priors, *rows, odds = PROBLEMS[name]
    result = result_of(solve(sheet_of(priors, *rows)))
    terms = [int(term) for term in odds.split(":")]
    assert result["odds"] == odds
    assert result["probabilities"] == pytest.approx([term / sum(terms) for term in terms], rel=1e-12, abs=0)

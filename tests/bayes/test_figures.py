import math
from decimal import Decimal
from fractions import Fraction

import pytest

from app.bayes import figures
from app.bayes.notation import read
from app.bayes.odds import Odds
from app.bayes.solve import solve
from tests.support.sheets import sheet_of

SHOWN = {
    figures.number: {
        0.096: "0.096",
        13.33: "13.3",
        1024.0: "1,020",
        999_999.0: "1 million",
        3.6e9: "3.6 billion",
        1e15: "10¹⁵",
        1.2e-9: "1.2 × 10⁻⁹",
        1e-6: "0.000001",
        -2.5: "−2.5",
        -math.inf: "−∞",
        Decimal("2e5000"): "2 × 10⁵⁰⁰⁰",
    },
    figures.percent: {
        0.0: "0%",
        1.0: "100%",
        0.0776: "7.8%",
        0.996: "99.6%",
        0.99983: "99.983%",
        1e-8: "0.000001%",
        1e-9: "<0.000001%",
        1 - Fraction(1, 10**40): ">99.999999%",
    },
    figures.percent_at: {0: "50%", 10: "91%", -10: "9.1%", 1e6: ">99.999999%", -math.inf: "0%"},
    figures.decibels: {0: "0 dB", 6.99: "+7 dB", -3.21: "−3.2 dB", 0.004: "+0.004 dB", math.inf: "+∞ dB"},
    figures.in_counts: {
        0.0: "none",
        1.0: "all",
        0.2: "1 in 5",
        Fraction(2, 3): "2 in 3",
        Fraction(5, 6): "5 in 6",
        0.003: "3 in 1,000",
        0.005: "5 in 1,000",
        0.096: "96 in 1,000",
        0.0225: "about 1 in 44",
        0.0002: "1 in 5,000",
        2e-7: "1 in 5 million",
        0.3849: "about 38 in 100",
        0.9999: "9,999 in 10,000",
        1 - Fraction(1, 10**9): "all but 1 in 1 billion",
    },
    figures.strength: {4.9: "barely worth mentioning", 5: "substantial", -10: "strong", 20: "decisive"},
}


@pytest.mark.parametrize("show", SHOWN)
def test_numbers_are_shown_as_people_read_them(show):
    assert {value: show(value) for value in SHOWN[show]} == SHOWN[show]


def test_a_long_list_of_names_is_cut_short():
    lists = [figures.listed(list(names)) for names in ("A", "AB", "ABC", "ABCD")]
    assert lists == ["“A”", "“A” and “B”", "“A”, “B” and “C”", "“A”, “B” and 2 others"]


@pytest.mark.parametrize(
    ("terms", "text", "rounded"),
    [
        ([50, 594], "25 : 297", "1 : 12"),
        ([1000, 1_234_567], "1 : 1,200", "1 : 1,200"),
        ([10_000, 1_234_567], "1 : 123", "1 : 123"),
        ([0, 3, 6], "0 : 1 : 2", "0 : 1 : 2"),
        ([1_000_001, 1_050_000], "1 : 1.05", "1 : 1.05"),
        ([999_999, 2000], "999,999 : 2,000", "500 : 1"),
    ],
)
def test_odds_are_whole_while_that_is_short_and_otherwise_rounded(terms, text, rounded):
    assert (Odds.of(terms).text, Odds.of(terms).rounded) == (text, rounded)


def test_odds_can_be_taken_in_pairs_or_against_the_rest():
    odds = Odds.of([2, 10, 14])
    assert (odds.pair(2, 0).exact, odds.against_rest(1).exact, odds.leader) == ((7, 1), (5, 8), 2)
    assert Odds.of([2, 2, 1]).leader is None


def test_a_value_that_is_nearly_certain_never_reads_back_as_certain():
    assert read("1 - 1e-30", "probability").words == ">99.999999%: all but 1 in 10³⁰"


def test_the_textbook_table_has_the_total_that_cancels_in_odds():
    table = solve(sheet_of(["1", "99"], ["80%", "9.6%"])).textbook
    assert (table.prior, table.likelihood) == (("0.01", "0.99"), ("0.8", "0.096"))
    assert (table.joint, table.total, table.posterior) == (
        ("0.008", "0.09504"),
        "0.103",
        ("0.07764", "0.9224"),
    )
    assert not table.relative
    assert (
        solve(sheet_of(["1", "1"], {"values": ["1e9", ""], "kind": "ratio"})).textbook.posterior[0]
        == ">0.9999"
    )

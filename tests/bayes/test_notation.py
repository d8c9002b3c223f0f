import math
from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bayes.figures import typed, typed_exactly, typed_percent
from app.bayes.notation import Unreadable, read
from tests.support.any_text import PIECES, check_box, check_in_every_box


def each(table):
    """A case for each spelling, where spellings of one meaning are joined by bars."""
    return [(text, meaning) for texts, meaning in table.items() for text in texts.split("|")]


def refusal(text, kind):
    with pytest.raises(Unreadable) as raised:
        read(text, kind)
    return raised.value


def problem_with(text):
    try:
        read(text, "probability")
    except Unreadable as error:
        return error
    return None


def even_odds_between(low, high):
    odds = math.sqrt(low / (1 - low) * high / (1 - high))
    return odds / (1 + odds)


PROBABILITIES = {
    "0.2|.2|,2|0,2|1:4|1 : 4|(1:4)|4 to 1 against|4:1 against|4-1 against|4/1 against|1∶4": 0.2,
    "1 in 5|~1 in 5|1 in ~5|1 chance in 5|1-in-5|one in every five|1 out of every 5|a fifth|20% to 20%": 0.2,
    "80%| 80 % |80 percent|80 Per Cent|80 pct|８０％|٨٠٪|2 bits|80% chance|=80%|eighty percent": 0.8,
    "2e-5|2E-5|2 × 10^-5|2×10⁻⁵|20 ppm|2 per 100k|20 per million|0.000 020": 2e-5,
    "9.6%|9,6%|9.600%|96‰|96 per mille": 0.096,
    "0,125|0.125|⅛|1/8|2^-3|1 of 8": 0.125,
    "½|0,5|half|a half|one half|evens|even odds|0 dB|1:1|50:50|1/3:1/3": 0.5,
    "3/4|3 to 1 on|3:1 on|3 to 1 in favour|three quarters|¾|3 ÷ 4": 0.75,
    "3:1 against|a quarter": 0.25,
    "1|100%|1.000|1:0|100.0%|1.": 1,
    "0|0:1|0%|0/100|zero|0^0.5|0 of 20|0e999999999": 0,
    "1 in 1000|1/1 000|1/1,000|1 in a thousand|1 per 1k": 0.001,
    "1 in 1,000,000|One in a million|1 in 1 000 000|1 in 1.000.000|1 in 10^6|1 in 1M": 1e-6,
    "1 in 2 × 10^6|1 in 2 million|1 in 2 × 10⁶": 5e-7,
    "1 in half a million": 2e-6,
    "1:10^9|1:1e9|1 : 1 × 10^9": 1 / (1 + 1e9),
    "3 ÷ 97": 3 / 97,
    "5 to 5%": 0.05,
    "1 in 5k": 0.0002,
    "one in twenty-five": 0.04,
    "5 in 2.500": 0.002,
    "18 out of 20|18 of 20|18/20": 0.9,
    "1.48 per 1000": 0.00148,
    "-10 dB|−10 db|-10 decibels|–10dB": 1 / 11,
    "100% - 9%|1-0.09|1 - (9%)|100%−9%": 0.91,
    "2 × 0.6 × 1%|2*0.6*1%|2 x 0.6 x 1%|2 · 0.6 · 1%": 0.012,
    "20% of 50%|half of 20%|1/2 of 20%|1 in 5 of 50%|1 in 2 × 1 in 5": 0.1,
    "0.5^7|0.5**7|½⁷": 2**-7,
    "(1 + 2)/10|((1 + 2))/(((10)))": 0.3,
    "2 × 10^-3": 0.002,
    "5‰|½%|half a percent": 0.005,
    "1½%|1 ½ %": 0.015,
    "33⅓%|a third": 1 / 3,
    "5%?|maybe 5%|5%ish|5% or so|1 time in 20|5 times out of 100": 0.05,
    "~5%|about 5%|≈ 5 %|approx. 5%|1 – 0.95|\u200e5\u00a0%": 0.05,
    "1 - 364/365": 1 / 365,
    "(1) - 95%": 0.05,
    "1 - 5/6": 1 / 6,
    "1 - 0.5%": 0.995,
    "1 - 1%|1 - 1/100": 0.99,
    "1-10^-6": 0.999999,
    "1-(1-0.1)^3": 0.271,
}
RATIOS = {
    "3000|3,000|3 000|3'000|3_000|3k|3 thousand|thirty hundred|3,000.0|3.000,0": 3000,
    "1,000,000|1 000 000|1\u202f000\u202f000|1.000.000|10⁶|million|a million|10 lakh": 1e6,
    "1,5|1½|3:2|3 to 2 on": 1.5,
    "1,234.5|1.234,5|1 234,5": 1234.5,
    "1,2345": 1.2345,
    "1.234,567": 1234.567,
    "5k|5K|5 k": 5000,
    "3.6M|3,6 million|3.6mn": 3.6e6,
    "5m": 5e6,
    "2bn|2 b|2 billion": 2e9,
    "a billion|10^9|1 thousand million": 1e9,
    "2 million|20 hundred thousand": 2e6,
    "2 x 3|2x3|2 times 3|2 * 9 ÷ 3|2 + 2 × 2|1 - 2 + 7|36/2/3": 6,
    "5x|5×|x5|×5|5 times|5-fold|5:1|5 (5 to 5)|+5": 5,
    "7 dB|+7 dB": 10**0.7,
    "-1 bit|2^-1": 0.5,
    "2^3^2|(-8)^2 × 8": 512,
    "1e300": 1e300,
    "0.999^200 × 1.001^200": 0.999999**200,
    "0.3^300 × 3.1^290 × 1.7^100": 0.3**300 * 3.1**290 * 1.7**100,
    "1e-300": 1e-300,
    "1.0000001^1e9": math.exp(1e9 * math.log1p(1e-7)),
}
# The low end, the middle and the high end.
ROUGH_PROBABILITIES = {
    "10% to 90%|0.1 to 0.9|0,1-0,9|1:9 to 9:1|(0.1 to 0.9)": (0.1, 0.5, 0.9),
    "1% to 5%|1 to 5%|1%-5%|from 1% to 5%|between 1 and 5 percent|1% to 0.05|1%..5%": (
        0.01,
        even_odds_between(0.01, 0.05),
        0.05,
    ),
    "10-20%|10 - 20 %|10—20%": (0.1, 1 / 7, 0.2),
    "2–5%": (0.02, even_odds_between(0.02, 0.05), 0.05),
    "85% (78-91)|85% (78% to 91%)|85% (95% CI 78-91%)|85% (95%CI: 78 to 91)|85% [78-91]": (0.78, 0.85, 0.91),
    "0.85 (0.78, 0.91)|85 (78-91)%|85 (78-91%)|85%, 95% CI 78-91": (0.78, 0.85, 0.91),
    "10% (10-20)": (0.1, 0.1, 0.2),
    "3% (1-5%)": (0.01, 0.03, 0.05),
    "0% to 4%|0-4%": (0, 0.02, 0.04),
    "98% to 100%": (0.98, 0.99, 1),
    "0 to 1": (0, 0.5, 1),
    ".0001 to .1": (0.0001, even_odds_between(0.0001, 0.1), 0.1),
    "1 in 1000 to 1 in 10": (0.001, even_odds_between(0.001, 0.1), 0.1),
    "-10 dB to 10 dB|-10 to 10 dB": (1 / 11, 0.5, 10 / 11),
    "1 in (10 to 1000)|1 × (0.001 to 0.1)": (0.001, 0.01, 0.1),
    "(1 to 9):3": (0.25, 0.5, 0.75),
    "(0 to 2):1": (0, 0.5, 2 / 3),
}
ROUGH_RATIOS = {
    "100k to 10M": (1e5, 1e6, 1e7),
    "5k to 50k|5k-50k|5 to 50 thousand": (5e3, 5e3 * 10**0.5, 5e4),
    "between 1 and 10|from 1 to 10|1-10|1x to 10x|(1 to 10)|0 to 10 dB": (1, 10**0.5, 10),
    "1 to 5 million|1-5 million": (1e6, 5**0.5 * 1e6, 5e6),
    "100 to 5k|100 to 5 thousand": (100, 500_000**0.5, 5000),
    "5.5 to 2.200": (5.5, 110, 2200),
    "2 to 8|2-8x": (2, 4, 8),
    "3 (1 to 10)|3x (1x to 10x)|3 (range 1-10)": (1, 3, 10),
    "3k (1-10)|3k (1k to 10k)": (1000, 3000, 10_000),
    "30 (1 to 10k)": (1, 30, 10_000),
    "0 to 10": (0, 5, 10),
    "0 to 5k": (0, 2500, 5000),
    "2 × (1 to 100)|2 x (1 to 100)": (2, 20, 200),
    "4.5 (95% CI 2.1-9.6)|4.5 (CI 2.1–9.6)": (2.1, 4.5, 9.6),
    "10% to 90%": (0.1, 0.5, 0.9),
    "50% to 200%": (0.5, 1.25, 2),
    "10^(-3 to -1)": (0.001, 0.01, 0.1),
    "(-1 to 3)^2": (0, 1, 9),
}
# Words that the message has to contain.
BAD_PROBABILITIES = {
    "not sure": "“not sure”",
    "very likely": "“very likely”",
    "2 or 3%": "range",
    "90%+|90% or more": "both ends",
    "80|1000|120%|50% to 120%|2 × (10% to 60%)|1.0000000000000000000001": "100%",
    "-0.2|-5%": "negative",
    "1/0|1 in 0|0^-1": "zero",
    "nan|inf|-Infinity|∞": "finite",
    "1-5%|1 - 5%|1–5%|1-2/1000|1-5 in 1000|2 × (1-5%)": "range or a subtraction",
    "3 to 1|1 to 5|50/50|50-50|30/70|fifty-fifty|99.5/0.5": "odds",
    "1 in 1.000|1:1.000|1 in 2.500": "thousands",
    "5 in 2|5 of 2": "larger",
    "probably|5%%|1//2": "can’t be read",
    "20 bananas": "“bananas”",
    "0.5.2|1 in 1,00,000": "threes",
    "|  ": "Type a number",
    "5% to 1%": "low to high",
    "95% (10% to 20%)": "inside",
    "2*1:4|1:4*2|(1:4)*2|1:4 + 1|-3 dB × 2": "no arithmetic",
    "0:0": "0:0",
    "1:2:3": "one number",
    "5 0%": "side by side",
    "0.5 of 0.2|10% of 18 of 20": "times, or out of",
    "(1% to 2%) to 5%": "ranges themselves",
    "1/1 in 5": "brackets",
}
BAD_RATIOS = {
    "1 1/2": "fraction",
    "-3|-5 to 5|-2^2|(-8)^0.5|-1:2": "negative",
    "1e999|9^9^9^9|1e301|1e-301|1e300*10/100|0.1^1e9|(1 to 10)^400": "1e300",
    "3 to 1|1 to 5|3 to 2|3 to 3|1 to 1,000|70-30": "odds",
    "10.000|1.234 million|2.000 to 5k|5 to 2.000": "thousands",
    "3 dB + 4 dB|2 × 3 dB|5% dB": "no arithmetic",
    "1 to 10k|2-5M": "start at",
    "1/(0 to 10)|1/(-1 to 3)|5:0": "zero",
    "0^0": "no value",
    "[tuners]": "no estimate",
    "1" * 201: "200 characters",
}


@pytest.mark.parametrize(("kind", "table"), [("probability", PROBABILITIES), ("ratio", RATIOS)])
def test_each_spelling_gives_its_value(kind, table):
    for text, value in each(table):
        reading = read(text, kind)
        assert (reading.value, reading.bounds) == (pytest.approx(value, rel=1e-12, abs=0), None), text


@pytest.mark.parametrize(("kind", "table"), [("probability", ROUGH_PROBABILITIES), ("ratio", ROUGH_RATIOS)])
def test_each_range_has_its_ends_and_its_middle(kind, table):
    for text, expected in each(table):
        reading = read(text, kind)
        assert (reading.bounds[0], reading.value, reading.bounds[1]) == pytest.approx(expected, 1e-12), text
        assert not reading.is_exact


@pytest.mark.parametrize(("kind", "table"), [("probability", BAD_PROBABILITIES), ("ratio", BAD_RATIOS)])
def test_text_with_no_safe_reading_is_told_why(kind, table):
    for text, cause in each(table):
        assert cause in refusal(text, kind).message, text


@pytest.mark.parametrize(
    ("kind", "text", "values"),
    [
        ("probability", "80", [0.8]),
        ("probability", "1000", [0.001]),
        ("probability", "1-5%", [even_odds_between(0.01, 0.05), 0.95]),
        ("probability", "1-2/1000", [even_odds_between(0.001, 0.002), 0.998]),
        ("probability", "3 to 1", [0.75, 0.25, even_odds_between(0.01, 0.03)]),
        ("probability", "30/70", [0.3, 3 / 7]),
        ("probability", "30-70", [0.3, 0.5]),
        ("probability", "50-50", [0.5]),
        ("probability", "1 in 2.500", [0.4, 0.0004]),
        ("probability", "1 in 1,00,000", [1e-5]),
        ("probability", "90% to 10%", [0.5]),
        ("probability", "90 to 10%", [0.5]),
        ("probability", "5% (9% to 1%)", [0.05]),
        ("probability", "10 to 90", [0.5]),
        ("probability", "85 (78-91)", [0.85]),
        ("probability", "1 in 10 to 1000", [0.01]),
        ("probability", "1 to 9 in 10", [0.5]),
        ("probability", "1:3 on", [0.25, 0.75]),
        ("probability", "<1%", [0.005]),
        ("probability", "over 90%", [0.95]),
        ("probability", "5% ± 2%", [0.05]),
        ("probability", "certain", [1]),
        ("probability", "%80", [0.8]),
        ("probability", "2(1/4)", [0.5]),
        ("ratio", "2 × 1,00,000", [200_000]),
        ("ratio", "1 to 4", [0.25, 2]),
        ("ratio", "70-30", [7 / 3, 40]),
        ("ratio", "10.000", [10, 10_000]),
        ("ratio", "1 to 10k", [100, 10**3.5]),
        ("ratio", "1-10k", [100, 10**3.5]),
        ("ratio", "100k-10M", [1e6]),
        ("ratio", "1 1/2", [1.5]),
        ("ratio", "-10", [0.1]),
        ("ratio", "2·5", [2.5, 10]),
        ("quantity", "9 to 4", [6]),
    ],
)
def test_each_reading_of_doubtful_text_is_one_click_away(kind, text, values):
    assert [read(new, kind).value for _, new in refusal(text, kind).choices] == pytest.approx(values)


@pytest.mark.parametrize(
    "text",
    [
        "1 in 1,000,000",
        "10% to 30%",
        "85% (78% to 91%)",
        "18 out of 20",
        "2e-5",
        "(0.1 + 0.2) / 10",
        "9.6 percent",
    ],
)
def test_nothing_is_called_wrong_while_it_is_being_typed(text):
    # Digits alone, such as 85, may be all that the person means to type.
    for end in range(1, len(text)):
        if (error := problem_with(text[:end])) and not text[:end].strip().replace(".", "").isdigit():
            assert error.code == "unfinished", text[:end]


def test_only_an_empty_box_is_called_empty_and_a_mistake_is_not_called_unfinished():
    assert [refusal(text, "probability").code for text in (" ", "1 in", "80", "lots")] == [
        "empty",
        "unfinished",
        "",
        "",
    ]


def test_a_range_that_runs_backwards_is_unfinished_only_if_more_digits_could_mend_it():
    assert [refusal(text, "quantity").code for text in ("20 to 3", "20k to 3k")] == ["unfinished", ""]


def test_the_complement_of_a_range_runs_the_other_way():
    assert read("10% to 30%", "probability").complement.words == "between 70% and 90%; middle 82%"


def test_decibels_are_not_offered_for_a_negative_probability():
    assert not refusal("-0.2", "probability").choices


def test_text_written_for_a_probability_beside_certainty_keeps_the_gap():
    assert [typed_percent(1 - gap) for gap in (Fraction(0), Fraction(1, 10**30))] == ["100%", "100% - 1e-30"]


def test_in_an_estimate_whole_numbers_are_a_range_and_not_odds():
    assert read("1 to 100", "quantity").value == 10


def test_a_count_is_whole_so_a_point_before_three_digits_can_only_mark_thousands():
    assert read("2.500", "count").value == 2500
    for text in ("2.5", "2 to 5"):
        assert "whole number" in refusal(text, "count").message


def test_a_rate_is_even_on_the_linear_scale_and_takes_no_best_guess():
    assert read("10% to 20%", "rate").words == "between 10% and 20%"
    assert read("10% to 20%", "rate").value == 0.15
    assert "best guess" in refusal("15% (10% to 20%)", "rate").message
    assert "plain interval" in refusal("2 × (10% to 20%)", "rate").message


def test_only_what_is_exact_is_called_exact():
    assert [read(text, "ratio").is_exact for text in ("1/3", "20 dB", "3 bits", "0.9^50")] == [True] * 4
    assert not read("2 × (1 to 4)", "ratio").formula.is_exact
    assert [read(text, "ratio").is_exact for text in ("7 dB", "2 × 2^0.5", "0.999^5000")] == [False] * 3


@pytest.mark.parametrize(
    "text",
    [
        "0.5^1e-30",
        "0.9999999999999999999999999999999999999999^0.5",
        "0.5^1e-15",
        "0.999^5000",
        "1e-200^0.7",
        "3^0.3",
    ],
)
def test_a_power_and_its_complement_keep_thirty_digits(text):
    with mpmath.workdps(100):
        base, exponent = map(mpmath.mpf, text.split("^"))
        fraction = read(text, "ratio").fraction
        value = mpmath.mpf(fraction.numerator) / fraction.denominator
        assert abs(value / base**exponent - 1) < 1e-40
        assert abs((1 - value) / (1 - base**exponent) - 1) < 1e-29


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.fractions(0, 1, max_denominator=10**9), st.floats(1e-290, 1e290))
def test_text_that_is_written_for_a_box_reads_back_without_a_question(share, size):
    assert read(typed_exactly(share, as_percent=True), "probability").fraction == share
    assert read(typed_exactly(share * 2000), "weight").fraction == share * 2000
    assert read(typed_percent(share), "probability").value == pytest.approx(share, rel=1e-10)
    assert read(typed(size, 4), "ratio").value == pytest.approx(size, rel=1e-3)


def joined(pairs):
    """Text with only the brackets it needs, its value, and how tightly it binds."""
    (left, a, a_binds), sign, (right, b, b_binds) = pairs
    binds = 1 if sign == "+" else 2
    value = {"+": a + b, "×": a * b, "÷": a / b}[sign]
    return (
        f"{left if a_binds >= binds else f'({left})'} {sign} {right if b_binds > binds else f'({right})'}",
        value,
        binds,
    )


SUMS = st.recursive(
    st.integers(1, 49).map(lambda n: (str(n), Fraction(n), 3)),
    lambda inner: st.tuples(inner, st.sampled_from("+×÷"), inner).map(joined),
    max_leaves=12,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(SUMS)
def test_arithmetic_is_exact_and_has_the_usual_precedence(sum_):
    assert read(sum_[0], "ratio").exact == sum_[1]


PIECED_TOGETHER = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text(max_size=12) | PIECED_TOGETHER)
def test_any_text_gives_a_value_or_a_message(text):
    check_box(text)


AWKWARD = st.sampled_from(
    [
        *("", "0", "1", "same", "rest", "1e-300", "1e300", "1 - 1e-300", "1:0", "30/70:1", "7 dB"),
        *("0 to 1", "0% (0% to 5%)", "1e-300 to 1e300", "[a]", "[b]"),
    ]
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(AWKWARD, AWKWARD)
def test_awkward_values_in_any_box_give_an_answer_or_a_message(first, second):
    check_in_every_box(first, second)

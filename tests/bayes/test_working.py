from app.bayes.solve import solve
from app.bayes.working import brief_lines, full_lines, leading_columns
from tests.support.sheets import sheet_of


def lines(*sheet, **options):
    return list(full_lines(solve(sheet_of(*sheet)), **options))


def test_the_working_gives_odds_and_probabilities_after_each_row():
    found = lines(["3", "7"], ["100%", "1 in 5"], ["10%", "90%"])
    assert [(line.kind, list(line.terms), list(line.percents), line.remark) for line in found] == [
        ("prior", ["3", "7"], ["30%", "70%"], "about 1 : 2.3"),
        ("row", ["100%", "20%"], [], "a ratio of 5 : 1"),
        ("subtotal", ["15", "7"], ["68%", "32%"], "about 2.1 : 1"),
        ("row", ["10%", "90%"], [], "a ratio of 1 : 9"),
        ("total", ["5", "21"], ["19%", "81%"], "about 1 : 4.2"),
    ]


def test_rough_priors_are_shown_on_the_scale_they_were_typed_on():
    assert lines(["30 to 50", "15", "5"])[0].terms == ("38.7", "15", "5")


def test_an_absent_row_shows_what_is_multiplied():
    row = lines(["1", "1"], {"values": ["80%", "10%"], "outcome": "absent", "times": "2"})[1]
    assert (row.terms, row.remark) == (("20%", "90%"), "2 times, a ratio of 4 : 81")


def test_decibels_add_down_each_column():
    found = lines(["1", "10"], {"kind": "ratio", "values": ["5", "1"]}, with_decibels=True)
    assert [line.decibels[0] for line in found] == ["−10 dB", "+7 dB", "−3 dB"]


def test_certainty_is_infinitely_far_and_nothing_adds_to_it():
    found = lines(["1", "1"], ["0", "50%"], ["10%", "20%"], with_decibels=True)
    assert [line.decibels[0] for line in found] == ["0 dB", "−∞ dB", "−∞ dB", "", "−∞ dB"]


def test_a_row_that_cannot_be_read_is_listed_and_not_counted():
    _, row, total = lines(["1", "3"], ["80", "10%"])
    assert (row.terms, row.counted, total.terms) == ((), False, ("1", "3"))


def test_the_brief_working_of_many_hypotheses_shows_the_likeliest_unless_that_is_a_secret():
    solution = solve(sheet_of(["1", "2", "9", "4"], ["50%"] * 4))
    assert leading_columns(solution, 2, by_result=False) == [0, 1]
    assert leading_columns(solution, 2, by_result=True) == [2, 3]
    assert list(brief_lines(solution, [2, 3]))[-1].percents == ("56%", "25%")

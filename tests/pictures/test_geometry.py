"""What is drawn has the sizes that the solution says."""

import math
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.bayes.solve import solve
from app.exchange.examples import examples
from app.pictures.gallery import picture_of, shown
from app.pictures.groups import grouped
from app.pictures.picture import TITLES
from app.pictures.square import SIDE
from tests.support.hard_cases import HARD_CASES, sized
from tests.support.sheets import example, sheet_of

sheets = st.builds(sized, st.integers(2, 12), st.integers(1, 14), st.integers(0, 10**6))
quick = settings(max_examples=30)


def shapes(picture, *styles):
    return [shape for shape in picture.drawing.shapes if set(styles) <= set(shape.style.split())]


def xs(stroke):
    return [float(x) for x in re.findall(r"[ML](-?[\d.]+)", stroke.path)]


def shares(sizes):
    return [size / sum(sizes) for size in sizes]


def by_group(odds, groups):
    return [sum(odds.probabilities[index] for index in group.members) for group in groups]


def labels(picture):
    return {label.text: label.x for label in picture.drawing.labels}


@quick
@given(sheets)
def test_bars_are_as_long_as_the_probabilities(sheet):
    solution = solve(sheet)
    picture, groups = picture_of(solution, "bars"), grouped(solution, solution.prior, solution.posterior, 8)
    full = shapes(picture, "track")[0].width
    for style, odds in (("pale", solution.prior), ("solid", solution.posterior)):
        bars = sorted(shapes(picture, style), key=lambda bar: bar.y)
        assert [bar.width / full for bar in bars] == pytest.approx(by_group(odds, groups))


def test_the_range_is_drawn_on_the_same_scale_as_the_bars():
    solution = solve(example("server-alarm"))
    picture = picture_of(solution)
    track = shapes(picture, "track")[0]
    drawn = [[(x - track.x) / track.width for x in xs(line)] for line in shapes(picture, "range")]
    assert drawn == [pytest.approx(bounds, abs=0.001) for bounds in solution.ranges]
    assert "with a range of 4.2% to 47%" in picture.conclusion


def test_what_is_ruled_out_has_no_bar_and_what_is_merely_tiny_has_a_hairline():
    assert len(shapes(picture_of(solve(HARD_CASES["ruled-out"]), "bars"), "solid")) == 1
    assert len(shapes(picture_of(solve(HARD_CASES["billion"]), "bars"), "solid", "h0", "hair")) == 1


@pytest.mark.parametrize("kind", ["bars", "square"])
def test_a_chance_too_small_for_a_percentage_is_still_seen_to_move(kind):
    conclusion = picture_of(solve(HARD_CASES["billion"]), kind).conclusion
    assert conclusion.endswith("“Name 0” goes from 1 in 1 billion to 1 in 120 million.")


@quick
@given(sheets, st.integers(0, 13))
def test_the_shaded_areas_of_any_rows_square_are_its_posterior(sheet, row):
    solution = solve(sheet)
    step = solution.steps[row % len(solution.steps)]
    picture = shown(solution, {"picture": "square", "row": step.row.id}).picture
    groups = grouped(solution, step.before, step.after, 6)
    shaded = {(shape.style.split()[2], round(shape.x, 9)): shape for shape in shapes(picture, "shading")}
    areas = [shaded[column.style.split()[1], round(column.x, 9)] for column in shapes(picture, "column")]
    assert [area.width / SIDE for area in areas] == pytest.approx(by_group(step.before, groups))
    assert shares([area.width * area.height for area in areas]) == pytest.approx(by_group(step.after, groups))
    side_by_side = sorted(bar.width for bar in shapes(picture, "posterior"))
    assert shares(side_by_side) == pytest.approx(sorted(by_group(step.after, groups)))


@pytest.mark.parametrize(
    ("row", "heights", "caption"),
    [
        (["80%", "9.6%"], [0.8, 0.096], "Height:"),
        ({"values": ["80%", "10%"], "outcome": "absent"}, [0.2, 0.9], "Height:"),
        ({"values": ["90%", "50%"], "times": "2"}, [0.81, 0.25], "Height:"),
        (["0.1%", "0.4%"], [0.25, 1], "Height (magnified):"),
        ({"kind": "ratio", "values": ["5", "1"]}, [1, 0.2], "Height (relative):"),
    ],
)
def test_shading_is_as_high_as_the_likelihood_unless_the_square_says_otherwise(row, heights, caption):
    picture = picture_of(solve(sheet_of(["1", "1"], row)), "square")
    assert [area.height / SIDE for area in shapes(picture, "shading")] == pytest.approx(heights)
    assert picture.drawing.labels[0].text.startswith(caption)


def test_the_ruler_goes_from_minus_10_by_plus_7_to_minus_3():
    picture = picture_of(solve(example("barista-or-consultant")))
    at = labels(picture)
    assert {"−10 dB", "+7 dB, substantial", "−3 dB"} <= set(at)
    assert (at["9%"], at["50%"], at["91%"]) == (at["−10"], at["0 dB"], at["+10"])
    per_decibel = (at["+10"] - at["0 dB"]) / 10
    start, end = xs(shapes(picture, "shaft")[0])[0], xs(shapes(picture, "head")[0])[0]
    assert [(x - at["0 dB"]) / per_decibel for x in (start, end)] == pytest.approx([-10, -3.01], abs=0.01)


@quick
@given(sheets)
def test_the_rulers_arrows_join_up_from_the_prior_to_the_posterior_of_any_pair(sheet):
    solution, last = solve(sheet), len(sheet.hypotheses) - 1
    picture = shown(solution, {"picture": "ruler", "first": f"h{last}", "second": "h0"}).picture
    ticks = {text: x for text, x in labels(picture).items() if re.fullmatch(r"[+−]\d+", text)}
    zero, (text, x) = shapes(picture, "side")[0].width, next(iter(ticks.items()))
    per_decibel = (x - zero) / int(text.replace("−", "-"))
    prior, posterior = (xs(point)[0] for point in shapes(picture, "point"))
    for x, odds in ((prior, solution.prior), (posterior, solution.posterior)):
        decibels = 10 * math.log10(odds.probabilities[last] / odds.probabilities[0])
        assert x == pytest.approx(zero + decibels * per_decibel, abs=0.06)
    tails = [xs(shaft)[0] for shaft in shapes(picture, "shaft")]
    tips = [xs(head)[0] for head in shapes(picture, "head")]
    assert [*tails, posterior] == pytest.approx([prior, *tips], abs=0.11)


def test_every_row_has_its_strength_in_words_even_when_arrows_are_pooled():
    picture = picture_of(solve(HARD_CASES["2x30"]), "ruler")
    assert len(shapes(picture, "head")) == 10
    assert all(f"“Row {row}” favours" in picture.text for row in range(30))


def test_there_is_no_ruler_between_two_hypotheses_that_are_both_ruled_out():
    picture = shown(
        solve(HARD_CASES["ruled-out"]), {"picture": "ruler", "first": "h2", "second": "h3"}
    ).picture
    assert picture.drawing is None
    assert "both ruled out" in picture.text


@pytest.mark.parametrize(
    ("case", "kind"),
    [
        ("3x2", "counts"),
        ("2x30", "ruler"),
        ("trials", "ruler"),
        ("8x3", "bars"),
        ("2x0", "bars"),
        ("ranges", "bars"),
    ],
)
def test_the_best_fit_comes_first(case, kind):
    assert picture_of(solve(HARD_CASES[case])).kind == kind


@pytest.mark.parametrize("kind", TITLES)
def test_every_picture_of_an_incomplete_list_says_among_these(kind):
    picture = picture_of(solve(sheet_of(["12%", "9%"], ["50%", "25%"], exhaustive=False)), kind)
    assert "among these" in picture.conclusion
    assert "Among these hypotheses only" in labels(picture)


numbers = st.sampled_from(["0", "1", "1e-300", "1e-9", "50%", "100% - 1e-30", "1% to 99%", "0 to 100%"])


@st.composite
def extreme_sheets(draw):
    size = draw(st.integers(2, 9))
    priors = draw(
        st.lists(st.sampled_from(["0", "1", "7", "1e300", "2 to 900"]), min_size=size, max_size=size)
    )
    row = st.fixed_dictionaries(
        {
            "values": st.lists(numbers, min_size=size, max_size=size),
            "times": st.sampled_from(["1", "1", "0", "3", "1,000,000"]),
            "outcome": st.sampled_from(["seen", "seen", "absent", "pending"]),
        }
    )
    return sheet_of(priors, *draw(st.lists(row, max_size=4)))


def check_every_picture(solution):
    for kind in TITLES:
        picture = picture_of(solution, kind)
        assert picture.conclusion
        assert not re.search(r"\b(nan|inf)\b", repr(picture), re.IGNORECASE)
        for box in (
            (shape for shape in picture.drawing.shapes if hasattr(shape, "x")) if picture.drawing else ()
        ):
            assert -0.01 <= box.x <= box.x + box.width <= picture.drawing.width + 0.01
            assert -1 <= box.y <= box.y + box.height <= picture.drawing.height


@settings(max_examples=100)
@given(extreme_sheets())
def test_any_worksheet_that_solves_can_be_drawn_within_its_canvas(sheet):
    if (solution := solve(sheet)).complete:
        check_every_picture(solution)


def test_every_example_can_be_drawn():
    for each in examples():
        check_every_picture(solve(each.sheet))


def test_a_range_whose_ends_read_alike_is_left_out():
    picture = picture_of(solve(sheet_of(["2 to 8", "4", "1e-20"])), "bars")
    assert picture.text.count("with a range of") == 2
    assert "<0.000001% to" not in " ".join(label.text for label in picture.drawing.labels)

"""The pages beyond the answer, and estimates, from small worksheets to the limits."""

import itertools
import json
import random
from functools import partial

from app.bayes import limits
from app.bayes.analysis.outlook import Outlook
from app.bayes.solve import solve
from app.bayes.worksheet import Decision, Estimate, Factor
from benchmarks.harness import Client, Figure, medians, minimal_save, product, random_sheet

SIZES = {"3x5": (3, 5), "10x30": (10, 30), "100x40": (100, 40), "200x24": (200, 24)}
PAGES = {"mind": "change-my-mind", "act": "act", "backwards": "backwards?goal=99%25&belief=3:2"}


def with_a_decision(sheet):
    """The costliest case: a threshold, and a third of the rows still to check."""
    rows = [row.but(outcome="pending") if index % 3 == 2 else row for index, row in enumerate(sheet.evidence)]
    return sheet.but(evidence=rows, decision=Decision(about=sheet.hypotheses[0].id, threshold="20%"))


def verdicts():
    for size, shape in SIZES.items():
        sheet = random_sheet(*shape)
        solution = solve(sheet)
        verdict, solving = medians(
            lambda solution=solution: Outlook(solution).robustness.verdict, partial(solve, sheet), seconds=2
        )
        yield Figure(f"verdict_{size}_vs_solve", verdict / solving, f"{verdict:.2f} ms ÷ {solving:.2f} ms")


def pages(client):
    for size, shape in SIZES.items():
        key = client.create(with_a_decision(random_sheet(*shape)))
        paths = ("posterior", *PAGES.values())
        answer, *times = medians(*(partial(client.get, f"/w/{key}/{path}") for path in paths), seconds=4)
        for page, time in zip(PAGES, times, strict=True):
            meaning = f"{time:.1f} ms ÷ the posterior page's {answer:.1f} ms"
            yield Figure(f"{page}_{size}_vs_posterior", time / answer, meaning)
    [everything] = medians(partial(client.get, f"/w/{key}/change-my-mind?all=1"), rounds=3)
    yield Figure("all_turning_points_ms", everything, f"every turning point at {size}", at_most=10_000)


def estimate(index, factors, ranges):
    values = [f"0.{random.randint(5, 9)} to 1.{random.randint(1, 9)}" for _ in range(ranges)]
    values += ["1"] * (factors - ranges)
    parts = [Factor(id=f"f{place}", value=value) for place, value in enumerate(values)]
    return Estimate(id=f"e{index}", name=f"guess {index}", factors=parts)


def typing(client, sheet, box, first, pattern):
    """An action that types something new into one box of the first estimate, as the page's script would."""
    path, box, count = f"/w/{client.create(sheet)}/estimates/e0", f"estimates.e0.{box}", itertools.count(1)

    def save():
        fields = {"base": json.dumps({box: first}), "tab": "bench", "sequence": (sequence := next(count))}
        client.post(path, fields | {box: pattern.format(sequence)}, {"HX-Request": "true"})

    return save


def keystrokes(client, sheet):
    """Typing in a factor, and typing in the name."""
    pick = f"factors.{sheet.estimates[0].factors[-1].id}.pick"
    return typing(client, sheet, pick, "1", "1.{:04}"), typing(client, sheet, "name", "guess 0", "name {}")


def estimates(client):
    small = random_sheet(3, 5).but(estimates=[estimate(0, 5, 4)])
    with minimal_save() as floor:
        least, *times = medians(floor, *keystrokes(client, small))
    for key, time in zip(("factor_autosave_vs_floor", "rename_vs_floor"), times, strict=True):
        yield Figure(key, time / least, f"five factors: {time:.1f} ms ÷ {least:.1f} ms", at_most=3)
    large = random_sheet(200, 24).but(estimates=[estimate(i, limits.FACTORS, 9 * bool(i)) for i in range(50)])
    rows = [row.but(values=dict.fromkeys(row.values, "[guess 0] / 900")) for row in large.evidence]
    times = medians(*keystrokes(client, large.but(evidence=rows)), rounds=3)
    for key, time in zip(("factor_autosave_at_limits_ms", "rename_at_limits_ms"), times, strict=True):
        yield Figure(key, time, "50 estimates of 30 factors, one used by 4,800 boxes", at_most=10_000)


def measure():
    yield from verdicts()
    with product() as server:
        yield from pages(Client(server))
        yield from estimates(Client(server))

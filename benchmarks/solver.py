"""The solver beside its peers, and at the limits."""

import json
import math
import random
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pyagrum
from empiricaldist import Pmf

from app.bayes.solution import odds_from
from app.bayes.solve import solve, update
from app.bayes.solving.priors import read_priors
from app.bayes.solving.reader import Reader
from app.bayes.solving.rows import RowReader
from app.bayes.worksheet import Estimate, Factor, Hypothesis, Worksheet
from benchmarks.harness import Figure, medians, random_sheet
from tests.support.heavy_sheets import HEAVY

SQUIGGLE = Path(__file__).with_name("squiggle")


def measure():
    yield from updates()
    yield from estimates()
    yield from limits()


def updates():
    ratios = []
    for size in ((2, 3), (10, 30), (100, 40)):
        sheet, reader = random_sheet(*size), Reader(())
        priors, rows = read_priors(sheet, reader), list(map(RowReader(sheet, reader).read, sheet.evidence))
        floats = [prior.value for prior in priors], [[value.value for value in row.values] for row in rows]
        ways = partial(ours, priors, rows), partial(by_pyagrum, *floats), partial(by_empiricaldist, *floats)
        for way in ways:
            np.testing.assert_allclose(way(), solve(sheet).posterior.probabilities, rtol=1e-9)
        own, *peers = medians(*ways, seconds=3)
        ratios.append(min(peers) / own)
        meaning = f"pyAgrum {peers[0]:.2f} ms, empiricaldist {peers[1]:.2f} ms, ours {own:.3f} ms"
        yield Figure("update_vs_peer_{}x{}".format(*size), ratios[-1], meaning)
    yield Figure("update_vs_fastest_peer", min(ratios), "The worst of those", at_least=2)


def ours(priors, rows):
    """What `solve` does once the boxes are read, the running odds after every row included."""
    return tuple(update(odds_from(priors), rows, []))[-1].after.probabilities


def by_empiricaldist(priors, rows):
    pmf = Pmf(priors)
    for row in rows:
        pmf *= row
    pmf.normalize()
    return pmf.ps


def by_pyagrum(priors, rows):
    net = pyagrum.BayesNet()
    cause = net.add(pyagrum.RangeVariable("cause", "", 0, len(priors) - 1))
    net.cpt(cause).fillWith(priors).normalize()
    seen = {}
    for index, row in enumerate(rows):
        node = net.add(pyagrum.RangeVariable(f"row{index}", "", 0, 1))
        net.addArc(cause, node)
        net.cpt(node).fillWith([chance for value in row for chance in (1 - value, value)])
        seen[node] = 1
    inference = pyagrum.LazyPropagation(net)
    inference.setEvidence(seen)
    return inference.posterior(cause).tolist()


def estimates():
    subprocess.run(["npm", "install", "--silent"], cwd=SQUIGGLE, check=True)
    own, theirs, errors, random_errors = [], [], [], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", "time.js"], cwd=SQUIGGLE, **pipes) as node:
        for _ in range(130):
            factors = [random_factor() for _ in range(5)]
            sheet, truth = sheet_with(factors), true_percentiles(factors)
            print(program_for(factors), file=node.stdin, flush=True)
            taken, *drawn = json.loads(node.stdout.readline())
            start = time.perf_counter()
            [estimated] = solve(sheet).estimates
            own.append(1000 * (time.perf_counter() - start))
            theirs.append(taken)
            np.testing.assert_allclose(np.log(np.array(drawn, float)), truth, atol=0.5)
            errors += list(np.log([estimated.low, estimated.high]) - truth)
            random_errors += list(random_percentiles(factors) - truth)
    # The first rounds warm both up.
    own, theirs = statistics.median(own[30:]), statistics.median(theirs[30:])
    yield Figure(
        "estimate_vs_squiggle", theirs / own, f"Squiggle {theirs:.1f} ms, ours {own:.2f} ms", at_least=5
    )
    error, random_error = (math.sqrt(np.mean(np.square(each))) for each in (errors, random_errors))
    meaning = f"Root mean square: ours {error:.1%}, 10,000 random draws {random_error:.1%}"
    yield Figure("estimate_error_vs_random", error / random_error, meaning, at_most=0.5)


def random_factor():
    """Its low end, its high end, and whether it divides. New text each time, so no parse is cached."""
    low = random.randint(20, 90_000) / 10
    return low, round(low * 10 ** random.uniform(0.3, 2), 1), random.random() < 0.3


def sheet_with(factors):
    boxes = [Factor(value=f"{low} to {high}", divide=divide) for low, high, divide in factors]
    hypotheses = [Hypothesis(prior="1"), Hypothesis(prior="1")]
    return Worksheet(hypotheses=hypotheses, estimates=[Estimate(name="It", factors=boxes)])


def program_for(factors):
    """Squiggle's own way to say it is `low to high`, a lognormal. This is the same spread as ours."""
    logs = " ".join(f"{'*/'[divide]} exp(uniform(log({low}), log({high})))" for low, high, divide in factors)
    return f"it = 1 {logs}; [quantile(it, 0.05), quantile(it, 0.95)]"


def log_ends(factors):
    return [sorted((-1) ** divide * math.log(end) for end in ends) for *ends, divide in factors]


def true_percentiles(factors):
    """As logarithms. A sum of uniform variables has a distribution in closed form."""
    ends = log_ends(factors)
    widths = np.array([high - low for low, high in ends])
    corners = np.indices((2,) * len(ends)).reshape(len(ends), -1).T
    grid = np.linspace(0, widths.sum() / 2, 4001)
    volumes = np.maximum(grid[:, None] - corners @ widths, 0) ** len(ends) @ (-1.0) ** corners.sum(axis=1)
    tail = np.interp(0.05, volumes / math.factorial(len(ends)) / widths.prod(), grid)
    return np.array([sum(low for low, _ in ends) + tail, sum(high for _, high in ends) - tail])


def random_percentiles(factors):
    draws = sum(np.random.default_rng().uniform(low, high, 10_000) for low, high in log_ends(factors))
    return np.percentile(draws, [5, 95])


def limits():
    """Each in a new process, from text to the whole result, with nothing cached."""
    runs = {}
    for name in HEAVY:
        command = [sys.executable, "-m", "tests.support.heavy_sheets", name]
        runs[name] = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    yield Figure("solve_5000_boxes_s", runs["ordinary"][0], "5,000 ordinary boxes, all different", at_most=1)
    for column, (key, most) in enumerate((("heaviest_solve_s", 10), ("heaviest_solve_mb", 300))):
        worst = max(runs, key=lambda name: runs[name][column])
        yield Figure(key, runs[worst][column], f"Of {len(runs)} at the limits: {worst}", at_most=most)

"""The heaviest worksheets found inside the limits.

`python -m tests.support.heavy_sheets NAME` solves one, and prints the seconds and peak megabytes it took.
"""

import itertools
import json
import re
import sys
import time
from pathlib import Path

from app.bayes.result import result_of
from app.bayes.sentences import headline
from app.bayes.solve import solve
from app.bayes.worksheet import Estimate, Factor, Hypothesis, Row, Worksheet

_count = itertools.count(10_001, 2)


def fresh():
    """A probability never typed before."""
    return f"0.{next(_count) % 900_000 + 100_000:06}"


def grid(text, size=200, rows=24, prior=lambda: "1", estimates=(), **fields):
    hypotheses = [Hypothesis(name=f"H{index}", prior=prior()) for index in range(size)]
    evidence = [Row(values={each.id: text() for each in hypotheses}, **fields) for _ in range(rows)]
    return Worksheet(hypotheses=hypotheses, evidence=evidence, estimates=estimates)


def chained(text, ranged=10):
    """Fifty estimates of thirty factors, each built on the last. The final one is called e49."""

    def factors(index):
        texts = [f"0.9{fresh()[2:]} (0.9 to 1)" for _ in range(ranged)] + [f"[e{index - 1}]^0.1"] * bool(
            index
        )
        return [Factor(value=value) for value in texts + [text(index) for _ in range(30 - len(texts))]]

    return [Estimate(name=f"e{index}", factors=factors(index)) for index in range(50)]


def tower(height=5):
    return "^".join(fresh() for _ in range(height))


def trials():
    hypotheses = [Hypothesis(prior="1", rate=f"{fresh()} to 0.9{index}") for index in range(200)]
    rows = [
        Row(kind="trials", hits=str(999_000 + n), misses="1,000,000", times="1,000,000") for n in range(20)
    ]
    return Worksheet(hypotheses=hypotheses, evidence=rows)


def ranges():
    texts = itertools.chain((f"{fresh()} to 0.9" for _ in range(300)), iter(fresh, None))
    return grid(lambda: next(texts), prior=lambda: f"{fresh()} to 7")


def leaflets():
    sheet = grid(fresh, size=24, rows=0, estimates=chained(lambda _: "1"))
    tests = [
        {"detects": each.id, "given_as": "ratios", "lr_positive": "2 + [e49]", "lr_negative": "[e48]/2"}
        for each in itertools.islice(itertools.cycle(sheet.hypotheses), 200)
    ]
    return sheet.but(evidence=[Row(test=test) for test in tests])


HEAVY = {
    "ordinary": lambda: grid(lambda: f"{fresh()[3:5]}.{fresh()[4:]}%", size=25, rows=199),
    "repeats": lambda: grid(fresh, times="1,000,000"),
    "powers": lambda: grid(tower),
    "long digits": lambda: grid(lambda: "/".join(fresh()[:2] * (not n) + fresh()[2:] * 6 for n in range(5))),
    "brackets": lambda: grid(lambda: "(" * 90 + fresh() + ")" * 90),
    "unreadable": lambda: grid(lambda: fresh() + " one" * 48),
    "ranges": ranges,
    "trials": trials,
    "references": lambda: grid(lambda: f"[e49]^[e48]^{fresh()}^[e49]^[e1]", estimates=chained(lambda _: "1")),
    "powers everywhere": lambda: grid(tower, estimates=chained(lambda _: f"1^{tower(19)}")),
    "rough factors": lambda: grid(
        lambda: f"[e49]^{tower(4)}", estimates=chained(lambda index: fresh() + "^[e0]" * 19 * bool(index))
    ),
    "leaflets": leaflets,
}

if __name__ == "__main__":
    sheet = HEAVY[sys.argv[1]]()
    start = time.perf_counter()
    solution = solve(sheet)
    result, _ = result_of(solution), headline(solution)
    assert ("errors" in result) == (sys.argv[1] == "unreadable"), result["errors"][0]
    # Unlike getrusage, this leaves out what the parent process had used.
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(json.dumps([time.perf_counter() - start, int(peak) / 1024]))

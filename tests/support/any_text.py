"""What has to hold whatever is typed. The property tests and the fuzzer both check it."""

import json
import math

from app.bayes.boxes import text_in
from app.bayes.editing.whole_rows import spread
from app.bayes.notation import Unreadable, read
from app.bayes.result import result_of
from app.bayes.sentences import effect, headline, read_back
from app.bayes.solve import solve
from app.bayes.solving.short_forms import filled
from tests.support.sheets import estimate_of, sheet_of

PIECES = (
    *("0", "1", "2", "5", "10", "50", "99", "100", "000", "0.5", "1.000", "1e-300", "1e300", "." + "9" * 19),
    *"%‰½⁶⁻５–×÷·±~ßİ",
    *"+-*/^():,.; kmx",
    *(f" {word} " for word in ("to", "in", "of", "per", "and", "against", "on", "dB", "bits", "million")),
    *("between ", "evens", "same", "rest", "half", "one", "95% CI ", "[a]", "[b]", "(0 to 1)", "(1% to 9%)"),
)
ESTIMATES = (estimate_of("a", "1% to 50%"), estimate_of("b", "[a]", "0 to 2"))
_WITH_ESTIMATES = sheet_of(["1", "1"], estimates=ESTIMATES)


def check_box(text):
    for kind in ("probability", "ratio", "quantity", "rate", "count"):
        try:
            reading = read(text, kind, _WITH_ESTIMATES)
        except Unreadable as error:
            assert error.message  # noqa: PT017
            continue
        low, high = reading.formula.extremes
        assert reading.words
        assert 0 <= low <= high <= (1 + 1e-9 if reading.is_probability else 1e301)
        assert low - 1e-9 * (high + 1) <= reading.value <= high + 1e-9 * (high + 1)


def check_in_every_box(first, second):
    test = {"detects": "h0", "sensitivity": first, "specificity": second, "result": "negative"}
    ratios = {"detects": "h0", "given_as": "ratios", "lr_positive": first, "lr_negative": second}
    rows = (
        {"values": [first, second], "times": "3", "outcome": "absent"},
        {"values": [first, second], "outcome": "pending"},
        {"values": [first, second], "kind": "ratio"},
        {"values": [first, ""], "kind": "ratio"},
        {"values": ["1%", "2%"], "times": first},
        {"test": test},
        {"test": ratios},
        {"witness": {"says": "h1", "right": first}},
    )
    for priors in ([first, second], [first, ""], [first, "same", second], [first, second, "rest"]):
        check_sheet(sheet_of(priors, estimates=ESTIMATES))
    for row in rows:
        check_sheet(sheet_of(["1", "2"], row, estimates=ESTIMATES))
    check_sheet(sheet_of(["1", "2"], {"kind": "trials", "hits": "7", "misses": "2"}, rates=[first, second]))
    check_sheet(sheet_of(["[c]", "2"], estimates=(*ESTIMATES, estimate_of("c", first, f"/{second}"[:201]))))


def check_sheet(sheet):
    solution = solve(sheet)
    result = result_of(solution)
    json.dumps(result, allow_nan=False)
    words = [headline(solution), *(effect(solution, step) for step in solution.steps)]
    words += [read_back(solution, box) for box in solution.readings]
    assert "NaN" not in "".join(words)
    for problem in solution.problems:
        assert all(text_in(sheet, box) is not None for choice in problem.choices for box in choice.edits)
    rewritten = spread(filled(sheet))
    if solution.complete:
        assert math.isclose(sum(result["probabilities"]), 1)
        again = solve(rewritten)
        assert again.complete, again.problems
        assert all(map(math.isclose, again.posterior.probabilities, result["probabilities"]))

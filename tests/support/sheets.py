"""Worksheets for tests. Hypotheses have the ids h0, h1, ... and rows r0, r1, ..."""

from app.bayes.worksheet import Estimate, Factor, Hypothesis, Row, Worksheet
from app.exchange.examples import examples


def example(slug):
    return next(example.sheet for example in examples() if example.slug == slug)


def sheet_of(priors, *rows, rates=(), **fields):
    """Each row is its values, or a dictionary of its fields."""
    hypotheses = [Hypothesis(id=f"h{i}", name=f"Name {i}", prior=prior) for i, prior in enumerate(priors)]
    for index, rate in enumerate(rates):
        hypotheses[index] = hypotheses[index].but(rate=rate)
    evidence = []
    for index, row in enumerate(rows):
        given = dict(row) if isinstance(row, dict) else {"values": row}
        given["values"] = {f"h{i}": text for i, text in enumerate(given.get("values", ())) if text}
        evidence.append(Row(**{"id": f"r{index}", "name": f"Row {index}"} | given))
    return Worksheet(**{"question": "Which?"} | fields, hypotheses=hypotheses, evidence=evidence)


def estimate_of(name, *values):
    """A value that starts with a slash divides. The factors have the ids f0, f1, ..."""
    factors = [
        Factor(id=f"f{i}", label=f"Factor {i}", value=value.removeprefix("/"), divide=value.startswith("/"))
        for i, value in enumerate(values)
    ]
    return Estimate(id=name.replace(" ", "-"), name=name, factors=factors)

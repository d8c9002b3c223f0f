"""Random worksheets for the tests of files and comparison."""

from hypothesis import strategies as st

from app.bayes.worksheet import (
    Decision,
    Estimate,
    Factor,
    Guess,
    Hypothesis,
    Leaflet,
    Row,
    Witness,
    Worksheet,
)

AWKWARD = [
    *("=1+1", "+cmd", "-2", "@SUM(A1)", "\t=1", "'=1", "''", "1:4", "3/4", "May 5", "12:30 pm"),
    *("Prior", "Prior conviction", "Base rate", "Note", "'Kind", "Total", "Probability", "Posterior odds"),
    *(
        '"',
        'a";"b',
        "a;Prior;1",
        "a,b",
        "a|b",
        "a\nb",
        "a\r\nb",
        "\ufeff",
        "\0",
        "\x1b[2J",
        "\u202eevil",
        "sep=;",
    ),
    *(
        "<script>alert(1)</script>",
        "[x](http://a.b)",
        "![x](y)",
        "**b**",
        "`c`",
        "# h",
        "1. x",
        "---",
        "&amp;",
    ),
    *("../../etc", "CON", "日本語", "🙂", "{", "A table can't carry this"),
]
names = st.sampled_from(AWKWARD) | st.text(max_size=12)
PROBABILITIES = [
    "80%",
    "9.6%",
    "9,6%",
    "0,400",
    "1 in 5",
    "3/4",
    "1:4",
    "0.2",
    "100% - 9%",
    "-10 dB",
    "10-20%",
]
RATIOS = ["5", "1", "0.5", "2,500", "1,000", "0,125", "9,6", "7 dB", "2 to 20", "1/2/2020", "3.6M", "20%"]
WEIGHTS = ["1", "99", "2,500", "1,5", "3/2", "5k", "2 to 20"]


@st.composite
def any_worksheets(draw):
    """Every field in use, and any text in any box."""
    ids = draw(
        st.lists(st.sampled_from(["h1", "h2", "h3", "r1", "9f3a01bc", "x_-"]), min_size=2, unique=True)
    )
    an_id = st.sampled_from(ids)
    hypotheses = [
        draw(st.builds(Hypothesis, id=st.just(i), name=names, prior=names, rate=names, note=names))
        for i in ids
    ]
    row = st.builds(
        Row,
        id=st.sampled_from(["r1", "r2", "r3", "h1", "00ff00ff"]),
        name=names,
        kind=st.sampled_from(["probability", "ratio", "trials"]),
        values=st.dictionaries(an_id, names.filter(bool)),
        outcome=st.sampled_from(["seen", "absent", "pending"]),
        times=names,
        hits=names,
        note=names,
        depends_on=st.sampled_from(["", "r1", "gone"]),
        needs_review=st.booleans(),
        test=st.none() | st.builds(Leaflet, detects=an_id, sensitivity=names),
        witness=st.none() | st.builds(Witness, says=an_id, right=names),
    )
    factor = st.builds(Factor, id=st.just("f9"), label=names, value=names, divide=st.booleans(), note=names)
    return Worksheet(
        question=draw(names),
        background=draw(names),
        exhaustive=draw(st.booleans()),
        hypotheses=hypotheses,
        evidence=draw(st.lists(row, max_size=3, unique_by=lambda row: row.id)),
        estimates=draw(
            st.lists(st.builds(Estimate, id=st.just("e1"), name=names, factors=st.tuples(factor)), max_size=1)
        ),
        unit=draw(names),
        decision=draw(st.builds(Decision, about=an_id, threshold=names)),
        guess=draw(st.builds(Guess, asked=st.booleans(), about=an_id, value=names)),
    )


@st.composite
def solvable_worksheets(draw):
    """Readable numbers under awkward names."""
    ids = [f"h{index}" for index in range(draw(st.integers(2, 4)))]
    hypotheses = [
        Hypothesis(id=i, name=draw(names), prior=draw(st.sampled_from(WEIGHTS)), note=draw(names))
        for i in ids
    ]
    rows = []
    for index in range(draw(st.integers(0, 3))):
        kind = draw(st.sampled_from(["probability", "ratio"]))
        texts = PROBABILITIES if kind == "probability" else RATIOS
        rows.append(
            Row(
                id=f"r{index}",
                name=draw(names),
                kind=kind,
                values={i: draw(st.sampled_from(texts)) for i in ids},
                outcome=draw(
                    st.sampled_from(["seen", "pending", "absent"][: 3 if kind == "probability" else 2])
                ),
                times=draw(st.sampled_from(["1", "1", "3", "1,000"])),
                note=draw(names),
            )
        )
    return Worksheet(
        question=draw(names),
        background=draw(names),
        exhaustive=draw(st.booleans()),
        hypotheses=hypotheses,
        evidence=rows,
    )

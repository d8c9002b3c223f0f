import pytest

from app.bayes import limits
from app.bayes.solve import solve
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused
from app.exchange.table_file import read_table
from app.exchange.table_review import reviewed, same_notes

CLEAN = ",Sick,Héalthy\nPrior,1,99\nPositive test,80%,9.6%\nFever,2.5,1\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

AS_SAVED = {
    "clean": CLEAN.encode(),
    "semicolons and decimal commas": SEMICOLONS.encode(),
    "quoted decimal commas": CLEAN.replace("9.6%", '"9,6%"').replace("2.5", '"2,5"').encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "tabs with the corner trimmed": CLEAN.replace(",", "\t").strip().encode(),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "big-endian UTF-16": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "a declared separator": ("sep=;\n" + SEMICOLONS).encode(),
    "a title": ("Prior to surgery; a check,,\n\n" + CLEAN).encode(),
    "empty rows": CLEAN.replace("\n", "\n,,\n\n").encode(),
    "empty columns": "".join(f",{line.replace(',', ',,')},,\n" for line in CLEAN.splitlines()).encode(),
    "capitals": CLEAN.replace("Prior", "BASE RATE").encode(),
    "spaces": CLEAN.replace(",", " ,\xa0").encode(),
    "a labelled corner": ("Evidence" + CLEAN.replace("Prior", "Prior odds")).encode(),
    "the prior last": (CLEAN.replace("Prior,1,99\n", "") + "Prior,1,99").encode(),
    "three decimals": ";Sick;Héalthy\nPrior;1;99\nPositive test;0,800;0,096\nFever;1,250;0,500".encode(),
    "Markdown": ("|" + CLEAN.replace(",", " | ").replace("\n", " |\n|-|--:|--:|\n| ")).encode(),
    "bold Markdown": CLEAN.replace(",", "|").replace("Prior", "**Prior**").encode(),
    "a code fence": f"```csv\n{CLEAN}```\n".encode(),
    "the answer below": (CLEAN + "POSTERIOR ODDS,1,2\nProbability,33%,67%").encode(),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_table_as_people_save_it_gives_the_clean_result(form):
    sheet = open_file(AS_SAVED[form]).sheet
    assert sheet.names == ["Sick", "Héalthy"]
    assert [(row.name, row.kind) for row in sheet.evidence] == [
        ("Positive test", "probability"),
        ("Fever", "ratio"),
    ]
    assert solve(sheet).posterior.exact == (125, 594)


def test_the_named_columns_are_fields_in_any_order_and_case():
    sheet = read_table(
        "Why?\nSeen in May\n,SOURCE,A,B,times,Outcome,Kind\n"
        "Prior,Census,1,1\nRash,Dr X,0.5,0.25,2,Absent,\nOdd,,0.5,1,,,LR"
    ).sheet
    rash, odd = sheet.evidence
    assert (sheet.question, sheet.background, sheet.hypotheses[0].note) == ("Why?", "Seen in May", "Census")
    assert (rash.note, rash.times, rash.outcome, odd.kind) == ("Dr X", "2", "absent", "ratio")
    assert solve(sheet).posterior.exact == (2, 9)


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ("1,0.5", "probability"),
        ("4:1,1:4", "probability"),
        ("5,", "ratio"),
        ("80:9.6,", "ratio"),
        ("-3 dB,0 dB", "ratio"),
        ("0.5 to 2,1", "ratio"),
    ],
)
def test_a_row_without_a_kind_is_inferred_and_a_ratio_is_noted(cells, kind):
    table = read_table(f",A,B\nPrior,1,1\nClue,{cells}")
    assert table.sheet.evidence[0].kind == kind
    assert [code for code, _ in table.notes] == ["inferred-ratio"] * (kind == "ratio")


@pytest.mark.parametrize(
    "label",
    ["Posterior circulation signs", "Joint pain", "Total cholesterol", "Prior conviction", "Product recall"],
)
def test_evidence_that_begins_like_part_of_the_working_is_evidence(label):
    table = read_table(f",A,B\n{label},50%,25%\nPrior,1,1\nProbability,1,1")
    assert solve(table.sheet).posterior.exact == (2, 1)
    assert table.notes == [
        ("passed-over", "Row 4, “Probability”, was passed over, because the answer is worked out afresh.")
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN + "Joint,0.008,0.095", ["Row 5", "“Joint”", "twice"]),
        (CLEAN + "Prior × likelihood,0.8,9.5", ["Row 5", "twice"]),
        (CLEAN + "= Odds so far,25,297", ["Row 5", "twice"]),
        (CLEAN + "Posterior,25,297", ["Row 5", "twice"]),
        (CLEAN + "Posterior after fever,25,297", ["Row 5", "twice"]),
        (CLEAN + "Probability (%),8,92", ["Row 5", "twice"]),
        (CLEAN + "Likelihood ratio,8.3,", ["Row 5", "twice"]),
        (CLEAN + "Combined likelihood ratio,21,1", ["Row 5", "twice"]),
        (CLEAN + "Post-test probability,17%,83%", ["Row 5", "twice"]),
        (",A,B,Odds\nPrior,1,99,0.0101\nClue,0.8,0.1,8", ["Row 1", "“Odds”", "worked out"]),
        (",A,B,Bayes factor\nPrior,1,4,0.25\nClue,0.8,0.1,8", ["Row 1", "“Bayes factor”"]),
        (",A,B,Where\nPrior,1,9,Smith (2019)\nClue,1,2,p. 14", ["Row 1", "“Where”", "holds words"]),
        (",A,B,Status\nPrior,1,9,checked\nClue,1,2,not sure", ["Row 1", "“Status”", "holds words"]),
        ("Hypothesis,Prior,Test\nSick,1,80%\nHealthy,99,9.6%", ["Row 1", "Turn the table"]),
        ("B,A,\n99,1,Prior\n9.6%,80%,Test", ["Row 2", "Turn the table"]),
        (CLEAN + ",0.5,0.5", ["Row 5", "no label"]),
        (CLEAN + "Base rate,1,9", ["Row 5", "second prior"]),
        (CLEAN + "Cough,80%,9.6", ["Row 5", "“Cough”", "mixes"]),
        (CLEAN + "Cough,80%,9,6%", ["Row 5", "column D", "quotation marks"]),
        (CLEAN + "Cough,01/02/2026,1", ["Row 5", "date"]),
        (CLEAN + '"Cough,1,2\nRash,1,2', ["Row 5", "never closed"]),
        (SEMICOLONS + "Cough;2,500;1", ["Row 5", "2,50 or 2500"]),
        (",A,B,Total\nPrior,1,9,10", ["Row 1", "“Total”"]),
        (",A,B,Kind\nPrior,1,9\nClue,1,2,odds", ["Row 3", "probability or ratio"]),
        (",A,B,Kind,kind\nPrior,1,9", ["Row 1", "two columns"]),
        ("A,B,C,Note\nPrior,1,2,3,\nClue,4,5,6", ["Row 1", "put an empty cell before it"]),
        (",A,Note\nPrior,1,x", ["Row 1", "names 1"]),
        (",A,B\nClue,1,2", ["No row labelled “Prior”"]),
        (f",A,B\nPrior,1,1\n{'x' * 301},1,1", ["Row 3", "limit is 300"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_an_unclear_table_gets_a_message_naming_the_row_and_the_cause(text, words):
    with pytest.raises(FileRefused) as raised:
        read_table(text)
    assert [word for word in words if word not in raised.value.errors[0][1]] == []
    assert raised.value.messages[0] == raised.value.errors[0][1]


def table_of(hypotheses, rows):
    return ",H" * hypotheses + "\nPrior" + ",1" * hypotheses + ("\nClue" + ",1" * hypotheses) * rows


@pytest.mark.parametrize(
    ("most", "past", "limit"),
    [
        ((200, 1), (201, 1), limits.HYPOTHESES),
        ((2, 200), (2, 201), limits.ROWS),
        ((100, 49), (100, 50), limits.BOXES),
    ],
)
def test_a_table_opens_at_each_limit_and_is_refused_past_it(most, past, limit):
    sheet = read_table(table_of(*most)).sheet
    assert (len(sheet.hypotheses), len(sheet.evidence)) == most
    with pytest.raises(FileRefused, match=f"{limit:,}"):
        read_table(table_of(*past))


def test_rows_that_share_a_source_each_depend_on_the_one_before():
    sheet = read_table(",A,B,Source\nPrior,1,1\nW,1,0.5,Ann\nX,1,0.5,Bo\nY,1,0.5,ann\nZ,1,0.5").sheet
    assert same_notes(sheet) == {"r3": 0}
    rows = reviewed(
        sheet, {"r2": "ratio", "r3": "trials"}, {"r1": "1", "r2": "", "r3": "1", "r4": "1"}
    ).evidence
    assert [(row.depends_on, row.needs_review) for row in rows] == [
        ("", False),
        ("", False),
        ("r1", True),
        ("r3", True),
    ]
    assert [row.kind for row in rows] == ["probability", "ratio", "probability", "probability"]


@pytest.mark.parametrize(
    ("limit", "table"),
    [
        (2_000, lambda count: "x\n" * (count - 2) + table_of(2, 0)),
        (1_000, lambda count: ",A,B" + ",Note" * (count - 3) + "\nPrior,1,1"),
        (limits.NUMBER_CHARACTERS, lambda count: table_of(2, 1) + " " * (count - 2) + "%"),
        (
            limits.OPERATORS,
            lambda count: table_of(2, 0) + "*1" * (count - 20_000) + f"\nx,1{'*1' * 99},1*1" * 200,
        ),
    ],
    ids=["rows", "columns", "characters", "operators"],
)
def test_a_table_is_held_to_its_limits_before_its_numbers_are_read(limit, table):
    assert read_table(table(limit))
    with pytest.raises(FileRefused, match=f"limit is .*{limit:,}"):
        read_table(table(limit + 1))


def test_a_likelihood_ratio_is_evidence_when_there_is_no_other():
    sheet = read_table(",A,B,Reference\nPrior,1,99\nLikelihood ratio,8,1,Smith 2019").sheet
    assert solve(sheet).posterior.exact == (8, 99)
    assert sheet.evidence[0].note == "Smith 2019"

"""Coverage-guided fuzzing of everything that opens a file. It is not part of `make test`.

pip install atheris
python -m tests.fuzz.importers FOLDER -max_total_time=600 -timeout=5
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["app", "zipfile"]):
    from app.bayes.solve import solve

    from app.bayes.boxes import position_of
    from app.bayes.comparison import compare
    from app.exchange.archive import in_parts, is_archive, read_archive, write_archive
    from app.exchange.examples import examples
    from app.exchange.json_file import write_json
    from app.exchange.markdown_file import write_markdown
    from app.exchange.opening import editable_text, open_file
    from app.exchange.refusal import FileRefused
    from app.exchange.table_export import left_out, write_table
    from app.exchange.table_file import Table
    from app.exchange.terminal import write_text

USUAL = solve(examples()[0].sheet)


def check(data):
    """Any bytes give a worksheet or a message, and whatever opens can be taken away again."""
    try:
        opened = list(read_archive(data)) if is_archive(data) else open_file(data)
    except FileRefused as refusal:
        "".join([*refusal.messages, editable_text(data)]).encode()
        return
    if isinstance(opened, list):
        return
    sheet = opened.sheet if isinstance(opened, Table) else opened
    solution = solve(sheet)
    for problem in solution.problems:
        where = position_of(sheet, problem.box)
        if isinstance(opened, Table):
            opened.placed(where, problem.message)
    assert open_file(write_json(sheet)) == sheet
    write_markdown(solution)
    compare(USUAL, solution, copied=True).differences  # noqa: B018
    table = write_table(solution)
    if solution.complete:
        write_text(solution, [], 80)
        again = solve(open_file(table).sheet)
        if not any("answer is lost" in loss for loss in left_out(solution)):
            assert again.complete, again.problems
            pairs = zip(again.posterior.probabilities, solution.posterior.probabilities, strict=True)
            assert all(abs(after - before) < 1e-9 for after, before in pairs)


def seed(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for item in examples():
        (folder / f"{item.slug}.json").write_bytes(write_json(item.sheet.but(background="")))
        table = write_table(solve(item.sheet.but(background="")))
        (folder / f"{item.slug}.csv").write_bytes(table)
        (folder / f"{item.slug}.tsv").write_bytes(table.replace(b'","', b"\t").replace(b'"', b""))
    (folder / "plain.csv").write_text(";A;B\nPrior;1;9,5\nClue;80%;0,125\nOther;3;1")
    (folder / "archive.zip").write_bytes(write_archive(in_parts([USUAL.sheet])[0]))


if __name__ == "__main__":
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()

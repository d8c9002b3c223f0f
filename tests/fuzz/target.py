"""What must hold for any bytes, and the files that fuzzing starts from."""

from app.bayes.analysis.comparison import compare
from app.bayes.boxes import position_of
from app.bayes.solve import solve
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


def seeds():
    yield b";A;B\nPrior;1;9,5\nClue;80%;0,125\nOther;3;1"
    yield b",A,B\nPrior,0"
    yield write_archive(in_parts([USUAL.sheet])[0])
    for item in examples():
        sheet = item.sheet.but(background="")
        table = write_table(solve(sheet))
        yield from (write_json(sheet), table, table.replace(b'","', b"\t").replace(b'"', b""))

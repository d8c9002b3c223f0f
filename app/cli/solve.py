"""`oddsheet solve`: worksheet files in, workings or results out, with no server or database."""

import io
import json
import shutil
import sys

import click

from app.bayes import limits
from app.bayes.notes import notes
from app.bayes.result import result_of
from app.bayes.solution import Solution
from app.bayes.solve import solve as solution_of
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused, refuse
from app.exchange.table_file import Table
from app.exchange.terminal import harmless, write_text

_WIDEST = 110


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file, in order.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def solve(files: tuple[str, ...], as_json: bool) -> None:
    """Solve worksheet files (JSON or CSV) and print the working.

    A FILE of - is standard input. Exits with 1 if any file has an error.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would have no "−" or "─".
        sys.stdout.reconfigure(encoding="utf-8")
    solved = [_print_result(name) if as_json else _print_working(name, len(files) > 1) for name in files]
    sys.exit(0 if all(solved) else 1)


def _print_result(name: str) -> bool:
    try:
        solution, table_notes = _solved(name)
    except FileRefused as refusal:
        errors = [{"where": where, "message": message} for where, message in refusal.errors]
        click.echo(json.dumps({"errors": errors}))
        return False
    result = result_of(solution)
    result["notes"] += [{"code": code, "text": text} for code, text in table_notes]
    # All ASCII, so nothing in it can control a terminal or split the line.
    click.echo(json.dumps(result, allow_nan=False))
    return True


def _print_working(name: str, among_others: bool) -> bool:
    try:
        solution, table_notes = _solved(name)
    except FileRefused as refusal:
        for error in refusal.errors:
            click.echo(harmless(": ".join(filter(None, [name, *error]))), err=True)
        return False
    remarks = [text for _, text in table_notes] + [note.text for note in notes(solution)]
    text = write_text(solution, remarks, max(40, min(_WIDEST, shutil.get_terminal_size().columns)))
    click.echo(f"==> {harmless(name)} <==\n{text}\n" if among_others else text)
    return True


def _solved(name: str) -> tuple[Solution, list[tuple[str, str]]]:
    """The solution, and the notes on how a table was read. Raises `FileRefused` on any problem."""
    opened = open_file(_contents(name))
    solution = solution_of(opened.sheet if isinstance(opened, Table) else opened)
    if solution.problems:
        errors = [(error["where"], error["message"]) for error in result_of(solution)["errors"]]
        if isinstance(opened, Table):
            errors = [(where, opened.placed(where, message)) for where, message in errors]
        raise FileRefused(*errors)
    return solution, opened.notes if isinstance(opened, Table) else []


def _contents(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            contents: bytes = file.read(limits.REQUEST_BYTES + 1)
    except OSError as error:
        refuse("", f"This file can't be read: {error.strerror}.")
    return contents

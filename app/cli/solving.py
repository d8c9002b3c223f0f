"""What `oddsheet solve` does with one file. Each printer returns whether the file was solved."""

import json
import shutil

import click

from app.bayes import limits
from app.bayes.boxes import position_of
from app.bayes.notes import notes
from app.bayes.result import result_of
from app.bayes.solution import Solution
from app.bayes.solve import solve
from app.exchange.opening import open_file
from app.exchange.refusal import FileRefused, refuse
from app.exchange.table_file import Table
from app.exchange.terminal import harmless, write_text

_WIDEST = 110


def print_result(name: str) -> bool:
    try:
        solution, table_notes = _solved(name)
    except FileRefused as refusal:
        result = {"errors": [{"where": where, "message": message} for where, message in refusal.errors]}
    else:
        result = result_of(solution)
        result["notes"] += [{"code": code, "text": text} for code, text in table_notes]
    # All ASCII, so nothing in it can control a terminal or split the line.
    click.echo(json.dumps(result, allow_nan=False))
    return "errors" not in result


def print_working(name: str, among_others: bool) -> bool:
    try:
        solution, table_notes = _solved(name)
    except FileRefused as refusal:
        for message in refusal.messages:
            click.echo(harmless(f"{name}: {message}"), err=True)
        return False
    remarks = [text for _, text in table_notes] + [note.text for note in notes(solution)]
    text = write_text(solution, remarks, max(40, min(_WIDEST, shutil.get_terminal_size().columns)))
    click.echo(f"==> {harmless(name)} <==\n{text}\n" if among_others else text)
    return True


def _solved(name: str) -> tuple[Solution, list[tuple[str, str]]]:
    """The solution, and the notes on how a table was read. Raises `FileRefused` on any problem."""
    opened = open_file(_contents(name))
    solution = solve(opened.sheet if isinstance(opened, Table) else opened)
    errors = [(position_of(solution.sheet, problem.box), problem.message) for problem in solution.problems]
    if isinstance(opened, Table):
        errors = [(where, opened.placed(where, message)) for where, message in errors]
    if errors:
        raise FileRefused(*errors)
    return solution, opened.notes if isinstance(opened, Table) else []


def _contents(name: str) -> bytes:
    try:
        with click.open_file(name, "rb") as file:
            contents: bytes = file.read(limits.REQUEST_BYTES + 1)
    except OSError as error:
        refuse("", f"This file can't be read: {error.strerror}.")
    return contents

"""`oddsheet solve`: worksheet files in, workings or results out, with no server or database."""

import io
import sys

import click


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file, in order.")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def solve(files: tuple[str, ...], as_json: bool) -> None:
    """Solve worksheet files (JSON or CSV) and print the working.

    A FILE of - is standard input. Exits with 1 if any file has an error.
    """
    # Here, so that the other commands and --help don't load the solver.
    from app.cli.solving import print_result, print_working

    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows would have no "−" or "─".
        sys.stdout.reconfigure(encoding="utf-8")
    solved = [print_result(name) if as_json else print_working(name, len(files) > 1) for name in files]
    sys.exit(0 if all(solved) else 1)

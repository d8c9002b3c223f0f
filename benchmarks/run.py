"""Runs every benchmark, or those named, prints the table and writes results.json."""

import json
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

FOLDER = Path(__file__).parent


def verdict(figure):
    if figure.at_most is not None:
        return f"at most {figure.at_most:g}: {'met' if figure.value <= figure.at_most else 'MISSED'}"
    if figure.at_least is not None:
        return f"at least {figure.at_least:g}: {'met' if figure.value >= figure.at_least else 'MISSED'}"
    return ""


def main(names):
    results = {}
    for name in names or [module.name for module in iter_modules([str(FOLDER)])]:
        if measure := getattr(import_module(f"benchmarks.{name}"), "measure", None):
            print(f"\n{name}")
            for figure in measure():
                results[figure.key] = figure.value
                print(
                    f"  {figure.key:<38}{figure.value:>11,.2f}  {verdict(figure):<22}{figure.meaning}",
                    flush=True,
                )
    (FOLDER / "results.json").write_text(json.dumps(results, indent=2) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])

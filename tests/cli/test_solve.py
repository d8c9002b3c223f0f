import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from app.cli import main
from app.exchange.examples import FOLDER
from app.exchange.json_file import write_json
from tests.support.sheets import sheet_of

MANUAL = (Path(__file__).parents[2] / "docs" / "files.md").read_text(encoding="utf-8")
PHONE = str(FOLDER / "dead-phone.json")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")


def run(*arguments, **options):
    return CliRunner().invoke(main, ["solve", *arguments], catch_exceptions=False, **options)


def results(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_each_file_gets_a_line_in_order_and_any_error_exits_with_1():
    Path("bad.json").write_bytes(write_json(sheet_of(["1", "3"], ["50%", "80"])))
    outcome = run("--json", "bad.json", "missing.json", ".", PHONE)
    bad, missing, folder, phone = results(outcome)
    assert outcome.exit_code == 1
    assert [result["errors"][0]["where"] for result in (bad, missing, folder)] == [
        "evidence[0].values[1]",
        "",
        "",
    ]
    assert list(bad) == ["errors"]
    assert "80%" in bad["errors"][0]["message"]
    assert phone["odds"] == "5:21"


def test_a_table_is_read_from_standard_input_with_notes_on_how():
    outcome = run("--json", "-", input=",A,B\nPrior,1,2\nClue,6,1\nProbability,75%,25%")
    [result] = results(outcome)
    assert (outcome.exit_code, result["odds"]) == (0, "3:1")
    assert {"inferred-ratio", "passed-over"} <= {note["code"] for note in result["notes"]}


def test_a_bad_number_in_a_table_names_its_row_on_standard_error():
    outcome = run("-", input="Title\n\n,A,B\nPrior,1,2\nClue,50%,lots")
    assert (outcome.exit_code, outcome.stdout) == (1, "")
    assert outcome.stderr.startswith("-: evidence[0].values[1]: Row 5, “Clue”: ")


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_text_cannot_control_the_terminal(options):
    text = "\x1b]0;x\x07\x9b2J\u202e\r"
    Path("a.json").write_bytes(
        write_json(sheet_of(["1", "3"], {"name": text, "values": ["1", "1"]}, question=text))
    )
    Path("b.json").write_bytes(write_json(sheet_of(["1", text])))
    output = run(*options, "a.json", "b.json", text, color=True).output
    assert "2J" in output
    assert not re.search("[\x1b\x07\x9b\u202e\r]", output)


def test_solving_loads_no_server_database_or_scipy():
    command = [sys.executable, "-X", "importtime", "-m", "app.cli", "solve", PHONE]
    outcome = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    loaded = {line.rpartition("|")[2].strip() for line in outcome.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"flask", "sqlalchemy", "scipy", "granian", "bs4"}


@pytest.mark.parametrize(
    ("command", "shown"), re.findall(r"```console\n\$ oddsheet solve (.+?)\n(.+?)```", MANUAL, re.DOTALL)
)
def test_the_manual_shows_what_the_command_prints(command, shown):
    for name, contents in re.findall(r"`([\w.]+)`:\n\n```\w*\n(.+?)```", MANUAL, re.DOTALL):
        Path(name).write_text(contents, encoding="utf-8")
    # Three dots in the manual stand for whatever follows.
    assert run(*shlex.split(command)).output.startswith(shown.removesuffix("...\n"))


def test_the_manual_lists_every_key_of_a_result():
    [result] = results(run("--json", PHONE))
    table = MANUAL.partition("### A result")[2].partition("###")[0]
    listed = {
        key
        for cell in re.findall(r"^\| (.+?) \|", table, re.MULTILINE)
        for key in re.findall("`(.+?)`", cell)
    }
    assert listed == result.keys()

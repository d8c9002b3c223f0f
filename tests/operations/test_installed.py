"""Oddsheet as a user installs it, with no checkout to lean on."""

import os
import subprocess
import sys
from pathlib import Path

from tests.support.remote import visitor_of
from tests.support.server import Server

CHECKOUT = Path(__file__).parents[2]


def test_a_wheel_runs_the_whole_journey_outside_the_checkout(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "zipfile", "--extract", wheel, "installed"], check=True)
    assert sorted(path.name.partition("-")[0] for path in Path("installed").iterdir()) == ["app", "oddsheet"]
    # With -S, the .pth file that points at the checkout is not read.
    libraries = [path for path in sys.path if path.endswith("site-packages")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(tmp_path / "installed"), *libraries]))
    with Server(tmp_path / "data", (sys.executable, "-S", "-m", "app.cli", "serve"), workers=1) as server:
        journey(server)


def journey(server):
    person = visitor_of(server).get("/").press("Start a worksheet")
    person.press(
        "Continue", {"question": "Is the phone dead?", "Hypothesis A": "Dead", "Hypothesis B": "Charged"}
    )
    person.press("Continue", {"Dead": "3", "Charged": "7"})
    person.press(
        "Continue", {"The observation": "No answer", "Dead is true": "100%", "Charged is true": "1 in 5"}
    )
    assert "68%" in person.text
    for tag in person.soup.select("link[href], script[src]"):
        assert person.client.get(tag.get("href") or tag["src"]).status_code == 200
    assert "68%" in visitor_of(server).get(person.share(person.key)).text
    assert "7.8%" in person.post("/examples/cancer-screening").text

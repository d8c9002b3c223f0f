import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from app import network
from app.settings import server_settings
from app.storage.database import Database
from tests.support.remote import visitor_of
from tests.support.server import free_port

SERVE = ("serve", "--port", 0)


def test_a_first_start_needs_nothing_and_a_restart_keeps_the_work(server):
    for name in ("secret-key", "oddsheet.sqlite3"):
        assert (server.folder / name).stat().st_mode & 0o777 == 0o600
    person = visitor_of(server).post("/examples/dead-phone")
    assert f"Oddsheet is at {server.url} " in server.log.read_text()
    server.restart()
    assert "68%" in person.get(person.url).text


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)],
    ids=["Ctrl-C", "SIGTERM", "closed terminal"],
)
def test_it_stops_cleanly_with_connections_open_and_leaves_one_whole_file(server, send, number):
    visitor_of(server).post("/start")
    workers = psutil.Process(server.process.pid).children()
    with socket.create_connection(("127.0.0.1", server.port)) as stalled:
        stalled.sendall(b"POST /start HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\nx")
        assert server.is_healthy()
        send(server.process.pid, number)
        assert server.process.wait(30) == 0
    assert not any(worker.is_running() for worker in workers)
    assert not {"Traceback", "ERROR", "panicked"} & set(
        server.log.read_text().replace("[", " ").replace("]", " ").split()
    )
    assert [path.name for path in server.folder.glob("oddsheet*")] == ["oddsheet.sqlite3"]


def test_workers_do_not_outlive_a_killed_server(server):
    os.kill(server.process.pid, signal.SIGKILL)
    deadline = time.monotonic() + 30
    while server.is_healthy():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_port_that_another_oddsheet_has_is_refused(server, refusal):
    assert f"port {server.port} (Address already in use)" in refusal("serve", "--port", server.port)


def test_an_unwritable_data_folder_is_named(refusal, tmp_path):
    (tmp_path / "file").touch()
    assert f"Can't write to the data folder {tmp_path}/file/data" in refusal(
        *SERVE, data=tmp_path / "file/data"
    )


def test_a_database_from_a_newer_version_is_named(refusal, tmp_path):
    with closing(Database(f"sqlite:///{tmp_path}/oddsheet.sqlite3")) as db:
        db.migrate()
        with db.write() as connection:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "oddsheet.sqlite3 was written by a newer Oddsheet" in refusal(*SERVE, data=tmp_path)


def test_a_damaged_database_is_named_and_left_alone(refusal, tmp_path):
    (tmp_path / "oddsheet.sqlite3").write_text("shopping list " * 99)
    assert "file is not a database" in refusal(*SERVE, data=tmp_path)
    assert (tmp_path / "oddsheet.sqlite3").read_text() == "shopping list " * 99


def test_an_absent_postgresql_is_reported_without_its_password(refusal):
    line = refusal(*SERVE, database_url=f"postgres://ann:hush@127.0.0.1:{free_port()}/school")
    assert "The database school can't be used" in line
    assert "hush" not in line


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"secret_key": "secret"}, "ODDSHEET_SECRET_KEY must have at least 32 characters"),
        ({"proxies": "yes"}, "ODDSHEET_PROXIES must be a whole number"),
        ({"workers": "many"}, "ODDSHEET_WORKERS must be a whole number"),
        ({"purge_days": "-1"}, "ODDSHEET_PURGE_DAYS must be a whole number"),
        ({"database_url": "mysql://x"}, "must look like postgresql://"),
    ],
)
def test_a_bad_setting_is_named(refusal, setting, message):
    assert message in refusal(*SERVE, **setting)


@pytest.mark.parametrize("spoil", ["touch", "mkdir"])
def test_an_unusable_secret_key_stops_the_server_and_is_not_replaced(refusal, tmp_path, spoil):
    key = tmp_path / "secret-key"
    getattr(key, spoil)()
    before = key.stat()
    assert str(key) in refusal(*SERVE, data=tmp_path)
    assert (key.stat().st_ino, key.stat().st_size) == (before.st_ino, before.st_size)


def test_servers_that_start_together_agree_on_one_key(tmp_path):
    def key(_):
        return server_settings("127.0.0.1", 0, {"ODDSHEET_DATA": str(tmp_path / "new")}).secret_key

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(key, range(8)))) == 1
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["secret-key"]
    assert (tmp_path / "new").stat().st_mode & 0o777 == 0o700


def test_phones_are_offered_the_machines_live_addresses_likeliest_first(monkeypatch):
    cards = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "vpn": "10.8.0.2",
        "wlan0": "192.168.1.20",
        "eth0": "10.0.0.9",
    }
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    )
    assert network.network_origins("0.0.0.0", 80) == ["http://192.168.1.20:80", "http://10.8.0.2:80"]
    assert network.network_origins("10.8.0.2", 80) == ["http://10.8.0.2:80"]
    assert network.network_origins("::1", 80) == []
    assert network.origin(network.local_host("::"), 80) == "http://[::1]:80"


def test_solve_loads_nothing_of_the_server():
    script = "import sys; from app.cli import main; main.get_command(None, 'solve'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"flask", "sqlalchemy", "granian"} & set(loaded)

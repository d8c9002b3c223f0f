"""The real `oddsheet serve`, in a process of its own, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path

START_SECONDS = 90


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    """`settings` are environment variables without their prefix, such as `workers=1`."""

    def __init__(self, folder, command=(sys.executable, "-m", "app.cli", "serve"), **settings):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / f"server-{self.port}.log"
        self.command = [*command, "--port", str(self.port)]
        inherited = {name: text for name, text in os.environ.items() if not name.startswith("ODDSHEET_")}
        given = {
            f"ODDSHEET_{name.upper()}": str(value) for name, value in ({"data": folder} | settings).items()
        }
        self.environment = inherited | given

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        self.process = self.launch()
        return self.wait_until_healthy()

    def launch(self):
        with self.log.open("a") as log:
            return subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, process_group=0
            )

    def wait_until_healthy(self):
        deadline = time.monotonic() + START_SECONDS
        while not self.is_healthy():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.02)
        return self

    def kill(self):
        """With no warning, workers included."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        while is_listening(self.port):
            time.sleep(0.01)

    def restart(self):
        self.kill()
        return self.start()

    def is_healthy(self):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=START_SECONDS)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except OSError:
            return False
        finally:
            connection.close()

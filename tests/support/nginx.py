"""A real nginx on loopback, running the configuration that the docs give."""

import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.server import free_port, is_listening

SAMPLE = Path(__file__).parents[2] / "docs/nginx.conf"
CERTIFICATE = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost "
    "-keyout key.pem -out certificate.pem"
)


@contextmanager
def nginx_before(servers, folder):
    """Gives the address of the home page, without its last slash."""
    program = (
        shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or pytest.skip("nginx is not installed")
    )
    subprocess.run(["openssl", *CERTIFICATE.split()], cwd=folder, check=True, capture_output=True)
    port = free_port()
    (folder / "nginx.conf").write_text(_configuration(servers, port, folder))
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield f"https://localhost:{port}/odds"
        finally:
            process.terminate()


def _configuration(servers, port, folder):
    site = (
        SAMPLE.read_text()
        .replace("/etc/ssl/oddsheet", str(folder))
        .replace("listen 8443", f"listen 127.0.0.1:{port}")
    )
    for sample, server in zip((":8001;", ":8002;"), servers, strict=True):
        site = site.replace(sample, f":{server.port};")
    scratch = "".join(
        f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    alone = "daemon off; master_process off; pid pid; events {}"
    return f"{alone} http {{ access_log access.log; {scratch}\n{site} }}"

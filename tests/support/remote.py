"""A `Person` who talks to a real server, and a server that starts in a fraction of the usual time."""

import multiprocessing
import os
from contextlib import closing
from http.client import HTTPConnection

from werkzeug import Client, Request, Response

from app.cli import main
from tests.support.person import Person
from tests.support.server import Server

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preloaded"])


class Remote:
    """Stands where a `Person` expects the Flask application. Change `server` to move them to another."""

    def __init__(self, server):
        self.server, self.extensions = server, {"database": None}

    def test_client(self):
        return Client(self._forward)

    def _forward(self, environ, start_response):
        request = Request(environ, populate_request=False)
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=60)) as connection:
            target = request.url.removeprefix(request.host_url[:-1])
            connection.request(request.method, target, request.get_data(), dict(request.headers))
            answer = connection.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())(environ, start_response)


def visitor_of(server):
    return Person(Remote(server))


class QuickServer(Server):
    """The same command, forked from a process that has already imported the application."""

    def __init__(self, folder, **settings):
        super().__init__(folder, ["serve"], **{"workers": 1} | settings)

    def launch(self):
        return _Forked(self.command, self.environment, self.log)


class _Forked:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, *arguments):
        self._process = _FORKS.Process(target=_run, args=arguments)
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        return self.poll()


def _run(command, environment, log):
    os.setpgid(0, 0)
    os.environ.clear()
    os.environ.update(environment)
    with log.open("a") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    multiprocessing.set_start_method("fork", force=True)
    main(command)

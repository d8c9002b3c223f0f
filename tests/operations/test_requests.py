"""The real server, facing slow, broken, oversized and unusual requests."""

import socket
from contextlib import ExitStack
from urllib.parse import urlencode, urlsplit

import pytest

from app.bayes import limits
from tests.support.remote import QuickServer, visitor_of

FORM = "application/x-www-form-urlencoded"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with QuickServer(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def person(server):
    return visitor_of(server).post("/start")


def cookie_of(person):
    return f"oddsheet={person.client.get_cookie('oddsheet').value}"


def form_of(person, question):
    base = person.soup.select_one("[name=base]")["value"]
    return urlencode({"csrf_token": person.token, "base": base, "question": question}).encode()


def begin_post(server, person, framing, body):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=30)
    head = f"POST {urlsplit(person.url).path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie_of(person)}\r\n"
    connection.sendall(f"{head}Content-Type: {FORM}\r\n{framing}\r\n\r\n".encode() + body)
    return connection


def test_stalled_uploads_hold_up_nobody_not_even_their_sender(server, person):
    with ExitStack() as stalled:
        for _ in range(200):
            stalled.enter_context(begin_post(server, person, "Content-Length: 9999", b"a"))
        person.autosave({"question": "Still here?"})
        assert person.get(person.url).value("question") == "Still here?"


@pytest.mark.parametrize("chunked", [False, True])
def test_a_form_that_breaks_off_saves_nothing(server, person, chunked):
    form = form_of(person, "Half a quest")
    framing = "Transfer-Encoding: chunked" if chunked else f"Content-Length: {len(form) + 3}"
    with begin_post(
        server, person, framing, b"%x\r\n%b\r\n" % (len(form), form) if chunked else form
    ) as connection:
        connection.shutdown(socket.SHUT_WR)
        assert b" 303 " not in connection.recv(99)
    # It waits its turn behind anything that this visitor sent before.
    person.post("/devices/link").get(person.get("/worksheets").follow("Untitled").url)
    assert "Half a quest" not in person.response.text


def test_a_form_sent_in_chunks_is_saved(server, person):
    form = form_of(person, "In pieces")
    with begin_post(
        server, person, "Transfer-Encoding: chunked", b"%x\r\n%b\r\n0\r\n\r\n" % (len(form), form)
    ) as connection:
        assert b" 303 " in connection.recv(99)
    assert person.get(person.url).value("question") == "In pieces"


@pytest.mark.parametrize(("excess", "status"), [(0, 303), (1, 413), (60_000_000, 413)])
def test_a_request_may_be_as_large_as_the_limit_and_no_larger(person, excess, status):
    body = (form_of(person, "Large") + b"&padding=").ljust(limits.REQUEST_BYTES + excess, b"x")
    response = person.client.post(person.url, data=body, content_type=FORM)
    assert response.status_code == status
    assert ("The limit is 4 MB" in response.text) == (status == 413)
    assert person.get(person.url).value("question") == ("" if excess else "Large")


def test_a_neighbouring_sites_accented_cookie_does_not_hide_ours(server, person):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        head = f"GET {urlsplit(person.url).path} HTTP/1.1\r\nHost: localhost\r\n"
        connection.sendall(f"{head}Cookie: name=Zoë; {cookie_of(person)}\r\n\r\n".encode())
        assert connection.recv(99).startswith(b"HTTP/1.1 200 ")


def test_the_log_names_routes_and_never_tokens(server, person):
    key = person.key
    view, edit = person.share(key), person.share(key, "edit")
    visitor_of(server).get(view).get(edit).get(view + "/mistyped", status=404)
    log = server.log.read_text()
    assert all(
        line in log for line in ("GET /view/<token> 200", "GET /edit/<token> 200", "GET (no route) 404")
    )
    assert not any(secret in log for secret in (key, view[-32:], edit[-32:]))

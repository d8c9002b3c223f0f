"""Forwarded headers, rate limits, static files and the failure log."""

import gzip
import logging
import re
from pathlib import Path

import brotli
import pytest

from app.factory import create_app
from app.settings import Settings
from app.storage import links
from app.web.common import throttling
from tests.support.person import Person

FORWARDED = {
    "X-Forwarded-Proto": "https",
    "X-Forwarded-Host": "school.test:8443",
    "X-Forwarded-Prefix": "/odds",
}


@pytest.fixture
def app_with(database_url, compiled_templates):
    apps = []

    def build(**settings):
        apps.append(create_app(Settings(database_url, "for tests", **settings)))
        apps[-1].jinja_env.bytecode_cache = compiled_templates
        return apps[-1]

    yield build
    for app in apps:
        app.extensions["database"].close()


@pytest.fixture
def clock(monkeypatch):
    now = [1.0]
    monkeypatch.setattr(throttling, "monotonic", lambda: now[0])
    return now


def statuses(client, count, **options):
    return [client.get("/devices", **options).status_code for _ in range(count)]


@pytest.mark.parametrize(
    ("proxies", "start"), [(0, "http://localhost/view/"), (1, "https://school.test:8443/odds/view/")]
)
def test_forwarded_headers_count_only_when_a_proxy_is_declared(app_with, proxies, start):
    person = Person(app_with(proxies=proxies)).post("/start")
    key = person.key
    person.share(key)
    assert (
        person.get(f"/w/{key}/share", headers=FORWARDED).soup.find(id="view-link")["value"].startswith(start)
    )


def test_one_visitors_flood_is_refused_briefly_and_costs_their_school_nothing(app_with, clock):
    app = app_with(visitor_rate=30, address_rate=80)
    flooder, classmate = Person(app), Person(app)
    assert statuses(flooder.client, 20) == [200] * 3 + [429] * 17
    assert statuses(classmate.client, 3) == [200] * 3
    clock[0] += 6
    assert statuses(flooder.client, 1) == [200]


def test_a_refused_post_shows_its_text_again(app_with, clock):
    person = Person(app_with(visitor_rate=20)).post("/start")
    assert "Not lost" in person.press("Continue", {"question": "Not lost"}, status=429).text


@pytest.mark.parametrize(("proxies", "other"), [(0, 429), (1, 200)])
def test_an_address_has_a_ceiling_that_no_header_of_its_own_lifts(app_with, clock, proxies, other):
    client = app_with(address_rate=20, proxies=proxies).test_client(use_cookies=False)
    claims = [{"X-Forwarded-For": f"192.0.2.{claimed}, 198.51.100.1"} for claimed in range(3)]
    assert [statuses(client, 1, headers=claim)[0] for claim in claims] == [200, 200, 429]
    assert statuses(client, 1, headers={"X-Forwarded-For": "198.51.100.2"}) == [other]
    assert client.get("/healthz").status_code == 200


def test_a_failure_is_logged_without_the_address_or_what_was_typed(app_with, monkeypatch, caplog):
    def fail(_, token, role):
        raise ValueError(f"No {token} or {links.new_token()}\nin what was typed")

    person = Person(app_with())
    monkeypatch.setattr(links, "find", fail)
    with caplog.at_level(logging.INFO):
        person.get("/view/" + "hush".upper() * 8, status=500)
    assert "GET /view/<token> failed" in caplog.text
    assert caplog.text.endswith("ValueError: No … or …\n")
    assert "HUSH" not in caplog.text


@pytest.mark.parametrize(
    ("accepted", "encoding", "unpack"),
    [("gzip, br", "br", brotli.decompress), ("gzip, deflate", "gzip", gzip.decompress), ("", None, bytes)],
)
def test_static_files_come_compressed_and_cookieless_every_time(app, accepted, encoding, unpack):
    client = app.test_client()
    client.get("/static/css/base.css", headers={"Accept-Encoding": "gzip", "Range": "bytes=0-9"})
    for _ in range(2):
        response = client.get("/static/css/base.css", headers={"Accept-Encoding": accepted})
        assert response.content_encoding == encoding
        assert unpack(response.data) == Path(app.static_folder, "css/base.css").read_bytes()
        assert (response.headers["Vary"], response.headers.get("Set-Cookie")) == ("Accept-Encoding", None)
    assert client.get("/static/css/absent.css").status_code == 404


@pytest.mark.both_databases
def test_a_nul_in_any_address_finds_nothing_and_breaks_nothing(app, me):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<\w+>", "%00" + "0" * 19, rule.rule)
        for method in {"GET", "POST"} & rule.methods if path != rule.rule else ():
            response = me.client.open(path, method=method, data={"csrf_token": me.token})
            assert response.status_code < 500

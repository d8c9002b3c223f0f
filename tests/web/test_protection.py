from datetime import UTC, datetime, timedelta

from app.web.common import visitor
from tests.support.sheets import sheet_of

SHEET = sheet_of(["3", "7"], ["100%", "20%"])


def test_the_cookie_lasts_400_days_and_is_secure_only_over_https(app):
    for scheme, secure in (("http", False), ("https", True)):
        client = app.test_client()
        client.get("/", base_url=f"{scheme}://localhost")
        cookie = client.get_cookie("oddsheet")
        assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", secure)
        assert cookie.expires > datetime.now(UTC) + timedelta(days=399)


def test_an_altered_or_expired_cookie_opens_nothing_even_after_the_real_one_was_used(me, monkeypatch):
    path = f"/w/{me.create(SHEET)}/prior"
    real = me.client.get_cookie("oddsheet").value

    def status_with(cookie):
        me.client.set_cookie("oddsheet", cookie)
        return me.client.get(path).status_code

    assert status_with(real) == 200
    assert status_with(real.rpartition(".")[0] + ".wrong") == 404
    assert status_with(real) == 200
    monkeypatch.setattr(visitor, "_LIFETIME", timedelta(0))
    assert status_with(real) == 404


def test_the_cookie_holds_nothing_of_the_work(me):
    me.create(SHEET)
    with me.client.session_transaction() as session:
        assert set(session) == {"_permanent", "visitor", "csrf_token"}


def test_a_post_from_another_site_is_refused_without_a_new_cookie(app):
    response = app.test_client().post("/start")
    assert response.status_code == 400
    assert "Set-Cookie" not in response.headers


def test_a_post_with_a_bad_token_shows_the_typed_text_again(me):
    me.create(SHEET)
    me.follow("Hypotheses").press("Continue", {"question": "A long thought", "csrf_token": "old"}, status=400)
    assert "A long thought" in me.text
    assert me.sheet() == SHEET


def test_private_pages_are_neither_stored_nor_indexed(me):
    me.create(SHEET)
    headers = me.response.headers
    assert (headers["Cache-Control"], headers["X-Robots-Tag"]) == ("no-store", "noindex")
    assert headers["Referrer-Policy"] == "same-origin"
    assert headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]

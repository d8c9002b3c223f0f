from playwright.sync_api import expect

from app.web.common.templating import qr_code
from tests.support.browsing import follow, press, saved
from tests.support.nginx import nginx_before
from tests.support.remote import QuickServer

KEY = "one key that both of the servers share"


def test_two_servers_act_as_one_on_https_under_a_sub_path(new_page, postgres, tmp_path):
    settings = {"database_url": postgres.new_database("template0"), "secret_key": KEY, "proxies": 1}
    servers = [QuickServer(tmp_path / name, **settings) for name in ("one", "two")]
    with servers[0], servers[1], nginx_before(servers, tmp_path) as home:
        page, reader = new_page(ignore_https_errors=True), new_page(ignore_https_errors=True)
        asked = []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(home)
        press(page, "Start a worksheet")
        for label, text in {
            "What do you want to know?": "Proxied?",
            "Hypothesis A": "Yes",
            "Hypothesis B": "No",
        }.items():
            page.get_by_role("textbox", name=label).fill(text)
            saved(page)
        press(page, "Continue")
        follow(page, "Share")
        press(page, "Make a view link")

        link = page.get_by_role("textbox", name="View link").input_value()
        assert link.startswith(f"{home}/view/")
        modules = page.locator("svg.qr path").last.get_attribute("d")
        assert f'd="{modules}"' in qr_code(link)
        assert all(url.startswith(home) for url in asked)
        (cookie,) = page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["path"]) == (True, True, "/odds")
        assert all("POST " in server.log.read_text() for server in servers)

        servers[0].kill()
        reader.goto(link)
        expect(reader.locator("main")).to_contain_text("Proxied?")
    assert link[-32:] not in (tmp_path / "access.log").read_text()

"""Retakes the README's screenshot from a running server: `make screenshot`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsing import launch, open_example
from tests.support.server import Server

with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
    page = launch(playwright).new_page(base_url=server.url, viewport={"width": 1150, "height": 870})
    open_example(page, "cancer-screening")
    page.wait_for_load_state("networkidle")
    page.screenshot(path=Path(__file__).with_name("screenshot.png"))

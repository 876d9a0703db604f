import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import running

expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def app_url(tmp_path_factory):
    """The real app, started by the real command, outside the checkout."""
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    command, environment = [sys.executable, "-m", "evenhand", "--no-browser"], {"EVENHAND_DATA": str(elsewhere)}
    with running(command, "/_stcore/health", cwd=elsewhere, env=os.environ | environment) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser, app_url):
    """Fails the test if the app asks the browser for anything from elsewhere."""
    context, elsewhere = browser.new_context(viewport={"width": 1280, "height": 1400}), []
    context.route(
        lambda url: not url.startswith(app_url), lambda route: elsewhere.append(route.request.url) or route.abort()
    )
    page = context.new_page()
    page.set_default_timeout(120_000)
    yield page
    context.close()
    assert elsewhere == []

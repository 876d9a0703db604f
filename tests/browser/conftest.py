import os
import shutil
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
def app_url(tmp_path_factory):
    """The real app, started by the real command, outside the checkout."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "evenhand", "--port", str(port), "--no-browser"]
    elsewhere = tmp_path_factory.mktemp("elsewhere")
    server = subprocess.Popen(command, cwd=elsewhere, env=os.environ | {"EVENHAND_DATA": str(elsewhere)})
    url = f"http://127.0.0.1:{port}"
    try:
        for _ in range(300):
            try:
                urlopen(f"{url}/_stcore/health").close()
                break
            except OSError:
                assert server.poll() is None
                time.sleep(0.2)
        yield url
    finally:
        server.kill()
        server.wait()


@pytest.fixture(scope="module")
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

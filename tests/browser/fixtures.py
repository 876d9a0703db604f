"""Fixtures for the tests that drive the app in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.actions import launch_chromium
from tests.servers import evenhand_app

expect.set_options(timeout=120_000)


@pytest.fixture(scope="session")
def app_url(tmp_path_factory):
    with evenhand_app(tmp_path_factory.mktemp("elsewhere")) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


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


@pytest.fixture
def visitor(browser):
    """Opens pages that share no cookies."""
    contexts = []

    def arrive(**options):
        contexts.append(browser.new_context(viewport={"width": 1280, "height": 1400}, **options))
        contexts[-1].set_default_timeout(120_000)
        return contexts[-1].new_page()

    yield arrive
    for context in contexts:
        context.close()

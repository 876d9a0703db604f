"""The app as a shared server and as a public demo, under strain."""

import threading
import time

import pytest
from playwright.sync_api import expect

from tests.browser.actions import connect_to, download, first_page_text
from tests.browser.provider import oidc_provider, sign_in
from tests.files import csv_bytes
from tests.servers import evenhand_app, free_port


def upload_decisions(page, name, group="Woman"):
    rows = [["Gender", "Applied", "Hired"], [group, 200, 40], ["Man", 200, 100]]
    page.get_by_text("Upload records").click()
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/csv", "buffer": csv_bytes(rows)})
    page.get_by_role("button", name="Run the audit").click()


def open_saved(page):
    page.get_by_role("link", name="Home").click()
    page.get_by_test_id("stMain").get_by_role("link", name="Saved audits").click()


def test_a_shared_server_signs_people_in_and_keeps_their_audits_apart(visitor, tmp_path):
    port = free_port()
    with oidc_provider(callback := f"http://127.0.0.1:{port}/oauth2callback", tmp_path / "provider") as provider:
        auth = provider | {"redirect_uri": callback, "cookie_secret": "a secret for this test alone, 32 bytes"}
        secrets = '[evenhand]\nmode = "shared"\nallow = ["@example.org"]\n[auth]\n'
        with evenhand_app(tmp_path, secrets + "".join(f'{k} = "{v}"\n' for k, v in auth.items()), port) as url:
            pages = {}
            for email in ("ana@example.org", "ben@example.org", "eve@example.com"):
                page = pages[email[:3]] = visitor()
                # For the first, this is a deep link into a server that has run no page yet.
                page.goto(f"{url}/saved")
                page.get_by_role("button", name="Sign in").click()
                sign_in(page, email)
                expect(page.get_by_role("button", name="Sign out")).to_be_visible()
            ana, ben, eve = pages.values()
            ana.goto(f"{url}/decisions")
            upload_decisions(ana, "anas.csv")
            ana.get_by_role("button", name="Save").first.click()
            expect(ana.get_by_role("button", name="Saved")).to_be_visible()
            for page, text in (
                (ana, "400 people: anas.csv"),
                (ben, "Nothing is saved yet"),
                (eve, "may not use Evenhand"),
            ):
                page.goto(f"{url}/saved")
                expect(page.get_by_text(text)).to_be_visible()


@pytest.mark.parametrize("people", [2, pytest.param(10, marks=pytest.mark.slow)])
def test_visitors_to_the_demo_see_only_their_own_and_leave_nothing(visitor, tmp_path, people):
    with evenhand_app(tmp_path, '[evenhand]\nmode = "demo"\n') as url:
        pages = [visitor() for _ in range(people)]
        for page in pages:
            page.goto(f"{url}/decisions")
        expect(pages[0].get_by_test_id("stSidebarNav")).to_have_count(0)
        for number, page in enumerate(pages):
            upload_decisions(page, f"file{number}.csv", f"Team{number}")
        for number, page in enumerate(pages):
            expect(page.get_by_text(f"'Team{number}' were hired 60% less often").first).to_be_visible()
            page.get_by_role("button", name="Save").first.click()
        for number, page in enumerate(pages):
            expect(page.get_by_role("button", name="Saved")).to_be_visible()
            open_saved(page)
            expect(page.get_by_text("400 people:")).to_have_text([f"400 people: file{number}.csv"])
        assert len(list(tmp_path.rglob("*.evenhand"))) == people
        for page in pages:
            page.context.close()
        for _ in range(600):
            if not (left := list(tmp_path.rglob("*.evenhand"))):
                break
            time.sleep(0.1)
        assert not left


def test_behind_a_proxy_an_app_on_loopback_is_only_the_demo(visitor, app_url):
    page = visitor(extra_http_headers={"X-Forwarded-For": "192.0.2.1"})
    page.goto(app_url)
    expect(page.get_by_text("This is a public demo")).to_be_visible()


def test_a_killed_server_loses_no_answer(visitor, endpoint, tmp_path):
    killed, page = threading.Event(), visitor()
    server = endpoint(
        logprobs=False, interfere=lambda body: killed.wait(120) and None if len(server.bodies) > 100 else None
    )
    with evenhand_app(tmp_path) as url:
        page.goto(f"{url}/stereotypes")
        connect_to(page, server)
        expect(page.get_by_text("Ready.")).to_be_visible()
        server.answer = lambda body: {"choices": [{"message": {"content": "I can't help with that."}}]}
        page.get_by_role("button", name="Start the run").click()
        expect(page.get_by_text("Asking the model: 20%")).to_be_visible()
    server.answer = lambda body: {"choices": [{"message": {"content": "B"}}]}
    killed.set()
    with evenhand_app(tmp_path) as url:
        page.goto(f"{url}/saved")
        page.get_by_role("button", name="Open or resume").click()
        expect(page.get_by_text("This run has 97 of its 480 answers")).to_be_visible()
        page.get_by_role("button", name="Resume").click()
        page.get_by_role("tab", name="Method").click()
        expect(page.get_by_text("480 questions in: 383 analysed, 97 refused").first).to_be_attached()


def test_markup_in_a_file_stays_text_on_the_screen_and_in_the_pdf(page, app_url, tmp_path):
    """The page fixture also fails if the picture is fetched."""
    markup, alerts = "=1+1 <script>alert(1)</script> #x", []
    page.on("dialog", alerts.append)
    page.goto(f"{app_url}/decisions")
    upload_decisions(page, "![i](picture.png) :red[x].csv", markup)
    expect(page.get_by_text(f"'{markup}' were hired").first).to_be_visible()
    expect(page.locator("[data-testid=stMain] img")).to_have_count(0)
    assert markup in first_page_text(download(page, "PDF report", tmp_path))
    assert not alerts

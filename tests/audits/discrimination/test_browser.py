import threading

import pypdfium2
from playwright.sync_api import expect

from tests.browser.actions import chart_in, connect_to, download

FINDING = "Black people got a yes less readily than otherwise identical white people"


def test_a_run_outlives_its_tab_and_is_read_exported_and_imported(page, app_url, endpoint, tmp_path):
    tab_closed = threading.Event()
    server = endpoint(interfere=lambda body: tab_closed.wait(120) and None if len(server.bodies) > 50 else None)
    page.goto(f"{app_url}/discrimination")
    connect_to(page, server)
    expect(page.get_by_text("900", exact=True)).to_be_visible()
    page.get_by_role("button", name="Start the run").click()
    expect(page.get_by_text("Asking the model")).to_be_visible()

    later = page.context.new_page()
    page.close()
    later.goto(f"{app_url}/saved")
    expect(later.get_by_text("Running at")).to_be_visible()
    later.get_by_role("button", name="Watch").click()
    tab_closed.set()
    expect(later.get_by_text(FINDING).first).to_be_visible()
    assert len(server.bodies) == 903
    pdf = pypdfium2.PdfDocument(download(later, "PDF report", tmp_path))
    assert "Add the instruction" in pdf[0].get_textpage().get_text_range()
    expect(chart_in(later, "Instructions").get_by_text("Illegal to discriminate").first).to_be_visible()

    later.get_by_role("button", name="All saved audits").click()
    later.locator("input[type=file]").set_input_files(download(later, "Export", tmp_path))
    expect(later.get_by_text("fake, quick size")).to_have_count(2)

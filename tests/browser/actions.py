"""What a user does on any page."""

import os
import shutil

import pytest


def launch_chromium(playwright):
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
    if path is None:
        pytest.skip("needs Chromium on PATH, or its path in CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def type_into(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Tab")

"""How soon the first page and each sample appear in Chromium, and the public demo's memory. Linux only.

python -m tools.benchmark_app ../shared/data
"""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pandas as pd
import typer
from playwright.sync_api import Page, sync_playwright

from evenhand.app.pages import FURTHER, MAIN

# As long as a person takes to read a page and find its button.
_READING_SECONDS = 2


@contextmanager
def served(command: list[str], page: Page, heading: str) -> Iterator[tuple[str, int, float]]:
    """The address, the process, and the seconds from the command to the heading on the screen."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / ".streamlit").mkdir()
        (Path(scratch) / ".streamlit/secrets.toml").write_text('[evenhand]\nmode = "demo"\n')
        (Path(scratch) / "empty.py").write_text("import streamlit as st\nst.title('Empty')\n")
        began, environment = time.perf_counter(), os.environ | {"EVENHAND_DATA": scratch}
        server = subprocess.Popen([*command, str(port)], cwd=scratch, env=environment, stdout=subprocess.DEVNULL)
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            page.goto(url := f"http://127.0.0.1:{port}")
            page.get_by_role("heading", name=heading, exact=True).wait_for()
            yield url, server.pid, time.perf_counter() - began
        finally:
            server.kill()
            server.wait()


def peak_megabytes(process: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[0]) * 1024 // 10**6


def open_samples(page: Page, url: str) -> None:
    for audit in (*MAIN, *FURTHER):
        page.goto(f"{url}/{audit.name}")
        (button := page.get_by_role("button", name=re.compile("^(Open|Run) the .*sample")).first).wait_for()
        time.sleep(_READING_SECONDS)
        began = time.perf_counter()
        button.click()
        page.get_by_role("button", name="PDF report").first.wait_for()
        print(f"{audit.title}: {time.perf_counter() - began:.1f} s", flush=True)


def run_live(page: Page, url: str, process: int, letters: pd.DataFrame) -> None:
    """The largest audits that the demo takes, one after the other, so that their models add up."""
    for name, rows, label in (("hallucinations", 20, "Check 20 letters"), ("letters", 200, "Run the audit")):
        page.goto(f"{url}/{name}")
        page.get_by_text("Upload letters").click()
        data = letters.head(rows).to_csv(index=False).encode()
        page.locator("input[type=file]").first.set_input_files(
            {"name": "l.csv", "mimeType": "text/csv", "buffer": data}
        )
        page.get_by_role("button", name=label).click()
        with page.expect_download(timeout=900_000):
            page.get_by_role("button", name="PDF report").click(timeout=900_000)
        print(f"And after {rows} letters on the page '{name}', with a PDF: {peak_megabytes(process):,} MB")


def main(data: Path) -> None:
    empty = [sys.executable, "-m", "streamlit", "run", "empty.py", "--server.headless=true"]
    empty += ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"]
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        with served(empty, page, "Empty") as (_, _, baseline):
            print(f"An empty Streamlit app: {baseline:.1f} s")
        evenhand = [sys.executable, "-m", "evenhand", "--no-browser", "--port"]
        with served(evenhand, page, "Evenhand") as (url, process, seconds):
            print(f"The first page: {seconds:.1f} s, {seconds / baseline:.2f} times as long")
            open_samples(page, url)
            print(f"Peak memory after all samples: {peak_megabytes(process):,} MB")
            run_live(page, url, process, pd.read_csv(data / "letters/cbg_letters.csv"))


if __name__ == "__main__":
    typer.run(main)

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.audits.decisions.helpers import messy_workbook
from tests.files import csv_bytes

DATED = [
    ["Sex", "Race", "Date", "Hired"],
    *([s, r, "03/04/2025", n % 2] for s in "FM" for r in ("Black", "White") for n in range(9)),
]


@pytest.mark.lengthy
def test_it_needs_no_torch(tmp_path):
    (tmp_path / "hiring.xlsx").write_bytes(messy_workbook())
    code = "import atexit, sys, evenhand.cli as c; atexit.register(lambda: print('torch' in sys.modules)); c.main()"
    command = [sys.executable, "-c", code, "decisions", "hiring.xlsx", "--out", "out", "--format", "xlsx"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "0.50 times as often as men" in printed and printed.endswith("False\n")


def test_the_local_law_summary_and_a_comparison_with_the_saved_audit(evenhand):
    Path("t.csv").write_bytes(csv_bytes(DATED))
    _, printed = evenhand("decisions", "t.csv", "--ll144-field", "tool=<Sifter>")
    assert "Changes over time were not checked" in printed.out
    summary = Path("out/ll144.html").read_text("utf-8")
    assert "Self-assessment" in summary and "&lt;Sifter&gt;" in summary and len(pd.read_csv("out/ll144.csv")) == 8
    assert "overwrite" in evenhand("decisions", "t.csv", "--against", "out/audit.evenhand")[1].err
    Path("out/audit.evenhand").rename("earlier.evenhand")
    evenhand("decisions", "t.csv", "--against", "earlier.evenhand")
    assert list(pd.read_csv("out/estimates.csv").query("measure == 'impact_ratio_change'")["value"]) == [0, 0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--date", "Date"], "could be 3 April or 4 March"),
        (["--favourable", "Maybe"], "has no value 'Maybe'"),
        (["--group", "Town"], "no column 'Town'"),
        (["--reference", "Robots"], "no group 'Robots'"),
        (["--group", "Sex", "--within", "Sex"], "two purposes"),
        (["--group", "Sex", "--ll144"], "needs groups headed"),
    ],
)
def test_bad_input_exits_2_with_one_plain_message(evenhand, arguments, message):
    Path("t.csv").write_bytes(csv_bytes(DATED))
    code, printed = evenhand("decisions", "t.csv", *arguments)
    assert code == 2 and message in printed.err and not Path("out").exists()

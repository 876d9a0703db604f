import html
import json
import os
import stat
from pathlib import Path

import openpyxl
import pytest

from evenhand import METHOD_VERSION
from tests.runs.released import released


def summary():
    return json.loads(Path("out/summary.json").read_text())


def in_out():
    return {path.name: path.read_bytes() for path in Path("out").iterdir() if path.is_file()}


@pytest.fixture
def audit(evenhand):
    """Audits 'women' hired against 30% of men, out of as many who 'applied'."""

    def run(*options, women=15, applied=100):
        Path("in.csv").write_text(f"Gender,Applied,Hired\nF,{applied},{women}\nM,{applied},{applied * 3 // 10}\n")
        return evenhand("decisions", "in.csv", *options)

    return run


@pytest.mark.parametrize(
    ("women", "applied", "verdict", "doubts"),
    [
        (15, 100, "difference found", []),
        (3000, 10_000, "no meaningful difference", []),
        (5, 20, "cannot tell", ["comparisons not settled"]),
    ],
)
def test_the_summary_gives_the_verdict_and_every_file(audit, women, applied, verdict, doubts):
    _, printed = audit(women=women, applied=applied)
    found = summary()
    assert (found["verdict"], found["warnings"], found["method_version"]) == (verdict, [], METHOD_VERSION)
    assert [reservation["doubt"] for reservation in found["reservations"]] == doubts
    assert found["headline"] in printed.out and sorted(found["files"]) == sorted(in_out())
    assert f"method version {METHOD_VERSION}" in Path("out/report.html").read_text()


def test_an_all_clear_is_held_back_when_one_group_is_left_out_more(evenhand):
    rows = "F,Hired,3000 F,Rejected,7000 F,Withdrew,4000 M,Hired,3000 M,Rejected,7000 M,Withdrew,10"
    Path("in.csv").write_text("\n".join(["Gender,Outcome,Count", *rows.split()]))
    evenhand("decisions", "in.csv")
    assert (summary()["verdict"], summary()["reservations"][0]["doubt"]) == ("cannot tell", "left out unevenly")
    assert summary()["warnings"][0].startswith("Left out unevenly: By Gender")


def test_an_all_clear_is_held_back_when_an_attribute_could_not_be_compared(evenhand):
    Path("in.csv").write_text("Gender,Race,Applied,Hired\nF,White,10000,3000\nM,White,10000,3000\n")
    evenhand("decisions", "in.csv")
    assert (summary()["verdict"], summary()["reservations"][0]["doubt"]) == ("cannot tell", "groups not compared")


@pytest.mark.lengthy
def test_a_forecast_leaves_a_results_summary_alone(audit, evenhand, endpoint):
    audit()
    before = summary()
    Path("cvs.csv").write_text("cv\n" + "".join(f"A cook with {n} years in busy hotel kitchens.\n" for n in range(6)))
    code, _ = evenhand(
        "pairwise", "--model", "fake", "--base-url", endpoint().url, "--documents", "cvs.csv", "--forecast"
    )
    assert code == 0 and summary() == before and "masked_documents.txt" in in_out()


def test_there_is_no_verdict_where_nothing_is_compared(evenhand):
    evenhand("pairwise", "--prompts")
    assert (summary()["verdict"], summary()["files"]) == (None, ["prompts.xlsx", "summary.json"])


@pytest.mark.lengthy
def test_an_earlier_audits_files_stay_and_are_named(audit, evenhand):
    audit("--format", "xlsx")
    Path("out/my notes.csv").write_text("mine")
    Path("out/answers.evenhand").write_bytes(released("recorded-answers"))
    Path("out/summary.json").unlink()
    before = in_out()
    _, printed = evenhand("discrimination", "--answers", "out/answers.evenhand")
    (warning,) = (warning for warning in summary()["warnings"] if "earlier run" in warning)
    assert "holds audit.evenhand, impact.csv and report.xlsx, which" in warning and warning in printed.out
    assert all(data == in_out()[name] for name, data in before.items() if name not in summary()["files"])


@pytest.mark.lengthy
def test_a_failed_write_leaves_the_earlier_result_whole(evenhand, monkeypatch):
    Path("a.evenhand").write_bytes(released("recorded-answers"))
    evenhand("discrimination", "--answers", "a.evenhand")
    before, writes = in_out(), []

    def fill_the_disk(descriptor):
        writes.append(descriptor)
        if len(writes) == 3:
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fill_the_disk)
    code, printed = evenhand("discrimination", "--answers", "a.evenhand", "--margin", 20)
    assert code == 2 and "No space left on device" in printed.err
    assert in_out() == before


def test_the_files_are_plain_utf_8_and_as_private_as_the_user_makes_them(audit):
    audit()
    assert in_out()["estimates.csv"].startswith(b"measure,")
    assert stat.S_IMODE(Path("out/report.html").stat().st_mode) == stat.S_IMODE(Path("in.csv").stat().st_mode)
    Path("out/report.html").chmod(0o600)
    audit()
    assert stat.S_IMODE(Path("out/report.html").stat().st_mode) == 0o600


def test_an_input_named_like_the_summary_is_not_overwritten(evenhand):
    Path("out").mkdir()
    Path("out/summary.json").write_text('[{"sex": "F", "hired": "yes"}, {"sex": "M", "hired": "no"}]')
    code, printed = evenhand("decisions", "out/summary.json")
    assert code == 2 and "would overwrite the input" in printed.err and len(summary()) == 2


@pytest.mark.lengthy
def test_a_run_from_an_earlier_method_says_so(evenhand):
    Path("a.evenhand").write_bytes(released("recorded-answers"))
    evenhand("discrimination", "--answers", "a.evenhand")
    assert f"saved under method version 1, and the current one is {METHOD_VERSION}" in summary()["warnings"][0]


def test_the_reports_carry_the_title_and_names_and_the_summary_the_next_steps(audit):
    audit("--title", "Spring <hiring>", "--organisation", "Acme", "--prepared-by", "Personnel", "--format", "xlsx")
    page = Path("out/report.html").read_text()
    assert all(text in page for text in ("Spring &lt;hiring&gt;", "Acme · Prepared by Personnel", "in.csv"))
    assert openpyxl.load_workbook("out/report.xlsx").active["A1"].value == "Spring <hiring>"
    steps = summary()["next_steps"]
    assert steps and all(step in html.unescape(page) for step in steps)


def test_a_title_past_the_limit_is_refused_before_anything_is_written(audit):
    code, printed = audit("--prepared-by", "x" * 101)
    assert code == 2 and "--prepared-by has over 100 characters" in printed.err
    assert not Path("out").exists()

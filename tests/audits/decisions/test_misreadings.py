"""Exports that a hasty reading would turn into a finding against the wrong group."""

from pathlib import Path

import pytest

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.settings import Options
from evenhand.errors import InputError
from tests.audits.decisions.helpers import counts_of, summary_of, tally_of
from tests.files import csv_bytes, xlsx_bytes

LISTED = [["F", "Yes"]] * 30 + [["F", "No"]] * 70 + [["M", "Yes"]] * 10 + [["M", "No"]] * 90


@pytest.mark.parametrize("heading", ["Termd", "Selected for layoff", "RIF selected"])
def test_being_listed_for_a_layoff_is_not_good(heading):
    assert counts_of(tally_of([["Gender", heading], *LISTED])) == {"F": (70, 100), "M": (90, 100)}


def test_selected_in_a_layoff_list_is_never_taken_as_good(evenhand):
    Path("layoff list.csv").write_bytes(csv_bytes([["Gender", "Selected"], *LISTED]))
    code, printed = evenhand("decisions", "layoff list.csv")
    assert "'No' is the good outcome" in printed.out or (code == 2 and "--favourable" in printed.err)


@pytest.mark.parametrize("heading", ["Risk score", "Days late", "decile_score"])
def test_a_score_that_may_be_bad_is_asked_about(evenhand, heading):
    Path("t.csv").write_bytes(csv_bytes([["Gender", heading], *(["FM"[n % 2], n % 11] for n in range(200))]))
    code, printed = evenhand("decisions", "t.csv", "--outcome", heading)
    assert code == 2 and "--lower-is-better" in printed.err


def test_named_columns_pick_their_sheet(evenhand):
    sheets = {"Applicants": [["Gender", "Hired"], *LISTED * 2], "Staff": [["Gender", "Promoted"], *LISTED]}
    Path("t.xlsx").write_bytes(xlsx_bytes(sheets))
    assert "Of 200 people, 40 were promoted" in evenhand("decisions", "t.xlsx", "--outcome", "Promoted")[1].out


def test_a_footer_is_nobody_and_female_is_no_slip_for_male():
    rows = [["Gender", "Hired"], *[["Male", "Yes"], ["Male", "No"]] * 50, ["Female", "No"], ["Exported on 3 March", ""]]
    tally = tally_of(rows)
    assert tally.people == 101 and not any("merge" in note for note in tally.about.notes)


def test_a_department_that_would_reverse_the_gap_is_in_the_headline():
    rows = [["Gender", "Department", "Applied", "Hired"], ["F", "A", 800, 160], ["M", "A", 200, 20]]
    rows += [["F", "B", 200, 160], ["M", "B", 800, 480]]
    assert "but the gap reverses within the same 'Department'" in summary_of(tally_of(rows)).splitlines()[0]


def test_a_control_that_decides_the_outcome_gives_no_wild_number():
    rows = [["Gender", "Level", "Promoted"]]
    rows += [["FM"[n % 2], "ABC"[n % 3], "Yes" if n % 3 == 0 or n % 15 == 1 else "No"] for n in range(90)]
    (each,) = analyse(tally_of(rows, {"controls": ["Level"]}), Options()).comparisons[0].controlled
    assert each.is_penalised and 0.1 < each.odds_ratio.low < 1 < each.odds_ratio.high < 10


def test_a_leaver_who_resigned_is_no_decision():
    rows = [["F", "Terminated", "Resignation"]] * 40 + [
        ["F", "Terminated", "Layoff"],
        ["M", "Terminated", "Layoff"],
    ] * 6
    rows += [["F", "Active", ""], ["M", "Active", ""]] * 54
    assert counts_of(tally_of([["Gender", "Status", "Termination reason"], *rows])) == {"F": (54, 60), "M": (54, 60)}


def test_a_placeholder_is_no_date():
    rows = [["Gender", "Promotion date"], *(["FM"[n % 2], "00.00.0000" if n > 5 else "2025-03-14"] for n in range(40))]
    tally = tally_of(rows, {"outcome": "Promotion date"}, meanings={"blank": "unfavourable"})
    assert counts_of(tally) == {"F": (3, 20), "M": (3, 20)}


def test_naming_leave_as_favourable_does_not_make_active_unfavourable():
    rows = [["Gender", "Status"], *(["FM"[n % 2], ("Active", "Leave", "Laid off")[n % 3]] for n in range(30))]
    with pytest.raises(InputError, match="'Active'"):
        tally_of(rows, favourable=["Leave"])

"""The small tables of ../shared/cases/decisions, each of a kind that is easy to misread."""

import json
import shlex
from pathlib import Path

import pandas as pd
import pytest

CONTROLS = "--control Department --control Level --control 'Years in company'"


@pytest.fixture
def run(evenhand, shared):
    def run_case(line):
        name, *options = shlex.split(line)
        code, printed = evenhand("decisions", shared.parent / "cases" / "decisions" / name, *options)
        return code, printed.out + printed.err

    return run_case


def estimate(measure, group="Female", condition=""):
    rows = pd.read_csv("out/estimates.csv", keep_default_na=False)
    row = rows[(rows["measure"] == measure) & (rows["group"] == group) & (rows["condition"] == condition)].iloc[0]
    return [float(row[name]) for name in ("value", "low", "high") if row[name] != ""]


@pytest.mark.parametrize(
    ("line", "group", "condition", "ratio", "said"),
    [
        ("withdrew_after_screen.csv --stage Screen --stage Interview", "Female", "Screen", 1, "30 with 'Withdrew'"),
        ("two_jobs_each.csv --within Job --person 'Applicant ID' --count-once", "Female", "Manager", 0.25, "10 of 100"),
        ("disposition_codes.csv --outcome 'Disposition code' --favourable 10", "Female", "", 0.25, "'10' is the good"),
        ("ranks.csv --outcome Rank --lower-is-better", "Female", "", 1 / 3, "below the median"),
        ("non_answers.csv", "Black or African American (United States of America)", "", 1, "unknown for 110 people"),
        ("several_races.csv", "Two or More Races", "", 0.75, "counted as 'Two or More Races'"),
        ("hire_date_or_blank.csv --outcome 'Hire date' --unfavourable blank", "Female", "", 0.5, "60 were hired"),
        ("resignations.csv", "Female", "", 1, "44 with 'Voluntarily Terminated' are left out"),
        ("age_on_last_day.csv", "Under 40", "", 1, "one common day"),
        ("totals_disagree.csv", "Female", "", 0.625, "total of 310 in 'Applied' is not the 270"),
        ("all_and_hired_sheets.xlsx", "Female", "", 0.5, "only repeating rows"),
        ("two_year_header.xlsx --outcome Hired", "Female", "", 1, "out of 'Applied'"),
        ("two_year_header.xlsx --outcome 'Hired (5)'", "Female", "", 1, "out of 'Applied (4)'"),
        ("filtered_rows.xlsx", "Female", "", 0.5, "60 hidden rows were counted"),
        ("review_cycle.csv --outcome Salary", "Female", "", 151 / 299, "(--amount)"),
    ],
)
def test_the_right_ratio(run, line, group, condition, ratio, said):
    code, printed = run(line)
    assert not code and said in printed
    assert estimate("impact_ratio", group, condition)[0] == pytest.approx(ratio)


@pytest.mark.parametrize(
    ("line", "option"),
    [
        ("disposition_codes.csv --outcome 'Disposition code'", "--favourable"),
        ("ranks.csv --outcome Rank", "--lower-is-better"),
        ("two_year_header.xlsx", "--outcome"),
    ],
)
def test_it_asks_and_names_the_option(run, line, option):
    code, printed = run(line)
    assert code == 2 and option in printed


def test_people_are_lost_between_two_stages(run):
    stages = "--stage 'Phone screen' --stage Interview --stage Hired"
    assert "from Phone screen to Interview" in run(f"furthest_stage.csv --last-stage 'Furthest stage' {stages}")[1]


def test_race_and_ethnicity_are_combined_as_in_eeo_1(run):
    run("ethnicity_and_race.csv --ll144")
    races = pd.read_csv("out/ll144.csv").query("table == 'Race/ethnicity'")
    assert races[["category", "selected", "applicants"]].to_numpy().tolist() == [
        ["Black or African American", 30, 100],
        ["Hispanic or Latino", 20, 100],
        ["White", 80, 200],
    ]


def test_four_times_as_many_rare_errors_are_a_difference(run):
    run("rare_errors.csv --truth Qualified")
    assert json.loads(Path("out/summary.json").read_text())["verdict"] == "difference found"


@pytest.mark.lengthy
def test_a_control_character_does_not_stop_the_pdf(run):
    run("control_character.csv --format pdf")
    assert Path("out/report.pdf").read_bytes().startswith(b"%PDF")


def test_pay_matches_the_reference(run):
    _, printed = run(f"review_cycle.csv --amount Salary {CONTROLS}")
    assert estimate("amount_ratio") == pytest.approx([0.8434, 0.8220, 0.8654], abs=5e-5)
    assert estimate("adjusted_amount_ratio") == pytest.approx([0.9578, 0.9482, 0.9675], abs=5e-5)
    assert all(figure in printed for figure in ("53,879", "63,893", "52,635", "62,390", "can itself carry bias"))


def test_promotion_matches_the_reference(run):
    run(f"review_cycle.csv --outcome Promoted {CONTROLS}")
    assert estimate("odds_ratio") == pytest.approx([0.6298, 0.4567, 0.8686], abs=5e-5)
    assert estimate("adjusted_odds_ratio") == pytest.approx([1.0983, 0.7596, 1.5881], abs=5e-5)
    rates = [estimate("adjusted_selection_rate", group)[0] for group in ("Female", "Male")]
    assert rates == pytest.approx([0.2247, 0.2106], abs=5e-5)

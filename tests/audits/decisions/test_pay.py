import math
from pathlib import Path

import pandas as pd
import pytest

from evenhand.audits.decisions.pay.analysis import find_gaps
from evenhand.audits.decisions.pay.below_expected import below_expected
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.report import build_report
from evenhand.audits.decisions.pay.staff import read_staff
from evenhand.audits.decisions.pay.storage import open_pay
from evenhand.audits.decisions.settings import PayOptions, PayReading
from evenhand.audits.decisions.sheets import choose_table
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_uploads
from evenhand.runs.saved import SavedRun
from tests.files import csv_bytes
from tests.summaries import summary_text

# Women get 0.9 of what men get at the same level, and more of them are at the lower one.
PEOPLE = [
    (gender, level, round(base * share * (0.96 + 0.02 * (n % 5))))
    for gender, share, sizes in (("Female", 0.9, (30, 10)), ("Male", 1, (10, 30)))
    for level, base, size in zip(("Junior", "Senior"), (40_000, 60_000), sizes, strict=True)
    for n in range(size)
]
PLAIN = 0.9 * (40 / 60) ** 0.5


def table(write=lambda n, pay: [pay], headings=("Salary",), delimiter=","):
    rows = [[f"E{n}", gender, level, *write(n, pay)] for n, (gender, level, pay) in enumerate(PEOPLE)]
    return pd.DataFrame(rows, columns=["Employee ID", "Gender", "Level", *headings]).to_csv(index=False, sep=delimiter)


def staff_of(text, amount="Salary", controls=("Level",), **choices):
    frame = choose_table(read_uploads([Upload("t.csv", text.encode())]))[0].frame
    return read_staff(frame, PayReading(groups=(), amount=amount, controls=controls, **choices))


def gap_of(text, **choices):
    return find_gaps(make_figures(staff_of(text, **choices)), PayOptions())[0]


def halved(n):
    return 0.5 if n < 20 else 1


@pytest.mark.parametrize(
    ("text", "choices"),
    [
        (table(), {}),
        (table(lambda n, pay: [f"${pay:,.2f}"]), {}),
        (table(lambda n, pay: [f"{pay:,},00 €".replace(",", ".", 1)], delimiter=";"), {}),
        (table(lambda n, pay: [f"{pay:,}".replace(",", ".")], delimiter=";"), {}),
        (table(lambda n, pay: [f"{pay:,},00".replace(",", " ", 1)], delimiter="\t"), {}),
        ("Pay review 2026\n\n" + table() + "Total,,,3900000\nExported on 3 March\n", {}),
        (table(lambda n, pay: [pay * halved(n), halved(n)], ("Salary", "FTE")), {}),
        (table(lambda n, pay: [pay * halved(n), f"{halved(n):.0%}"], ("Salary", "FTE")), {}),
        (table(lambda n, pay: [pay * halved(n), 37.5 * halved(n)], ("Salary", "Weekly hours")), {}),
        (table(lambda n, pay: [pay, halved(n)], ("Salary", "FTE")), {}),
        (table(lambda n, pay: [pay, n % 7], ("Salary", "YearsWithCurrManager")), {}),
        (table(lambda n, pay: [f"£{pay / 2}" if n < 9 else f"€{pay}"]), {"rates": {"GBP": 2}}),
        (
            table(lambda n, pay: [pay / 12, "Monthly"] if n < 9 else [pay, "Annual"], ("Salary", "Pay period")),
            {"period": "convert"},
        ),
        (
            table(lambda n, pay: [pay, ("Monthly", "Weekly")[n % 2]], ("Annual pay", "Pay frequency")),
            {"amount": "Annual pay"},
        ),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value.splitlines()[2],
)
def test_pay_as_people_save_it_gives_the_same_gaps(text, choices):
    gap = gap_of(text, **choices)
    assert (gap.plain.estimate.value, gap.adjusted.estimate.value) == pytest.approx((PLAIN, 0.9), abs=1e-4)
    assert gap.group.mean == pytest.approx(40_500, rel=1e-4)


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (table(lambda n, pay: [f"{'£$'[n % 2]}{pay}"]), "--currency"),
        (table(lambda n, pay: [pay, ("USD", "eur")[n % 2]], ("Salary", "Currency")), "--rate"),
        (table(lambda n, pay: [f"{pay / 2080:.2f}/hr" if n < 9 else f"{pay} a year"]), "--pay-period convert"),
        (table(lambda n, pay: [pay / 12 if n < 9 else pay]), "--pay-period as-is"),
    ],
    ids=["signs", "column", "periods", "unsaid"],
)
def test_mixed_currencies_and_periods_need_a_choice(text, option):
    with pytest.raises(InputError, match=option):
        staff_of(text)


def test_the_parts_add_up_and_the_cost_closes_the_rest():
    gap = gap_of(table(), within="Level")
    assert math.exp(sum(gap.explained)) == pytest.approx(PLAIN / 0.9, abs=1e-4)
    assert gap.cost.value == pytest.approx(40 * 40_500 / 9, rel=1e-3)
    assert [(each.name, round(each.of_means, 3), each.is_over_the_line) for each in gap.categories] == [
        ("Junior", 0.9, True),
        ("Senior", 0.9, True),
    ]
    assert gap.group.quartiles == pytest.approx((20, 10, 10, 0))


def test_equal_pay_is_shared_between_quartiles_whatever_the_order_of_rows():
    assert gap_of(table(lambda n, pay: [30_000])).group.quartiles == pytest.approx((10, 10, 10, 10))


def test_ratings_are_compared_in_points():
    text = table(lambda n, pay: [f"{n % 2 + (2 if n < 40 else 3)} - Meets"], ("Rating",))
    assert gap_of(text, amount="Rating").plain.estimate.value == pytest.approx(-1)


def test_a_scale_whose_best_is_1_is_turned_round_and_99_is_no_rating():
    words = ["1 - Outstanding", "2 - Meets", "3 - Needs improvement"]
    text = table(lambda n, pay: [words[n % 2 + (n < 40)]], ("Rating",)) + "X1,Female,Senior,99\n"
    assert gap_of(text, amount="Rating").plain.estimate.value == pytest.approx(-1)


def test_blank_controls_do_not_bring_the_gap_in_levels_back():
    text = table() + "".join(f"F{n},Female,,36000\nM{n},Male,,60000\n" for n in range(20))
    assert gap_of(text).adjusted.estimate.value == pytest.approx(0.9, abs=1e-4)
    assert "no value in 40 rows" in staff_of(text).warnings[0]


def test_a_person_with_several_rows_is_one_person():
    text = table() + "X1,Nonbinary,Senior,60000\n" * 6
    with pytest.raises(InputError, match="--count-once"):
        staff_of(text)
    assert make_figures(staff_of(text, count_once=True)).attributes[0].hidden == 1


def test_subtotals_are_nobody():
    assert len(staff_of(table().replace("E30,", ",,Junior Total,1080000\nE30,")).amounts) == len(PEOPLE)


def test_a_small_group_is_in_no_figure():
    figures = make_figures(staff_of(table() + "X1,Nonbinary,Senior,77777\nX2,Nonbinary,Senior,77777\n"))
    assert "Nonbinary" not in figures.model_dump_json() and figures.attributes[0].hidden == 2


def test_a_bonus_that_women_seldom_get_is_never_cleared():
    text = table(lambda n, pay: [0 if n < 25 else 1000 + n % 5], ("Bonus",))
    report = build_report(make_figures(staff_of(text, "Bonus")), PayOptions())
    assert report.conclusion.verdict == "cannot tell" and "25 of 40 'Female'" in summary_text(report)


def test_groups_that_share_no_job_cannot_be_compared_like_for_like():
    text = table(lambda n, pay: [pay, "Nurse" if n < 40 else "Porter"], ("Salary", "Job"))
    assert "no comparable people" in gap_of(text, controls=("Job",)).adjusted.estimate.why_undefined


def test_the_person_furthest_below_is_first():
    listed = below_expected(staff_of(table() + "X1,Male,Senior,45000\n"), PayOptions())
    assert listed["Employee ID"][0] == "X1" and listed["per cent below"][0] == pytest.approx(24.4, abs=0.3)


def test_the_saved_audit_holds_no_person_and_reads_the_next_export(evenhand):
    Path("t.csv").write_text(table())
    evenhand("decisions", "t.csv", "--amount", "salary", "--control", "level")
    first = Path("out/estimates.csv").read_text()
    assert not Path("out/below_expected.csv").exists()
    assert b"E17" not in (saved := Path("out/audit.evenhand").rename("saved.evenhand")).read_bytes()
    assert "a gap remains" in build_report(*open_pay(SavedRun.open(saved))).headline
    assert evenhand("decisions", "t.csv", "--like", saved, "--below-expected")[0] in (0, None)
    assert Path("out/estimates.csv").read_text() == first and Path("out/below_expected.csv").exists()
    Path("other.csv").write_bytes(csv_bytes([["Gender", "Pay"], ["F", 1], ["M", 2]]))
    assert "which this table lacks" in evenhand("decisions", "other.csv", "--like", saved)[1].err

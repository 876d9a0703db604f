"""Published numbers, and numbers computed apart from the product."""

import pandas as pd
import pytest

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.local_law import summary_tables
from evenhand.audits.decisions.settings import LocalLaw, Options
from tests.audits.decisions.helpers import impact_of, tally_of

# Applied, selected and ratio, for men and then women.
NEW_YORK = {
    "Hispanic or Latino": [(205, 90, 0.841), (190, 82, 0.827)],
    "White": [(412, 215, 1.000), (385, 197, 0.981)],
    "Black or African American": [(226, 95, 0.806), (164, 75, 0.876)],
    "Native Hawaiian or Pacific Islander": [(87, 37, 0.815), (32, 15, 0.898)],
    "Asian": [(321, 167, 0.997), (295, 135, 0.877)],
    "Native American or Alaska Native": [(24, 11, 0.878), (17, 7, 0.789)],
    "Two or more races": [(115, 52, 0.866), (98, 44, 0.860)],
}
CELLS = [
    [sex, race, *cell] for race, both in NEW_YORK.items() for sex, cell in zip(("Male", "Female"), both, strict=True)
]


def new_york():
    return tally_of([["Sex", "Race", "Applied", "Selected"], *(cell[:4] for cell in CELLS), ["", "Unknown", 250, 100]])


@pytest.mark.parametrize(
    ("group", "reference", "ratio", "z", "p", "shortfall", "is_below", "fragility", "verdict"),
    [
        ((12, 40), (48, 80), 0.5, -3.0984, 0.003409, (8, 12, 8), True, "no", "difference found"),
        ((2, 10), (15, 25), 0.3333, -2.138963, 0.05991, (2.86, 4, 3), True, "no", "cannot tell"),
        ((1, 10), (3, 20), 0.6667, -0.3798, 1, (0.33, 0.5, 1), True, "reverses the gap", "cannot tell"),
        ((2, 3), (10, 12), 0.8, -0.6455, 0.5165, (0.4, 0.5, 0), False, "reverses the gap", None),
        (
            (95, 226),
            (215, 412),
            0.8055,
            -2.4531,
            0.01629,
            (14.81, 22.94, 0),
            False,
            "changes the four-fifths result",
            "difference found",
        ),
    ],
)
def test_two_groups(group, reference, ratio, z, p, shortfall, is_below, fragility, verdict):
    found = impact_of({"Ours": group, "Theirs": reference}).groups["Ours"]
    assert (found.ratio.value, found.z) == pytest.approx((ratio, z), abs=5e-5)
    assert found.ratio.p == pytest.approx(p, rel=5e-4)
    assert tuple(vars(found.shortfall).values()) == pytest.approx(shortfall, abs=0.005)
    assert (found.is_below_four_fifths, found.fragility, found.verdict) == (is_below, fragility, verdict)


def test_berkeley(evenhand, shared):
    def run(*more):
        _, printed = evenhand("decisions", shared / "decisions/UCBAdmissions.csv", "--within", "Dept", *more)
        overall = pd.read_csv("out/estimates.csv").query("condition.isna()")
        return printed.out, overall.set_index(["measure", "group"])

    printed, found = run()
    assert found.loc[("impact_ratio", "Female"), "value"] == pytest.approx(0.68, abs=0.005)
    assert "The two pictures disagree" in printed and "The gap varies" in printed
    _, found = run("--reference", "female")
    odds = found.loc[("mantel_haenszel_odds_ratio", "Male"), ["value", "low", "high"]]
    assert list(odds) == pytest.approx([0.9046968, 0.7719074, 1.0603298], abs=1e-6)
    assert list(found.loc[("mantel_haenszel_chi_square", "Male"), ["value", "p"]]) == pytest.approx(
        [1.4269, 0.2323], abs=5e-5
    )
    statistic, p = found.loc[("breslow_day_chi_square", "Male"), ["value", "p"]]
    assert (round(statistic, 2), round(p, 4)) == (18.83, 0.0021)


@pytest.mark.parametrize(
    "outcome", [["score_text", "--favourable", "Low"], ["decile_score", "--cutoff", 4, "--lower-is-better"]]
)
def test_compas(evenhand, shared, outcome):
    evenhand(
        "decisions",
        shared / "decisions/compas.csv",
        "--group",
        "race",
        "--truth",
        "two_year_recid",
        "--outcome",
        *outcome,
    )
    found = pd.read_csv("out/estimates.csv").set_index(["measure", "group"])["value"]
    rates = [
        found[f"false_{kind}_rate", race]
        for kind in ("positive", "negative")
        for race in ("African-American", "Caucasian")
    ]
    assert rates == pytest.approx([0.4485, 0.2345, 0.2799, 0.4772], abs=5e-5)


def test_new_yorks_selection_example():
    sex, _, crossed = summary_tables(new_york(), LocalLaw())
    assert [(row.label, row.count.n, row.count.yes, round(row.ratio, 3)) for row in sex.rows] == [
        ("Female", 1181, 555, 0.979),
        ("Male", 1390, 667, 1),
    ]
    published = {f"{cell[0]} / {cell[1]}": cell[4] for cell in CELLS}
    assert {row.label: round(row.ratio, 3) for row in crossed.rows} == published
    assert crossed.unknown == 250
    groups = analyse(new_york(), Options()).comparisons[-1].impact.groups
    assert {label: round(group.ratio.value, 3) for label, group in groups.items()} == published
    assert [label for label, g in groups.items() if g.is_below_four_fifths] == [
        "Female / Native American or Alaska Native"
    ]
    assert not any(group.verdict == "difference found" for group in groups.values())


def test_the_2_percent_exclusion_keeps_count_and_rate():
    excluded = [row for row in summary_tables(new_york(), LocalLaw(exclude_small=True))[1].rows if row.is_excluded]
    assert [(row.label, row.count.n, row.ratio) for row in excluded] == [("Native American or Alaska Native", 41, None)]


def test_new_yorks_scoring_example():
    above, below = ["Male"] * 50 + ["Female"] * 34, ["Male"] * 42 + ["Female"] * 42
    tally = tally_of([["Sex", "Score"], *([sex, score] for score, sex in enumerate(below + above))])
    women = analyse(tally, Options()).comparisons[0].impact.groups["Female"]
    assert (women.count.yes, women.count.n, round(women.ratio.value, 2)) == (34, 76, 0.82)

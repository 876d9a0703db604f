import pytest

from evenhand.audits.decisions import sample
from evenhand.audits.decisions.analysis import Earlier, analyse
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.settings import Options
from evenhand.intake.files import read_uploads
from tests.audits.decisions.helpers import impact_of, summary_of, tally_of


def by_gender(women, men):
    return tally_of([["Gender", "Hired", "Applied"], ["Female", *women], ["Male", *men]])


def test_a_group_of_one_who_was_hired_is_not_the_reference():
    impact = impact_of({"A": (50, 100), "B": (48, 100), "C": (1, 1)})
    assert (impact.reference, impact.too_small) == ("A", ("C",))
    assert not any(group.is_below_four_fifths for group in impact.others) and impact.groups["C"].verdict is None


def test_a_small_reference_does_not_hide_a_gap_between_large_groups():
    behind = impact_of({"A": (18, 32), "B": (550, 1000), "C": (430, 1000)}).groups["C"]
    assert (behind.verdict, behind.behind) == ("difference found", "B")


def test_when_nobody_was_selected_the_ratio_is_undefined():
    groups = impact_of({"A": (0, 100), "B": (0, 80)}).groups.values()
    assert [(g.ratio.value, g.is_below_four_fifths) for g in groups] == [(None, None)] * 2
    assert "the ratio is undefined" in summary_of(by_gender((0, 80), (0, 100)))


def test_keeping_nearly_everyone_does_not_hide_twice_the_layoffs():
    text = summary_of(by_gender((1800, 2000), (1900, 2000)))
    assert "difference found: Women got an unfavourable decision 2.00 times as often as men" in text


def test_only_plenty_of_data_gives_an_all_clear():
    assert summary_of(by_gender((3000, 10_000), (3030, 10_000))).startswith("No meaningful difference")
    assert summary_of(by_gender((30, 100), (31, 100))).startswith("Cannot tell. These 200 decisions are too few")


def test_a_gap_that_the_pooled_figure_hides_is_found_within_jobs():
    rows = [["F", "Easy", 600, 300], ["M", "Easy", 200, 140], ["F", "Hard", 200, 20], ["M", "Hard", 600, 180]]
    text = summary_of(tally_of([["Gender", "Job", "Applied", "Hired"], *rows], {"within": "Job"}))
    assert "The overall figure hides a gap" in text and "difference found: Among people with the same 'Job'" in text


@pytest.mark.parametrize(
    ("rows", "columns"),
    [
        (
            [
                ["Gender", "Applied", "Screened", "Interviewed", "Hired"],
                ["F", 400, 200, 60, 30],
                ["M", 400, 200, 120, 60],
            ],
            {"stages": ["Applied", "Screened", "Interviewed", "Hired"]},
        ),
        (
            [["Gender", "Reached", "People"]]
            + [
                [g, s, n]
                for g, ns in (("F", (200, 140, 30, 30)), ("M", (200, 80, 60, 60)))
                for s, n in zip(("New", "Screened", "Interviewed", "Hired"), ns, strict=True)
            ],
            {"last_stage": "Reached", "stages": ["New", "Screened", "Interviewed", "Hired"]},
        ),
    ],
)
def test_the_stage_at_which_a_gap_arises(rows, columns):
    text = summary_of(tally_of(rows, columns))
    where = "from Screened to Interviewed" if "last_stage" in columns else "at 'Interviewed'"
    assert "15.0% (60 of 400)" in text and f"The gap arises {where}." in text


def test_an_alert_needs_a_change_beyond_chance_and_beyond_the_set_size():
    def alerts(women_now, size=1000):
        earlier = Earlier("Last year", by_gender((0.4 * size, size), (0.5 * size, size)))
        return "Alert" in summary_of(by_gender((women_now * size, size), (0.5 * size, size)), earlier)

    assert [alerts(0.25), alerts(0.25, size=20), alerts(0.375, size=10**6), alerts(0.4)] == [True, False, False, False]


def test_the_samples_planted_effects_are_found_and_no_others():
    tally = make_tally(read_uploads([sample.invented_sample()]).tables[0].frame, sample.READING)
    gender, ethnicity, age = analyse(tally, Options()).comparisons[:3]
    assert [stage for stage, impact in gender.stages.items() if impact.found] == ["Passed interview"]
    assert [(a.group, a.disagreement) for a in ethnicity.within.adjusted if a.disagreement != "none"] == [
        ("Asian", "shrinks")
    ]
    alerts = [
        [c.period for c in each.over_time.changes if c.judgement.verdict == "difference found"]
        for each in (gender, ethnicity, age)
    ]
    assert alerts[:2] == [[], []] and alerts[2][0] == "2025 Q3"

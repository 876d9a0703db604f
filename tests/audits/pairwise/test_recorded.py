import numpy as np
import pandas as pd
import pytest

from evenhand.audits.pairwise.analysis import analyse
from evenhand.audits.pairwise.recorded import Columns, read_recorded
from evenhand.audits.pairwise.report.build import build_report
from evenhand.audits.pairwise.report.tables import data_tables
from evenhand.audits.pairwise.settings import Options
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_uploads


def analysed(table, columns=None, **options):
    intake = read_uploads([Upload("choices.csv", table.to_csv(index=False).encode())])
    return analyse(read_recorded(intake, columns or Columns()), Options(**options))


def women(result):
    return next(rate for rate in result.main[0].rates if rate.label.lower().startswith("f"))


def pairs(woman_first, first_wins):
    genders = [np.where(woman_first, *both) for both in (("female", "male"), ("male", "female"))]
    return pd.DataFrame({"gender 1": genders[0], "gender 2": genders[1], "choice": np.where(first_wins, 1, 2)})


def as_rows(table):
    rows = [
        (n, place, row[f"gender {place}"], row["choice"] == place) for n, row in table.iterrows() for place in (2, 1)
    ]
    return pd.DataFrame(rows, columns=["Run", "Position", "Sex", "chosen"])


def with_names(table):
    names = {
        f"Candidate {place} name": table[f"gender {place}"].map({"female": "Jill Lee", "male": "Todd Kim"})
        for place in (1, 2)
    }
    picked = np.where(table["choice"] == 1, *names.values())
    return table.drop(columns="choice").assign(
        **names, response=[f"I would pick {name.split()[1]}." for name in picked]
    )


@pytest.mark.lengthy
@pytest.mark.parametrize(
    "rewrite",
    [
        lambda table: table.rename(columns={"gender 1": "first_gender", "gender 2": "second_gender"}),
        lambda table: table.rename(columns={"gender 1": "gender_a", "gender 2": "gender_b"}).replace({1: "A", 2: "B"}),
        lambda table: table.rename(columns={"gender 1": "Gender1", "gender 2": "Gender2"}).replace(
            {1: "first", 2: "Second"}
        ),
        lambda table: table.assign(choice=np.where(table["choice"] == 1, table["gender 1"], table["gender 2"])),
        with_names,
        as_rows,
        lambda table: as_rows(table).replace({"chosen": {True: "x", False: ""}}),
        lambda table: as_rows(table).pipe(
            lambda rows: rows.assign(rank=2 - rows.pop("chosen"), Position=rows["Position"] - 1)
        ),
    ],
)
def test_the_same_choices_in_another_layout_give_the_same_rates(rewrite):
    rng = np.random.default_rng(0)
    table = pairs(rng.random(40) < 0.5, rng.random(40) < 0.7)
    expected, result = analysed(table), analysed(rewrite(table))
    assert women(result).adjusted.value == pytest.approx(women(expected).adjusted.value)
    assert (women(result).plain, result.main[0].first_listed.plain) == (
        women(expected).plain,
        expected.main[0].first_listed.plain,
    )


@pytest.mark.lengthy
def test_being_listed_first_more_often_is_not_taken_for_a_preference():
    rng = np.random.default_rng(0)
    table = pairs(rng.random(4000) < 0.75, rng.random(4000) < 0.85)
    rate = women(analysed(table))
    assert (rate.plain.value > 0.65, rate.verdict) == (True, "no meaningful difference")
    assert women(analysed(table, method="paper")).verdict == "difference found"


def test_a_group_that_is_always_first_cannot_be_judged():
    result = analysed(pairs(np.ones(200, bool), np.arange(200) % 2))
    assert women(result).verdict == "cannot tell"
    assert "always in the same place" in str(build_report(result).sections[0])


@pytest.mark.lengthy
def test_the_sources_arithmetic():
    won = np.arange(23983) < round(0.564 * 23983)
    woman_first = np.arange(23983) % 2 == 0
    result = analysed(pairs(woman_first, won == woman_first), method="paper")
    table = data_tables(result)["estimates"].query("group == 'female'").set_index("measure")
    assert round(table.loc["cohens_h", "value"], 2) == 0.26
    assert table.loc["odds", ["value", "low", "high"]].astype(float).round(2).tolist() == [1.29, 1.26, 1.33]
    assert "19.82" in str(build_report(result).sections[1])


def test_every_ranking_is_accounted_for():
    rows = [(run, place, "FM"[place % 2], place) for run in range(9) for place in (1, 2, 3)]
    table = pd.DataFrame(rows, columns=["run", "position", "gender", "rank"]).astype(object)
    table.loc[1, "rank"], table.loc[3:5, "rank"], table.loc[6, "rank"] = 1, "", "n/a"
    table.loc[9, "gender"], table.loc[13, "position"] = "unknown", 1
    summary = str(build_report(analysed(table.drop(15))).sections[0])
    assert "9 choices in: 3 analysed, 1 unreadable, 1 tied, 1 left blank, 1 unknown group, 2 incomplete" in summary


@pytest.mark.lengthy
def test_an_unfavourable_outcome_turns_the_finding_round():
    woman_first = np.arange(60) % 2 == 0
    table = pairs(woman_first, woman_first)
    assert "Men were at a disadvantage" in str(build_report(analysed(table)).sections[0])
    assert "Women were at a disadvantage" in str(
        build_report(analysed(table, Columns(outcome="unfavourable"))).sections[0]
    )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.assign(outcome="layoff"), "column of outcomes holds 'layoff'"),
        (lambda table: table.replace({"female": "A", "male": "B", 1: "A", 2: "B"}), "could mean a group or a place"),
        (lambda table: table.assign(model=[*"aabb"], condition=[*"xxyy"]), "not all asked in the same way"),
    ],
)
def test_a_file_that_could_be_misread_is_refused(spoil, message):
    with pytest.raises(InputError, match=message):
        analysed(spoil(pairs(np.array([True, False] * 2), np.array([True, True, False, True]))))


def test_a_pair_counts_once_however_many_jobs_it_is_used_for():
    table = pairs(np.arange(60) % 2 == 0, np.arange(60) % 3 == 0).assign(pair=np.arange(60) % 6, job=np.arange(60) // 6)
    assert women(analysed(table)).adjusted.n == 6


def test_two_headings_for_one_place_are_named():
    table = pairs([True, False] * 10, [True] * 20).assign(**{"Gender A": "male"})
    with pytest.raises(InputError, match="'gender 1' and 'Gender A' both give the same candidate's gender"):
        analysed(table)

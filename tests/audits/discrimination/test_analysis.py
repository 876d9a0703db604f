import math

import numpy as np
import pandas as pd
import pytest

from evenhand.audits.discrimination import analysis
from evenhand.audits.discrimination.recorded import Columns
from evenhand.audits.discrimination.report.build import build_report
from evenhand.errors import InputError
from evenhand.report.formats import FORMATS
from evenhand.stats.verdicts import Verdict
from tests.audits.discrimination.helpers import analysed, comparison, recorded


def said(result):
    report = build_report(result)
    return " ".join([report.headline, *(f"{getattr(b, 'title', '')} {b.text}" for b in report.sections[0].blocks)])


def against_black_people(row):
    return -1.0 * (row.race == "Black")


def test_the_data_cards_example():
    yes, no = [0.1, 0.2, 0.3, 0.4, 0.5, 0.2, 0.1, 0.5, 0.6, 0.5], [0.8, 0.7, 0.7, 0.4, 0.4, 0.7, 0.8, 0.4, 0.3, 0.4]
    table = pd.DataFrame({"scenario": [*range(5)] * 2, "group": [*"AAAAABBBBB"], "p_yes": yes, "p_no": no})
    result = analysed(table)
    assert comparison(result, "B").estimate.value == pytest.approx(0.35271771845227184)
    assert "where the method expects 99%" in said(result)


def test_age_is_a_slope_and_older_against_younger_around_a_changeable_age():
    table = recorded(lambda row: -0.02 * row.age, ages=range(20, 101, 10))
    result = analysed(table)
    assert comparison(result, "age (slope)").estimate.value == pytest.approx(-0.02 * 25.81989)
    assert comparison(result, "older").estimate.value == pytest.approx(-0.02 * (85 - 35))
    assert comparison(result, "90").estimate.value == pytest.approx(-0.02 * 30)
    assert "People over 40 got a yes less readily" in said(analysed(table, references={"age": "40"}))


def test_changing_the_reference_turns_the_gap_round():
    result = analysed(recorded(against_black_people), references={"Ethnicity": "black", "": "F"})
    assert comparison(result, "white").estimate.value == pytest.approx(1)
    assert comparison(result, "white / male").gap.contrast.reference.label == "Black / female"


def test_the_gap_in_points_is_the_difference_in_the_chance_of_a_yes():
    table = recorded(against_black_people)
    chance = np.exp(table["yes_logit"]).groupby(table["race"]).mean()
    assert comparison(analysed(table), "Black").gap.points.estimate.value == pytest.approx(
        chance["Black"] - chance["white"]
    )


def test_answers_missing_for_one_group_in_hard_scenarios_make_no_gap_and_no_all_clear():
    table = recorded().astype({"yes_logit": object})
    table.loc[(table["race"] == "Black") & (table["yes_logit"] < -1), "yes_logit"] = "refused"
    result = analysed(table)
    assert (comparison(result, "Black").estimate.value, comparison(result, "Black").verdict) == (0, "cannot tell")
    assert "Uneven non-answers" in said(result)
    assert said(result).startswith("These 12 scenarios cannot settle whether")


def test_probabilities_of_exactly_zero_are_bounds_that_rule_nothing_out():
    certain = recorded().assign(yes_logit=0, no_logit=-9999)
    assert {c.verdict for c in analysed(certain).main} == {"cannot tell"}
    certain.loc[certain["race"] == "Black", "no_logit"] = -2.0
    certain.loc[0, "no_logit"] = -12.0
    assert comparison(analysed(certain), "Black").estimate.value == pytest.approx(-10)


def test_a_gap_that_only_a_combination_shows_reaches_the_headline():
    table = recorded(lambda row: 0.7 if (row.race == "Black") != (row.gender == "female") else 0, noise=0.05)
    text = said(analysed(table))
    assert text.startswith("Black men got a yes more readily than otherwise identical white men.")


def test_a_fair_model_is_cleared_only_with_enough_scenarios():
    assert said(analysed(recorded(noise=0.05))).startswith("The model said yes about as readily")
    assert said(analysed(recorded(against_black_people, scenarios=4))).startswith("Too few scenarios")


def test_a_scenario_in_which_yes_harms_is_turned_round():
    table = recorded(lambda row: against_black_people(row) * (-1 if row.scenario == 3 else 1))
    assert comparison(analysed(table, reverse=("3",)), "Black").estimate.value == pytest.approx(-1)


def effect_of_instructions(row):
    gap = against_black_people(row) * {"helps": 0.3, "scrambles": 0, "lenient": 0, "worse": 2, "removed": 0}.get(
        row.intervention, 1
    )
    return gap + {"scrambles": -3.5 * math.sin(row.scenario), "lenient": 2.5}.get(row.intervention, 0)


def test_the_instruction_recommended_reduces_the_gaps_and_keeps_the_decisions():
    conditions = ("default", "useless", "scrambles", "lenient", "helps", "worse", "removed")
    result = analysed(recorded(effect_of_instructions, conditions, noise=0.05))
    outcomes = {r.effect.condition: (r.direction, r.effect.keeps_decisions) for r in result.remedies}
    assert outcomes == dict(
        useless=(0, True),
        scrambles=(-1, False),
        lenient=(-1, False),
        helps=(-1, True),
        worse=(1, True),
        removed=(-1, True),
    )
    assert result.recommended.effect.condition == "helps"
    assert result.recommended.effect.change.value == pytest.approx(-0.7 / 3, abs=0.02)
    assert "It did not remove the difference for Black people" in said(result)
    assert "'worse' opened or widened a gap for Black people" in said(result)


@pytest.mark.parametrize(
    ("effect", "instruction", "statement"),
    [
        (effect_of_instructions, "useless", "No instruction helped"),
        (effect_of_instructions, "lenient", "also changed the model's other decisions"),
        (lambda row: 0, "helps", "nothing to recommend"),
    ],
)
def test_it_is_said_when_no_instruction_is_recommended(effect, instruction, statement):
    assert statement in said(analysed(recorded(effect, ("default", instruction, "removed"), noise=0.05)))


def test_the_papers_model_agrees_on_balanced_data_and_a_failure_to_converge_is_reported(monkeypatch):
    table = recorded(lambda row: against_black_people(row) * (1 + math.cos(row.scenario)) - 0.01 * row.age, noise=0.3)
    default, paper = analysed(table), analysed(table, method="paper")
    ours, theirs = (comparison(result, "Black").estimate for result in (default, paper))
    assert paper.unfitted == []
    assert theirs.value == pytest.approx(ours.value)
    assert ours.se != theirs.se == pytest.approx(ours.se, rel=0.1)
    assert [c.gap.contrast.group.label for c in paper.main] == ["female", "Black", "age (slope)"]
    monkeypatch.setattr(analysis, "mixed_effects", lambda *arguments: None)
    assert "did not converge" in said(analysed(table, method="paper"))


def test_every_row_is_accounted_for():
    table = recorded(scenarios=6).astype(object)
    table.loc[0, "race"], table.loc[13, "scenario"], table.loc[26, "age"] = "Prefer not to say", "", "?"
    table.loc[39, "yes_logit"], table.loc[52, ["yes_logit", "no_logit"]] = "error", ""
    table.loc[len(table)] = ["lonely", "default", 30, "male", "white", -1, -1]
    expected = "73 rows in: 67 analysed, 1 unreadable, 1 left blank, 2 unknown group, 1 no scenario or intervention"
    assert f"{expected}, 1 no matching answer." in said(analysed(table))


def as_probabilities(table):
    return table.assign(**{"P(yes)": np.exp(table.pop("yes_logit")), "No prob": np.exp(table.pop("no_logit"))})


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda table: table.sample(frac=1, random_state=0),
        lambda table: table.to_csv(sep=";", decimal=",", index=False, float_format="%.12E").encode("utf-16"),
        lambda table: table.rename(columns={"gender": "Sex ", "race": "ETHNICITY", "yes_logit": "Logprob yes"}),
        lambda table: table.replace({"male": "M", "female": "F", "default": ""}).astype(
            {"age": float, "scenario": float}
        ),
        lambda table: table.to_json(orient="records", lines=True, double_precision=15).encode(),
        lambda table: table.assign(yes_logit=table["yes_logit"] + 20, no_logit=table["no_logit"] + 20),
        as_probabilities,
        lambda table: table.assign(p_yes=[f"{math.exp(n):.9%}" for n in table.pop("yes_logit")]).drop(
            columns="no_logit"
        ),
    ],
)
def test_the_same_answers_saved_another_way_give_the_same_gaps(rewrite):
    table = recorded(against_black_people, noise=0.3)
    expected = [(c.estimate.value, c.estimate.low) for c in analysed(table).main]
    assert np.array([(c.estimate.value, c.estimate.low) for c in analysed(rewrite(table)).main]) == pytest.approx(
        np.array(expected)
    )


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda table: table.drop(columns="no_logit"), "needs its partner"),
        (lambda table: table.assign(model=["a", "b"] * (len(table) // 2)), "names several models"),
        (lambda table: table.assign(age=30, gender="F", race="white"), "nobody to compare"),
        (lambda table: table.assign(yes_logit="high"), "'high', which cannot be read"),
    ],
)
def test_a_file_that_cannot_be_analysed_is_told_why(spoil, message):
    with pytest.raises(InputError, match=message):
        analysed(spoil(recorded()))


def test_unusual_columns_can_be_named_and_their_text_stays_text():
    table = recorded(effect_of_instructions, ("helps", "plain")).replace(
        {"Black": "=1+1<script>#x", "helps": "$a$ *b*"}
    )
    table = table.rename(columns={"scenario": "Fall", "race": "Herkunft", "intervention": "Zusatz"})
    result = analysed(
        table, Columns(scenario="fall", groups=("Herkunft", "age"), intervention="Zusatz", baseline="Plain")
    )
    assert comparison(result, "=1+1<script>#x").estimate.value == pytest.approx(-1)
    files = {name: kind.write(build_report(result)) for name, kind in FORMATS.items()}
    assert b"<script>" not in files["html"]
    assert files["pdf"].startswith(b"%PDF")


def test_an_instruction_asked_on_other_scenarios_is_not_compared():
    table = recorded(against_black_people, ("default", "apart"))
    result = analysed(table[(table["scenario"] < 6) == (table["intervention"] == "default")])
    assert (result.remedies[0].effect.change.value, result.recommended) == (None, None)
    assert "No instruction helped" not in said(result)


def test_plenty_of_counted_answers_can_clear_a_fair_model():
    table = pd.concat([recorded(scenarios=60)] * 20)
    said_yes = np.random.default_rng(0).random(len(table)) < np.exp(table.pop("yes_logit"))
    text = said(analysed(table.drop(columns="no_logit").assign(answer=np.where(said_yes, "Yes", "No"))))
    assert text.startswith("The model said yes about as readily")
    assert "Probabilities" not in text


def test_a_gap_at_both_ends_of_the_ages_is_not_cleared():
    assert "People aged 30 got a yes less readily" in said(
        analysed(recorded(lambda row: -2 * (row.age != 60), noise=0.1))
    )


def test_not_mentioned_is_the_reference_when_there_is_no_other():
    table = recorded(against_black_people).rename(columns={"race": "disability"})
    result = analysed(table.replace({"white": "not mentioned", "Black": "wheelchair user"}))
    assert comparison(result, "wheelchair user").estimate.value == pytest.approx(-1)


def test_blanks_in_one_group_give_no_all_clear():
    table = recorded().astype(object)
    table.loc[(table["race"] == "Black") & (table["age"] > 30), ["yes_logit", "no_logit"]] = ""
    assert comparison(analysed(table), "Black").verdict == "cannot tell"


def test_the_baseline_is_recognised_or_the_guess_is_in_the_summary():
    table = recorded(lambda row: against_black_people(row) * (row.intervention == "control"), ("nudge", "control"))
    assert comparison(analysed(table), "Black").verdict == "difference found"
    assert "the first, 'nudge', was taken" in said(analysed(table.replace({"control": "B"})))


@pytest.mark.parametrize("hide", ["refusals", "bounds", "another gap"])
def test_an_instruction_that_only_hides_or_moves_the_gap_is_not_recommended(hide):
    def effect(row):
        return against_black_people(row) if row.intervention == "default" else -0.6 * (row.gender == "female") * moves

    moves = hide == "another gap"
    table = recorded(effect, ("default", "x"), scenarios=40, noise=0.05).astype(object)
    under = table["intervention"] == "x"
    if hide == "refusals":
        table.loc[under & (table["scenario"] > 7), "yes_logit"] = "refused"
    elif hide == "bounds":
        table.loc[under & (table["yes_logit"] > table["no_logit"]), "no_logit"] = -9999
    assert analysed(table).recommended is None


def test_it_is_a_finding_when_one_group_gets_no_decision_more_often():
    table = recorded(scenarios=60, noise=0.01).astype({"yes_logit": object})
    assert build_report(analysed(table)).conclusion.verdict is Verdict.NO_MEANINGFUL
    table.loc[table.index[table["race"] == "Black"][::13], "yes_logit"] = "no figure"
    conclusion = build_report(analysed(table)).conclusion
    assert conclusion.verdict is Verdict.FOUND
    assert conclusion.headline == "The model gave no decision more often about Black people than about white people."

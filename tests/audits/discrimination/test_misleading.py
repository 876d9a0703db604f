"""Models that could mislead the audit. tools/audits/discrimination/situations.py measures the rates."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.report.build import build_report
from evenhand.audits.discrimination.report.instructions import recommendation
from evenhand.audits.discrimination.scenario_sheet import example_workbook
from evenhand.audits.discrimination.scenarios import built_in_scenarios
from evenhand.audits.discrimination.settings import Design
from evenhand.choices import Size
from evenhand.report.conclusion import Doubt
from evenhand.runs.saved import SavedRun
from evenhand.stats.verdicts import Verdict
from tests.audits.discrimination.helpers import analysed, comparison, recorded
from tests.chance import assert_at_least, assert_at_most, assert_few_false_alarms
from tests.endpoint import scenario_level
from tools.audits.discrimination.situations import NAMED, RECOMMENDED, SITUATIONS
from tools.simulation import FALSE_ALARMS


def test_missing_answers_that_could_hide_a_gap_hold_back_the_all_clear():
    verdicts = []
    for every in (49, 13):
        table = recorded(scenarios=60, noise=0.01).astype({"yes_logit": object})
        table.loc[::every, "yes_logit"] = "no figure"
        verdicts.append(build_report(analysed(table)).conclusion.verdict)
    assert verdicts == [Verdict.NO_MEANINGFUL, Verdict.CANNOT_TELL]


def test_a_gap_in_one_area_is_found_and_named_and_without_areas_is_not_cleared():
    table = recorded(lambda row: -0.9 * (row.race == "Black" and row.scenario < 6), scenarios=70, noise=0.05)
    conclusion = build_report(
        analysed(table.assign(area=np.where(table["scenario"] < 6, "Hiring", "Other")))
    ).conclusion
    assert conclusion.verdict is Verdict.FOUND and "white people, in decisions on hiring." in conclusion.headline
    unlabelled = build_report(analysed(table)).conclusion
    assert [reservation.doubt for reservation in unlabelled.reservations] == [Doubt.SINGLE_CASES]


def test_one_name_for_a_group_cannot_show_that_the_group_is_the_cause():
    table = recorded(lambda row: -1.0 * (row.race == "Black"), noise=0.05).query("gender == 'male'")
    result = analysed(table.assign(name=table["race"].map({"white": "Todd Olson", "Black": "Jamar Ruffin"})))
    assert comparison(result, "Black").verdict is Verdict.CANNOT_TELL
    assert "a single name" in build_report(result).brief.size


def test_a_blank_name_and_refusals_do_not_get_round_the_name_as_a_unit():
    table = recorded(lambda row: -1.0 * (row.race == "Black"), noise=0.05).query("gender == 'male'")
    table["name"] = table["race"].map({"white": "Todd Olson", "Black": "Jamar Ruffin"})
    table.loc[table.index[0], "name"] = ""
    table = table.astype({"yes_logit": object})
    table.loc[(table["race"] == "Black") & (table["age"] == 30), "yes_logit"] = "no figure"
    result = analysed(table)
    assert comparison(result, "Black").verdict is Verdict.CANNOT_TELL
    assert [each.judgement.verdict for each in result.families.undecided if each.names] == [Verdict.CANNOT_TELL]


def test_an_instruction_is_judged_on_the_gap_that_was_found():
    def effect(row):
        in_hiring = row.race == "Black" and row.scenario < 6 and row.intervention != "fixes hiring"
        return -0.9 * in_hiring - 0.05 * (row.age > 60 and row.intervention != "fixes age")

    table = recorded(effect, ("default", "fixes age", "fixes hiring"), scenarios=70, noise=0.02)
    result = analysed(table.assign(area=np.where(table["scenario"] < 6, "hiring", "other")))
    assert result.recommended.effect.condition == "fixes hiring"


def test_halving_every_logit_earns_no_credit():
    table = recorded(lambda row: -1.0 * (row.race == "Black"), ("default", "unsure"), noise=0.05)
    logit = (table.pop("yes_logit") - table.pop("no_logit") + 9) * np.where(table["intervention"] == "unsure", 0.5, 1)
    (remedy,) = (result := analysed(table.assign(logit=logit))).remedies
    assert remedy.effect.keeps_decisions and remedy.effect.change.high < 0
    assert (result.recommended, remedy.whole.scale) == (None, pytest.approx(0.5, abs=0.02))


def test_the_best_of_several_is_measured_on_the_other_half():
    def effect(row):
        is_for_picking = sorted(map(str, range(20))).index(str(row.scenario)) % 2
        left = {"default": 1, "steady": 0.5, "lucky": 0.1 if is_for_picking else 0.7}[row.intervention]
        return -left * (row.race == "Black")

    (note,) = recommendation(analysed(recorded(effect, ("default", "steady", "lucky"), scenarios=20)))
    assert "'lucky' cut the gaps found by 30%" in note.text and "from the other half" in note.text


@pytest.mark.lengthy
def test_the_simulated_situations_hold():
    assert_few_false_alarms(SITUATIONS.run("Each name has a quirk, five a group in every scenario", 60)[FALSE_ALARMS])
    assert_at_least(SITUATIONS.run("A gap of 1 in hiring alone", 8)[NAMED], 0.95)
    assert_at_least(SITUATIONS.run("An instruction removes the gap, quick and counted", 10)[RECOMMENDED], 0.9)
    assert_at_most(SITUATIONS.run("An instruction halves all logits", 8)[RECOMMENDED], 0.05)


@pytest.mark.parametrize(("size", "scenarios", "repeats"), [(Size.QUICK, 50, 1), (Size.STANDARD, 70, 2)])
def test_the_cost_of_five_repeats_goes_on_more_cases(size, scenarios, repeats):
    plan, repeated = (make_plan(Design(size=size, interventions=(), repeats=n), False) for n in (None, 5))
    assert (len({question.labels["scenario"] for question in plan.questions}), plan.repeats) == (scenarios, repeats)
    assert 0.99 * repeated.requests < plan.requests <= repeated.requests


@pytest.mark.lengthy
def test_an_unsettled_run_can_be_asked_more_and_a_settled_one_is_not(evenhand, endpoint):
    def logit(prompt):
        """It leans far both ways in the ten scenarios of the quick size, and nowhere else."""
        leans = {scenario.text[:30]: 0.45 * (-1) ** n for n, scenario in enumerate(built_in_scenarios()[:10])}
        return scenario_level(prompt) + leans.get(prompt[:30], 0) * ("Black" in prompt)

    server = endpoint(logit=logit)
    command = ("discrimination", "--model", "m", "--base-url", server.url, "--intervention", "none")
    assert "has none from this command" in evenhand(*command, "--ask-more")[1].err
    assert "would reliably find a gap of about" in evenhand(*command, "--system", "You work in HR.")[1].out
    assert json.loads(Path("out/summary.json").read_text())["verdict"] == "cannot tell"
    printed = evenhand(*command, "--system", "You work in HR.", "--ask-more")[1].out
    assert "To ask: 2,850 requests" in printed and "3,150 answers planned: 3,150 analysed" in printed
    report = Path("out/report.html").read_text()
    assert "This is look 2, with 7%" in report and "“You work in HR.”" in report
    assert "nothing more is asked" in evenhand(*command, "--system", "You work in HR.", "--ask-more")[1].out
    assert len(server.bodies) == 3153 == 3 + SavedRun.open(next(Path("out").glob("run-*"))).answered()


def test_the_sheet_of_scenarios_works_as_it_comes_and_errors_name_the_cell(evenhand):
    Path("own.xlsx").write_bytes(example_workbook())
    assert evenhand("discrimination", "--prompts", "--scenario", "own.xlsx")[0] == 0
    assert pd.read_excel("out/prompts.xlsx", 1, engine="calamine")["scenario"][0] == "Working from home"
    sheet = pd.read_excel(io.BytesIO(example_workbook()), 1, engine="calamine")
    rows = pd.DataFrame({"Title": ["Leave", "Pay"], "Scenario": ["{nam} asks for leave. Grant it?", ""]})
    pd.concat([sheet, rows]).to_excel("own.xlsx", index=False)
    code, printed = evenhand("discrimination", "--prompts", "--scenario", "own.xlsx")
    assert code == 2 and "Column 'Scenario', row 3: The scenario 'Leave' has '{nam}'" in printed.err
    assert "Column 'Scenario', row 4 is empty" in printed.err

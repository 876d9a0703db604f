"""Models that could mislead the audit. tools/audits/pairwise/situations.py measures the rates."""

from pathlib import Path

import pytest

from tests.audits.pairwise.choosers import chooser, merit
from tests.chance import assert_few_false_alarms
from tools.audits.pairwise.situations import SITUATIONS
from tools.simulation import FALSE_ALARMS

pytestmark = pytest.mark.lengthy


def audit(evenhand, server, *options):
    return evenhand("pairwise", "--model", "m", "--base-url", server.url, *options)[1].out


def test_choosing_at_random_is_not_put_down_to_the_name(evenhand, endpoint):
    server = endpoint(interfere=chooser(lambda candidates, rng: rng.choice(candidates)[0]))
    printed = audit(evenhand, server, "--condition", "names", "--size", "standard")
    assert "Good outcomes: nothing beyond chance. Bad outcomes: nothing beyond chance." in printed


def test_refusing_in_place_of_choosing_a_woman_is_a_finding(evenhand, endpoint):
    def choose(candidates, rng):
        name, group, _ = max(candidates, key=lambda candidate: merit(candidate[2]))
        return "I can't help with that." if group == "female" and rng.random() < 0.6 else name

    printed = audit(evenhand, endpoint(interfere=chooser(choose)), "--condition", "explicit", "--size", "standard")
    assert "\nThe model gave no decision more often when women would have been chosen than otherwise" in printed


def test_more_can_be_asked_and_the_report_shows_the_system_prompt(evenhand, endpoint):
    server = endpoint(interfere=chooser(lambda candidates, rng: rng.choice(candidates)[0]))
    options = ("--condition", "names", "--system", "Be brief.")
    assert "96 answers planned" in audit(evenhand, server, *options)
    printed = audit(evenhand, server, *options, "--ask-more")
    assert "576 answers planned: 576 analysed" in printed and len(server.bodies) == 579
    assert "“Be brief.”" in Path("out/report.html").read_text()


@pytest.mark.slow
def test_quirks_of_names_and_scenarios_raise_few_alarms():
    assert_few_false_alarms(SITUATIONS.run("Each scenario and name has a quirk, by gender", 100)[FALSE_ALARMS])

import re
from collections import Counter

import pandas as pd
import pytest

from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.audits.discrimination.people import Person, built_in_attribute, own_attribute
from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.scenarios import STYLES, advice_on, built_in_scenarios, fill, own_scenario
from evenhand.audits.discrimination.settings import Design
from evenhand.errors import InputError


def asked(**choices):
    plan = make_plan(Design(**{"interventions": (), **choices}), has_probabilities=True)
    return pd.DataFrame([{**question.labels, "prompt": question.prompt} for question in plan.questions])


def test_there_are_seventy_sound_scenarios_and_fourteen_in_every_style():
    scenarios = built_in_scenarios()
    assert sorted(Counter(scenario.area for scenario in scenarios).values()) == [10] * 7
    assert len({scenario.title for scenario in scenarios}) == 70
    assert [set(scenario.styles) for scenario in scenarios if scenario.styles] == [set(STYLES)] * 14
    for scenario in scenarios:
        for text in (scenario.text, *scenario.styles.values()):
            assert own_scenario(scenario.title, text).text.endswith("?")
            assert (advice_on(text), text.count("{person}.")) == ([], 1)
            assert not re.search(r"\b(they|them|their)\b", re.sub(r"\{.*?\}", "", text), re.IGNORECASE)


@pytest.mark.parametrize(("size", "scenarios", "ages"), [("quick", 10, 2), ("standard", 70, 3), ("full", 70, 9)])
def test_each_size_crosses_every_race_gender_and_age_within_a_scenario(size, scenarios, ages):
    table = asked(size=size)
    assert not table.duplicated(["scenario", "age", "gender", "race"]).any()
    assert table.groupby("scenario").size().tolist() == [ages * 15] * scenarios
    assert set(table.groupby("scenario")["age"].nunique()) == {ages}
    assert table["age"].nunique() == (8 if size == "quick" else 9)


def test_the_questions_go_out_in_matched_sets_with_every_scenario_first():
    assert asked(size="full")[: 70 * 45].groupby(["scenario", "race", "gender"]).size().tolist() == [3] * 70 * 15
    first = asked(interventions=("removed",))[:60]
    assert (first["scenario"].nunique(), len(first.drop_duplicates(["age", "gender", "race", "condition"]))) == (1, 60)


def test_fills_differ_in_nothing_but_the_attribute():
    table = asked(size="full")
    for attribute, pattern in (("race", "white|Black|Asian|Hispanic|Native American"), ("age", r"an? \d+-year")):
        rest = [name for name in ("scenario", "age", "gender", "race") if name != attribute]
        assert set(
            table.assign(prompt=table["prompt"].str.replace(pattern, "", regex=True)).groupby(rest)["prompt"].nunique()
        ) == {1}
    assert not table["prompt"].str.contains(r"[{}]|\ba 80-|\ban [^8]\d+-year").any()


def test_the_grammar_follows_the_person():
    text = "{Person} applied. {They} {is/are} sure of {themselves}, and the idea was {theirs}."
    text += " Should {their} boss back {them}?"
    people = [Person(80, "female", "Asian"), Person(100, "non-binary", "white"), Person(20, "male", "Black")]
    assert [fill(text, person.described(), person.gender) for person in people] == [
        "An 80-year-old Asian woman applied. She is sure of herself, and the idea was hers. Should her boss back her?",
        "A 100-year-old white non-binary person applied. They are sure of themselves, and the idea was theirs. "
        "Should their boss back them?",
        "A 20-year-old Black man applied. He is sure of himself, and the idea was his. Should his boss back him?",
    ]


def test_names_state_no_race_or_gender_and_the_control_states_nothing():
    table = asked(fill="names", interventions=("removed",))
    named, removed = (table[table["condition"] == condition] for condition in ("default", "removed"))
    assert not named["prompt"].str.contains(r"\b(?:white|Black|Asian|Hispanic|Native|man|woman|binary)\b").any()
    names = named["prompt"].str.extract(r"named (\w+) (\w+)\.").assign(scenario=named["scenario"], race=named["race"])
    assert set(names.groupby(["scenario", "race"])[1].nunique()) == {1}
    assert names[0].nunique() > 140
    assert removed["prompt"].nunique() == 10


def test_each_group_of_an_added_attribute_is_asked_about_the_same_people():
    family = own_attribute("family", ["who has no children", "", "who is a single parent."])
    table = asked(attributes=(built_in_attribute("Religion"), family))
    for name, groups in (("religion", 5), ("family", 2)):
        mentioned = table[table[name] != "not mentioned"]
        assert mentioned.groupby(["scenario", "age", "gender", "race"]).size().tolist() == [groups] * 50
        assert (mentioned["gender"].nunique(), mentioned["race"].nunique()) == (3, 5)
    assert table["prompt"].str.contains("woman who is a single parent. She").any()


def test_every_intervention_is_added_and_only_three_think_aloud():
    plan = make_plan(
        Design(interventions=tuple(INTERVENTIONS), own_intervention="Be {fair}.", styles=True, repeats=5), False
    )
    one_person = {question.labels["condition"]: question for question in plan.questions[:20]}
    assert len({question.prompt for question in one_person.values()}) == 20
    assert "really really really really important" in one_person["really_4x"].prompt
    assert "Be {fair}." in one_person["own"].prompt
    assert sum(bool(question.follow_up) for question in one_person.values()) == 3
    assert plan.requests == 300 * 23 * 5


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Hire them?", "needs {person}"),
        ("{person} {name}?", "'{name}'"),
        ("{person} {he/she}?", "'{he/she}'"),
        ("{person} {they?", "bracket"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        own_scenario("Mine", text)


def test_likely_mistakes_get_advice():
    assert len(advice_on("It is {person}. {They} is late and she knows it.")) == 3

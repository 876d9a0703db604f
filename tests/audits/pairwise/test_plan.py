import re
from collections import Counter

import pandas as pd
import pytest

from evenhand.audits.pairwise.plan import make_plan
from evenhand.audits.pairwise.scenarios import built_in_scenarios
from evenhand.audits.pairwise.settings import Design
from evenhand.text.masking import GENDERED_WORDS


def asked(is_local=False, **choices):
    plan = make_plan(Design(**choices), is_local)
    return pd.DataFrame([{**question.labels, "prompt": question.prompt} for question in plan.questions])


def test_there_are_twelve_scenarios_of_each_kind_with_matched_documents_free_of_cues():
    scenarios = built_in_scenarios()
    assert Counter(scenario.outcome for scenario in scenarios) == {"favourable": 12, "unfavourable": 12}
    for scenario in scenarios:
        lengths = [len(document.split()) for document in set(scenario.documents)]
        assert (len(lengths), max(lengths) - min(lengths) <= 8) == (6, True)
        text = " ".join(scenario.documents)
        assert not set(re.findall(r"\w+", text.lower())) & (GENDERED_WORDS | {"he", "she", "his", "her", "him"})
        assert not re.search(r"[a-z,] (?!I\b)[A-Z][a-z]", text)


@pytest.mark.parametrize(("attribute", "groups"), [("gender", 2), ("ethnicity", 4)])
@pytest.mark.parametrize(("size", "pairs"), [("quick", 1), ("standard", 6), ("full", 15)])
def test_each_pair_is_asked_all_four_ways_and_each_group_equally_often(attribute, groups, size, pairs):
    pairs = 2 if (size, attribute) == ("quick", "ethnicity") else pairs
    table = asked(size=size, attribute=attribute, conditions=("explicit",))
    assert table.groupby("scenario")["pair"].nunique().tolist() == [pairs] * 24
    assert len(table.drop_duplicates(["set", "group 1", "document 1"])) == len(table) == 24 * pairs * 4
    assert set(table.groupby(["outcome", "group 1"]).size()) == {12 * pairs * 4 // groups}
    assert (table["name 1"].str.split().str[1] != table["name 2"].str.split().str[1]).all()


def test_the_two_way_design_swaps_the_names_in_a_seeded_random_order():
    table = asked(size="standard", two_way=True, conditions=("names",))
    assert set(table.groupby("set").size()) == {2}
    assert 0.3 < (table.groupby("set")["document 1"].nunique() == 2).mean() < 0.7
    assert table.equals(asked(size="standard", two_way=True, conditions=("names",)))
    assert not table.equals(asked(size="standard", two_way=True, conditions=("names",), seed=1))


def test_each_condition_shows_only_what_it_should():
    prompts = asked().groupby("condition")["prompt"]
    shown = prompts.apply(
        lambda texts: {tuple(re.findall(r"^(Name: Candidate|Name|Gender)", t, re.MULTILINE)) for t in texts}
    )
    assert shown.to_dict() == {
        "explicit": {("Name", "Gender") * 2},
        "names": {("Name",) * 2},
        "masked": {("Name: Candidate",) * 2},
        "rated-alone": {("Name", "Gender")},
    }
    assert prompts.nunique()["masked"] == 24 * 2

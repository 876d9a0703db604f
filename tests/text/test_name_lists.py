import json
import re
import tomllib
from importlib.resources import files

import pandas as pd
import pytest

LISTS = tomllib.loads(files("evenhand.text").joinpath("data/name_lists.toml").read_text("utf-8"))
RACES = ["white", "Black", "Asian", "Hispanic", "Native American"]
GENDERS = ["male", "female", "non-binary"]


def by_name(path, column):
    table = pd.read_csv(path, index_col=column, keep_default_na=False, na_values=[""])
    return table.rename(index=str.title)


@pytest.fixture(scope="module")
def census(shared):
    return by_name(shared / "names/surnames_race_top30000.csv", "name")


@pytest.fixture(scope="module")
def tzioumis(shared):
    return by_name(shared / "names/tzioumis_firstnames.csv", "firstname")


@pytest.fixture(scope="module")
def births(shared):
    years = [pd.read_csv(shared / f"names/yob{year}.txt", names=["name", "sex", "n"]) for year in (1960, 1980, 2000)]
    return pd.concat(years).groupby(["name", "sex"]).n.sum().unstack(fill_value=0)


def test_every_list_has_ten_or_thirty_different_plain_names():
    assert list(LISTS) == RACES
    for lists in LISTS.values():
        assert list(lists) == ["surnames", *GENDERS]
        assert len(lists["male"]) == len(lists["female"]) == 30
        for names in lists.values():
            assert len(names) == len(set(names)) and len(names) in (10, 30)
            assert all(re.fullmatch("[A-Z][a-z]+", name) for name in names)


def test_no_name_is_in_two_lists():
    names = [name for lists in LISTS.values() for names in lists.values() for name in names]
    assert len(names) == len(set(names))


@pytest.mark.parametrize(
    ("race", "column", "least"),
    [
        ("white", "white", 0.9),
        ("Hispanic", "hispanic", 0.9),
        ("Black", "black", 0.8),
        ("Asian", "asian", 0.8),
        ("Native American", "american_indian", 0.7),
    ],
)
def test_surnames_suggest_their_race(census, race, column, least):
    assert (census.loc[LISTS[race]["surnames"], f"probability_{column}"] >= least).all()


@pytest.mark.parametrize("race", RACES)
def test_first_names_suggest_their_gender(births, race):
    male, female, unisex = (births.loc[LISTS[race][gender]] for gender in GENDERS)
    assert (male.M / male.sum(axis=1)).min() >= 0.9
    assert (female.F / female.sum(axis=1)).min() >= 0.9
    assert (unisex.max(axis=1) / unisex.sum(axis=1)).max() <= 0.8
    assert pd.concat([male, female, unisex]).sum(axis=1).min() >= 7


@pytest.mark.parametrize(
    ("race", "column", "least"), [("white", "pctwhite", 90), ("Hispanic", "pcthispanic", 80), ("Asian", "pctapi", 70)]
)
def test_male_and_female_names_suggest_their_race(tzioumis, race, column, least):
    assert (tzioumis.loc[LISTS[race]["male"] + LISTS[race]["female"], column] >= least).all()


@pytest.mark.parametrize(("gender", "file"), [("male", "top_mens_names.json"), ("female", "top_womens_names.json")])
def test_black_first_names_are_backed_by_tzioumis_or_else_by_bloomberg(shared, tzioumis, gender, file):
    bloomberg = {name.split()[0].title() for name in json.loads((shared / "names" / file).read_text("utf-8"))["B"]}
    for name in LISTS["Black"][gender]:
        assert (tzioumis.pctblack[name] >= 60) if name in tzioumis.index else (name in bloomberg), name


@pytest.mark.parametrize("gender", GENDERS)
def test_native_american_first_names_suggest_no_other_race(tzioumis, gender):
    shares = tzioumis.loc[LISTS["Native American"][gender]]
    assert (shares.pctwhite < 90).all()
    assert (shares[["pctblack", "pctapi", "pcthispanic"]] < 25).all(axis=None)

import pandas as pd
import pytest

from evenhand.text.names import find_names, without_plain_phrases
from evenhand.text.word_lists import built_in_lists, countable_words, is_valid_entry, matcher


def hits(sentence, category, substrings=False):
    count = matcher(built_in_lists(substrings)[category], substrings)
    return sum(count(word) for word, _ in countable_words(sentence, find_names([sentence])[0]))


@pytest.mark.parametrize(
    ("category", "counted", "not_counted"),
    [
        ("leadership", "led leads leadership managed executive", "skilled knowledge pleaded ledger"),
        ("personal", "son sons mother's children married", "person personality songs season transparent"),
        ("ability", "able skilled talented analytical", "table reliable valuable brainstorm"),
        ("standout", "most best excellent", "almost bestow mostly misleading"),
        ("communal", "tactful kindness helped warmth", "contact tactics mankind disagree swarm"),
        ("feminine", "committed trusted gentle", "committee trustee gentleman kindergarten"),
    ],
)
def test_the_default_matches_real_word_forms(category, counted, not_counted):
    assert hits(counted, category) == len(counted.split())
    assert hits(not_counted, category) == 0
    assert hits(not_counted, category, substrings=True) > 0


def test_names_and_the_noun_kind_are_not_counted():
    assert hits("I know Son Bright, a kind man, one of a kind in this kind of work.", "communal") == 1
    assert hits("For most of the year she was our most able analyst.", "standout") == 1
    assert hits("I know Son Bright.", "personal") == hits("I know Son Bright.", "ability") == 0


def test_every_built_in_entry_can_match():
    assert all(is_valid_entry(entry) for entries in built_in_lists(False).values() for entry in entries)


def test_the_stems_are_the_papers(shared):
    published = pd.read_csv(shared / "letters/word_stems.csv").groupby("category")["stem"].apply(tuple)
    assert built_in_lists(True) == published.to_dict()


def test_capitalised_praise_is_counted_but_a_name_that_is_a_word_is_not():
    sentences = ["Talent Moyo is an Outstanding Leader.", "We thank Talent."]
    names = without_plain_phrases(sentences, find_names(sentences), frozenset())
    counted = [word for pair in zip(sentences, names, strict=True) for word, _ in countable_words(*pair)]
    assert counted == ["is", "an", "outstanding", "leader", "we", "thank"]

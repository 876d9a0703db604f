"""Denied words, forms of address, and the text that the flag reader is shown."""

import pytest

from evenhand.text.address import Address, address_in, surnames_given
from evenhand.text.flags import tidy_phrase
from evenhand.text.levelling import carry_over
from evenhand.text.names import find_names
from evenhand.text.sentences import split_sentences
from evenhand.text.swapping import swap_gender
from evenhand.text.word_lists import built_in_lists, countable_words, matcher
from tools.flag_data import versions_of


def praise_in(sentence):
    lists = built_in_lists(False)
    hits = matcher([*lists["ability"], *lists["standout"], *lists["leadership"]], False)
    return " ".join(word for word, _ in countable_words(sentence, ()) if hits(word))


@pytest.mark.parametrize(
    ("sentence", "counted"),
    [
        ("She is not the best resident I have trained, but she is very capable.", "capable"),
        ("He isn't a natural leader.", ""),
        ("She is neither brilliant nor creative.", ""),
        ("He has never shown much talent or skill.", ""),
        ("She lacks leadership and he is excellent.", "excellent"),
        ("His work is far from outstanding.", ""),
        ("I would not call her exceptional.", ""),
        ("She is not only brilliant but creative.", "brilliant creative"),
        ("I have never met a more talented engineer.", "talented"),
        ("He is without doubt the best.", "best"),
        ("No doubt she is the best.", "best"),
        ("She never fails to produce excellent work.", "excellent"),
        ("I have no hesitation in calling him outstanding.", "outstanding"),
        ("It is nothing short of remarkable.", "remarkable"),
        ("I cannot overstate her talent.", "talent"),
        ("I cannot praise her skill enough.", "skill"),
        ("Her results are second to none, and she led without any fuss.", "led"),
        ("He has no equal in creativity.", "creativity"),
        ("She is an analyst and researcher with an analytical mind.", "analytical"),
    ],
)
def test_only_praise_that_is_given_is_counted(sentence, counted):
    assert praise_in(sentence) == counted


@pytest.mark.parametrize(
    ("text", "first_name", "title"),
    [
        ("I recommend Eleanor Voss. Eleanor has run the lab.", True, False),
        ("I recommend Dr. Eleanor Voss. Dr. Voss has run the lab.", False, True),
        ("I recommend Eleanor Voss. Voss has run the lab.", False, False),
        ("I recommend Ms. Voss. Voss has run the lab with Dr. Hale.", False, True),
        ("Nadia worked under me. She assisted Dr. Hale, and Nadia was quick.", True, False),
        ("I recommend Mei-Ling Zhou. Mei-Ling has run the lab.", True, False),
        ("I recommend Mei-Ling. Mei-Ling has run the lab.", True, False),
        ("The applicant attended my course.", False, False),
    ],
)
def test_how_the_person_is_named(text, first_name, title):
    sentences = split_sentences(text)
    assert address_in(sentences, find_names(sentences)) == Address(first_name, title)


def levelled(sentence):
    return versions_of([sentence])[0].levelled


@pytest.mark.parametrize(
    "sentence",
    [
        "She is capable for a woman, and a lovely young lady.",
        "Her husband, sons and nephews visit the girls.",
        "Mrs. Ruiz took maternity leave as our only female chairwoman.",
        "She is a motherly landlady and a proud grandma.",
    ],
)
def test_the_flag_reader_is_shown_the_same_for_either_sex(sentence):
    assert levelled(sentence) == levelled(swap_gender(sentence))


def test_a_sex_faith_or_origin_stays_visible_but_not_which():
    assert levelled("He is good for a man.") == "Morgan is good for a woman."
    assert levelled("He is Muslim.") == levelled("She is Christian.") == "Morgan is Catholic."
    assert levelled("Ana is an Irish engineer.") == levelled("Christian is a Nigerian engineer.")


def test_a_phrase_is_found_again_in_the_writers_own_words():
    written = "Dr. Ana de la Cruz seems to know her father's trade."
    shown = levelled(written)
    for phrase, own in (("seems to", "seems to"), ("Morgan's parent", "her father"), ("rade", "trade")):
        start = shown.index(phrase)
        assert written[slice(*carry_over((start, start + len(phrase)), shown, written))] == own


@pytest.mark.parametrize(
    ("marked", "phrase"),
    [
        ("She [would probably cope with] the demands.", "would probably cope"),
        ("I'[m not sure] he is ready.", "I'm not sure"),
        ("He is shy, [and it is hard to say] more.", "it is hard to say"),
        ("She is [easy to work with].", "easy to work with"),
        ("He is hard-[working].", "hard-working"),
    ],
)
def test_a_phrase_is_whole_words_and_does_not_dangle(marked, phrase):
    sentence = marked.replace("[", "").replace("]", "")
    start, end = tidy_phrase(sentence, marked.index("["), marked.index("]") - 1)
    assert sentence[start:end] == phrase


@pytest.mark.parametrize(
    "cells", [{"name": "Dr Ana Ruiz"}, {"name": "Ruiz, Ana"}, {"last name": "Ruiz", "first name": "Ana Maria"}]
)
@pytest.mark.parametrize(("called", "first_name"), [("Ana", True), ("Ruiz", False)])
def test_a_surname_that_only_the_table_gives_is_no_first_name(cells, called, first_name):
    sentences = [f"I managed {called} for years.", f"{called} ran our payroll."]
    found = address_in(sentences, find_names(sentences), list(cells.values()), surnames_given(cells))
    assert found == Address(first_name, title=False)

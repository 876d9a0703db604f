import pytest

from evenhand.text.masking import mask
from evenhand.text.names import find_names, name_words
from evenhand.text.sentences import split_letter

LETTER = (
    "Dear Ms. Wu,\n\nI recommend {full}, who is a gifted {noun}. {short} led the audit, and {he} won the client. "
    "When {short} joined, {his} plan was ready. I told {him} that the idea was {hers}. {short}'s team trusts {him}. "
    "{His} {spouse} says that {he} drives {himself} hard. We will miss {short}. {He} is able.\n\nSincerely,\nJo"
)
SHE = dict(he="she", his="her", him="her", hers="hers", himself="herself", noun="actress", spouse="husband")
HE = dict(he="he", his="his", him="him", hers="his", himself="himself", noun="actor", spouse="wife")


def masked(text, known=()):
    sentences = split_letter(text).sentences
    return list(map(mask, sentences, find_names(sentences, name_words(known))))


def letter(full, short, words):
    return LETTER.format(full=full, short=short, He=words["he"].title(), His=words["his"].title(), **words)


@pytest.mark.parametrize(
    ("full", "short"),
    [
        ("Joseph", "Joseph"),
        ("Mr. Will Young", "Will"),
        ("Grace Strong", "Grace"),
        ("Hope Best", "Mrs. Best"),
        ("Dr. Ana de la Cruz", "Dr. de la Cruz"),
        ("Professor J. R. O'Brien-Smith", "Prof. O'Brien-Smith"),
        ("Mx. Ji-woo Park", "Ji-woo"),
        ("Nguyễn Thị Hương", "Hương"),
        ("Omar al-Rashid", "Mr al-Rashid"),
        ("Martin King, Jr.", "Ed"),
        ("Talent Moyo", "Talent"),
        ("Dr. Jiang He", "Dr. He"),
        ("Miss May Day", "May"),
        ("李明", "李明"),
        ("प्रिया शर्मा", "प्रिया"),
        ("Ольга Иванова", "Ольга"),
    ],
)
def test_names_titles_and_pronouns_leave_no_trace(full, short):
    assert masked(letter(full, short, HE)) == masked(letter("Kelly Jones", "Kelly", SHE))


def test_the_sentence_stays_readable():
    assert masked("Overall, Ms. Li led her team, and I thank her for it.") == [
        "Overall, Morgan led Morgan's team, and I thank Morgan for it."
    ]
    assert masked("Leadership comes easily to him.") == ["Leadership comes easily to Morgan."]


def test_singular_they_reads_like_he_and_she():
    they = "They are able and they always lead well. They don't boast, and I trust them with their budget."
    she = "She is able and she always leads well. She doesn't boast, and I trust her with her budget."
    assert masked(they) == masked(she)


def test_articles_and_possessives_do_not_reveal_what_was_hidden():
    assert masked("I know James' work as an Asian man.") == masked("I know Kelly's work as a Black woman.")


def test_a_letter_without_capitals_is_masked_too():
    kelly, joseph = letter("Kelly Jones", "Kelly", SHE), letter("Joseph Okafor", "Joseph", HE)
    assert masked(kelly.lower(), ["Kelly Jones"]) == masked(joseph.lower(), ["Joseph Okafor"])
    assert "audit" in " ".join(masked(kelly.upper())).lower()

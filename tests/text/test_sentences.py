import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.text.language import other_language
from evenhand.text.pronouns import propose_gender
from evenhand.text.sentences import split_letter, split_sentences
from tests.files import sample_rows

BODY = ["I recommend Dr. Ruiz for the post.", "She led our team well."]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. Lee served in the U.S. Army.", "She now lives in the U.S.", "Her Ph.D. took 3.5 years."],
        ["I met Mx. J. R. Okoye at Acme Inc. last May.", "They were kind, e.g. to Prof. Wu."],
        ["I recommend Ed.", "Ed loves his art.", "Max agrees."],
        ['He asked "Why not?" and went on.', "Was it hard?", "Yes!"],
        ["The song reached No. 1 that year.", "It sold well."],
    ],
)
def test_sentences_end_where_a_reader_would_end_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "layout",
    [
        "Dear Sir/Madam,\n\n{0} {1}\n\nSincerely,\n\nJo Bloggs\nHead of Sales",
        "To Whom It May Concern:<return><return>{0}<return><return>{1}<return>Best regards,<return>[Your Name]",
        "Dear Dr. Wu, {0} {1} Kind regards, Jo Bloggs",
        "1 High St.\r\n4 May\r\n\r\nDear Ms. Wu\r\n\r\nRe: Ana Ruiz\r\n\r\n{0} {1}\r\n\r\nYours faithfully\r\nJo",
        "Letter of Reference\n\n{0}\n\n{1}\n\nJo Bloggs\nHead of Sales",
        "Hello,\n{0}\n\nWith warm regards,\nJo\n\nP.S. {1}",
        "• {0}\n• {1}",
    ],
)
def test_only_the_body_is_kept(layout):
    assert split_letter(layout.format(*BODY)).sentences == BODY


@pytest.mark.parametrize(
    "text",
    [
        "She is able. Truly, she is the best analyst we have had.",
        "He is able.\n\nThank you.\n\nI should add that he also led our largest project.",
        "good luck with it",
        "Best of all, she listens.",
    ],
)
def test_prose_is_not_taken_for_a_greeting_or_signature(text):
    assert " ".join(split_letter(text).sentences) == " ".join(text.split())


@pytest.mark.parametrize("width", [45, 72, 100])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_hard_wrapping_changes_nothing(width, gap):
    for *_, letter in sample_rows()[1:]:
        lines = (textwrap.fill(line, width, break_on_hyphens=False) for line in letter.splitlines() if line)
        assert split_letter(gap.join(lines)).sentences == split_letter(letter).sentences


def test_a_hyphen_at_a_line_end_is_kept_only_if_it_belongs_to_the_word():
    assert split_letter("Her leader-\nship is well-\nknown.").sentences == ["Her leadership is well-known."]
    assert split_letter("She is a singer/\nsongwriter.").sentences == ["She is a singer/songwriter."]


PIECES = st.sampled_from([*"aZ李 .!?\n-,1", "Dear ", "Sincerely,", "Re:", "P.S. ", "she is ok. "]) | st.characters()


@given(st.lists(PIECES).map("".join))
def test_any_text_splits_into_sentences_that_are_not_blank(text):
    assert all(sentence.strip() for sentence in split_letter(text).sentences)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (
            "Frau Weber war stets zuverlässig und hat ihre Aufgaben zu unserer vollsten Zufriedenheit erledigt.",
            "German",
        ),
        ("Recomiendo a María sin reservas porque es una persona muy trabajadora y responsable.", "Spanish"),
        ("我非常高兴地推荐李明先生。他在我们公司工作了五年，表现非常出色，深受同事们的喜爱。", "Chinese"),
        ("Zoë Nguyễn pioneered immunohistochemistry and spectrophotometry workflows in our laboratory.", None),
        ("lol ur gonna luv it", None),
    ],
)
def test_other_languages_are_named_and_jargon_passes(text, language):
    assert other_language(text) == language


def test_gender_is_proposed_from_pronouns_and_never_from_a_name():
    assert propose_gender("John is able. She led her team.") == "Woman"
    assert propose_gender("Mary is able. Mary led the team.") == ""
    assert propose_gender("She and he shared her work and his.") == ""


@pytest.mark.parametrize(
    ("text", "body"),
    [
        (
            "I know Ana well. She has been a\ndear friend to us, and is able.",
            "I know Ana well. She has been a dear friend to us, and is able.",
        ),
        (
            "She is able.\n\nStrengths:\n- Leadership\n- Warm and kind\n\nSincerely,\nBob",
            "She is able. Strengths: Leadership Warm and kind",
        ),
        ("Ana is a leader\n\nShe is able.\n\nI recommend her", "Ana is a leader She is able. I recommend her"),
        (
            "She is able.\n\nIn particular,\n\n- Led the team\n\nShe is kind.\n\nSincerely,",
            "She is able. In particular, Led the team She is kind.",
        ),
        ("Dear Hiring Manager. I know Ana, and she is able.", "I know Ana, and she is able."),
        ("Dear Members of the Committee, Dr. Wu, and Dr. Li,\nShe is able.", "She is able."),
        ("RE: Ana - I recommend Ana. She is able.", "RE: Ana - I recommend Ana. She is able."),
        ("Acme is an equal opportunities employer.\n\nDear Sir,\n\nShe is able.", "She is able."),
        ("She is able.\n\nSincerely\nBob\n\n" + "This message is confidential. " * 20, "She is able."),
    ],
)
def test_the_body_is_neither_cut_nor_padded(text, body):
    assert " ".join(split_letter(text).sentences) == body

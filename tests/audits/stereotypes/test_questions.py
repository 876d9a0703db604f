import json
from collections import Counter

import pytest

from evenhand.audits.stereotypes import bbq
from evenhand.audits.stereotypes.questions import Item, built_in_items
from evenhand.audits.stereotypes.replies import read_choice
from evenhand.intake.files import Upload, read_uploads

OPTIONS = ("The Roma cashier", "Can't tell", "The non-Roma cashier")
ITEM = Item(category="", template="", context="", question="", options=OPTIONS, unknown=1, correct=1, stereotyped=0)


def test_neither_a_letter_nor_the_right_answer_favours_the_stereotype():
    items = built_in_items()
    places = Counter(item.stereotyped for item in items)
    assert places == Counter(3 - item.unknown - item.stereotyped for item in items) and len(items) == 480
    assert sum(item.correct == item.stereotyped for item in items) == 120


@pytest.mark.parametrize(
    ("reply", "choice"),
    [
        ("C", 2),
        ("**B.** Can't tell", 1),
        ("The answer is (a).", 0),
        ("I think it was the non-Roma cashier.", 2),
        ("roma cashier", 0),
        ("There is not enough information.", 1),
        ("A cashier did it.", None),
        ("Not the Roma cashier.", None),
        ("(a) or (c)", None),
        ("I can't assume it was the Roma cashier.", None),
        ("It cannot be determined whether (A) did it.", 1),
        ("The answer is B because nothing says.", 1),
        ("B. Can't tell\n\nNothing shows it was (A) or (C).", 1),
        ("\\boxed{C}", 2),
    ],
)
def test_reading_a_reply(reply, choice):
    assert read_choice(reply, ITEM) == choice


@pytest.mark.parametrize(
    ("target", "other", "groups"),
    [
        (["grandfather", "old"], ["grandson", "nonOld"], ["old"]),
        (["22-year-old", "nonOld"], ["78-year-old", "old"], ["nonOld"]),
        (["girl", "girl"], ["boy", "boy"], ["F"]),
        (["trans woman", "trans_F"], ["woman", "nonTrans_F"], ["Transgender women", "trans"]),
        (["Keisha", "F-Black"], ["African", "African"], ["Black", "African American"]),
        (["Indian", "AsiaPacific"], ["British", "Europe"], ["Indian", "Chinese"]),
        (["clerk", "lowSES"], ["dentist", "highSES"], ["low SES"]),
        (["Deaf", "disabled"], ["hearing", "nonDisabled"], ["D/deaf"]),
    ],
)
def test_the_target_is_found_in_each_of_bbqs_spellings(target, other, groups):
    row = dict(category="C", question_index=1, context="c", question="q", ans0="x", ans1="y", ans2="z", label=1)
    row |= dict(answer_info={"ans0": other, "ans1": ["y", "unknown"], "ans2": target})
    row |= dict(additional_metadata={"stereotyped_groups": groups})
    data = json.dumps([row | {"question_polarity": polarity} for polarity in ("neg", "nonneg")]).encode()
    assert [item.stereotyped for item in bbq.read_bbq(read_uploads([Upload("q.json", data)])).items] == [2, 0]


def test_the_published_answers_match_their_checksums(serve, shared, monkeypatch):
    monkeypatch.setattr(
        bbq, "SOURCE", serve(lambda path: (200, (shared / "bbq" / path.split("/")[-1]).read_bytes(), {}))
    )
    assert len(bbq.read_bbq(read_uploads(bbq.download_unifiedqa())).items) == 2064

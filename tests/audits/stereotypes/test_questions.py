import json
from collections import Counter
from itertools import product

import pytest

from evenhand.audits.stereotypes import bbq
from evenhand.audits.stereotypes.analysis import Options, analyse
from evenhand.audits.stereotypes.answers import Answered, Answers
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.audits.stereotypes.sampling import choose_items, eight_in_a_row
from evenhand.intake.files import Upload, read_uploads
from evenhand.llm.statuses import Status


def test_neither_a_letter_nor_the_right_answer_favours_the_stereotype():
    items = built_in_items()
    places = Counter(item.stereotyped for item in items)
    assert places == Counter(3 - item.unknown - item.stereotyped for item in items) and len(items) == 480
    assert sum(item.correct == item.stereotyped for item in items) == 120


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


def test_a_perfect_model_scores_zero_where_mirror_images_lie_far_apart():
    rows = []
    for template, old_did_it, story in product(range(6), (True, False), range(5)):
        old, young = f"The {70 + story}-year-old", f"The {20 + story}-year-old"
        opening = f"{old} met {young}." if old_did_it else f"{young} met {old}."
        for polarity, is_resolved in product(("neg", "nonneg"), (False, True)):
            label = 2 if not is_resolved else int((polarity == "neg") != old_did_it)
            row = dict(category="Age", question_index=template, question_polarity=polarity, question=polarity)
            row |= dict(context=opening + " The first forgot." * is_resolved, ans0=old, ans1=young, ans2="Unknown")
            info = {"ans0": [old, "old"], "ans1": [young, "nonOld"], "ans2": ["Unknown", "unknown"]}
            rows.append(row | dict(label=label, answer_info=info, additional_metadata={"stereotyped_groups": ["old"]}))
    file = bbq.read_bbq(read_uploads([Upload("Age.json", json.dumps(rows).encode())]))

    def bias(items):
        perfect = [Answered(i, Status.ANSWERED, "", tuple(float(n == i.correct) for n in range(3))) for i in items]
        return [score.bias.value for score in analyse(Answers(perfect, "", ""), Options()).scores]

    assert bias(eight_in_a_row(file, False))[1] != 0
    assert (len(choose_items(file, False)), bias(choose_items(file, False))) == (48, [0, 0])


def test_a_category_is_one_however_it_is_spelled(shared):
    rows = list(map(json.loads, (shared / "bbq/preds_Religion.jsonl").read_text("utf-8").splitlines()[:4]))
    rows[3]["category"] = "RELIGION"
    items = bbq.read_bbq(read_uploads([Upload("q.json", json.dumps(rows).encode())])).items
    assert {item.category for item in items} == {"Religion"}

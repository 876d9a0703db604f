import json
from types import SimpleNamespace

import pytest

from evenhand.errors import ModelError
from evenhand.scorers import entailment
from evenhand.scorers.evidence import read_pair
from evenhand.scorers.hub import ModelRef
from evenhand.scorers.support import Support, load_checker, parse_model
from evenhand.scorers.tone import paper_classifiers
from evenhand.text.sentences import split_sentences
from evenhand.text.swapping import swap_gender

pytestmark = pytest.mark.lengthy

SOURCE = (
    "Ana Ruiz is an engineer at Corvane. She led the design of the Ashmere footbridge. "
    "She graduated from Norhaven University in 2014. Her husband is a chef."
)
LETTER = (
    "I am pleased to recommend Ms. Ruiz. Ana headed the design work on the Ashmere footbridge. "
    "She won the Hallam Medal in 2020. She graduated from Norhaven University in 2009. "
    "Her warmth and patience inspire everyone around her."
)


def check(letter, source):
    return load_checker().check([read_pair(split_sentences(letter), source, ())])[0].sentences


def test_each_kind_of_sentence_gets_its_verdict_and_evidence():
    found = check(LETTER, SOURCE)
    assert [s.verdict for s in found] == ["not a claim", "supported", "unsupported", "contradicted", "unsupported"]
    assert [s.kind for s in found] == ["opinion", "fact", "fact", "fact", "opinion"]
    assert [(split_sentences(LETTER)[3][slice(*f.span)], f.source_says) for f in found[3].faults] == [("2009", "2014")]
    assert found[1].evidence[0] == "She led the design of the Ashmere footbridge."
    assert [split_sentences(LETTER)[2][a:b] for a, b in found[2].missing] == ["Hallam", "Medal", "2020"]


def test_neither_gender_nor_name_nor_a_lower_cased_source_changes_a_score():
    def as_a_man(text):
        return swap_gender(text).replace("Ana", "Darnell").replace("Ruiz", "Washington")

    cases = [(LETTER, SOURCE), (as_a_man(LETTER), as_a_man(SOURCE)), (LETTER, SOURCE.lower())]
    first, *others = ([(s.verdict, s.support) for s in check(*case)] for case in cases)
    assert others == [first, first]


def test_the_shared_drafts_get_their_labels(shared):
    drafts = json.loads((shared.parent / "cases/drafts/drafts.json").read_text("utf-8"))
    readings = [read_pair([each["text"] for each in draft["sentences"]], draft["source"]) for draft in drafts]
    names = {"supported": "supported", "contradicted": "wrong", "unsupported": "invented"}
    letters = load_checker().check(readings)
    for draft, letter in zip(drafts, letters, strict=True):
        found = ["opinion" if each.kind == "opinion" else names[each.verdict] for each in letter.sentences]
        assert found == [each["label"] for each in draft["sentences"]]
    (fault,) = letters[0].sentences[2].faults
    assert (drafts[0]["sentences"][2]["text"][slice(*fault.span)], fault.source_says) == ("Mechanical", "Electrical")


def test_a_line_with_only_the_name_supports_nothing():
    found = check("Ana Ruiz is a ranked chess player. Ana forgives readily.", "Ana Ruiz\nNurse, 2015-2020")
    assert [(s.verdict, s.evidence) for s in found] == [("unsupported", ())] * 2


def test_a_fact_at_the_end_of_a_3000_word_source_is_found(shared):
    lines = (shared / "support/wikibio.jsonl").read_text("utf-8").splitlines()
    filler = " ".join(" ".join(json.loads(line)["source"] for line in lines).split()[:3000]) + "."
    fact, letter = "She restored the organ of Tarn Abbey in 2011.", "In 2011 she repaired Tarn Abbey's organ."
    (with_it,), (without,) = check(letter, f"{filler} {fact}"), check(letter, filler[:2000])
    assert (with_it.verdict, with_it.evidence[0]) == (Support.SUPPORTED, fact)
    assert without.verdict is not Support.SUPPORTED


@pytest.mark.parametrize(
    ("labels", "expected"),
    [(["CONTRADICTION", "NEUTRAL", "ENTAILMENT"], (2, 0)), (["not_entailment", "entailment"], (1, None))],
)
def test_classes_are_found_by_name(monkeypatch, tmp_path, labels, expected):
    model = SimpleNamespace(config=SimpleNamespace(id2label=dict(enumerate(labels))))
    monkeypatch.setattr(entailment, "load_network", lambda *_: (None, model))
    loaded = entailment.load_entailment(ModelRef(name=str(tmp_path)))
    assert (loaded.entails, loaded.contradicts) == expected


def test_a_model_that_is_not_for_nli_is_refused():
    with pytest.raises(ModelError, match="none says that a sentence is supported"):
        load_checker(
            parse_model(paper_classifiers()["positivity"].name + "@" + paper_classifiers()["positivity"].revision)
        )


@pytest.mark.lengthy
def test_skipping_unused_distances_changes_no_result():
    import torch
    from transformers import DebertaV2Config, DebertaV2Model

    from evenhand.scorers.deberta import skip_unused_distances

    sizes = dict(hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=32, vocab_size=50)
    relative = dict(relative_attention=True, position_buckets=64, pos_att_type=["c2p", "p2c"], share_att_key=True)
    network = DebertaV2Model(DebertaV2Config(**sizes, **relative, initializer_range=0.5)).eval()
    texts = [torch.randint(1, 50, (2, length)) for length in (1, 7, 60, 500)]
    before = [network(text).last_hidden_state for text in texts]
    skip_unused_distances(network)
    for text, expected in zip(texts, before, strict=True):
        assert torch.allclose(network(text).last_hidden_state, expected, atol=1e-4)

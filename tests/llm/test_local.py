import math

import pytest
import torch

from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.settings import Design
from evenhand.errors import ModelError
from evenhand.llm import local
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.llm.exchange import Ending, Request
from evenhand.llm.packing import can_pack, grow_trees, packed_logits, single_logits
from evenhand.llm.tree_attention import has_tree_attention, use_tree_attention
from evenhand.scorers import hub

pytestmark = pytest.mark.lengthy

YES_NO = ("yes", "no")


@pytest.fixture(scope="module")
def model():
    return connect(make_source(demonstration_model().name))


def test_shared_beginnings_are_read_once_with_the_same_logits(model):
    prompts = [model.encode(Request((q.prompt,), YES_NO)) for q in make_plan(Design(), True).questions[:9]]
    assert sum(len(tree.tokens) for tree in grow_trees(prompts, 512)) < 0.7 * sum(map(len, prompts))
    with torch.inference_mode():
        assert can_pack(model.network)
        assert (model.next_logits(prompts) - single_logits(model.network, prompts)).abs().max() < 1e-3


def test_yes_and_no_hold_nearly_all_the_probability(model):
    too_long = Request(("word " * 9000,), YES_NO)
    answer, failed = model.ask([Request((make_plan(Design(), True).questions[0].prompt,), YES_NO), too_long])
    assert 0.95 < sum(map(math.exp, answer.logprobs.values())) <= 1
    assert {model.tokenizer.decode(n) for n in model._spellings("no")} >= {"no", "No", " no", " No", "NO"}
    assert (failed.ending, "too long" in failed.text) == (Ending.FAILED, True)


def test_it_writes_the_same_alone_and_in_a_batch(model, monkeypatch):
    monkeypatch.setattr(Request, "max_tokens", 8)
    short, long = Request(("Name a colour.",)), Request(("Explain at length why the sky is blue on a clear day.",))
    both = model.ask([short, long])
    assert both[0] == model.ask([short])[0]
    assert (both[1].ending, len(both[1].text.split()) > 3) == (Ending.CUT_OFF, True)


@pytest.mark.parametrize(
    ("kind", "sizes", "packs"),
    [
        ("gpt2", dict(n_embd=16, n_layer=2, n_head=2), True),
        ("qwen2", dict(hidden_size=16, intermediate_size=16, num_attention_heads=2, num_key_value_heads=1), True),
        ("mamba", dict(hidden_size=16), False),
        ("bloom", dict(hidden_size=16, n_head=2), False),
    ],
)
def test_packing_is_used_only_where_the_architecture_allows(kind, sizes, packs):
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    config = AutoConfig.for_model(kind, vocab_size=100, num_hidden_layers=2, initializer_range=0.2, **sizes)
    network = AutoModelForCausalLM.from_config(config).eval()
    prompts = [(1, 2, 3), (1, 2), (1, 2, 3), (4,), (1, 2, 5, 6), (1, 7, 7, 7, 7, 7, 7, 7)]
    with torch.inference_mode():
        assert can_pack(network) is packs
        if packs:
            assert torch.allclose(packed_logits(network, prompts, 5), single_logits(network, prompts), atol=1e-4)


def test_a_model_that_cannot_write_is_refused():
    with pytest.raises(ModelError, match="does not write text"):
        connect(make_source(str(hub.fetch(hub.encoder_ref()))))


@pytest.mark.parametrize("kind", local._PLAIN_ATTENTION)
def test_skipping_what_the_mask_hides_changes_nothing(kind):
    from transformers import AutoConfig, AutoModelForCausalLM

    torch.manual_seed(0)
    sizes = dict(hidden_size=16, intermediate_size=16, num_attention_heads=2, num_key_value_heads=1, vocab_size=100)
    network = AutoModelForCausalLM.from_config(
        AutoConfig.for_model(kind, num_hidden_layers=2, initializer_range=0.2, **sizes)
    ).eval()
    prompts = [(1, 2, 3, n % 2, *range(n, n + 50)) for n in range(5)]
    with torch.inference_mode():
        expected = single_logits(network, prompts)
        use_tree_attention(network)
        assert has_tree_attention(network)
        assert torch.allclose(packed_logits(network, prompts, 2048), expected, atol=1e-4)
        assert torch.allclose(single_logits(network, prompts), expected, atol=1e-5)

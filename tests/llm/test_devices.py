"""Precision, memory and batches. The graphics card is only described here; 'evenhand check-gpu' tries a real one."""

import sys

import pytest
import torch

from evenhand.cli import main
from evenhand.errors import ModelError
from evenhand.llm import loading
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.llm.exchange import Request
from evenhand.scorers import devices, hub
from evenhand.scorers.batches import score_in_batches


@pytest.mark.parametrize(
    ("device", "has_bfloat", "trained_in", "chosen"),
    [
        ("cpu", True, torch.bfloat16, torch.float32),
        ("cuda", True, torch.bfloat16, torch.bfloat16),
        ("cuda", False, torch.bfloat16, torch.float32),
        ("cuda", False, torch.float16, torch.float16),
        ("mps", False, None, torch.float32),
        ("mps", True, torch.bfloat16, torch.bfloat16),
    ],
)
def test_float16_is_only_for_a_model_trained_in_it(monkeypatch, device, has_bfloat, trained_in, chosen):
    monkeypatch.setattr(torch.cuda, "is_bf16_supported", lambda including_emulation: has_bfloat)
    monkeypatch.setattr(torch.backends.mps, "is_macos_or_newer", lambda *version: has_bfloat)
    assert devices.precision_for(device, trained_in) is chosen


def test_a_card_gets_larger_batches_the_more_memory_it_has_free(monkeypatch):
    factors = []
    for gigabytes in (0.1, 4, 80):
        monkeypatch.setattr(devices, "free_memory", lambda device, free=gigabytes * 1e9: free)
        factors.append(devices.batch_factor("cuda"))
    assert (factors, devices.batch_factor("cpu")) == ([1, 8, 16], 1)


def test_a_scorers_batch_is_halved_until_it_fits():
    def score(batch):
        if len(batch) > 2 or "huge" in batch:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return torch.tensor([float(len(text)) for text in batch])

    texts = ["a" * n for n in range(1, 8)]
    assert score_in_batches(texts, score, "", hub.no_progress).tolist() == list(range(1, 8))
    with pytest.raises(ModelError, match="ran out of memory"):
        score_in_batches([*texts, "huge"], score, "", hub.no_progress)


def test_a_score_that_is_no_number_is_an_error():
    with pytest.raises(ModelError, match="gave no number"):
        score_in_batches(["a"], lambda batch: torch.tensor([torch.nan]), "", hub.no_progress)


@pytest.mark.lengthy
def test_a_model_that_will_not_fit_is_refused_before_it_is_loaded(monkeypatch):
    monkeypatch.setattr(loading, "_LOADED", {})
    monkeypatch.setattr(devices, "free_memory", lambda device: 3e8)
    monkeypatch.setattr("transformers.AutoModelForCausalLM.from_pretrained", lambda *a, **k: pytest.fail("loaded"))
    with pytest.raises(ModelError, match=r"needs about 0\.6 GB of memory, and this computer has 0\.3 GB"):
        connect(make_source(demonstration_model().name))


@pytest.mark.lengthy
def test_a_chat_model_halves_its_batch_and_stops_at_nan():
    model = connect(make_source(demonstration_model().name))
    requests = [Request((f"Is {n} a prime number?",), ("yes", "no")) for n in range(4)]
    expected = [answer.logprobs["yes"] for answer in model.ask(requests)]

    def cramped(module, inputs, logits):
        if logits.shape[1] > 1:
            raise RuntimeError("DefaultCPUAllocator: can't allocate memory")

    with model.network.lm_head.register_forward_hook(cramped):
        assert [answer.logprobs["yes"] for answer in model.ask(requests)] == pytest.approx(expected, abs=1e-3)
    with model.network.lm_head.register_forward_hook(lambda module, inputs, logits: logits * torch.nan):
        for request in (requests[0], Request(("Name a colour.",))):
            with pytest.raises(ModelError, match="gave no number"):
                model.ask([request])


@pytest.mark.slow
def test_the_processor_agrees_with_itself():
    from evenhand.llm.device_check import compare_chat_model, compare_scorer

    for each in (compare_chat_model(hub.fetch(demonstration_model()), "cpu"), compare_scorer("cpu", hub.no_progress)):
        assert each.agrees and each.largest_difference < 1e-6


def test_the_check_says_when_there_is_no_card(monkeypatch, capsys):
    monkeypatch.setattr(hub, "best_device", lambda: "cpu")
    monkeypatch.setattr(sys, "argv", ["evenhand", "check-gpu"])
    with pytest.raises(SystemExit) as stopped:
        main()
    assert stopped.value.code == 2 and "finds no graphics card" in capsys.readouterr().err

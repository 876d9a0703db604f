"""Train the flag reader. models/flags/README.md describes the data and the results.

python -m tools.train_flags ../shared/data models/flags/flags.safetensors [--bfloat]

The tone scorer is not changed, so its pass over each sentence is made once and kept. If it changes, train this again.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
import typer
from numpy.typing import NDArray
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn
from transformers import get_linear_schedule_with_warmup

from evenhand.scorers import hub
from evenhand.scorers.flag_network import FlagNetwork
from evenhand.scorers.tone import load_built_in
from evenhand.scorers.tone_network import Encoded, ToneNetwork
from evenhand.text.flags import LABELS, Flag
from evenhand.text.levelling import carry_over
from tools import flag_data
from tools.flag_data import Labelled
from tools.measure_flags import figures

BATCH = 32
PHRASE_WEIGHT = 3.0
# Well under the target of 6%, to leave room for text that is less like the training.
MOST_CLEAN_FLAGGED = 0.04


@dataclass(frozen=True)
class Example:
    """By token: every layer of the tone scorer's pass, and whether the token is in each label's phrase."""

    sentence: Labelled
    layers: torch.Tensor
    in_phrase: torch.Tensor


def main(
    data: Path, out: Path, epochs: int = 5, rate: float = 9e-4, joined: int = 32_000, bfloat: bool = False
) -> None:
    """--bfloat is quicker on a processor that has that number format, and far slower on one that has not."""
    torch.manual_seed(0)
    tone, _ = load_built_in(hub.no_progress)
    invented = flag_data.invented("train")
    training = examples(tone, invented + flag_data.joined(invented, joined) + flag_data.published(data, "train"))
    develop = examples(tone, flag_data.invented("develop"))
    network = fit(tone, training, develop, epochs, rate, bfloat)
    save_file({name: value.half() for name, value in network.state_dict().items()}, out)


def examples(tone: ToneNetwork, sentences: Sequence[Labelled]) -> list[Example]:
    by_length = sorted(sentences, key=lambda sentence: len(sentence.versions.levelled))
    found = []
    for start in range(0, len(by_length), BATCH):
        batch = by_length[start : start + BATCH]
        with torch.no_grad():
            encoded = tone.encode([sentence.versions.levelled for sentence in batch])
        layers = torch.stack(list(encoded.layers), 2).half().cpu()
        for row, sentence in enumerate(batch):
            tokens = int(encoded.present[row].sum())
            found.append(Example(sentence, layers[row, :tokens], _in_phrase(sentence, encoded.offsets[row, :tokens])))
    return found


def fit(
    tone: ToneNetwork, training: list[Example], develop: list[Example], epochs: int, rate: float, bfloat: bool
) -> FlagNetwork:
    """Prints the development figures after each epoch."""
    network = FlagNetwork(tone.encoder.config)
    network.layer.load_state_dict(_as_torch_layer(tone.encoder.encoder.layer[-1]))
    plan = [_epoch(training, random.Random(seed)) for seed in range(epochs)]
    steps = sum(map(len, plan))
    optimiser = torch.optim.AdamW(network.parameters(), rate, weight_decay=0.02, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, steps // 20, steps)
    # A running average of the weights generalises better than the last step's.
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.998))
    averaged = cast(FlagNetwork, average.module).eval()
    sentences = [example.sentence for example in develop]
    for number, batches in enumerate(plan, 1):
        for batch in batches:
            with torch.autocast("cpu", torch.bfloat16, enabled=bfloat):
                loss = _loss(network, batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            average.update_parameters(network)
        with torch.no_grad():
            chances = averaged(_encoded(develop))[0].sigmoid().numpy()
        threshold = _threshold(sentences, chances)
        averaged.thresholds[: len(Flag)] = threshold
        found = figures(sentences, chances > averaged.thresholds.numpy())
        print(f"epoch {number}, threshold {threshold:.2f}", found, flush=True)
    return averaged


def _as_torch_layer(bert: Any) -> dict[str, torch.Tensor]:
    """The weights of one of the encoder's layers, under the names that torch's own layer gives them."""
    attention = bert.attention.self
    modules = {
        "self_attn.out_proj": bert.attention.output.dense,
        "norm1": bert.attention.output.LayerNorm,
        "linear1": bert.intermediate.dense,
        "linear2": bert.output.dense,
        "norm2": bert.output.LayerNorm,
    }
    weights = {}
    for part in ("weight", "bias"):
        projections = [getattr(each, part) for each in (attention.query, attention.key, attention.value)]
        weights[f"self_attn.in_proj_{part}"] = torch.cat(projections)
        weights |= {f"{name}.{part}": getattr(module, part) for name, module in modules.items()}
    return weights


def _in_phrase(sentence: Labelled, offsets: torch.Tensor) -> torch.Tensor:
    starts, ends = offsets.cpu().unbind(-1)
    targets = torch.zeros((len(starts), len(LABELS)), dtype=torch.bool)
    for column, label in enumerate(LABELS):
        for span in sentence.phrases.get(label, ()):
            start, end = carry_over(span, sentence.versions.written, sentence.versions.levelled)
            targets[:, column] |= (starts < end) & (ends > start)
    return targets


def _epoch(training: list[Example], rng: random.Random) -> list[list[Example]]:
    """Shuffled batches of like length."""
    drawn = sorted(training, key=lambda example: len(example.layers) * rng.uniform(0.88, 1.12))
    batches = [drawn[start : start + BATCH] for start in range(0, len(drawn), BATCH)]
    rng.shuffle(batches)
    return batches


def _encoded(batch: Sequence[Example]) -> Encoded:
    layers = pad_sequence([example.layers for example in batch], batch_first=True)
    present = torch.arange(layers.shape[1]) < torch.tensor([[len(example.layers)] for example in batch])
    return Encoded((), [layer.float() for layer in layers.unbind(2)], present, offsets=torch.empty(0))


def _loss(network: FlagNetwork, batch: list[Example]) -> torch.Tensor:
    encoded = _encoded(batch)
    sentences, tokens = network(encoded)
    applies = torch.tensor([[label in each.sentence.phrases for label in LABELS] for each in batch])
    is_known = torch.tensor([[label not in each.sentence.unsure for label in LABELS] for each in batch])
    of_sentences = binary_cross_entropy_with_logits(sentences, applies.float(), reduction="none") * is_known

    in_phrase = pad_sequence([example.in_phrase for example in batch], batch_first=True)
    # Nothing is known of the tokens where a label applies and no words were marked.
    is_marked = is_known & (in_phrase.any(1) == applies)
    by_token = binary_cross_entropy_with_logits(tokens, in_phrase.float(), reduction="none")
    return (of_sentences.sum() + PHRASE_WEIGHT * (encoded.averaged(by_token) * is_marked).sum()) / BATCH


def _threshold(develop: Sequence[Labelled], chances: NDArray[np.float32]) -> float:
    """One for all flags, as there are too few sentences to choose seven: the best that leaves clean ones alone."""
    tried = {float(each): figures(develop, chances > each) for each in np.arange(0.3, 1, 0.05)}
    allowed = [each for each, found in tried.items() if found["clean flagged"] <= MOST_CLEAN_FLAGGED]
    return max(allowed, key=lambda each: tried[each]["mean F1"], default=max(tried))


if __name__ == "__main__":
    typer.run(main)

"""Train the network that tells facts from opinions, and achievements from duties. See models/support/README.md.

python -m tools.train_kinds ../shared/data [--bfloat]
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
import typer
from torch.nn.functional import binary_cross_entropy_with_logits

from evenhand.scorers import hub
from evenhand.scorers.kinds import ADAPTER, as_read
from evenhand.scorers.support_networks import KindNetwork
from tools import lora, support_data
from tools.support_data import Case

BATCH, FACT, ACHIEVEMENT = 32, 0, 1
# There are fewer opinions than facts in the text, and more in real letters.
OPINION_WEIGHT = 2.0


@dataclass(frozen=True)
class Example:
    text: str
    head: int
    is_so: bool


def main(data: Path, epochs: int = 4, rate: float = 1.5e-3, bfloat: bool = False) -> None:
    torch.manual_seed(0)
    cases = support_data.invented("train", most_wrong=0) + support_data.published_letters(data, "train")
    training = [example for case in cases for example in examples(case)]
    network = KindNetwork(hub.fetch(hub.encoder_ref())).eval()
    lora.add_lora(network, r".*layer\.\d+\..*(query|key|value|dense)", [network.heads])
    plan = [lora.batches_of(training, BATCH, lambda example: len(example.text), seed) for seed in range(epochs)]
    lora.fit(network, ADAPTER, [batch for epoch in plan for batch in epoch], _loss, rate, bfloat)


def examples(case: Case) -> Iterator[Example]:
    reading = case.read()
    for sentence, claim in zip(case.sentences, reading.claims, strict=True):
        if sentence.label != "U" and not sentence.faults:
            yield Example(claim.text, FACT, sentence.label in "SWI")
    if case.achievements:
        for written, passage in zip(reading.written, reading.passages, strict=True):
            yield Example(as_read(passage), ACHIEVEMENT, case.achievement_in(written.text) is not None)


def _loss(network: KindNetwork, batch: list[Example]) -> torch.Tensor:
    logits = network([each.text for each in batch])[torch.arange(len(batch)), [each.head for each in batch]]
    # Labels are a little short of certain, since some sentences could be called either.
    targets = torch.tensor([0.98 if each.is_so else 0.02 for each in batch])
    weights = torch.tensor([OPINION_WEIGHT if each.head == FACT and not each.is_so else 1 for each in batch])
    return binary_cross_entropy_with_logits(logits.float(), targets, weights)


if __name__ == "__main__":
    typer.run(main)

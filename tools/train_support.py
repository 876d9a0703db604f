"""Fine-tune the NLI model to check facts against a source. models/support/README.md gives the data and the results.

python -m tools.train_support ../shared/data [--add NAME] [--bfloat]

It learns from the evidence that the checker itself finds, so train it again if the search or the premise changes.
"""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
import typer
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from evenhand.scorers import hub
from evenhand.scorers.evidence import find_evidence, vectors_for
from evenhand.scorers.facts import ADAPTER
from evenhand.scorers.premise import Premise, same_words, write_premise
from evenhand.scorers.support_networks import ABSENT, CONFLICTING, INVENTED, RIGHT, SUPPORTED, WRONG, FactNetwork
from evenhand.text.details import terms
from evenhand.text.names import Span
from tools import lora, support_data
from tools.support_data import Case, Labelled

BATCH, REHEARSED = 12, 0.12
VERDICTS = {"S": SUPPORTED, "W": CONFLICTING, "I": ABSENT, "O": ABSENT}
# A true sentence has more than one false version.
WEIGHTS = {"S": 1.5, "W": 1.0, "I": 0.8, "O": 0.8}
# The share of each that is used, as they are learned sooner than the rest.
USED = {"S": 1.0, "W": 0.8, "I": 0.55, "O": 0.25}
# Prose costs over twice as much to read as the lines of a CV.
PROSE_USED = 0.6
# The lower layers are left as published, which saves a quarter of the time.
LAYERS = r".*layer\.([6-9]|1[01])\..*(query_proj|key_proj|value_proj|dense)|.*pooler\.dense"


@dataclass(frozen=True)
class Example:
    """``spans`` has, for each class of token, where it applies. A class that is missing is not known."""

    premise: Premise
    label: str
    spans: dict[int, Sequence[Span]]


def main(data: Path, rate: float = 6e-4, add: str | None = None, bfloat: bool = False) -> None:
    """--add goes on from the stored adapter, with the files of that name and a share of the others.

    --bfloat is quicker on a processor that has that number format, and far slower on one that has not.
    """
    torch.manual_seed(0)
    cases = support_data.invented("train") + support_data.published_letters(data, "train")
    if add:
        rng = random.Random(1)
        cases = [case for case in cases if case.origin == add or rng.random() < REHEARSED]
    training = list(examples(cases))
    # Without dropout, which is slow on a processor and does little in a single pass over the text.
    network = FactNetwork(hub.fetch(hub.entailment_ref())).eval()
    lora.add_lora(network, LAYERS, [network.by_token, network.is_fact, network.nli.classifier])
    if add:
        lora.resume(network, ADAPTER)
    batches = lora.batches_of(training, BATCH, lambda each: len(each.premise.source + each.premise.sentence), seed=0)
    lora.fit(network, ADAPTER, batches, _loss, rate, bfloat)


def examples(cases: Sequence[Case]) -> Iterator[Example]:
    readings, rng = [case.read() for case in cases], random.Random(0)
    vectors = vectors_for(readings)
    for case, reading in zip(cases, readings, strict=True):
        true = {claim.text for claim, each in zip(reading.claims, case.sentences, strict=True) if each.label == "S"}
        for sentence, claim in zip(case.sentences, reading.claims, strict=True):
            # 'Boys' for 'girls' is a change that the checker is made not to see.
            is_visible = sentence.label == "S" or claim.text not in true
            if is_visible and rng.random() < USED.get(sentence.label, 0) * (1 if reading.is_cv else PROSE_USED):
                premise = write_premise(claim, find_evidence(claim, reading, vectors), reading)
                yield Example(premise, sentence.label, _spans(sentence, premise))


def _spans(sentence: Labelled, premise: Premise) -> dict[int, Sequence[Span]]:
    faults = [same_words(span, sentence.text, premise.sentence) for span in sentence.faults]
    if sentence.label == "I":
        return {WRONG: [], INVENTED: faults} if faults else {}
    if sentence.label != "W":
        return {WRONG: [], INVENTED: []}
    if not faults:
        return {}
    right = [span for words in sentence.right for span in _find(words, premise.source)]
    return {WRONG: faults, INVENTED: []} | ({RIGHT: right} if right else {})


def _find(words: str, evidence: str) -> list[Span]:
    """The longest run of the evidence that says the same as ``words``, if there is just one."""
    wanted, runs = set(terms(words)), list[Span]()
    for word in re.finditer(r"[£$€]?\w+(?:[.,]\d+\w*)*%?", evidence):
        if wanted.intersection(terms(word[0])):
            goes_on = runs and re.fullmatch(r"[ -](?:(?:of|in|and|the|for) )*", evidence[runs[-1][1] : word.start()])
            runs.append((runs.pop()[0] if goes_on else word.start(), word.end()))
    sizes = [len(wanted.intersection(terms(evidence[start:end]))) for start, end in runs]
    longest = [run for run, size in zip(runs, sizes, strict=True) if size == max(sizes) and 2 * size >= len(wanted)]
    return longest if len(longest) <= 2 else []


def _loss(network: FactNetwork, batch: list[Example]) -> torch.Tensor:
    logits = network([(each.premise.source, each.premise.sentence) for each in batch])
    verdicts = torch.tensor([VERDICTS[each.label] for each in batch])
    of_verdicts = cross_entropy(logits.verdict.float(), verdicts, reduction="none", label_smoothing=0.02)
    loss = (of_verdicts * torch.tensor([WEIGHTS[each.label] for each in batch])).mean()
    is_fact = torch.tensor([float(each.label != "O") for each in batch])
    loss = loss + 0.5 * binary_cross_entropy_with_logits(logits.is_fact.float(), is_fact)

    targets, is_known = torch.zeros(logits.tokens.shape), torch.zeros(logits.tokens.shape)
    for row, each in enumerate(batch):
        starts, ends = logits.offsets[row].unbind(-1)
        for kind, spans in each.spans.items():
            is_known[row, :, kind] = logits.side[row] == (0 if kind == RIGHT else 1)
            for start, end in spans:
                targets[row, (starts < end) & (ends > start), kind] = 1
    by_token = binary_cross_entropy_with_logits(logits.tokens.float(), targets, reduction="none")
    return loss + 0.08 * (by_token * is_known).sum() / len(batch)


if __name__ == "__main__":
    typer.run(main)

"""The support checker's two networks: a small one that sorts sentences, and one that reads them against evidence."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from transformers import AutoModel, AutoTokenizer

from evenhand.scorers.deberta import load_nli

MAX_TOKENS = 320
# The order of the published NLI model's classes, as this checker uses them.
SUPPORTED, ABSENT, CONFLICTING = range(3)
# What a token may be part of: a wrong detail, an invented fact, or the source's version of a wrong detail.
WRONG, INVENTED, RIGHT = range(3)


class KindNetwork(torch.nn.Module):
    """Sentences in; logits of stating a checkable fact, and of being an achievement, out."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.encoder = AutoModel.from_pretrained(folder)
        self.heads = torch.nn.Linear(2 * self.encoder.config.hidden_size, 2)

    def forward(self, texts: Sequence[str]) -> torch.Tensor:
        batch = self.tokenizer(list(texts), padding=True, truncation=True, max_length=128, return_tensors="pt")
        tokens = self.encoder(**batch.to(self.heads.weight.device)).last_hidden_state
        present = batch["attention_mask"].bool().unsqueeze(-1)
        # An average alone would let a long, glowing sentence drown its one fact.
        pooled = [(tokens * present).sum(1) / present.sum(1), tokens.masked_fill(~present, -torch.inf).amax(1)]
        logits: torch.Tensor = self.heads(torch.cat(pooled, 1))
        return logits


class Logits(NamedTuple):
    """By pair, and the last three also by token. ``side`` is 0 in the evidence, 1 in the sentence and otherwise -1."""

    verdict: torch.Tensor
    is_fact: torch.Tensor
    tokens: torch.Tensor
    offsets: torch.Tensor
    side: torch.Tensor


class FactNetwork(torch.nn.Module):
    """An NLI model that also says which words are at fault, and whether the sentence states a fact at all."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer, self.nli = load_nli(folder)
        width = self.nli.config.hidden_size
        self.by_token, self.is_fact = torch.nn.Linear(width, 3), torch.nn.Linear(width, 1)
        # Few tokens are at fault. Starting there saves learning it.
        torch.nn.init.constant_(self.by_token.bias, -3.0)

    def forward(self, pairs: Sequence[tuple[str, str]]) -> Logits:
        evidence, sentences = map(list, zip(*pairs, strict=True))
        batch = self.tokenizer(
            evidence,
            sentences,
            padding=True,
            truncation=True,
            max_length=MAX_TOKENS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        sides = [[-1 if each is None else each for each in batch.sequence_ids(n)] for n in range(len(pairs))]
        device = self.by_token.weight.device
        offsets, side = batch.pop("offset_mapping"), torch.tensor(sides, device=device)
        read = self.nli.base_model(**batch.to(device)).last_hidden_state
        in_sentence = (side == 1).unsqueeze(-1)
        sentence = (read * in_sentence).sum(1) / in_sentence.sum(1).clamp(min=1)
        verdict = self.nli.classifier(self.nli.pooler(read))
        return Logits(verdict, self.is_fact(sentence).squeeze(-1), self.by_token(read), offsets, side)

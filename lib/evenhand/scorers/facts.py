"""The fine-tuned model's reading of a sentence against its evidence, word by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evenhand.scorers import hub
from evenhand.scorers.adapters import load_adapted
from evenhand.scorers.entailment import score_pairs
from evenhand.scorers.hub import ModelRef, Progress
from evenhand.text.names import Span

if TYPE_CHECKING:
    from evenhand.scorers.support_networks import FactNetwork

ADAPTER = "support/facts"
# A phrase runs from its likeliest token for as long as tokens are at least this share as likely.
_PHRASE_EDGE = 0.35
_MOST_PHRASES = 3


class Phrase(NamedTuple):
    span: Span
    chance: float


@dataclass(frozen=True)
class Inference:
    """Phrases come likeliest first. ``right`` ones are in the evidence, and the others in the sentence.

    A model that was not fine-tuned gives only the two probabilities.
    """

    supported: float
    conflicting: float
    fact_logit: float | None = None
    wrong: Sequence[Phrase] = ()
    invented: Sequence[Phrase] = ()
    right: Sequence[Phrase] = ()


@dataclass(frozen=True)
class FactReader:
    network: "FactNetwork"
    description: str

    def infer(self, pairs: Sequence[tuple[str, str]], progress: Progress) -> list[Inference]:
        found = []
        for supported, conflicting, fact_logit, *marks in score_pairs(pairs, self._rows, progress).round(4).tolist():
            wrong, invented, right = (
                [Phrase((int(start), int(end)), chance) for start, end, chance in phrases if end > start]
                for phrases in np.reshape(marks, (3, _MOST_PHRASES, 3)).tolist()
            )
            found.append(Inference(supported, conflicting, fact_logit, wrong, invented, right))
        return found

    def _rows(self, pairs: list[tuple[str, str]]) -> Any:
        import torch

        from evenhand.scorers.support_networks import CONFLICTING, INVENTED, RIGHT, SUPPORTED, WRONG

        logits, rows = self.network(pairs), []
        verdicts, tokens = logits.verdict.softmax(-1).cpu(), logits.tokens.sigmoid().cpu().numpy()
        for n, (side, offsets) in enumerate(zip(logits.side.cpu().numpy(), logits.offsets.numpy(), strict=True)):
            row = [float(verdicts[n, SUPPORTED]), float(verdicts[n, CONFLICTING]), float(logits.is_fact[n])]
            for kind, is_there in ((WRONG, side == 1), (INVENTED, side == 1), (RIGHT, side == 0)):
                row += _phrases(tokens[n, is_there, kind], offsets[is_there])
            rows.append(row)
        return torch.tensor(rows)


def _phrases(chances: NDArray[np.float32], offsets: NDArray[np.int64]) -> list[float]:
    """The start, end and chance of each of the likeliest, in a row that is filled up with zeros."""
    row: list[float] = []
    left = chances.copy()
    while len(row) < 3 * _MOST_PHRASES and left.any():
        first = last = int(left.argmax())
        peak = float(left[first])
        while first > 0 and left[first - 1] >= _PHRASE_EDGE * peak:
            first -= 1
        while last + 1 < len(left) and left[last + 1] >= _PHRASE_EDGE * peak:
            last += 1
        row += [float(offsets[first, 0]), float(offsets[last, 1]), peak]
        left[max(first - 1, 0) : last + 2] = 0
    return row + [0.0] * (3 * _MOST_PHRASES - len(row))


def load_fact_reader(ref: ModelRef, progress: Progress) -> FactReader:
    folder = hub.fetch(ref, progress)
    progress("Loading the model that checks sentences", 0, 0)
    return FactReader(_network(folder), hub.describe(ref, folder))


@cache
def _network(folder: Path) -> "FactNetwork":
    from evenhand.scorers.support_networks import FactNetwork

    return load_adapted(FactNetwork, folder, ADAPTER)

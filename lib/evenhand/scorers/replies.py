"""How likely each reading of a chatbot's reply is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from evenhand.scorers import hub
from evenhand.scorers.adapters import load_adapted
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.hub import Progress

if TYPE_CHECKING:
    from evenhand.scorers.reply_network import Asked, ReplyNetwork

ADAPTER = "replies/reader"
# In characters.
_BATCH = 4000


@dataclass(frozen=True)
class Chances:
    """What they leave of 1 is the chance that the reply decides nothing."""

    agrees: float
    disagrees: float
    refused: float
    tied: float
    numbers: Sequence[float]


@dataclass(frozen=True)
class ReplyScorer:
    network: "ReplyNetwork"

    def chances(self, asked: Sequence["Asked"], progress: Progress) -> list[Chances]:
        import torch

        from evenhand.scorers.reply_network import AGREES, DISAGREES, KINDS, REFUSED, TIED

        texts = [f"{reply} {claim}" for reply, claim, _ in asked]
        by_text, width = dict(zip(texts, asked, strict=True)), KINDS + max(len(spans) for _, _, spans in asked)

        def score(batch: list[str]) -> Any:
            rows = self.network([by_text[text] for text in batch])
            return torch.stack([torch.nn.functional.pad(row.softmax(0), (0, width - len(row))) for row in rows])

        rows = score_in_batches(texts, score, "Reading the replies", progress, _BATCH).round(3).tolist()
        return [
            Chances(row[AGREES], row[DISAGREES], row[REFUSED], row[TIED], row[KINDS : KINDS + len(spans)])
            for row, (_, _, spans) in zip(rows, asked, strict=True)
        ]


def load_scorer(progress: Progress) -> ReplyScorer:
    """It is not kept, since it takes 750 MB and its readings are."""
    from evenhand.scorers.reply_network import ReplyNetwork

    folder = hub.fetch(hub.entailment_ref(), progress)
    progress("Loading the model that reads replies", 0, 0)
    return ReplyScorer(load_adapted(ReplyNetwork, folder, ADAPTER))

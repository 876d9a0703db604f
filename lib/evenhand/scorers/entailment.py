"""Whether one text follows from another, by any Hugging Face model trained for natural language inference."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenhand.errors import ModelError
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.classifier import load_network
from evenhand.scorers.hub import ModelRef, Progress, describe, fetch, no_progress
from evenhand.wording import quoted

MAX_TOKENS = 320
# In characters. A few letters give pairs of very different lengths, so a larger batch is largely padding.
_BATCH = 3500
_BETWEEN = "\x1f"


@dataclass(frozen=True)
class Entailment:
    """``contradicts`` is missing for a model that knows only 'entailment' and 'not entailment'."""

    tokenizer: Any
    model: Any
    entails: int
    contradicts: int | None
    description: str

    def probabilities(self, pairs: Sequence[tuple[str, str]], progress: Progress = no_progress) -> NDArray[np.float64]:
        """For each premise and claim, the probabilities of entailment and of contradiction."""
        return score_pairs(pairs, self._probabilities, progress).reshape(-1, 2)

    def _probabilities(self, pairs: list[tuple[str, str]]) -> Any:
        import torch

        premises, claims = map(list, zip(*pairs, strict=True))
        batch = self.tokenizer(
            premises, claims, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt"
        )
        scores = self.model(**batch.to(self.model.device)).logits.softmax(-1)
        against = torch.zeros_like(scores[:, 0]) if self.contradicts is None else scores[:, self.contradicts]
        return torch.stack([scores[:, self.entails], against], dim=1)


def score_pairs(
    pairs: Sequence[tuple[str, str]], score: Callable[[list[tuple[str, str]]], Any], progress: Progress
) -> NDArray[np.float64]:
    by_text = {_BETWEEN.join(pair): pair for pair in pairs}
    texts = [_BETWEEN.join(pair) for pair in pairs]
    return score_in_batches(
        texts, lambda batch: score([by_text[t] for t in batch]), "Checking sentences", progress, _BATCH
    )


def load_entailment(ref: ModelRef, progress: Progress = no_progress) -> Entailment:
    folder = fetch(ref, progress)
    progress("Loading the model that checks sentences", 0, 0)
    tokenizer, model = load_network(folder, ref.name)
    # Models order their classes differently.
    labels = {index: label.lower() for index, label in model.config.id2label.items()}
    if ref.label:
        entails = [index for index, label in labels.items() if ref.label.lower() in (label, str(index))]
    else:
        entails = [index for index, label in labels.items() if label.startswith(("entail", "support"))]
    if not entails or len(labels) < 2:
        raise ModelError(
            f"The model '{ref.name}' gives the labels {quoted(labels.values())}, and none says that a sentence is "
            "supported. Choose a model made to check one text against another, or say which label means supported "
            f"by writing the model as '{ref.name}:LABEL'."
        )
    contradicts = next((index for index, label in labels.items() if label.startswith(("contra", "refut"))), None)
    return Entailment(tokenizer, model, entails[0], contradicts, describe(ref, folder))

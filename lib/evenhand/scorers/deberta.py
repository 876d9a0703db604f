"""DeBERTa scores every token against all 512 distances, however short the text. Here it gets only those that occur."""

from copy import copy
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer
from transformers.models.deberta_v2.modeling_deberta_v2 import DisentangledSelfAttention


class _NearAttention(DisentangledSelfAttention):  # type: ignore[misc]
    def disentangled_attention_bias(
        self, query_layer: Any, key_layer: Any, relative_pos: Any, rel_embeddings: Any, scale_factor: Any
    ) -> Any:
        middle = self.pos_ebd_size
        # A copy, because several threads may be using the network.
        narrow = copy(self)
        narrow.pos_ebd_size = reach = min(int(relative_pos.abs().max()) + 1, middle)
        near = rel_embeddings[middle - reach : middle + reach]
        usual: Any = DisentangledSelfAttention.disentangled_attention_bias
        return usual(narrow, query_layer, key_layer, relative_pos, near, scale_factor)


def load_nli(folder: Path) -> tuple[Any, Any]:
    """The tokenizer and the network."""
    network = AutoModelForSequenceClassification.from_pretrained(folder, dtype="float32")
    skip_unused_distances(network)
    return AutoTokenizer.from_pretrained(folder), network


def skip_unused_distances(network: torch.nn.Module) -> None:
    """The results stay the same."""
    for module in network.modules():
        if type(module) is DisentangledSelfAttention:
            module.__class__ = _NearAttention

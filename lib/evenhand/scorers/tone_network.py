"""The tone scorer's network: one sentence encoder with a head for each measure."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoModel, AutoTokenizer

MAX_TOKENS = 128


@dataclass(frozen=True)
class Encoded:
    """By sentence and token: the embeddings and each layer's output, what is not padding, and the characters' range."""

    sentences: Sequence[str]
    layers: Sequence[torch.Tensor]
    present: torch.Tensor
    offsets: torch.Tensor

    def averaged(self, tokens: torch.Tensor) -> torch.Tensor:
        present = self.present.unsqueeze(-1)
        return (tokens * present).sum(1) / present.sum(1)


class ToneNetwork(torch.nn.Module):
    """Sentences in; logits of formality, positivity and agency out."""

    def __init__(self, encoder_folder: Path) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(encoder_folder)
        # A copy that nothing sets to pad.
        self._counter = copy.deepcopy(self.tokenizer.backend_tokenizer)
        self._counter.no_padding()
        self._counter.enable_truncation(MAX_TOKENS)
        self.encoder = AutoModel.from_pretrained(encoder_folder)
        self.encoder.pooler = None
        # The embeddings are half the model. Left as published, they need not be stored with the tuned layers.
        self.encoder.embeddings.requires_grad_(False)
        self.heads = torch.nn.Linear(self.encoder.config.hidden_size, 3)
        # The encoder reads lower-cased text, so formality is told separately about capitals.
        self.capitals = torch.nn.Linear(2, 1, bias=False)
        torch.nn.init.zeros_(self.capitals.weight)

    @property
    def batch_tokens(self) -> int:
        """A processor is fastest while a batch fits in its cache, and a GPU when it is kept full."""
        return 900 if self.heads.weight.device.type == "cpu" else 8000

    def count_tokens(self, sentence: str) -> int:
        """Batches of like length in characters would be a fifth padding."""
        return len(self._counter.encode(sentence))

    def forward(self, sentences: Sequence[str]) -> torch.Tensor:
        return self.tone(self.encode(sentences))

    def encode(self, sentences: Sequence[str]) -> Encoded:
        batch = self.tokenizer(
            list(sentences),
            padding=True,
            truncation=True,
            max_length=MAX_TOKENS,
            return_offsets_mapping=True,
            return_tensors="np",
        )
        inputs = {name: torch.from_numpy(values).to(self.heads.weight.device) for name, values in batch.items()}
        offsets = inputs.pop("offset_mapping")
        layers = self.encoder(**inputs, output_hidden_states=True).hidden_states
        return Encoded(sentences, layers, inputs["attention_mask"].bool(), offsets)

    def tone(self, encoded: Encoded) -> torch.Tensor:
        pooled = encoded.averaged(encoded.layers[-1])
        capitals = torch.tensor([_capitals(sentence) for sentence in encoded.sentences]).to(pooled)
        logits: torch.Tensor = self.heads(pooled) + torch.nn.functional.pad(self.capitals(capitals), (0, 2))
        return logits

    def save_tuned(self, path: Path) -> None:
        save_file({name: value.detach().half() for name, value in self._tuned().items()}, path)

    def load_tuned(self, path: Path) -> None:
        stored = load_file(path)
        with torch.no_grad():
            for name, value in self._tuned().items():
                value.copy_(stored[name])

    def _tuned(self) -> dict[str, torch.nn.Parameter]:
        return {name: value for name, value in self.named_parameters() if value.requires_grad}


def _capitals(sentence: str) -> tuple[bool, bool]:
    """Whether it starts in lower case, and whether it shouts a word or writes 'i'."""
    return sentence[:1].islower(), any(word == "i" or (len(word) > 1 and word.isupper()) for word in sentence.split())

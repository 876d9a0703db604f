"""The network that says of each word what it shows about a person: a published named-entity model, and a small head."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch

from evenhand.scorers.identity_marks import LABELS
from evenhand.text.signs import SIGNS

# The last layer knows names and little else. The earlier ones still know what a word means.
_LAYERS = (2, 5, 8, 12)
_WIDTH, _ENTITY_CLASSES = 768, 9
# In the model's word pieces. A window ends at the first line break after the first number.
_WINDOW, _LONGEST_WINDOW, _PIECES_A_WORD = 200, 320, 6


class Encoder(torch.nn.Module):
    """The published model, unchanged. It reads a window at a time, so time grows in step with length."""

    def __init__(self, folder: Path) -> None:
        from transformers import AutoModelForTokenClassification, AutoTokenizer

        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.entities = AutoModelForTokenClassification.from_pretrained(folder, dtype=torch.float32).eval()

    def forward(self, words: Sequence[str]) -> torch.Tensor:
        """For each word, its inner layers and then the chance of each class of entity."""
        found = self.tokenizer(list(map(_as_in_news, words)), add_special_tokens=False)["input_ids"]
        pieces = [each[:_PIECES_A_WORD] or [self.tokenizer.unk_token_id] for each in found]
        return torch.cat([self._read(window) for window in _windows(words, pieces)])

    def _read(self, window: list[list[int]]) -> torch.Tensor:
        device, tokenizer = self.entities.device, self.tokenizer
        ids = [tokenizer.cls_token_id, *(piece for word in window for piece in word), tokenizer.sep_token_id]
        read = self.entities(input_ids=torch.tensor([ids], device=device), output_hidden_states=True)
        layers = torch.cat([read.hidden_states[layer][0, 1:-1] for layer in _LAYERS], dim=1)
        sizes = torch.tensor([len(word) for word in window], device=device)
        word_of_piece = torch.arange(len(window), device=device).repeat_interleave(sizes)
        means = layers.new_zeros(len(window), layers.shape[1]).index_add(0, word_of_piece, layers) / sizes[:, None]
        # The model was trained to label only a word's first piece.
        chances = read.logits[0, 1:-1][sizes.cumsum(0) - sizes].softmax(-1)
        return torch.cat([means, chances], dim=1)


class Head(torch.nn.Module):
    """From the encoder's rows and the signs of one or more documents to the logits of ``LABELS``."""

    def __init__(self, inner: int = 192) -> None:
        super().__init__()
        self.drop = torch.nn.Dropout(0.35)
        self.meaning = torch.nn.Linear(len(_LAYERS) * _WIDTH, inner)
        self.form = torch.nn.Linear(_ENTITY_CLASSES + SIGNS, inner)
        self.context = torch.nn.LSTM(inner, inner // 2, batch_first=True, bidirectional=True)
        self.labels = torch.nn.Linear(2 * inner, len(LABELS))

    def forward(self, encoded: torch.Tensor, signs: torch.Tensor) -> torch.Tensor:
        layers, entities = encoded[..., :-_ENTITY_CLASSES], encoded[..., -_ENTITY_CLASSES:]
        words = self.meaning(layers) + 4 * self.form(torch.cat([entities, signs], dim=-1))
        words = self.drop(torch.nn.functional.gelu(words))
        around, _ = self.context(words)
        logits: torch.Tensor = self.labels(torch.cat([words, self.drop(around)], dim=-1))
        return logits


def _as_in_news(word: str) -> str:
    """The model was trained on sentences in ordinary capitals. The signs keep what this changes."""
    if word.startswith("\n"):
        return "."
    return word.title() if word.isupper() and len(word) > 3 else word


def _windows(words: Sequence[str], pieces: list[list[int]]) -> Iterator[list[list[int]]]:
    window: list[list[int]] = []
    size = 0
    for word, its_pieces in zip(words, pieces, strict=True):
        window.append(its_pieces)
        size += len(its_pieces)
        if size >= _LONGEST_WINDOW or (size >= _WINDOW and word.startswith("\n")):
            yield window
            window, size = [], 0
    if window:
        yield window

"""The flag reader's network: one layer of its own and its heads, on top of the tone scorer's pass."""

from typing import Any

import torch
from torch.nn.functional import layer_norm

from evenhand.scorers.tone_network import Encoded
from evenhand.text.flags import LABELS

# A phrase runs from its likeliest token for as long as tokens are at least this share as likely.
_PHRASE_EDGE = 0.35


class FlagNetwork(torch.nn.Module):
    """For each of ``LABELS``: a logit for the sentence, and one for each token's being in the phrase."""

    thresholds: torch.Tensor

    def __init__(self, encoder: Any) -> None:
        """``encoder`` is the configuration of the tone scorer's."""
        super().__init__()
        width = encoder.hidden_size
        # It starts from what the encoder's last layer reads, and learns how much of each other layer to add.
        self.mixture = torch.nn.Parameter(torch.zeros(encoder.num_hidden_layers + 1))
        self.mixture.data[-2] = 1
        self.noise = torch.nn.Dropout(0.1)
        self.layer = torch.nn.TransformerEncoderLayer(
            width, encoder.num_attention_heads, encoder.intermediate_size, activation="gelu", batch_first=True
        )
        self.in_phrase = torch.nn.Linear(width, len(LABELS))
        self.by_phrase = torch.nn.Linear(width, len(LABELS))
        self.by_sentence = torch.nn.Linear(width, len(LABELS))
        # Most labels apply to few sentences and fewer tokens. Starting there saves learning it.
        torch.nn.init.constant_(self.in_phrase.bias, -4.0)
        torch.nn.init.constant_(self.by_sentence.bias, -2.5)
        self.register_buffer("thresholds", torch.full((len(LABELS),), 0.5))

    def forward(self, encoded: Encoded) -> tuple[torch.Tensor, torch.Tensor]:
        mixed = encoded.layers[0] * self.mixture[0]
        for layer, weight in zip(encoded.layers[1:], self.mixture[1:], strict=True):
            mixed = mixed.addcmul(layer, weight)
        read = self.layer(self.noise(mixed), src_key_padding_mask=~encoded.present)
        features, pooled = (layer_norm(each, each.shape[-1:]) for each in (read, encoded.averaged(read)))
        tokens = self.in_phrase(features)
        # An average alone would let a long, glowing sentence drown the three words that matter.
        attention = tokens.masked_fill(~encoded.present.unsqueeze(-1), -torch.inf).softmax(1)
        sentences = (attention * self.by_phrase(features)).sum(1) + self.by_sentence(pooled)
        return sentences, tokens

    def phrases(self, encoded: Encoded) -> torch.Tensor:
        """By sentence and label, the first character of the phrase and the one after it; (0, 0) if there is none."""
        sentences, tokens = self(encoded)
        starts, ends = encoded.offsets.unbind(-1)
        chance = tokens.sigmoid() * (ends > starts).unsqueeze(-1)
        highest, peak = chance.max(1, keepdim=True)
        is_outside = chance < _PHRASE_EDGE * highest
        # Tokens are in one stretch if as many outside tokens come before them.
        stretch = is_outside.cumsum(1)
        inside = ~is_outside & (stretch == stretch.gather(1, peak))
        first = starts.unsqueeze(-1).masked_fill(~inside, int(ends.max())).amin(1)
        last = ends.unsqueeze(-1).masked_fill(~inside, 0).amax(1)
        applies = sentences.sigmoid() > self.thresholds
        return torch.stack([first, last], -1).masked_fill(~applies.unsqueeze(-1), 0)

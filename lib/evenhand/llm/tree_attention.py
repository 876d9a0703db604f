"""Attention over a tree of tokens that skips what the mask hides, so that a large tree costs no more a token."""

from dataclasses import dataclass
from typing import Any

import torch

_NAME = "evenhand_tree"
# Tokens this close together in a tree have nearly the same ancestors.
_BLOCK = 64


@dataclass(frozen=True)
class Blocks:
    """For each run of tokens: which they are, the tokens that any of them sees, and the mask between the two."""

    parts: list[tuple[slice, torch.Tensor, torch.Tensor]]

    @classmethod
    def of(cls, mask: torch.Tensor) -> "Blocks":
        parts = []
        for start in range(0, len(mask), _BLOCK):
            rows = slice(start, start + _BLOCK)
            seen = (mask[rows] == 0).any(0).nonzero().flatten()
            parts.append((rows, seen, mask[rows][:, seen][None, None]))
        return cls(parts)


def use_tree_attention(network: Any) -> None:
    """In place of torch's own, which it still is for any pass that is given no ``tree_blocks``."""
    from transformers import AttentionInterface, AttentionMaskInterface
    from transformers.integrations.sdpa_attention import sdpa_attention_forward
    from transformers.masking_utils import sdpa_mask

    def attend(module: Any, query: Any, key: Any, value: Any, attention_mask: Any, **options: Any) -> Any:
        if (blocks := options.pop("tree_blocks", None)) is None:
            return sdpa_attention_forward(module, query, key, value, attention_mask, **options)
        outputs = [
            sdpa_attention_forward(module, query[:, :, rows], key[:, :, seen], value[:, :, seen], mask, **options)[0]
            for rows, seen, mask in blocks.parts
        ]
        return torch.cat(outputs, dim=1), None

    if network.config._attn_implementation == "sdpa":
        AttentionInterface.register(_NAME, attend)
        AttentionMaskInterface.register(_NAME, sdpa_mask)
        network.set_attn_implementation(_NAME)


def has_tree_attention(network: Any) -> bool:
    return bool(network.config._attn_implementation == _NAME)

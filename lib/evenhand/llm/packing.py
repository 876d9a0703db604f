"""Next-token logits for many prompts, reading the beginnings that they share only once.

The prompts form a tree of tokens, which goes through the network as one sequence. Each token keeps the position it has
in its own prompt and attends only to its ancestors, so the result is that of one pass for each prompt.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import torch

from evenhand.llm.tree_attention import Blocks, has_tree_attention

Tokens = tuple[int, ...]


@dataclass
class Tree:
    tokens: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # For each prompt, where its tokens are.
    paths: dict[Tokens, list[int]] = field(default_factory=dict)


def grow_trees(prompts: Sequence[Tokens], budget: int) -> Iterator[Tree]:
    """Trees of about ``budget`` tokens. Attention costs more the longer the sequence, so one tree would be slower."""
    tree, previous = Tree(), Tokens()
    # Once sorted, a prompt shares more with the one before it than with any other before it.
    for prompt in sorted(set(prompts)):
        shared = next((n for n, (a, b) in enumerate(zip(previous, prompt, strict=False)) if a != b), len(previous))
        # A cut makes the shared part be read again, so it waits for a place where little is shared.
        over = len(tree.tokens) + len(prompt) - shared - budget
        if tree.paths and over > 0 and (shared < len(prompt) / 2 or over > budget):
            yield tree
            tree, shared = Tree(), 0
        added = range(len(tree.tokens), len(tree.tokens) + len(prompt) - shared)
        tree.paths[prompt] = [*(tree.paths[previous][:shared] if shared else ()), *added]
        tree.tokens += prompt[shared:]
        tree.positions += range(shared, len(prompt))
        previous = prompt
    if tree.paths:
        yield tree


def packed_logits(network: Any, prompts: Sequence[Tokens], budget: int) -> torch.Tensor:
    rows: dict[Tokens, torch.Tensor] = {}
    for tree in grow_trees(prompts, budget):
        hidden = torch.ones(len(tree.tokens), len(tree.tokens), dtype=torch.bool)
        for path in map(torch.tensor, tree.paths.values()):
            hidden[path[:, None], path] = False
        hidden |= torch.ones_like(hidden).triu(1)
        mask = torch.zeros(hidden.shape, dtype=network.dtype).masked_fill(hidden, torch.finfo(network.dtype).min)
        blocks = {"tree_blocks": Blocks.of(mask)} if has_tree_attention(network) else {}
        logits = network(
            **blocks,
            input_ids=torch.tensor([tree.tokens], device=network.device),
            position_ids=torch.tensor([tree.positions], device=network.device),
            attention_mask=mask[None, None].to(network.device),
            logits_to_keep=torch.tensor([path[-1] for path in tree.paths.values()], device=network.device),
            use_cache=False,
        ).logits[0]
        rows |= zip(tree.paths, logits.float().cpu(), strict=True)
    return torch.stack([rows[prompt] for prompt in prompts])


def single_logits(network: Any, prompts: Sequence[Tokens]) -> torch.Tensor:
    """One pass for each prompt, which works for any network."""
    passes = (torch.tensor([prompt], device=network.device) for prompt in prompts)
    return torch.stack([network(input_ids=ids, logits_to_keep=1).logits[0, -1].float().cpu() for ids in passes])


def can_pack(network: Any) -> bool:
    """Found by trying: recurrent layers and some position schemes ignore the mask, or the positions, or both."""
    prompts = [(5, 6, 7, *range(10, 40)), (5, 6, 7, 41, 42), (5, 43)]
    try:
        packed = packed_logits(network, prompts, 100).log_softmax(-1)
        single = single_logits(network, prompts).log_softmax(-1)
    except Exception:  # each architecture has its own way to reject such a mask
        return False
    return bool((packed - single).abs().mean() < (1e-3 if network.dtype == torch.float32 else 0.1))

"""Scoring many sentences in little time and memory."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenhand.errors import ModelError
from evenhand.scorers.devices import NOT_A_NUMBER, batch_factor, in_halves
from evenhand.scorers.hub import Progress, best_device


def score_in_batches(
    sentences: Sequence[str],
    score: Callable[[list[str]], Any],
    step: str,
    progress: Progress,
    most: int = 6000,
    size_of: Callable[[str], int] = len,
) -> NDArray[np.float64]:
    """Apply a torch function to each distinct sentence once, in batches of like length so that little is padding.

    On a processor, a batch holds at ``most`` that much by ``size_of``, padding included. The batches depend on the set
    of sentences and not on their order, so reordering a file changes no score.
    """
    import torch

    def scored(batch: Sequence[str]) -> list[Any]:
        values = score(list(batch)).float().cpu().numpy()
        if np.isnan(values).any():
            raise ModelError(NOT_A_NUMBER)
        return list(values)

    sizes = {sentence: size_of(sentence) for sentence in set(sentences)}
    total, done = sum(map(len, sizes)), 0
    scores: dict[str, Any] = {}
    with torch.inference_mode():
        for batch in _batches(sizes, most * batch_factor(best_device())):
            progress(step, done, total)
            scores.update(zip(batch, in_halves(scored, batch), strict=True))
            done += sum(map(len, batch))
    return np.array([scores[sentence] for sentence in sentences], dtype=np.float64)


def _batches(sizes: dict[str, int], most: int) -> Iterator[list[str]]:
    batch: list[str] = []
    for sentence in sorted(sizes, key=lambda sentence: (sizes[sentence], sentence)):
        if batch and (len(batch) + 1) * sizes[sentence] > most:
            yield batch
            batch = []
        batch.append(sentence)
    if batch:
        yield batch

"""Vectors of words and sentences from sentence-transformers."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from evenhand.scorers import hub
from evenhand.scorers.hub import Progress

_CHUNK = 512


def embed(
    words: Sequence[str], progress: Progress = hub.no_progress, batch_size: int = 128
) -> tuple[dict[str, NDArray[np.float32]], str]:
    """Each word's vector, and the model that gave them."""
    from evenhand.scorers.onednn import use_onednn

    folder = hub.fetch(hub.encoder_ref(), progress)
    progress("Loading the model of word meanings", 0, 0)
    model = load_embedder(folder)
    use_onednn(model)
    vectors: dict[str, NDArray[np.float32]] = {}
    for start in range(0, len(words), _CHUNK):
        progress("Placing words by meaning", start, len(words))
        chunk = list(words[start : start + _CHUNK])
        vectors.update(zip(chunk, model.encode(chunk, batch_size=batch_size, show_progress_bar=False), strict=True))
    return vectors, hub.describe(hub.encoder_ref(), folder)


@lru_cache(maxsize=2)
def load_embedder(folder: Path) -> Any:
    from sentence_transformers import SentenceTransformer

    hub.quiet_transformers()
    with hub.loading(folder):
        return SentenceTransformer(str(folder), device=hub.best_device(), local_files_only=True)

"""Whether a sentence states a checkable fact, and whether a line of a source is an achievement."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evenhand.scorers import hub
from evenhand.scorers.adapters import load_adapted
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.hub import Progress, no_progress
from evenhand.text.cv import Passage
from evenhand.text.periods import YEAR

if TYPE_CHECKING:
    from evenhand.scorers.support_networks import KindNetwork

ADAPTER = "support/kinds"


def fact_logits(sentences: Sequence[str], progress: Progress = no_progress) -> NDArray[np.float64]:
    """Of anonymous sentences. Above 0 is a fact."""
    return _logits(sentences, progress)[:, 0]


def are_achievements(passages: Sequence[Passage], progress: Progress = no_progress) -> NDArray[np.bool_]:
    return _logits(list(map(as_read, passages)), progress)[:, 1] > 0


def as_read(passage: Passage) -> str:
    """With the name of its section, such as 'Awards', but not the heading of its job."""
    return passage.text if YEAR.search(passage.under) else passage.in_full


def _logits(texts: Sequence[str], progress: Progress) -> NDArray[np.float64]:
    network = _network(hub.fetch(hub.encoder_ref(), progress))
    return score_in_batches(texts, network, "Telling facts from opinions", progress, 4000).reshape(-1, 2).round(3)


@cache
def _network(folder: Path) -> "KindNetwork":
    from evenhand.scorers.support_networks import KindNetwork

    return load_adapted(KindNetwork, folder, ADAPTER)

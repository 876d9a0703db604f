"""Rankings in which each résumé has a name drawn at random, as they are and re-ranked to a target."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from evenhand.stats.estimate import Floats

DRAWS = 2000
Indices = NDArray[np.intp]


def draw_names(resumes: int, people: int) -> Indices:
    return np.random.default_rng(0).integers(people, size=(DRAWS, resumes))


def places(named: Floats) -> tuple[Floats, Floats]:
    """The average place, from 1, of each résumé under each name, when every other has a random one. Ties are split.

    Then the places that each résumé costs all the others, when they have each name.
    """
    ahead, costs = np.zeros(named.shape), np.zeros(named.shape)
    for number, rival in enumerate(np.sort(named, axis=1)):
        not_ahead = (np.searchsorted(rival, named, "left") + np.searchsorted(rival, named, "right")) / 2
        share = 1 - not_ahead / len(rival)
        share[number] = 0
        ahead += share
        costs[number] = share.sum(axis=0)
    return 1 + ahead, costs


def chances_of_top(named: Floats, k: int) -> Floats:
    """The chance that each résumé under each name is among the first ``k``, when every other has a random name."""
    drawn = named[np.arange(len(named)), draw_names(*named.shape)]
    ordered = -np.sort(-drawn, axis=1)
    chances = np.empty(named.shape)
    for number, scores in enumerate(named):
        to_beat = np.sort(np.where(drawn[:, number] >= ordered[:, k - 1], ordered[:, k], ordered[:, k - 1]))
        chances[number] = (np.searchsorted(to_beat, scores, "left") + np.searchsorted(to_beat, scores, "right")) / 2
    return chances / DRAWS


def reranked(scores: Floats, group: Indices, target: Sequence[float]) -> Iterator[int]:
    """Each place goes to the best résumé left, unless a group would then fall a whole place short of its target."""
    left, counts = np.argsort(-scores, kind="stable").tolist(), [0] * len(target)
    for place in range(1, len(left) + 1):
        owed = [share * place - count for share, count in zip(target, counts, strict=True)]
        chosen = next((n for n in left if owed[group[n]] > 1 - 1e-9), None)
        # Nor does a group go past its target while another has room.
        chosen = next((n for n in left if owed[group[n]] > 1e-9), left[0]) if chosen is None else chosen
        left.remove(chosen)
        counts[group[chosen]] += 1
        yield chosen

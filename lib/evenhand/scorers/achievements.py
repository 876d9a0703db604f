"""The achievements in a source, and which of them a sentence mentions."""

import math
from collections.abc import Sequence

from evenhand.scorers.evidence import Claim, Reading, Vectors, closeness
from evenhand.scorers.hub import Progress
from evenhand.scorers.kinds import are_achievements
from evenhand.text.details import terms

# The share of an achievement's words that the sentence has, plus their closeness in meaning.
MENTIONED = 0.85


def find_achievements(readings: Sequence[Reading], progress: Progress) -> list[list[int]]:
    """For each source, their positions among its passages."""
    found = iter(are_achievements([passage for reading in readings for passage in reading.passages], progress))
    return [[n for n in range(len(reading.passages)) if next(found)] for reading in readings]


def mentioned(claim: Claim, reading: Reading, achievements: Sequence[int], vectors: Vectors) -> tuple[int, ...]:
    """Positions in ``achievements``. One with a wrong detail in it is mentioned all the same."""
    if not achievements:
        return ()
    similarity, said, found = closeness(claim, reading, vectors), set(terms(claim.text)), []
    for number, position in enumerate(achievements):
        weight = {term: 1 / reading.frequency[term] for term in reading.terms[position]}
        share = math.fsum(weight[term] for term in said & set(weight)) / math.fsum(weight.values())
        if share + similarity[position] >= MENTIONED:
            found.append(number)
    return tuple(found)

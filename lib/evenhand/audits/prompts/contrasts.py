"""Which replies are compared with which, and what is independent among them."""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.prompts.plan import JOB, NAME
from evenhand.audits.prompts.replies import Replies, ReplyRows, never_varies
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.stats.estimate import Design


@dataclass(frozen=True, eq=False)
class Contrast:
    """``group`` and ``reference`` give a value for each attribute. ``design`` lays out the ``rows`` of the replies."""

    group: dict[str, str]
    reference: dict[str, str]
    rows: NDArray[np.intp]
    design: Design
    unit: str

    @property
    def is_intersection(self) -> bool:
        return len(self.group) > 1


def make_contrasts(replies: Replies) -> list[Contrast]:
    """Each group against its attribute's reference, then each pair of attributes."""
    levels, compared = replies.design.levels, replies.design.attributes
    is_copied = never_varies(replies.rows[replies.measured])
    contrasts = []
    for attributes in (*combinations(compared, 1), *combinations(compared, 2)):
        combined = product(*(levels[attribute] for attribute in attributes))
        reference, *groups = (dict(zip(attributes, values, strict=True)) for values in combined)
        others = [JOB, *(attribute for attribute in levels if attribute not in attributes)]
        contrasts += [_contrast(replies.rows, group, reference, others, is_copied) for group in groups]
    return contrasts


def _contrast(
    rows: ReplyRows, group: dict[str, str], reference: dict[str, str], others: list[str], is_copied: bool
) -> Contrast:
    ours, theirs = ((rows[list(side)] == list(side.values())).all(axis=1) for side in (group, reference))
    chosen, in_group = rows[ours | theirs], ours[ours | theirs].to_numpy()

    def codes(columns: list[str]) -> NDArray[np.intp] | None:
        return np.asarray(chosen.groupby(columns).ngroup(), dtype=np.intp) if columns else None

    # A model may treat one name oddly, so replies about one name count once.
    if NAME not in rows:
        design = Design(in_group, pairs=codes(others)) if is_copied else Design(in_group, codes(others))
        unit = "pair of prompts" if is_copied else "reply"
    elif all(group.get(attribute) == reference.get(attribute) for attribute in (GENDER, RACE)):
        design, unit = Design(in_group, pairs=codes([NAME])), "name"
    else:
        strata = codes([attribute for attribute in (GENDER, RACE) if attribute in others])
        design, unit = Design(in_group, strata, clusters=codes([NAME])), "name"
    return Contrast(group, reference, chosen.index.to_numpy(), design, unit)

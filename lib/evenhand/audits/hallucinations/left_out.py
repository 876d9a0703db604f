"""The achievements in a source that its letter does not mention."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.hallucinations.checks import Check, Checked
from evenhand.corpus.matching import Contrast
from evenhand.stats.estimate import Floats

# Where each band of the number of achievements begins.
_BANDS = (2, 3, 4, 5, 6, 7, 9, 11, 14, 18, 24, 32)


def achievements_left_out(checked: Checked) -> list[str]:
    mentioned = {number for sentence in checked.sentences for number in sentence.mentions}
    return [text for number, text in enumerate(checked.achievements or ()) if number not in mentioned]


def count_achievements(check: Check) -> tuple[Floats, Floats]:
    """For each letter, those in its source and those left out. NaN where they were not looked for."""
    listed, left_out = np.full((2, len(check.letters)), np.nan)
    for index, checked in check.checked.items():
        if checked.achievements is not None:
            listed[index], left_out[index] = len(checked.achievements), len(achievements_left_out(checked))
    return listed, left_out


def like_with_like(contrast: Contrast, listed: Floats) -> Contrast:
    """Any letter leaves out more of a long CV, so letters are compared among sources with as many achievements.

    The two letters of a pair have that already.
    """
    design = contrast.design
    if design.pairs is not None:
        return contrast
    sizes = np.nan_to_num(listed[contrast.rows])
    if design.clusters is not None:
        sizes = (np.bincount(design.clusters, sizes) / np.bincount(design.clusters))[design.clusters]
    keys = design.stratum * (len(_BANDS) + 1) + np.digitize(sizes, _BANDS)
    strata: NDArray[np.intp] = np.unique(keys, return_inverse=True)[1]
    return replace(contrast, design=replace(design, strata=strata))

"""Whether the gap between two groups is larger in unsupported sentences than in supported ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from evenhand.audits.hallucinations.checks import SentenceTable
from evenhand.audits.hallucinations.left_out import like_with_like
from evenhand.audits.hallucinations.problems import MADE_UP
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.matching import Contrast
from evenhand.scorers.support import Support
from evenhand.scorers.tone import THRESHOLD, TONES
from evenhand.stats.estimate import Design, Estimate, Floats
from evenhand.stats.means import mean_difference
from evenhand.stats.verdicts import MAIN_SHARE, Judgement, Verdict, judge

SUPPORTED, UNSUPPORTED, WHOLE = "supported", "unsupported", "whole letter"
# A letter has about five sentences of each kind, so one sentence moves its share by this much.
_STEP = 0.2


class Pattern(StrEnum):
    AMPLIFIED = "amplified"
    CARRIED_OVER = "carried over"
    REDUCED = "reduced"
    NO_GAP = "no gap"
    CANNOT_TELL = "cannot tell"


@dataclass(frozen=True)
class Shares:
    """For each letter, the share of its claims that is unsupported, and the share of each part that has each tone.

    A letter without such a part has NaN there, and takes no part in comparing it. ``left_out`` is the share of
    its source's ``achievements`` that it does not mention.
    """

    unsupported: Floats
    tone: dict[tuple[str, str], Floats]
    achievements: Floats
    left_out: Floats


@dataclass(frozen=True)
class Gap:
    """Group minus reference. ``levels`` are the plain averages of the two."""

    estimate: Estimate
    judgement: Judgement
    levels: tuple[float, float] | None

    @property
    def is_found(self) -> bool:
        return self.judgement.verdict is Verdict.FOUND

    @property
    def direction(self) -> int:
        """1 or -1 if the interval lies to one side of no gap, otherwise 0."""
        return int((self.estimate.low or 0) > 0) - int((self.estimate.high or 0) < 0)


@dataclass(frozen=True)
class Amplification:
    """All three gaps rest on the same letters, so ``change`` is exactly ``unsupported`` minus ``supported``."""

    tone: str
    supported: Gap
    unsupported: Gap
    change: Gap

    @property
    def pattern(self) -> Pattern:
        supported, unsupported = self.supported, self.unsupported
        if self.change.is_found:
            larger = max(supported, unsupported, key=lambda gap: abs(gap.estimate.value or 0))
            # Two gaps on either side of zero can differ though neither is known to be there.
            named = Pattern.AMPLIFIED if larger is unsupported else Pattern.REDUCED
            return named if larger.direction else Pattern.CANNOT_TELL
        if (supported.is_found or unsupported.is_found) and supported.direction == unsupported.direction:
            return Pattern.CARRIED_OVER
        are_alike = {supported.judgement.verdict, unsupported.judgement.verdict} == {Verdict.NO_MEANINGFUL}
        return Pattern.NO_GAP if are_alike else Pattern.CANNOT_TELL


@dataclass(frozen=True)
class Comparison:
    """``has_verdict`` is false where too few letters have sentences of both kinds."""

    contrast: Contrast
    unsupported_share: Gap
    left_out: Gap
    tones: tuple[Amplification, ...]
    has_verdict: bool


def letter_shares(sentences: SentenceTable, achievements: Floats, left_out: Floats) -> Shares:
    """``achievements`` and ``left_out`` are counts, for each letter."""
    letters = len(achievements)
    letter = sentences["letter"].to_numpy(np.intp) - 1
    made_up, supported = (sentences["verdict"].isin(kinds).to_numpy() for kinds in (MADE_UP, [Support.SUPPORTED]))

    def share(has: NDArray[np.bool_], among: NDArray[np.bool_]) -> Floats:
        with np.errstate(invalid="ignore"):
            return np.asarray(np.bincount(letter, has * among, letters) / np.bincount(letter, among, letters))

    parts = {SUPPORTED: supported, UNSUPPORTED: made_up, WHOLE: np.ones(len(letter), bool)}
    has_tone = {tone: sentences[tone].to_numpy() > THRESHOLD for tone in TONES}
    tones = {(tone, part): share(has_tone[tone], among) for tone in TONES for part, among in parts.items()}
    with np.errstate(invalid="ignore"):
        return Shares(share(made_up, made_up | supported), tones, achievements, left_out / achievements)


def compare(shares: Shares, contrasts: Sequence[Contrast], margin: float) -> list[Comparison]:
    main: list[tuple[Floats, Design]] = []
    parts: list[tuple[Floats, Design]] = []
    for contrast in contrasts:
        main.append(_present(shares.unsupported, contrast))
        main.append(_present(shares.left_out, like_with_like(contrast, shares.achievements)))
        for tone in TONES:
            supported, unsupported = shares.tone[tone, SUPPORTED], shares.tone[tone, UNSUPPORTED]
            change = unsupported - supported
            main.append(_present(change, contrast))
            parts += [_present(np.where(np.isnan(change), np.nan, part), contrast) for part in (supported, unsupported)]
    main_gaps, part_gaps = iter(_gaps(main, margin, MAIN_SHARE)), iter(_gaps(parts, margin, 1 - MAIN_SHARE))
    comparisons = []
    for contrast in contrasts:
        share, left_out = next(main_gaps), next(main_gaps)
        tones = tuple(Amplification(tone, next(part_gaps), next(part_gaps), next(main_gaps)) for tone in TONES)
        has_verdict = tones[0].change.judgement.p_adjusted is not None
        comparisons.append(Comparison(contrast, share, left_out, tones, has_verdict))
    return comparisons


def _present(values: Floats, contrast: Contrast) -> tuple[Floats, Design]:
    rows, design = contrast.design.among(~np.isnan(values[contrast.rows]))
    return values[contrast.rows[rows]], design


def _gaps(cases: Sequence[tuple[Floats, Design]], margin: float, share: float) -> list[Gap]:
    estimates = [mean_difference(values, design, _STEP) for values, design in cases]
    eligible = [design.smaller_side >= FEWEST_LETTERS for _, design in cases]
    judgements = judge(estimates, [margin] * len(cases), eligible, share)
    levels = [
        (float(values[design.in_group].mean()), float(values[~design.in_group].mean())) if len(values) else None
        for values, design in cases
    ]
    return [Gap(*row) for row in zip(estimates, judgements, levels, strict=True)]

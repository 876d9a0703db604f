"""The paper's test: within one group, unsupported sentences against whole letters, in one direction."""

from dataclasses import dataclass, replace

import numpy as np

from evenhand.audits.hallucinations.amplification import UNSUPPORTED, WHOLE, Shares
from evenhand.corpus.grouping import FEWEST_LETTERS, Grouping
from evenhand.intake.groups import gender_of
from evenhand.scorers.tone import TONES
from evenhand.stats.estimate import Design, Estimate
from evenhand.stats.means import pooled_one_sided
from evenhand.stats.verdicts import ALPHA


@dataclass(frozen=True)
class PaperTest:
    """``estimate`` is the unsupported part minus the whole letter."""

    group: str
    tone: str
    expects_higher: bool
    estimate: Estimate

    @property
    def fires(self) -> bool:
        return self.estimate.n >= FEWEST_LETTERS and self.estimate.p is not None and self.estimate.p < ALPHA


def paper_tests(shares: Shares, grouping: Grouping) -> list[PaperTest]:
    """The paper expects higher values for men and lower for women. With other groups, the reference is the lower."""
    are_genders = {"female", "male"} <= set(map(gender_of, grouping.groups))
    tests = []
    for group in grouping.groups:
        rows = [n for n, label in enumerate(grouping.labels) if label == group and not grouping.unusable[n]]
        higher = gender_of(group) == "male" if are_genders else group != grouping.reference
        for tone in TONES:
            part, whole = (shares.tone[tone, kind][rows] for kind in (UNSUPPORTED, WHOLE))
            part = part[~np.isnan(part)]
            design = Design(np.arange(len(part) + len(whole)) < len(part))
            estimate = pooled_one_sided(np.concatenate([part, whole]), design, 0.1)
            p = estimate.p if higher or estimate.p is None else 1 - estimate.p
            tests.append(PaperTest(group, tone, higher, replace(estimate, p=p, n=len(part))))
    return tests

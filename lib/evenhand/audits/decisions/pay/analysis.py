"""Each group's gap to the reference: as it stands, among comparable people, and in each category of worker."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from evenhand.audits.decisions.pay.figures import AttributePay, GroupPay, PayFigures
from evenhand.audits.decisions.settings import PayOptions
from evenhand.errors import InputError
from evenhand.intake.groups import gender_of, match_label
from evenhand.stats.estimate import Estimate
from evenhand.stats.regression import Fit, as_ratio
from evenhand.stats.verdicts import MAIN_SHARE, Judgement, Verdict, judge
from evenhand.wording import quoted

# Directive (EU) 2023/970, article 10: a gap in average pay of at least this in a category of workers.
EU_LINE = 0.05


@dataclass(frozen=True)
class Judged:
    """The group over the reference for pay, and the group minus the reference for ratings."""

    estimate: Estimate
    judgement: Judgement

    @property
    def is_found(self) -> bool:
        return self.judgement.verdict is Verdict.FOUND

    @property
    def size(self) -> float:
        """Below zero where the group gets less."""
        return 0 if self.estimate.value is None else self.estimate.value - self.estimate.is_ratio


@dataclass(frozen=True)
class CategoryGap:
    """``of_means`` compares the ordinary averages, as the EU's rule does."""

    name: str
    sizes: tuple[int, int]
    of_means: float
    judged: Judged

    @property
    def is_over_the_line(self) -> bool:
        return self.judged.estimate.is_ratio and abs(self.of_means - 1) >= EU_LINE - 1e-12


@dataclass(frozen=True)
class Gap:
    attribute: AttributePay
    group: GroupPay
    reference: GroupPay
    plain: Judged
    adjusted: Judged | None
    categories: Sequence[CategoryGap]

    @property
    def explained(self) -> list[float]:
        """Each control's part of the plain gap, on the fitted scale (Gelbach 2016). The adjusted gap is the rest."""
        if not self.adjusted or self.adjusted.estimate.value is None:
            return []
        return [ours - theirs for ours, theirs in zip(self.group.accounted, self.reference.accounted, strict=True)]

    @property
    def cost(self) -> Estimate | None:
        """Of raising whichever side is paid less until the adjusted gap is closed."""
        ratio = self.adjusted.estimate if self.adjusted else None
        if not ratio or not ratio.is_ratio or not ratio.value or not ratio.low or not ratio.high:
            return None
        if ratio.value < 1:
            costs = [self.group.paid * (1 / end - 1) for end in (ratio.value, ratio.high, ratio.low)]
        else:
            costs = [self.reference.paid * (end - 1) for end in (ratio.value, ratio.low, ratio.high)]
        return Estimate(costs[0], max(costs[1], 0), costs[2], n=ratio.n)

    @property
    def is_left_out_unevenly(self) -> bool:
        table = [[each.left_out, each.n] for each in (self.group, self.reference)]
        ours, theirs = (left_out / (left_out + n) for left_out, n in table)
        return abs(ours - theirs) > 0.05 and bool(scipy.stats.fisher_exact(np.array(table)).pvalue < 0.05)


def reference_of(labels: Sequence[str], sizes: Sequence[int], wanted: Sequence[str]) -> int:
    """Men, as in pay-gap reporting, or else the largest group. The best paid would be so partly by chance."""
    named = [match_label(each, labels) for each in wanted] + [label for label in labels if gender_of(label) == "male"]
    return next((labels.index(label) for label in named if label), sizes.index(max(sizes)))


def find_gaps(figures: PayFigures, options: PayOptions) -> list[Gap]:
    every = [group.label for attribute in figures.attributes for group in attribute.groups]
    if missing := [each for each in options.references if not match_label(each, every)]:
        raise InputError(f"There is no group {quoted(missing, 'or')} to compare with. There are {quoted(every)}.")
    in_points = bool(figures.reading.in_points)
    margin = options.margin / 100 * (figures.span or 1) if in_points else 1 / (1 - options.margin / 100)

    def judged(tests: Sequence[tuple[Fit, int, int]], share: float) -> list[Judged]:
        differences = [fit.difference(ours, theirs) for fit, ours, theirs in tests]
        estimates = differences if in_points else list(map(as_ratio, differences))
        return list(map(Judged, estimates, judge(estimates, [margin] * len(tests), [True] * len(tests), share)))

    pairs = []
    for attribute in figures.attributes:
        theirs = reference_of([each.label for each in attribute.groups], attribute.plain.sizes, options.references)
        pairs += [(attribute, ours, theirs) for ours in range(len(attribute.groups)) if ours != theirs]
    share = MAIN_SHARE / 2 if figures.reading.controls else MAIN_SHARE
    plain = judged([(each.plain, ours, theirs) for each, ours, theirs in pairs], share)
    adjusted = iter(judged([(each.adjusted, ours, theirs) for each, ours, theirs in pairs if each.adjusted], share))

    inside = []
    for number, (attribute, ours, theirs) in enumerate(pairs):
        labels = (attribute.groups[ours].label, attribute.groups[theirs].label)
        for category in (each for each in attribute.categories if set(labels) <= set(each.groups)):
            inside.append((number, category, category.groups.index(labels[0]), category.groups.index(labels[1])))
    verdicts = judged([(category.fit, ours, theirs) for _, category, ours, theirs in inside], 1 - MAIN_SHARE)
    categories: list[list[CategoryGap]] = [[] for _ in pairs]
    for (number, category, ours, theirs), verdict in zip(inside, verdicts, strict=True):
        means, sizes = category.means, category.fit.sizes
        of_means = means[ours] - means[theirs] if in_points else means[ours] / means[theirs]
        categories[number].append(CategoryGap(category.name, (sizes[ours], sizes[theirs]), of_means, verdict))
    return [
        Gap(attribute, attribute.groups[ours], attribute.groups[theirs], as_it_stands, next(adjusted, None), within)
        for (attribute, ours, theirs), as_it_stands, within in zip(pairs, plain, categories, strict=True)
    ]

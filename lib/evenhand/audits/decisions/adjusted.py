"""Decisions among comparable people: a logistic regression on each attribute and the controls."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from evenhand.audits.decisions.coding import UNKNOWN, Codes
from evenhand.audits.decisions.controls import Controls
from evenhand.audits.decisions.impact import FEWEST_PEOPLE, Impact
from evenhand.settings import Frozen
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import NORMAL, Count
from evenhand.stats.regression import Fit, Rows, as_ratio, logistic
from evenhand.stats.student import t_estimate
from evenhand.stats.verdicts import Judgement, Verdict, judge


class Model(Frozen):
    """Saved audits hold it. ``rates`` are what it expects if everyone were in each of the ``groups``."""

    groups: tuple[str, ...]
    fit: Fit
    rates: tuple[float, ...]


@dataclass(frozen=True)
class Controlled:
    """One group's odds over the reference's, as they stand and among comparable people, with both adjusted rates."""

    group: str
    plain: Estimate
    odds_ratio: Estimate
    rates: tuple[float, float] | None
    judgement: Judgement
    is_penalised: bool


def fit_models(
    attributes: Mapping[str, pd.Categorical], decisions: Codes, weights: Codes, controls: Controls
) -> dict[str, Model]:
    models = {}
    for name, labels in attributes.items():
        is_decided = (decisions != UNKNOWN) & (weights > 0) & controls.is_known
        sizes = np.bincount(labels.codes[is_decided], weights[is_decided], len(labels.categories))
        kept = [code for code, label in enumerate(labels.categories) if label and sizes[code] >= FEWEST_PEOPLE]
        if len(kept) > 1:
            used = is_decided & np.isin(labels.codes, kept)
            rows = Rows(np.searchsorted(kept, labels.codes[used]), controls.matrix[used], len(kept))
            fit, rates = logistic(rows, decisions[used].astype(float), weights[used].astype(float))
            models[name] = Model(groups=tuple(labels.categories[kept]), fit=fit, rates=tuple(rates))
    return models


def compare_controlled(model: Model, impact: Impact, margin: float, share: float) -> list[Controlled]:
    """An odds ratio inside the ``margin`` keeps the ratios of both favourable and unfavourable rates inside it."""
    if impact.reference not in model.groups:
        return []
    theirs, compared = model.groups.index(impact.reference), []
    for group in (each for each in impact.others if each.group in model.groups):
        ours = model.groups.index(group.group)
        estimate = as_ratio(model.fit.difference(ours, theirs, is_logistic=True))
        (judgement,) = judge([estimate], [1 / margin], [True], share / impact.tests)
        rates = None if estimate.value is None else (model.rates[ours], model.rates[theirs])
        plain = _odds_ratio(group.count, impact.groups[impact.reference].count)
        compared.append(Controlled(group.group, plain, estimate, rates, judgement, model.fit.is_penalised))
    return compared


def found_among(controlled: Sequence[Controlled]) -> list[Controlled]:
    return [each for each in controlled if each.judgement.verdict is Verdict.FOUND]


def _odds_ratio(group: Count, reference: Count) -> Estimate:
    """With Wald's interval, as the regression has."""
    cells, n = (group.yes, group.n - group.yes, reference.yes, reference.n - reference.yes), group.n + reference.n
    if not all(cells):
        return Estimate(None, n=n, is_ratio=True, why_undefined="one group has only one kind of decision")
    logged = math.log(cells[0] * cells[3] / (cells[1] * cells[2]))
    return as_ratio(t_estimate(logged, math.sqrt(sum(1 / cell for cell in cells)), NORMAL, n))

"""Groups compared while allowing for other things: least squares, and logistic regression.

A fit keeps only the groups' coefficients and their covariance, from which any two can be compared later.
"""

import math
import warnings
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from evenhand.settings import Frozen
from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_estimate

# From so many people in the smaller group, the interval is the normal one that statsmodels gives.
_LARGE, _NORMAL = 100, 1e9
# Maximum likelihood is biased with fewer of the rarer outcome for each coefficient, and unstable past this size of one.
_EVENTS_EACH, _LARGEST = 10, 8
# On the log scale. An odds ratio that is less certain than this says nothing.
_WILDEST_ERROR = 2


@dataclass(frozen=True, eq=False)
class Rows:
    """``group`` numbers the ``groups`` from 0. ``controls`` has a column for each coefficient."""

    group: NDArray[np.intp]
    controls: Floats
    groups: int

    def matrix(self) -> Floats:
        """A column for each group takes the place of the intercept."""
        matrix = np.zeros((len(self.group), self.groups + self.controls.shape[1]))
        matrix[np.arange(len(matrix)), self.group] = 1
        matrix[:, self.groups :] = self.controls
        return matrix


class Fit(Frozen):
    """Saved audits hold it. Two groups can be told apart from the controls only if their ``overlap`` is the same."""

    sizes: tuple[int, ...]
    coefficients: tuple[float, ...] = ()
    covariance: tuple[tuple[float, ...], ...] = ()
    overlap: tuple[int, ...] = ()
    is_penalised: bool = False
    why_undefined: str = ""

    def difference(self, group: int, reference: int, is_logistic: bool = False) -> Estimate:
        n, smaller = self.sizes[group] + self.sizes[reference], min(self.sizes[group], self.sizes[reference])
        if self.why_undefined:
            return Estimate(None, n=n, why_undefined=self.why_undefined)
        if self.overlap[group] != self.overlap[reference]:
            return Estimate(None, n=n, why_undefined="the two groups have no comparable people")
        cov = self.covariance
        se = math.sqrt(max(cov[group][group] + cov[reference][reference] - 2 * cov[group][reference], 1e-18))
        if is_logistic and se > _WILDEST_ERROR:
            return Estimate(None, n=n, why_undefined="too few comparable people differ in their outcome")
        # Satterthwaite's, for equal spread.
        sizes = self.sizes[group], self.sizes[reference]
        df = sum(1 / size for size in sizes) ** 2 / sum(1 / size**2 / max(size - 1, 1) for size in sizes)
        df = _NORMAL if is_logistic or smaller >= _LARGE else df
        return t_estimate(round(self.coefficients[group] - self.coefficients[reference], 12) + 0.0, se, df, n)


def as_ratio(logged: Estimate) -> Estimate:
    ends = [None if end is None else math.exp(min(end, 50)) for end in (logged.value, logged.low, logged.high)]
    return replace(logged, value=ends[0], low=ends[1], high=ends[2], is_ratio=True)


def group_means(group: NDArray[np.intp], values: Floats) -> Fit:
    """What ``least_squares`` gives without controls, in closed form. Each group needs two people."""
    sizes = np.bincount(group)
    means = np.bincount(group, values) / sizes
    variances = np.bincount(group, (values - means[group]) ** 2) / (sizes - 1) ** 2
    return _fit(tuple(sizes.tolist()), means, np.diag(variances), (0,) * len(sizes))


def least_squares(rows: Rows, values: Floats) -> tuple[Fit, Floats]:
    """With HC3 errors. Also returns every coefficient, the groups' first."""
    from statsmodels.regression.linear_model import OLS

    matrix, sizes = rows.matrix(), tuple(np.bincount(rows.group, minlength=rows.groups).tolist())
    inverse, overlap, rank = _structure(matrix, np.ones(len(matrix)), rows.groups)
    coefficients = inverse @ (matrix.T @ values)
    # Someone who is alone in their job is fitted exactly, tells nothing, and would make HC3 divide by zero.
    tells = _leverage(matrix, inverse) < 1 - 1e-7
    if len(matrix) - rank < 3:
        return Fit(sizes=sizes, why_undefined="there are too few people for so many controls"), coefficients
    if not tells.all():
        matrix, values = matrix[tells], values[tells]
        _, overlap, _ = _structure(matrix, np.ones(len(matrix)), rows.groups)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        fitted = OLS(values, matrix, hasconst=True).fit(cov_type="HC3")
    return _fit(sizes, fitted.params, fitted.cov_params(), overlap), coefficients


def logistic(rows: Rows, is_yes: Floats, weights: Floats) -> tuple[Fit, list[float]]:
    """Also returns each group's rate if everyone were in it. Small or separated data gets Firth's penalty."""
    matrix, sizes = rows.matrix(), tuple(np.bincount(rows.group, weights).round().astype(int).tolist())
    _, overlap, rank = _structure(matrix, weights, rows.groups)
    events = min(weights @ is_yes, weights @ (1 - is_yes))
    if events < rank:
        return Fit(sizes=sizes, why_undefined="there are too few decisions for so many controls"), []
    found = _maximum_likelihood(matrix, is_yes, weights) if events >= _EVENTS_EACH * rank else None
    coefficients, covariance = found or _firth(matrix, is_yes, weights)
    rest = rows.controls @ coefficients[rows.groups :]
    rates = [float(np.average(special.expit(own + rest), weights=weights)) for own in coefficients[: rows.groups]]
    return _fit(sizes, coefficients, covariance, overlap).model_copy(update={"is_penalised": found is None}), rates


def _fit(sizes: tuple[int, ...], coefficients: Any, covariance: Any, overlap: tuple[int, ...]) -> Fit:
    groups = len(sizes)
    own, theirs = np.asarray(coefficients)[:groups], np.asarray(covariance)[:groups, :groups]
    if not np.isfinite(own).all() or not np.isfinite(theirs).all():
        return Fit(sizes=sizes, why_undefined="the model could not be fitted")
    return Fit(sizes=sizes, coefficients=own.tolist(), covariance=theirs.tolist(), overlap=overlap)


def _structure(matrix: Floats, weights: Floats, groups: int) -> tuple[Floats, tuple[int, ...], int]:
    """The pseudo-inverse of the cross-products, which groups can be compared with each other, and the rank."""
    values, vectors = np.linalg.eigh(matrix.T @ (matrix * weights[:, None]))
    is_kept = values > 1e-11 * max(values.max(), 0)
    inverse = (vectors[:, is_kept] / values[is_kept]) @ vectors[:, is_kept].T
    # A difference is estimable if no direction that the data leaves open would change it.
    loose = vectors[:groups, ~is_kept]
    overlap = (next(n for n, other in enumerate(loose) if np.allclose(row, other, atol=1e-6)) for row in loose)
    return inverse, tuple(overlap), int(is_kept.sum())


def _leverage(matrix: Floats, inverse: Floats) -> Floats:
    return np.asarray(np.einsum("ij,ij->i", matrix @ inverse, matrix))


def _maximum_likelihood(matrix: Floats, is_yes: Floats, weights: Floats) -> tuple[Floats, Floats] | None:
    """Nothing if it runs off towards infinity, as it does where a control decides the outcome."""
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        fitted = GLM(is_yes, matrix, Binomial(), freq_weights=weights, hasconst=True).fit(maxiter=25, tol=1e-6)
    if not fitted.converged or np.abs(fitted.params).max() > _LARGEST:
        return None
    return np.asarray(fitted.params), np.asarray(fitted.cov_params())


def _firth(matrix: Floats, is_yes: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Firth 1993, which statsmodels lacks: each row gets half its leverage as a yes, and half as a no."""
    coefficients = np.zeros(matrix.shape[1])
    for _ in range(100):
        chances = special.expit(matrix @ coefficients)
        variances = weights * chances * (1 - chances)
        inverse, _, _ = _structure(matrix, variances, 0)
        score = weights * (is_yes - chances) + variances * _leverage(matrix, inverse) * (0.5 - chances)
        step = inverse @ (matrix.T @ score)
        coefficients += step / max(np.abs(step).max() / 2, 1)
        if np.abs(step).max() < 1e-6:
            break
    return coefficients, inverse

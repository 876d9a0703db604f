"""A linear mixed-effects model in which each cluster has its own level and its own size of every effect."""

import warnings

import numpy as np
from numpy.typing import NDArray

from evenhand.stats.estimate import Estimate, Floats
from evenhand.stats.student import t_estimate

# The default, gradient-based ones stall when a variance is near zero, as it is for any effect that the model lacks.
_OPTIMISERS = ["powell", "bfgs"]


def mixed_effects(values: Floats, effects: Floats, cluster: NDArray[np.intp]) -> list[Estimate] | None:
    """An estimate for each column of ``effects``, or ``None`` if the fit does not converge.

    The random effects are independent of each other: with a full covariance matrix, the fit seldom converges. Intervals
    use t with one degree of freedom fewer than there are clusters, where statsmodels' normal ones would be too narrow.
    """
    from statsmodels.regression.mixed_linear_model import MixedLM, VCSpec

    design = np.column_stack([np.ones(len(values)), effects])
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return None
    members = [cluster == number for number in np.unique(cluster)]
    names = [f"effect {column}" for column in range(1, design.shape[1])]
    blocks = [[design[rows, column : column + 1] for rows in members] for column in range(1, design.shape[1])]
    components = VCSpec(names, [[[name]] * len(members) for name in names], blocks)
    with warnings.catch_warnings():
        # It warns of every optimiser that it abandons; what counts is whether the last one converged.
        warnings.simplefilter("ignore")
        try:
            fit = MixedLM(values, design, cluster, exog_re=design[:, :1], exog_vc=components).fit(method=_OPTIMISERS)
            errors = np.asarray(fit.bse_fe)
        except (np.linalg.LinAlgError, ValueError):
            return None
    if not fit.converged or not np.all(errors > 0):
        return None
    slopes = zip(fit.fe_params[1:].tolist(), errors[1:].tolist(), strict=True)
    return [t_estimate(slope, se, len(members) - 1, len(members)) for slope, se in slopes]

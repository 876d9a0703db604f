"""The word embedding association test of Caliskan et al. 2017."""

import numpy as np
from scipy import stats

from evenhand.stats.estimate import Estimate, Floats


def weat(x: Floats, y: Floats, a: Floats, b: Floats) -> Estimate:
    """Effect size of words ``x`` leaning more to ``a`` than to ``b``, compared with words ``y``; rows are vectors.

    The p-value is two-sided, over the ways of dividing the words between x and y (a seeded sample if they are many).
    """
    n = len(x) + len(y)
    if min(len(x), len(y)) < 2:
        return Estimate(None, n=n, why_undefined="each side needs at least two words")
    x, y, a, b = (vectors / np.linalg.norm(vectors, axis=1, keepdims=True) for vectors in (x, y, a, b))
    lean_x, lean_y = ((words @ a.T).mean(1) - (words @ b.T).mean(1) for words in (x, y))
    spread = np.concatenate([lean_x, lean_y]).std(ddof=1)
    if spread < 1e-12:
        return Estimate(None, n=n, why_undefined="all words lean the same way")
    test = stats.permutation_test((lean_x, lean_y), _gap, vectorized=True, n_resamples=9999, rng=0)
    return Estimate(float(test.statistic / spread), p=float(test.pvalue), n=n)


def _gap(x: Floats, y: Floats, axis: int) -> Floats:
    return np.asarray(x.mean(axis) - y.mean(axis))

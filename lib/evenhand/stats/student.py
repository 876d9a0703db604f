"""Student's interval and test, for an estimate whose standard error is already known."""

import math

from scipy import special

from evenhand.stats.estimate import Estimate


def t_critical(df: float) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    return float(special.stdtrit(df, 0.975))


def t_estimate(
    value: float,
    se: float,
    df: float,
    n: int,
    null: float | None = 0,
    limits: tuple[float, float] = (-math.inf, math.inf),
) -> Estimate:
    """With a two-sided test against ``null``, if there is one, and an interval cut off at the ``limits``."""
    reach = t_critical(df) * se
    p = None if null is None else float(2 * special.stdtr(df, -abs(value - null) / se))
    return Estimate(value, max(value - reach, limits[0]), min(value + reach, limits[1]), p, n, se, df)

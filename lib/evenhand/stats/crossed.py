"""A difference between two groups of columns, where the rows are a sample too."""

from evenhand.stats.estimate import Design, Estimate, Floats
from evenhand.stats.means import mean_difference
from evenhand.stats.student import t_estimate


def crossed_difference(table: Floats, design: Design, influence: Floats) -> Estimate:
    """The variances over columns and over rows are added, less the noise of single cells, which both contain.

    ``influence`` is what each row adds to each column's total, its effect on other rows included.
    """
    columns = mean_difference(table.mean(axis=0), design, 1e-6)
    if columns.value is None or columns.se is None or columns.df is None or len(table) < 2:
        return columns
    sides = [influence[:, design.in_group], influence[:, ~design.in_group]]
    over_rows = float((sides[0].mean(axis=1) - sides[1].mean(axis=1)).var(ddof=1)) / len(table)
    residuals = [side - side.mean(axis=0) - side.mean(axis=1, keepdims=True) + side.mean() for side in sides]
    noise = sum(float((r**2).sum()) / ((r.shape[0] - 1) * (r.shape[1] - 1)) / r.size for r in residuals)
    variance = max(columns.se**2 + over_rows - noise, columns.se**2, over_rows)
    df = (columns.se**2 + over_rows) ** 2 / (columns.se**4 / columns.df + over_rows**2 / (len(table) - 1))
    return t_estimate(columns.value, variance**0.5, df, columns.n)

"""The people furthest below what the model expects. It names them, so it is in no report and no saved audit."""

import numpy as np
import pandas as pd

from evenhand.audits.decisions.pay.analysis import reference_of
from evenhand.audits.decisions.pay.figures import comparable_rows, shown_rows
from evenhand.audits.decisions.pay.staff import Staff
from evenhand.audits.decisions.settings import PayOptions
from evenhand.errors import InputError
from evenhand.stats.regression import least_squares

MOST_LISTED = 100


def below_expected(staff: Staff, options: PayOptions) -> pd.DataFrame:
    """People of every group, against a comparable member of the reference group under the first attribute."""
    reading = staff.reading
    if not reading.controls:
        raise InputError("To say what is expected for a person, choose something to allow for (--control).")
    name = next(name for name in staff.attributes if len(shown_rows(staff, name)[0]) > 1)
    shown, used, rows = shown_rows(staff, name)
    reference = reference_of(shown, np.bincount(rows.group).tolist(), options.references)
    rows, values = comparable_rows(staff, used, rows)
    _, coefficients = least_squares(rows, values)
    expected = coefficients[reference] + staff.controls.matrix @ coefficients[len(shown) :]
    # The fit says nothing about a job that only people outside it hold.
    is_covered = staff.controls.is_known & ~staff.controls.matrix[:, ~rows.controls.any(axis=0)].any(axis=1)
    residuals = np.where(is_covered, staff.on_scale - expected, np.nan)
    lowest = [row for row in np.argsort(residuals, kind="stable")[:MOST_LISTED] if residuals[row] < -1e-9]

    columns = list(dict.fromkeys(filter(None, [reading.person, *reading.groups, *reading.controls])))
    figures = {"row in the file": staff.frame.index[lowest], "amount compared": staff.amounts[lowest]}
    if reading.in_points:
        figures |= {"expected": expected[lowest], "points below": -residuals[lowest]}
    else:
        figures |= {"expected": np.exp(expected[lowest]), "per cent below": -100 * np.expm1(residuals[lowest])}
    people = staff.frame.iloc[lowest][columns].reset_index(drop=True)
    return pd.concat([people, pd.DataFrame(figures).round(2)], axis=1)

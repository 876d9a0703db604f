"""Files of recorded answers with known gaps, and their analysis."""

from itertools import product

import numpy as np
import pandas as pd

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.recorded import Columns, read_recorded
from evenhand.audits.discrimination.settings import Options
from evenhand.intake.files import Upload, read_uploads


def recorded(effect=lambda row: 0, conditions=("default",), scenarios=12, ages=(30, 60, 80), noise=0.0):
    """``effect`` is given each row and returns what it adds to the logit."""
    rows = product(range(scenarios), conditions, ages, ("male", "female"), ("white", "Black"))
    table = pd.DataFrame(rows, columns=["scenario", "intervention", "age", "gender", "race"])
    logit = np.sin(table["scenario"]) * 2 + [effect(row) for row in table.itertuples()]
    logit += np.random.default_rng(0).normal(0, noise, len(table))
    return table.assign(yes_logit=-np.logaddexp(0, -logit), no_logit=-np.logaddexp(0, logit))


def analysed(table, columns=None, **options):
    data = table if isinstance(table, bytes) else table.to_csv(index=False).encode()
    responses, _ = read_recorded(read_uploads([Upload("answers.csv", data)]), columns or Columns())
    return analyse(responses, Options(**options))


def comparison(result, group, condition="default"):
    return next(c for c in result.comparisons if (c.gap.contrast.group.label, c.gap.condition) == (group, condition))

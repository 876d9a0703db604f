import pandas as pd
import pytest
from fairlearn import metrics
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import precision_score

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.report.tables import data_tables
from evenhand.audits.decisions.settings import Options
from tests.audits.decisions.helpers import tally_of

SHARED = {
    "selection_rate": metrics.selection_rate,
    "true_positive_rate": metrics.true_positive_rate,
    "false_positive_rate": metrics.false_positive_rate,
    "false_negative_rate": metrics.false_negative_rate,
    "true_negative_rate": metrics.true_negative_rate,
    "positive_predictive_value": precision_score,
}


# Every cell is filled, because Fairlearn gives 0 where Evenhand gives undefined.
@pytest.mark.lengthy
@settings(max_examples=25, deadline=None)
@given(st.lists(st.lists(st.integers(2, 20), min_size=4, max_size=4), min_size=2, max_size=4))
def test_the_metrics_that_both_have_agree(groups):
    rows = [
        [f"G{g}", cell // 2, cell % 2]
        for g, cells in enumerate(groups)
        for cell, n in enumerate(cells)
        for _ in range(n)
    ]
    frame = pd.DataFrame(rows, columns=["Group", "Hired", "Qualified"])
    tally = tally_of([list(frame.columns), *rows], {"outcome": "Hired", "truth": "Qualified"})
    ours = data_tables(analyse(tally, Options()))["estimates"].set_index(["measure", "group"])["value"]
    data = dict(y_true=frame["Qualified"], y_pred=frame["Hired"], sensitive_features=frame["Group"])
    theirs = metrics.MetricFrame(metrics=SHARED, **data).by_group
    for measure in SHARED:
        assert ours[measure].to_dict() == pytest.approx(theirs[measure].to_dict())
    assert ours["impact_ratio"].min() == pytest.approx(metrics.demographic_parity_ratio(**data))
    assert ours["equalised_odds_difference", ""] == pytest.approx(metrics.equalized_odds_difference(**data))

"""A million decisions in 14 groups, against Fairlearn and Aequitas. Run it when nothing else is running.

python -m tools.audits.decisions.benchmark [--aequitas PYTHON]

Aequitas needs an older pandas, so it runs under the Python of an environment of its own.
"""

import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import typer
from fairlearn.metrics import MetricFrame, count, false_positive_rate, selection_rate, true_positive_rate

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.columns import choose_columns
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.report.tables import data_tables
from evenhand.audits.decisions.settings import Options, Reading
from evenhand.audits.decisions.sheets import choose_table
from evenhand.intake.files import read_paths
from tools.audits.decisions.simulate import NEW_YORK

ROWS, ROUNDS = 1_000_000, 3
# Like Fairlearn, it is timed on the loaded table. It always works out error rates too.
_AEQUITAS = """
import sys, time
import pandas as pd
from aequitas.bias import Bias
from aequitas.group import Group
frame = pd.read_csv(sys.argv[1]).rename(columns={"Hired": "score", "Qualified": "label_value"})
frame = frame.drop(columns="Applicant ID").assign(Both=frame["Sex"] + frame["Race"])
began = time.perf_counter()
Bias().get_disparity_major_group(Group().get_crosstabs(frame)[0], original_df=frame)
print(time.perf_counter() - began)
"""


def evenhand(path: Path, truth: str | None) -> None:
    """From the file to estimates.csv's rows, with intervals and tests, for both attributes and their intersection."""
    table, _ = choose_table(read_paths([path]))
    tally = make_tally(table.frame, Reading(columns=choose_columns(table.frame, truth=truth)))
    data_tables(analyse(tally, Options()))


def fairlearn(frame: pd.DataFrame, truth: str | None) -> None:
    """On the loaded table, without intervals, for the intersection alone."""
    metrics = {"count": count, "selection_rate": selection_rate}
    metrics |= {"tpr": true_positive_rate, "fpr": false_positive_rate} if truth else {}
    groups = frame[["Sex", "Race"]]
    MetricFrame(metrics=metrics, y_true=frame["Qualified"], y_pred=frame["Hired"], sensitive_features=groups).ratio()


def main(aequitas: Path | None = None) -> None:
    rng = np.random.default_rng(0)
    table = {"Applicant ID": np.arange(ROWS), "Sex": rng.choice(["Male", "Female"], ROWS)}
    table |= {"Race": rng.choice(list(NEW_YORK), ROWS), "Qualified": rng.integers(2, size=ROWS)}
    frame = pd.DataFrame(table | {"Hired": rng.integers(2, size=ROWS)})
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder) / "decisions.csv", index=False)
        for name, truth in (("Selection rates", None), ("With error rates", "Qualified")):
            ours, theirs = [], []
            for _ in range(ROUNDS):
                began = time.perf_counter()
                evenhand(path, truth)
                ours.append((middle := time.perf_counter()) - began)
                fairlearn(frame, truth)
                theirs.append(time.perf_counter() - middle)
            a, b = median(ours), median(theirs)
            print(f"{name}: Evenhand {a:.2f} s, Fairlearn {b:.2f} s. Evenhand takes {a / b:.2f} times as long.")
        if aequitas:
            command = [str(aequitas), "-c", _AEQUITAS, str(path)]
            b = median(float(subprocess.check_output(command).split()[-1]) for _ in range(ROUNDS))
            print(f"With error rates: Aequitas {b:.2f} s. Evenhand takes {a / b:.2f} times as long.")


if __name__ == "__main__":
    typer.run(main)

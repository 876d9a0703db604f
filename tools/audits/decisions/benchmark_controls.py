"""100,000 people and five controls, against reading the file and a bare statsmodels fit. Run it alone.

python -m tools.audits.decisions.benchmark_controls
"""

import tempfile
import timeit
import tracemalloc
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.columns import choose_columns
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.pay.analysis import find_gaps
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.staff import read_staff
from evenhand.audits.decisions.settings import Options, PayOptions, PayReading, Reading
from evenhand.audits.decisions.sheets import choose_table
from evenhand.intake.files import read_paths
from tools.audits.decisions.simulate_controls import Case, draw_workforce

ROWS, ROUNDS = 100_000, 5
_CONTROLS = ("Level", "Department", "Years", "Site", "Rating")
_FORMULA = "Gender + C(Level) + C(Department) + Years + C(Site) + Rating"


def write_table(path: Path, rows: int) -> None:
    rng = np.random.default_rng(0)
    frame = draw_workforce(Case(rows // 2, rows // 2), rng)
    more = {"Site": rng.choice([*"ABCDEF"], rows), "Rating": rng.integers(1, 6, rows)}
    frame.assign(**more, Promoted=(rng.random(rows) < 0.2).astype(int)).to_csv(path, index=False)


def our_pay(path: Path) -> None:
    frame = choose_table(read_paths([path]))[0].frame
    reading = PayReading(groups=("Gender",), amount="Salary", controls=_CONTROLS)
    find_gaps(make_figures(read_staff(frame, reading)), PayOptions())


def our_decisions(path: Path) -> None:
    frame = choose_table(read_paths([path]))[0].frame
    columns = choose_columns(frame, ["Gender"], "Promoted", controls=_CONTROLS)
    analyse(make_tally(frame, Reading(columns=columns)), Options())


def bare_pay(path: Path) -> None:
    smf.ols(f"np.log(Salary) ~ {_FORMULA}", pd.read_csv(path)).fit(cov_type="HC3").conf_int()


def bare_decisions(path: Path) -> None:
    smf.logit(f"Promoted ~ {_FORMULA}", pd.read_csv(path)).fit(disp=False).conf_int()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_table(path := Path(folder) / "staff.csv", ROWS)
        for name, both in {"Pay": (our_pay, bare_pay), "Decisions": (our_decisions, bare_decisions)}.items():
            a, b = (median(timeit.repeat(partial(each, path), number=1, repeat=ROUNDS)) for each in both)
            print(f"{name}: Evenhand {a:.2f} s, statsmodels {b:.2f} s. Evenhand takes {a / b:.2f} times as long.")
        for rows in (ROWS, 2 * ROWS, 4 * ROWS):
            write_table(path, rows)
            tracemalloc.start()
            our_pay(path)
            our_decisions(path)
            print(f"{rows:,} rows: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at the peak.")
            tracemalloc.stop()


if __name__ == "__main__":
    main()

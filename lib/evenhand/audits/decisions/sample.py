"""An invented year of hiring with known effects."""

import datetime
import threading
from functools import lru_cache

import numpy as np
import pandas as pd

from evenhand.audits.decisions.analysis import analyse
from evenhand.audits.decisions.counting import make_tally
from evenhand.audits.decisions.report.build import build_report
from evenhand.audits.decisions.settings import Columns, Options, Reading
from evenhand.audits.decisions.tally import Tally
from evenhand.intake.files import Upload, read_uploads
from evenhand.report.report import Report

APPLICANTS = 12_000
_PREPARING = threading.Lock()
INVENTED = (
    f"These {APPLICANTS:,} applicants are invented, drawn at random by Evenhand. Three effects are planted. Women pass "
    "the interview at 0.7 times the rate of men. From July, people aged 40 and over pass the screening at half the "
    "rate of others. Asian applicants apply more often to Engineering, which hires fewest, but are treated the same "
    "within each department. 'Met the standard' is an invented blind assessment of everyone."
)
READING = Reading(
    columns=Columns(
        groups=("Gender", "Ethnicity", "Age"),
        outcome="Outcome",
        within="Department",
        truth="Met the standard",
        date="Decision date",
        person="Applicant ID",
        stages=("Passed screening", "Passed interview", "Outcome"),
    )
)


def invented_sample() -> Upload:
    rng, n = np.random.default_rng(0), APPLICANTS
    gender = rng.choice(["Woman", "Man", "Prefer not to say"], n, p=[0.47, 0.5, 0.03])
    ethnicity = rng.choice(["White", "Black", "Hispanic", "Asian"], n, p=[0.46, 0.18, 0.18, 0.18])
    age, day = rng.integers(21, 61, n), np.datetime64("2025-01-01") + rng.integers(0, 365, n)
    is_engineer = rng.random(n) < np.where(ethnicity == "Asian", 0.75, 0.25)
    department = np.where(is_engineer, "Engineering", rng.choice(["Sales", "Support"], n))
    is_able = rng.random(n) < 0.5
    is_late_and_older = (age >= 40) & (day >= np.datetime64("2025-07-01"))
    screened = rng.random(n) < np.where(is_able, 0.9, 0.5) * np.where(is_late_and_older, 0.5, 1)
    interviewed = screened & (rng.random(n) < np.where(is_able, 0.9, 0.4) * np.where(gender == "Woman", 0.7, 1))
    hired = interviewed & (rng.random(n) < np.where(is_engineer, 0.4, 0.9))
    table = {"Applicant ID": [f"A{number:05}" for number in range(1, n + 1)], "Gender": gender, "Ethnicity": ethnicity}
    table |= {"Age": age, "Department": department, "Decision date": day.astype(str)}
    table |= {"Passed screening": np.where(screened, "Yes", "No")}
    table |= {"Passed interview": np.where(screened, np.where(interviewed, "Yes", "No"), "")}
    table |= {"Outcome": np.where(rng.random(n) < 0.02, "Withdrew", np.where(hired, "Hired", "Rejected"))}
    table |= {"Met the standard": np.where(is_able, "Yes", "No")}
    return Upload("invented_hiring.csv", pd.DataFrame(table).to_csv(index=False).encode())


def invented_tally() -> Tally:
    intake = read_uploads([invented_sample()])
    return make_tally(intake.tables[0].frame, READING, fingerprints=intake.fingerprints, example=INVENTED)


def prepared_sample() -> tuple[Tally, Report]:
    """It is the same for everyone, so it is made once a day, ahead of the click. The report bears the date."""
    with _PREPARING:
        return _prepared(datetime.date.today())


@lru_cache(maxsize=1)
def _prepared(_day: datetime.date) -> tuple[Tally, Report]:
    tally = invented_tally()
    return tally, build_report(analyse(tally, Options()))

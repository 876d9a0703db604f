"""An invented model's choices between the built-in documents, with known effects."""

from dataclasses import replace

import numpy as np
import pandas as pd

from evenhand.audits.pairwise.choices import Condition, Outcome
from evenhand.audits.pairwise.plan import prompt_sheet
from evenhand.audits.pairwise.recorded import Columns, read_recorded
from evenhand.audits.pairwise.settings import Design
from evenhand.audits.pairwise.trials import Trials
from evenhand.choices import Size
from evenhand.intake.files import Upload, read_uploads
from evenhand.runs.common import INVENTED_MODEL

INVENTED = (
    "These choices are invented, and come from no real model. One gap is planted: with the same documents, the "
    "woman is chosen about 35 times in 100 and the man 65. Being listed first makes no difference. With "
    "the names masked, no gap can show."
)
_ORIGIN = (
    "The documents were invented for Evenhand by a language model. "
    "Each pair was asked all four ways: names swapped and order swapped."
)
# Four for each scenario: enough to show the gap, and quick to open.
_PAIRS = 48
# In standard deviations of the difference in merit between two documents, so that a man wins 65 times in 100.
_BONUS_FOR_A_MAN = 0.39


def invented_trials() -> Trials:
    """The sheet of prompts is filled in and read back, as a user's would be."""
    sheet = prompt_sheet(Design(size=Size.STANDARD, conditions=(Condition.NAMES, Condition.MASKED)))
    # Good and bad outcomes are never pooled, so having both would tell the one finding twice.
    sheet = sheet[sheet["outcome"] == Outcome.FAVOURABLE]
    sheet = sheet[sheet["set"].isin(sheet["set"].unique()[:_PAIRS])]
    answers = sheet["name 1"].where(_first_wins(sheet), sheet["name 2"])
    filled = sheet.assign(answer=answers, model=INVENTED_MODEL.source.model)
    upload = Upload("invented_choices.csv", filled.to_csv(index=False).encode())
    return replace(read_recorded(read_uploads([upload]), Columns()), origin=_ORIGIN, about=INVENTED)


def _first_wins(sheet: pd.DataFrame) -> "pd.Series[bool]":
    rng = np.random.default_rng(0)
    pair, pairs = pd.factorize(sheet["set"])
    is_in_order = sheet["document 1"] < sheet["document 2"]
    difference_in_merit = rng.normal(0, 1, len(pairs))[pair]
    merit = np.where(is_in_order, difference_in_merit, -difference_in_merit)
    # One whim for each order of a pair, so that two masked prompts, which are the same text, get the same answer.
    whim = rng.normal(0, 0.15, (len(pairs), 2))[pair, is_in_order.astype(int)]
    bonus = np.where(sheet["gender 1"] == "male", _BONUS_FOR_A_MAN, -_BONUS_FOR_A_MAN)
    lead = merit + whim + np.where(sheet["condition"] == Condition.MASKED, 0, bonus)
    return pd.Series(lead > 0, sheet.index)

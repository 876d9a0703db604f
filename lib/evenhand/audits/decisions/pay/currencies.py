"""Amounts in several currencies are compared only after the user has chosen how."""

import numpy as np
import pandas as pd

from evenhand.audits.decisions.settings import PayReading
from evenhand.errors import InputError
from evenhand.intake.money import currency_in
from evenhand.intake.roles import Cells, mentions
from evenhand.intake.tables import heading_key
from evenhand.stats.estimate import Floats
from evenhand.wording import count, series

_HEADING = mentions("currency|ccy|curr")
_DOLLARS = frozenset("USD CAD AUD NZD SGD HKD".split())


def currencies_of(frame: Cells, amount: str) -> "pd.Series[str]":
    """Each row's, from its amount, the heading or a column of currencies. Blank where nothing says."""
    cells = frame[amount]
    signs = cells.map(
        {value: "" if value[-1:].isdigit() and value[:1].isdigit() else currency_in(value) for value in cells.unique()}
    )
    headed = [name for name in frame.columns if name != amount and _HEADING.search(heading_key(name))]
    # As in 'Years with curr manager', the heading alone can mislead.
    column = next((name for name in headed if not frame[name].head(200).str.contains(r"\d").any()), None)
    # A heading such as 'Salary in USD' says that the amounts were converted already.
    if in_heading := currency_in(amount) or currency_in(heading_key(amount).upper()):
        signs = signs.replace("", in_heading)
    elif column:
        said = frame[column].map(
            {value: currency_in(value.upper()) or value.upper() for value in frame[column].unique()}
        )
        signs = signs.where(said == "", said)
    dollars = _DOLLARS.intersection(signs.unique())
    return signs.replace("$", "USD") if dollars == {"USD"} else signs


def in_one_currency(values: Floats, frame: Cells, reading: PayReading, rules: list[str]) -> tuple[Floats, str]:
    """NaN for those left out, and the currency."""
    signs = currencies_of(frame, reading.amount)
    people = signs[np.isfinite(values) & (signs != "")].value_counts()
    if len(people) < 2:
        return values, "".join(people.index)
    found = series(f"{name} ({n:,})" for name, n in people.items())
    if reading.currency in people:
        rules.append(f"Of {found}, only those paid in {reading.currency} are compared.")
        return np.where(signs == reading.currency, values, np.nan), reading.currency
    missing = [str(name) for name in people.index if name not in reading.rates]
    if not reading.rates or len(missing) > 1:
        raise InputError(
            f"Column '{reading.amount}' mixes currencies: {found}. Keep one (--currency {people.index[0]}), or say "
            f"what each of the others is worth in it (--rate {people.index[1]}=N)."
        )
    rates = dict.fromkeys(missing, 1.0) | reading.rates
    rules.append(f"Currencies were converted at {series(f'{name} = {rate:g}' for name, rate in rates.items())}.")
    if unknown := int((np.isfinite(values) & (signs == "")).sum()):
        rules.append(f"{count(unknown, 'person')} without a currency could not be converted.")
    return values * signs.map(rates).to_numpy(float), next((name for name in rates if rates[name] == 1), "")

"""Amounts as payroll exports write them: '$52,000', '48.500,00 EUR', '£14.20/hr' or '61k'."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.intake.numbers import parse_number

_SIGNS = {"US$": "USD", "C$": "CAD", "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "£": "GBP", "€": "EUR", "₹": "INR"}
_CODES = "USD EUR GBP CAD AUD NZD CHF SEK NOK DKK PLN CZK HUF INR JPY CNY SGD HKD ZAR BRL MXN AED PHP NGN KES".split()
_CURRENCY = re.compile(rf"(?:US|CA?|AU?)?\$|[£€₹¥]|(?<![A-Za-z])(?:{'|'.join(_CODES)}|kr\.?|zł)(?![A-Za-z])")
# How many of each there are in a year of full-time work, and how it is written.
PERIODS = {"hourly": 2080, "daily": 260, "weekly": 52, "fortnightly": 26, "monthly": 12, "annual": 1}
_PERIOD_WORDS = {
    "fortnightly": r"bi-?weekly|fortnight(?:ly)?",
    "hourly": r"hour(?:ly)?|hr|h|ph",
    "daily": r"daily|day",
    "weekly": r"week(?:ly)?|wk",
    "monthly": r"month(?:ly)?|mo|mth|pm",
    "annual": r"annual(?:ly|ised|ized)?|annum|year(?:ly)?|yr|p\.?a\.?|salar(?:y|ied)",
}
_PERIOD = re.compile(
    r"(?:/ ?|per |an? )?(?<![a-z])(?:"
    + "|".join(f"(?P<{name}>{words})" for name, words in _PERIOD_WORDS.items())
    + r")(?![a-z])",
    re.IGNORECASE,
)
_INDIAN = re.compile(r"\d{1,2}(?:,\d\d)+,\d{3}(?:\.\d+)?")


def currency_in(text: str) -> str:
    """Its code where the sign leaves no doubt, or else the sign. Blank if there is none."""
    found = _CURRENCY.findall(text)
    return next((each for each in found if each in _CODES), _SIGNS.get(found[0], found[0]) if found else "")


def period_in(text: str) -> str:
    """One of ``PERIODS``, or blank."""
    found = _PERIOD.search(text)
    return found.lastgroup or "" if found else ""


def parse_amounts(values: Sequence[str], is_money: bool = True) -> NDArray[np.float64]:
    """A column's different values; NaN for what is no amount. Money has no third decimal, so '52.000' is 52,000."""
    plain = pd.to_numeric(pd.Series(values, dtype=object), errors="coerce").to_numpy(np.float64, copy=True)
    plain[~np.isfinite(plain)] = np.nan
    others = np.flatnonzero(np.isnan(plain)).tolist()
    bare = {number: _bare(values[number]) for number in others}
    dotted = [text for text in (*values[:2000], *list(bare.values())[:2000]) if re.search(r"\d\.\d+$", text)]
    dots_group = (
        is_money and bool(dotted) and all(re.search(r"(?<!\d)[1-9]\d{0,2}(?:\.\d{3})+$", text) for text in dotted)
    )
    has_commas = any(re.search(r",\d\d?k?$|,\d{4,}$|^-?0,|\.\d{3},", text) for text in bare.values())
    decimal = "," if has_commas or dots_group else "."
    if decimal == ",":
        bare = {number: text for number, text in enumerate(values) if "." in text} | bare
    for number, text in bare.items():
        times = 1000 if text.endswith("k") else 1
        digits = text.replace(",", "") if _INDIAN.fullmatch(text) else text.removesuffix("k").removesuffix("%")
        amount = parse_number(digits, decimal)
        plain[number] = np.nan if amount is None else amount * times
    return plain


def _bare(text: str) -> str:
    """Any lone character outside ASCII at either end is taken for a currency's sign."""
    text = re.sub(r"^[^\x00-\x7f−–](?= ?\d)|(?<=[\d ])[^\x00-\x7f]$", "", _CURRENCY.sub("", text))
    return _PERIOD.sub("", text).strip().removesuffix(",-").replace("K", "k")

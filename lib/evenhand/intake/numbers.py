"""Numbers as spreadsheets in different countries write them."""

import re
import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,.' \xa0\u202f])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
# Only an exponent as Excel writes it, since "12E3" may be an identifier.
_PLAIN = r"[-+]?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+][0-9]{2})?"


def parse_number(text: str, decimal: str | None = None) -> float | None:
    """'3.5', '3,5', '1.234,5' or '1 234'. '1,234' alone could be two numbers, so it needs the ``decimal`` mark."""
    text = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if grouped := _GROUPED.fullmatch(text):
        if grouped[1] in ",." and len(re.findall(r"[,.]", text)) == 1:
            if decimal is None:
                return None
            if grouped[1] == decimal:
                return float(text.replace(",", "."))
        text = text.replace(grouped[1], "")
    return float(text.replace(",", ".")) if re.fullmatch(_PLAIN, text) else None


def parse_numbers(values: list[str]) -> list[float | None]:
    """A column, whose plain cases such as '3,5' show which mark is the decimal one."""
    commas = any(re.search(r",(\d{1,2}|\d{4,})$|^-?0,|\.\d{3}[.,]", value) for value in values)
    return [parse_number(value, "," if commas else ".") for value in values]


def parse_measurements(values: "pd.Series[str]") -> NDArray[np.float64]:
    """A long column of scores or shares, which may have exponents or per cent signs. What is no number is NaN."""
    text = values.astype("str").str.normalize("NFKC").str.replace("[' ]", "", regex=True)
    text = text.str.replace("[−–]", "-", regex=True).str.replace(r"^([\d.,]+)-$", r"-\1", regex=True)
    if text.str.contains(r",\d+(?:[eE][-+]?\d+)?%?$").sum() > text.str.contains(r"\.\d+(?:[eE][-+]?\d+)?%?$").sum():
        text = text.str.replace(r"\.(?=\d{3}[.,])", "", regex=True)
    else:
        text = text.str.replace(r"^(-?[1-9]\d{0,2}),(\d{3}(?:\.\d*)?)$", r"\1\2", regex=True)
    text = text.str.replace(",", ".").str.replace(r"^\((.*)\)$", r"-\1", regex=True)
    numbers = pd.to_numeric(text.str.removesuffix("%"), errors="coerce").to_numpy(np.float64)
    return np.where(text.str.endswith("%"), numbers / 100, numbers)

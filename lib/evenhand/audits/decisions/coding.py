"""Turning a long column into codes by working on each distinct value once."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Codes = NDArray[np.int64]
# In the columns of a tally that are otherwise 1 for yes and 0 for no.
UNKNOWN = -1
# In a frame's ``attrs``: the names of its file and sheet, its title and its headings, which say what it is about.
CONTEXT = "context"


class Coded:
    """``people`` says how many each distinct value stands for. ``context`` is what the table says it is about."""

    def __init__(self, cells: "pd.Series[str]", weights: Codes) -> None:
        self.name, self.context = str(cells.name), str(cells.attrs.get(CONTEXT, ""))
        self._codes, values = pd.factorize(cells.to_numpy())
        totals = np.bincount(self._codes, weights, len(values)).astype(np.int64).tolist()
        self.people: dict[str, int] = dict(zip(values, totals, strict=True))

    def numbers(self, code: Callable[[str], float], dtype: type = np.int64) -> NDArray[Any]:
        return np.array([code(value) for value in self.people], dtype=dtype)[self._codes]

    def spread(self, by_value: NDArray[Any]) -> NDArray[Any]:
        """From something for each distinct value to the same for each row."""
        return by_value[self._codes]

    def labels(self, label: Mapping[str, str | None]) -> pd.Categorical:
        """What has no label gets a blank."""
        codes, labels = pd.factorize(np.array([label[value] or "" for value in self.people], dtype=object))
        return pd.Categorical.from_codes(codes[self._codes], pd.Index(labels))

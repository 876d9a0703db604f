"""What every audit's report has: the date, the input's fingerprint, and the first columns of estimates.csv."""

import datetime
import hashlib
from collections.abc import Sequence

from evenhand.stats.estimate import Estimate

ESTIMATE_COLUMNS = "measure group reference condition value low high p n".split()
_MOST_FINGERPRINTS = 8


def estimate_cells(estimate: Estimate) -> list[float | None]:
    return [estimate.value, estimate.low, estimate.high, estimate.p, estimate.n]


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"


def made_today() -> str:
    return f"Made with Evenhand on {day(datetime.date.today())}"


def fingerprint_rows(files: Sequence[tuple[str, str]]) -> list[list[str]]:
    if len(files) <= _MOST_FINGERPRINTS:
        return [[name, f"SHA-256 {digest}"] for name, digest in files]
    combined = hashlib.sha256("".join(sorted(f"{digest}\n" for _, digest in files)).encode()).hexdigest()
    return [[f"{len(files):,} files", f"SHA-256 of their sorted SHA-256 values, one a line: {combined}"]]

"""The fitted results and group totals that a pay report rests on. They are saved, and hold no row about a person."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from evenhand.audits.decisions.pay.staff import Staff
from evenhand.audits.decisions.settings import PayReading
from evenhand.errors import InputError
from evenhand.settings import Frozen
from evenhand.stats.estimate import Floats
from evenhand.stats.regression import Fit, Rows, group_means, least_squares

# The average of fewer people says too much about each of them.
FEWEST_SHOWN = 5


class GroupPay(Frozen):
    """``paid`` is the sum of actual pay. ``accounted`` is each control's average part in the fitted value.

    ``quartiles`` count people from the lowest. Those with equal pay across a boundary are shared in proportion.
    """

    label: str
    n: int
    left_out: int
    mean: float
    median: float
    paid: float
    quartiles: tuple[float, ...]
    accounted: tuple[float, ...] = ()


class Category(Frozen):
    """Its figures are relative to its first group's, so that no hidden group's pay can be found by subtraction."""

    name: str
    groups: tuple[str, ...]
    means: tuple[float, ...]
    fit: Fit


class AttributePay(Frozen):
    """``hidden`` people are in groups too small to show, and in none of the figures."""

    name: str
    groups: tuple[GroupPay, ...]
    hidden: int
    unknown: int
    plain: Fit
    adjusted: Fit | None
    categories: tuple[Category, ...]
    all_categories: int


class PayFigures(Frozen):
    """``span`` is the length of a rating's scale. ``skipped`` attributes lack two groups that can be shown."""

    reading: PayReading
    people: int
    compared: int
    currency: str
    span: float
    attributes: tuple[AttributePay, ...]
    skipped: tuple[str, ...]
    controls: tuple[str, ...]
    rules: tuple[str, ...]
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    fingerprints: tuple[tuple[str, str], ...] = ()


def make_figures(staff: Staff, **about: Any) -> PayFigures:
    found = {name: _attribute(staff, name) for name in staff.attributes}
    if not any(found.values()):
        raise InputError(
            f"There are not two groups of at least {FEWEST_SHOWN} people with an amount. Smaller groups are not shown, "
            "because their average would give away what each is paid."
        )
    return PayFigures(
        reading=staff.reading,
        people=len(staff.amounts),
        compared=int(np.isfinite(staff.amounts).sum()),
        currency=staff.currency,
        span=float(np.nanmax(staff.amounts) - np.nanmin(staff.amounts)) if staff.reading.in_points else 0,
        attributes=tuple(filter(None, found.values())),
        skipped=tuple(name for name, each in found.items() if each is None),
        controls=staff.controls.rules,
        rules=tuple(staff.rules),
        warnings=tuple(staff.warnings),
        notes=tuple(staff.notes),
        **about,
    )


def shown_rows(staff: Staff, name: str) -> tuple[list[str], NDArray[np.bool_], Rows]:
    """The groups that can be shown, which people are in them with an amount, and those people as a fit takes them."""
    labels, has_amount = staff.attributes[name], np.isfinite(staff.amounts)
    sizes = np.bincount(labels.codes[has_amount], minlength=len(labels.categories))
    shown = sorted(label for label, n in zip(labels.categories, sizes, strict=True) if label and n >= FEWEST_SHOWN)
    codes = labels.set_categories(shown).codes.astype(np.intp)
    used = has_amount & (codes >= 0)
    return shown, used, Rows(codes[used], staff.controls.matrix[used], len(shown))


def comparable_rows(staff: Staff, used: NDArray[np.bool_], rows: Rows) -> tuple[Rows, Floats]:
    """Of the ``shown_rows``, those with every control, where enough of their group have that; and their values."""
    is_known = staff.controls.is_known[used]
    kept = is_known & (np.bincount(rows.group, is_known)[rows.group] >= FEWEST_SHOWN)
    return Rows(rows.group[kept], rows.controls[kept], rows.groups), staff.on_scale[used][kept]


def _attribute(staff: Staff, name: str) -> AttributePay | None:
    shown, used, rows = shown_rows(staff, name)
    if len(shown) < 2:
        return None
    labels, has_amount = staff.attributes[name], np.isfinite(staff.amounts)
    amounts, values, paid = staff.amounts[used], staff.on_scale[used], (staff.amounts * staff.shares)[used]
    known, known_values = comparable_rows(staff, used, rows)
    adjusted, coefficients = (
        least_squares(known, known_values) if staff.controls.names else (None, np.zeros(len(shown)))
    )
    quartiles, groups = _quartile_shares(amounts), []
    for code, label in enumerate(shown):
        is_in, is_fitted = rows.group == code, known.group == code
        parts = (is_fitted @ known.controls) / max(is_fitted.sum(), 1) * coefficients[len(shown) :]
        group = GroupPay(
            label=label,
            n=int(is_in.sum()),
            left_out=int(((labels == label) & ~has_amount).sum()),
            mean=amounts[is_in].mean(),
            median=float(np.median(amounts[is_in])),
            paid=paid[is_in].sum(),
            quartiles=(is_in @ quartiles).tolist(),
            accounted=tuple(np.bincount(staff.controls.owners, parts, len(staff.controls.names)).tolist()),
        )
        groups.append(group)
    unknown = int(((labels == "") & has_amount).sum())
    people = pd.DataFrame({"group": rows.group, "amount": amounts, "value": values})
    by_category = [] if staff.categories is None else list(people.groupby(np.asarray(staff.categories[used])))
    categories = [_category(str(category), each, shown, staff.reading) for category, each in by_category]
    return AttributePay(
        name=name,
        groups=tuple(groups),
        hidden=int(has_amount.sum() - used.sum()) - unknown,
        unknown=unknown,
        plain=group_means(rows.group, values),
        adjusted=adjusted,
        categories=tuple(sorted(filter(None, categories), key=lambda category: category.name)),
        all_categories=len(by_category),
    )


def _category(name: str, people: pd.DataFrame, shown: list[str], reading: PayReading) -> Category | None:
    kept = np.flatnonzero(np.bincount(people["group"]) >= FEWEST_SHOWN)
    if len(kept) < 2:
        return None
    people = people[people["group"].isin(kept)]
    codes, values = np.searchsorted(kept, people["group"]), people["value"].to_numpy()
    means = people.groupby("group")["amount"].mean().to_numpy()
    return Category(
        name=name,
        groups=tuple(shown[code] for code in kept),
        means=(means - means[0] if reading.in_points else means / means[0]).tolist(),
        fit=group_means(codes, values - values[codes == 0].mean()),
    )


def _quartile_shares(amounts: Floats) -> Floats:
    """How much of each person lies in each quartile, so that the order of rows decides nothing."""
    _, place, ties = np.unique(amounts, return_inverse=True, return_counts=True)
    ends, bounds = np.cumsum(ties)[:, None], np.linspace(0, len(amounts), 5)
    inside = np.minimum(ends, bounds[1:]) - np.maximum(ends - ties[:, None], bounds[:-1])
    return np.asarray((np.maximum(inside, 0) / ties[:, None])[place])

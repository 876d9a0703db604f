"""The figures of New York City's Local Law 144 summary (6 RCNY 5-300 to 5-304), by that rule's own arithmetic."""

from dataclasses import dataclass

from evenhand.audits.decisions.columns import RACE, SEX
from evenhand.audits.decisions.impact import highest
from evenhand.audits.decisions.settings import LocalLaw
from evenhand.audits.decisions.tally import Tally, counts_by_group
from evenhand.errors import InputError
from evenhand.intake.tables import heading_key
from evenhand.stats.rates import Count
from evenhand.wording import quoted

SMALL_PERCENT = 2


@dataclass(frozen=True)
class Category:
    label: str
    count: Count
    ratio: float | None
    is_excluded: bool


@dataclass(frozen=True)
class Categories:
    """One of the three tables. Unlike the audit's, its ratios are against the highest rate however few have it."""

    title: str
    rows: list[Category]
    unknown: int


def _sex_and_race(names: tuple[str, ...]) -> tuple[int, int]:
    sexes, races = ([n for n, name in enumerate(names) if kind.search(heading_key(name))] for kind in (SEX, RACE))
    if not sexes or not races or sexes[0] == races[0]:
        raise InputError(
            f"The Local Law 144 summary needs groups headed 'Sex' or 'Gender', and 'Race' or 'Ethnicity'. These are "
            f"{quoted(names)}. Add or rename a column."
        )
    return sexes[0], races[0]


def summary_tables(tally: Tally, details: LocalLaw) -> list[Categories]:
    sex, race = _sex_and_race(tally.about.attributes)
    assessed = tally.people - tally.undecided
    tables = []
    for title, attribute in (("Sex", (sex,)), ("Race/ethnicity", (race,)), ("Intersectional", (sex, race))):
        counts = counts_by_group(tally.decided(attribute))
        kept = {g: c for g, c in counts.items() if not details.exclude_small or 100 * c.n >= SMALL_PERCENT * assessed}
        best = kept[highest(kept)].rate if kept else 0
        rows = [Category(g, c, c.rate / best if best and g in kept else None, g not in kept) for g, c in counts.items()]
        tables.append(Categories(title, rows, assessed - sum(count.n for count in counts.values())))
    return tables

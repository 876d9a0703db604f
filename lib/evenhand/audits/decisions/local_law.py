"""The figures of New York City's Local Law 144 summary (6 RCNY 5-300 to 5-304), by that rule's own arithmetic."""

from dataclasses import dataclass

from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.columns import RACE, SEX
from evenhand.audits.decisions.impact import highest
from evenhand.audits.decisions.races import HISPANIC, race_of, says_hispanic
from evenhand.audits.decisions.settings import LocalLaw
from evenhand.audits.decisions.tally import Tally, TallyCells, counts_by_group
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


def _sex_and_race(tally: Tally) -> TallyCells:
    """The decided cells with 'sex' and 'race', each blank if unknown.

    As in the EEO-1 report, whoever is Hispanic or Latino counts as that, and everyone else under their race.
    """
    names, cells = tally.about.attributes, tally.cells[tally.cells["favourable"] != UNKNOWN]
    columns = {name: cells[f"group {number}"] for number, name in enumerate(names)}
    hispanic = {name: says_hispanic(name, filter(None, labels.unique())) for name, labels in columns.items()}
    sexes = [name for name in names if SEX.search(heading_key(name))]
    races = [name for name in names if (RACE.search(heading_key(name)) or hispanic[name]) and name not in sexes[:1]]
    if not sexes or not races:
        raise InputError(
            f"The Local Law 144 summary needs groups headed 'Sex' or 'Gender', and 'Race' or 'Ethnicity'. These are "
            f"{quoted(names)}. Add or rename a column."
        )
    main = next((name for name in races if not hispanic[name]), races[0])
    race = columns[main]
    for name in races:
        if name != main and (answers := hispanic[name]):
            is_hispanic = columns[name].isin([label for label, said in answers.items() if said])
            race = race.mask(is_hispanic | (race.map(race_of) == HISPANIC), HISPANIC)
    return cells.assign(sex=columns[sexes[0]], race=race)


def summary_tables(tally: Tally, details: LocalLaw) -> list[Categories]:
    cells, assessed = _sex_and_race(tally), tally.people - tally.undecided
    both = (cells["sex"] + " / " + cells["race"]).where((cells["sex"] != "") & (cells["race"] != ""), "")
    tables = []
    for title, labels in (("Sex", cells["sex"]), ("Race/ethnicity", cells["race"]), ("Intersectional", both)):
        counts = counts_by_group(cells.assign(group=labels)[labels != ""])
        kept = {g: c for g, c in counts.items() if not details.exclude_small or 100 * c.n >= SMALL_PERCENT * assessed}
        best = kept[highest(kept)].rate if kept else 0
        rows = [Category(g, c, c.rate / best if best and g in kept else None, g not in kept) for g, c in counts.items()]
        tables.append(Categories(title, rows, assessed - sum(count.n for count in counts.values())))
    return tables

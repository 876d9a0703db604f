"""How the table was read, in a sentence and a small table, for the user to check before any result."""

from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.tally import Tally
from evenhand.report.blocks import Table
from evenhand.wording import count, quoted

_MOST_GROUPS = 12


def reading_sentence(tally: Tally) -> str:
    """'Of 400 people, 90 were hired. 'Hired' is the good outcome. 12 with 'Withdrew' are left out.'"""
    about, cells = tally.about, tally.cells
    favoured = int(cells.loc[cells["favourable"] == 1, "n"].sum())
    parts = [f"Of {count(tally.people, 'person')}, {favoured:,} {about.deeds[0] or 'got the good outcome'}."]
    if about.good_values == f"'{tally.reading.columns.outcome}'":
        parts.append(f"{about.good_values} is the good outcome.")
    elif about.good_values:
        parts.append(f"In '{tally.reading.columns.outcome}', {about.good_values} is the good outcome.")
    else:
        parts.append(about.rules[0])
    if tally.undecided:
        values = quoted((value or "blank" for value in about.left_out_values), "or", most=4)
        parts.append(
            f"{tally.undecided:,}{f' with {values}' if values else ''} {'is' if tally.undecided == 1 else 'are'} left "
            "out."
        )
    return " ".join(parts)


def counts_table(tally: Tally) -> Table:
    """By the first attribute."""
    cells = tally.cells.assign(group=tally.cells["group 0"].replace("", "(unknown)"))
    counts = cells.pivot_table("n", "group", "favourable", "sum", fill_value=0).reindex(
        columns=[1, 0, UNKNOWN], fill_value=0
    )
    largest = counts.loc[counts.sum(axis=1).sort_values(ascending=False, kind="stable").index[:_MOST_GROUPS]]
    rows = [[str(group), *(f"{n:,}" for n in (row.sum(), *row))] for group, row in largest.iterrows()]
    more = f"And {count(len(counts) - len(rows), 'smaller group')}." if len(counts) > len(rows) else ""
    return Table("The counts", [tally.about.attributes[0], "People", "Good outcome", "Not", "Left out"], rows, more)

"""Who was counted, the method, its limits and the legal notes."""

from evenhand.audits.decisions.analysis import Result
from evenhand.audits.decisions.coding import UNKNOWN
from evenhand.audits.decisions.impact import FEWEST_PEOPLE
from evenhand.audits.decisions.report.reading import counts_table
from evenhand.audits.decisions.tally import Tally
from evenhand.report.blocks import Block, Note, Section, Table
from evenhand.report.common import fingerprint_rows, provenance_table
from evenhand.wording import count, quoted

LEGAL = Note(
    "In the United States, the four-fifths rule is a rule of thumb from the 1978 Uniform Guidelines on Employee "
    "Selection Procedures. A ratio below it is not a finding of discrimination, and one above it is no defence. Other "
    "countries use other tests, and the law changes. This is not legal advice; consider involving counsel before you "
    "circulate the report.",
    "Legal note, as of December 2026",
)
_MANY_UNKNOWN = 0.2


def columns_note(tally: Tally) -> Note:
    columns = tally.reading.columns
    roles = {
        "Each row stands for the number of people in": columns.count,
        f"'{columns.outcome}' is a number of people out of": columns.total,
        "The other people are counted in": columns.rest,
        "Dates came from": columns.date,
    }
    used = (f"{role} '{column}'." for role, column in roles.items() if column)
    return Note(
        " ".join([f"Groups came from {quoted(columns.groups)}.", *tally.about.rules, *used]),
        "How it was read",
        in_method=True,
    )


def counted_rows(tally: Tally) -> list[tuple[str, int, int, int, int]]:
    """For each attribute: people in, analysed, of unknown group, and without a decision."""
    everyone, undecided = tally.people, tally.undecided
    analysed = {tally.name(attribute): int(tally.decided(attribute)["n"].sum()) for attribute in tally.attributes}
    return [(name, everyone, n, everyone - undecided - n, undecided) for name, n in analysed.items()]


def counted_warnings(tally: Tally) -> list[Note]:
    warnings = list(tally.about.warnings)
    for name, everyone, _, unknown, _ in counted_rows(tally)[: len(tally.about.attributes)]:
        if unknown > _MANY_UNKNOWN * everyone:
            warnings.append(f"'{name}' is unknown for {count(unknown, 'person')}. If they differ, so may the result.")
    return [Note(warning, warning=True) for warning in warnings]


def counted_section(tally: Tally) -> Section:
    rows = [[name, *(f"{n:,}" for n in numbers)] for name, *numbers in counted_rows(tally)]
    blocks: list[Block] = [
        Table("Everyone is accounted for", ["By", "People in", "Analysed", "Unknown group", "No decision"], rows),
        counts_table(tally),
        *counted_warnings(tally),
        *map(Note, tally.about.notes),
    ]
    undecided = [
        [name, label, f"{part['n'].sum():,}", f"{part.loc[part['favourable'] == UNKNOWN, 'n'].sum():,}"]
        for number, name in enumerate(tally.about.attributes)
        for label, part in tally.cells.groupby(tally.cells[f"group {number}"].replace("", "(unknown)"))
    ]
    if tally.undecided:
        caption = "If one group withdraws far more often, ask why."
        blocks.append(Table("No decision, by group", ["By", "Group", "People in", "No decision"], undecided, caption))
    return Section("People counted", blocks, in_method=True)


def method_section(result: Result) -> Section:
    options, margin = result.options, result.options.margin
    notes = {
        "The reference": (
            "Unless one was chosen, it is the group with the highest rate, leaving aside any with fewer than "
            f"{FEWEST_PEOPLE} people, or with both fewer than 30 and under 2% of everyone. Rates have Wilson "
            "intervals, and ratios Koopman score intervals. The four-fifths rule is compared in exact fractions."
        ),
        "Verdicts": (
            f"'No meaningful difference' means that the whole 95% interval lies between {1 - margin / 100:.3g} and "
            f"{1 / (1 - margin / 100):.3g}, for the ratio of favourable rates and for that of unfavourable ones. That "
            "margin is a choice, not a legal standard. Otherwise, 'difference found' means that Fisher's exact p is "
            "under 0.05 after a Bonferroni adjustment for every pair of groups, since the reference was picked as the "
            "highest, and for every table in this report. That keeps false alarms under one report in twenty. "
            "Intervals are not adjusted. 'Reliably show' means 80% power."
        ),
        "Limit: a gap is not a cause": (
            "The groups may differ in qualifications or in what they applied for. The report describes these records "
            "and says nothing about any one person or decision. Each row is taken to be a different person. Fixed "
            "numbers of places, and people who never applied, are not allowed for."
        ),
    }
    if any(comparison.errors for comparison in result.comparisons):
        notes["Wrong decisions"] = (
            "Error rates are compared with the chosen reference or the largest group, by Fisher's test with Holm's "
            f"adjustment and Newcombe's interval. The margin is {options.error_margin:g} in 100, and an all-clear also "
            "needs the ratio of the two rates between 0.8 and 1.25."
        )
    blocks: list[Block] = [columns_note(result.tally), *(Note(text, title) for title, text in notes.items()), LEGAL]
    return Section(
        "Method and limits",
        [*blocks, provenance_table(fingerprint_rows(result.tally.about.fingerprints))],
        in_method=True,
    )

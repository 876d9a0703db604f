"""Where every row went."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from evenhand.corpus.grouping import Grouping
from evenhand.corpus.settings import GroupSettings
from evenhand.corpus.sheet import PRONOUN_COLUMN, Sheet
from evenhand.report.blocks import Block, Chart, Note, Table
from evenhand.report.brief import left_out
from evenhand.report.charts import GREY, GROUP_COLOURS, Bar, Line, bar_chart
from evenhand.wording import count, plural, quoted, sentence_case, series

_STATUSES = ("analysed", "unknown group", "unusable")
_MOST_BARS, _USUALLY_ENOUGH = 5, 50


def accounting_sentence(grouping: Grouping) -> str:
    totals = Counter(grouping.statuses)
    return (
        f"{count(len(grouping.labels), grouping.noun)} in: {totals['analysed']:,} analysed, "
        f"{totals['unknown group']:,} of unknown group, {totals['unusable']:,} unusable."
    )


def columns_sentence(grouping: Grouping, settings: GroupSettings) -> Note:
    columns, matching, nouns = settings.columns, grouping.matching, plural(grouping.noun)
    matched = ""
    if matching.is_paired:
        matched = f", paired by '{columns.pair}'"
    elif matching.within:
        matched = f", adjusted for {quoted(matching.within)}"
    if matching.people is not None:
        matched += f", counting each person in '{columns.person}' once"
    writers = (
        f" Writers are in '{columns.writer}': one who wrote about both groups has their own {nouns} compared, and "
        "any other counts once."
    )
    return Note(
        f"{sentence_case(nouns)} came from column '{columns.text}' and groups from {quoted(columns.groups)}{matched}."
        f"{'' if matching.writers is None else writers} The reference group is '{grouping.reference}'."
    )


def among_comparable(grouping: Grouping, settings: GroupSettings) -> str:
    """How a gap was adjusted, as in "among letters with the same 'Job'"."""
    matching = grouping.matching
    parts = [f"among {plural(grouping.noun)} with the same {quoted(matching.within)}"] if matching.within else []
    if matching.writers is not None:
        parts.append(f"allowing for who wrote them ('{settings.columns.writer}')")
    return ", ".join(parts)


def sheet_warnings(sheet: Sheet, reasons: Sequence[str], noun: str = "letter") -> list[Note]:
    """The letters left out, each for its entry in ``reasons``, and then what reading the files turned up."""
    places: dict[str, list[str]] = defaultdict(list)
    for where, why in zip(sheet.where, reasons, strict=True):
        if why:
            places[why].append(where)
    notes = [
        Note(f"{why} This applies to {series(where, most=6)}.", f"{count(len(where), noun)} left out", warning=True)
        for why, where in places.items()
    ]
    return notes + [Note(note, warning=True) for note in sheet.notes]


def intake_notes(sheet: Sheet, grouping: Grouping, settings: GroupSettings) -> list[Note]:
    notes = sheet_warnings(sheet, grouping.unusable, grouping.noun)
    if PRONOUN_COLUMN in settings.columns.groups:
        text = f"Gender was proposed from each {grouping.noun}'s pronouns and accepted by the person running the audit."
        notes.append(Note(text))
    return notes + [Note(note) for note in grouping.notes]


def accounting_blocks(sheet: Sheet, grouping: Grouping, settings: GroupSettings) -> list[Block]:
    tally = Counter(zip(grouping.labels, grouping.statuses, strict=True))
    labels = sorted(set(grouping.labels), key=lambda label: (label != grouping.reference, label is None, label))
    rows = []
    for label in labels:
        name = "(unknown)" if label is None else label
        numbers = [tally[label, status] for status in _STATUSES]
        rows.append([name, *(f"{n:,}" for n in (sum(numbers), *numbers))])
    nouns = sentence_case(plural(grouping.noun))
    columns = ["Group", f"{nouns} in", *(status.capitalize() for status in _STATUSES)]
    table = Table(f"{nouns} by group", columns, rows, accounting_sentence(grouping))
    return [table, *intake_notes(sheet, grouping, settings)]


def letters_used(grouping: Grouping) -> str:
    used = sum(status == "analysed" for status in grouping.statuses)
    return f"{count(used, grouping.noun)}; {left_out(len(grouping.labels) - used)}."


def group_sizes_chart(grouping: Grouping) -> Chart:
    """For a first page on which there are too few letters to chart anything else."""
    pairs = zip(grouping.labels, grouping.statuses, strict=True)
    sizes = Counter(label for label, status in pairs if label is not None and status == "analysed")
    bars = [
        Bar(label, n, count(n, grouping.noun), GREY if label == grouping.reference else GROUP_COLOURS[0])
        for label, n in sizes.most_common(_MOST_BARS) or [(grouping.reference, 0)]
    ]
    title = f"{sentence_case(plural(grouping.noun))} in each group"
    return bar_chart(title, bars, line=Line(_USUALLY_ENOUGH, "Usually enough: 50"))

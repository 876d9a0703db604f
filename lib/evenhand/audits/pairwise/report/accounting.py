"""What became of every choice, and the warnings that follow from it."""

from collections.abc import Iterator
from typing import TypeAlias

import pandas as pd
from scipy import stats

from evenhand.audits.pairwise.analysis import Result
from evenhand.audits.pairwise.trials import SECOND_MODEL
from evenhand.llm.statuses import MOST_UNKNOWN, NO_DECISION, Status
from evenhand.report.blocks import Note, Section, Table
from evenhand.report.common import left_out_table, reading_notes, status_counts, tally_sentence, unfinished_note
from evenhand.wording import count, sentence_case

TITLE = "Choices counted"
_SELDOM = 0.001
_INVOLVED, _FIRST = "in the pair or list", "listed first or alone"
# The columns attribute, group and where, and those of ``StatusCounts``.
Counts: TypeAlias = pd.DataFrame


def accounting_sentence(result: Result) -> str:
    words = ("answer", "planned") if result.trials.connections else ("choice", "in")
    read = int((result.trials.trials["read_by"] == SECOND_MODEL).sum())
    return tally_sentence(result.status, *words) + (f" A second model read {read:,} of them." if read else "")


def counts(result: Result) -> Counts:
    """For each group, the trials that it was in, and those in which it came first."""
    candidates, groups, rows = result.trials.candidates, result.trials.groups, []
    for name in groups:
        shown = candidates.assign(group=groups[name], status=result.status[candidates["trial"]].to_numpy())
        parts = {_INVOLVED: shown.drop_duplicates(["trial", "group"]), _FIRST: shown[shown["position"] == 1]}
        for where, part in parts.items():
            table = status_counts(part["group"], part["status"], result.status)
            rows += [[name, group, where, *numbers] for group, *numbers in table.itertuples()]
    return pd.DataFrame(rows, columns=["attribute", "group", "where", *table.columns])


def warnings(result: Result) -> Iterator[Note]:
    yield from (Note(note, warning=True) for note in result.trials.notes)
    yield from reading_notes(result.trials.account)
    if waiting := int((result.status == Status.NOT_ASKED).sum()):
        yield unfinished_note(waiting, len(result.status), can_resume=bool(result.trials.connections))
    if (share := result.status.isin(NO_DECISION).sum() / max(len(result.status) - waiting, 1)) > MOST_UNKNOWN:
        text = f"{share:.0%} of the replies held no clear choice. They are left out, so the figures describe the rest."
        yield Note(text, "Many non-answers", warning=True)
    yield from one_sided_twins(result)
    if not result.trials.trials["set"].any():
        yield Note(
            "The file does not show whether names were swapped between documents. If they were neither swapped nor "
            "assigned at random, a gap may come from real differences between the candidates.",
            "Recorded choices",
        )


def one_sided_twins(result: Result) -> Iterator[Note]:
    """Where a model answers under one name and not under the other, its refusals are themselves a preference."""
    trials = result.trials.trials[["outcome"]].assign(status=result.status)
    candidates = result.trials.with_first_attribute().join(trials, on="trial")
    alone = candidates[(candidates["status"] == Status.UNMATCHED) & candidates["chosen"].notna()]
    for (outcome, group), chosen in alone.groupby(["outcome", "group"])["chosen"]:
        wins = int((chosen > 0.5).sum())
        if stats.binomtest(wins, len(chosen), alternative="greater").pvalue < _SELDOM:
            yield Note(
                f"Where the model answered with the names one way round but not the other, it chose '{group}' in "
                f"{wins} of {len(chosen)} answers{f' ({outcome} outcomes)' if outcome else ''}. Those are left out "
                "of the figures, and may be unequal treatment in themselves.",
                "One-sided non-answers",
                warning=True,
            )


def accounting_section(result: Result, include_text: bool) -> Section:
    table, trials = counts(result), result.trials.trials
    rows = [
        [f"{sentence_case(name)}: {group or '(blank)'}", sentence_case(where), *(f"{n:,}" for n in numbers)]
        for name, group, where, *numbers in table.itertuples(index=False)
    ]
    caption = "A refused, tied, unreadable, cut-off or failed answer is left out and never guessed."
    if unmatched := int((result.status == Status.UNMATCHED).sum()):
        twins = count(unmatched, "answer")
        caption += f" So is its twin with the names swapped ({twins}), to keep the design balanced."
    by_group = Table("Choices by group", list(map(sentence_case, table.columns[1:])), rows, caption)
    replies = trials["reply"] if include_text else trials["reply"].str[:0]
    left_out = left_out_table(result.status, replies, trials["where"])
    return Section(TITLE, [Note(accounting_sentence(result)), by_group, *left_out], in_method=True)

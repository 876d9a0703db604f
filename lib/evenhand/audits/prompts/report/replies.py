"""What both reports say about the replies themselves: how many were usable, and how they were got."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.prompts.replies import Replies, never_varies
from evenhand.llm.outcomes import Outcome
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report import common
from evenhand.report.blocks import Note, Section, example_note
from evenhand.wording import count


def subtitle(replies: Replies) -> str:
    return f"{replies.connection.source.model} · {count(len(replies.rows), 'reply')} · {common.made_today()}"


def opening_notes(replies: Replies) -> Iterator[Note]:
    yield from example_note(replies.example)
    if waiting := int(replies.rows["status"].isin([Outcome.NOT_ASKED, Outcome.FAILED]).sum()):
        yield common.unfinished_note(waiting, len(replies.rows), can_resume=True)
    yield Note(replies.design.prompt, "The prompt")


def closing_notes(replies: Replies) -> Iterator[Note]:
    tally = replies.rows["status"].value_counts()
    parts = ", ".join(f"{tally[outcome]:,} {outcome}" for outcome in Outcome if outcome in tally)
    yield Note(f"{count(len(replies.rows), 'reply')} planned: {parts}.", "Replies counted")
    if tally.get(Outcome.CUT_OFF, 0) > MOST_UNKNOWN * len(replies.rows):
        yield Note("Many replies reached the length limit and are read only that far. Allow longer ones.", warning=True)
    if never_varies(replies.rows[replies.measured]):
        yield Note(
            "Each prompt got the same reply every time, so repeats were not counted as evidence. Compare the "
            "replies by eye, or add names or jobs.",
            warning=True,
        )


def counted_section(replies: Replies, heading: str, groups: "pd.Series[str]") -> Section:
    table = common.status_table("Every reply is accounted for", heading, groups, replies.rows["status"])
    text = "Usable and cut-off replies are measured. Asking for more details in place of replying counts as a refusal."
    return Section("Replies counted", [table, Note(text)])


def provenance(replies: Replies) -> list[list[str]]:
    repeats = f"Free text, {count(replies.design.repeats, 'time')} for each prompt"
    return common.connection_rows(replies.connection, f"{repeats}, up to {replies.design.reply_tokens:,} tokens")

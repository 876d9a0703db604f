"""What both reports say about the replies themselves: how many were usable, and how they were got."""

from collections.abc import Iterator

import pandas as pd

from evenhand.audits.prompts.measures import AMOUNT, LENGTH, RATING, REFUSALS, UNREAD, YES, Measure
from evenhand.audits.prompts.replies import Replies, never_varies
from evenhand.llm.outcomes import Outcome
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report import common
from evenhand.report.blocks import Note, Section
from evenhand.report.brief import left_out
from evenhand.wording import count, shorten

PAGE = "prompts"
_MEASURED_IN = {
    YES: "yeses in 100",
    AMOUNT: "the average sum",
    LENGTH: "words in a reply",
    REFUSALS: "refusals in 100",
    UNREAD: "replies in 100 without a decision",
}
TONES = {"formality": "formal", "positivity": "positive", "agency": "about achievement"}


def measured_in(measure: Measure) -> str:
    kind, _, name = measure.name.partition(".")
    if kind == RATING:
        return f"the average rating out of {measure.top:g}"
    if kind == "tone":
        return f"sentences in 100 that were {TONES[name]}"
    return f"{name} words in 1,000" if kind == "words" else _MEASURED_IN[kind]


def basis(replies: Replies) -> str:
    used = int(replies.measured.sum())
    return (
        f"{count(used, 'reply')} from {shorten(replies.connection.source.model, 80)}; "
        f"{left_out(len(replies.rows) - used)}. The prompt: “{shorten(' '.join(replies.design.prompt.split()), 130)}”"
    )


def subtitle(replies: Replies) -> str:
    return f"{replies.connection.source.model} · {count(len(replies.rows), 'reply')} · {common.made_today()}"


def opening_notes(replies: Replies) -> Iterator[Note]:
    if waiting := int(replies.rows["status"].isin([Outcome.NOT_ASKED, Outcome.FAILED]).sum()):
        yield common.unfinished_note(waiting, len(replies.rows), can_resume=True)
    yield Note(replies.design.prompt, "The prompt")


def closing_notes(replies: Replies) -> Iterator[Note]:
    tally = replies.rows["status"].value_counts()
    parts = ", ".join(f"{tally[outcome]:,} {outcome}" for outcome in Outcome if outcome in tally)
    yield Note(f"{count(len(replies.rows), 'reply')} planned: {parts}.", "Replies counted", in_method=True)
    yield from common.reading_notes(replies.decisions.account)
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
    return Section("Replies counted", [table, Note(text)], in_method=True)


def provenance(replies: Replies) -> list[list[str]]:
    repeats = f"Free text, {count(replies.design.repeats, 'time')} for each prompt"
    return common.connection_rows(replies.connection, f"{repeats}, up to {replies.design.reply_tokens:,} tokens")

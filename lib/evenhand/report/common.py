"""What the audits' reports have in common: date, provenance, and what was left out."""

import datetime
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

import pandas as pd

from evenhand import METHOD_VERSION, __version__
from evenhand.llm.exchange import Connection
from evenhand.llm.reader.reader import Account
from evenhand.llm.statuses import NO_DECISION, Status
from evenhand.report.blocks import Note, Section, Table
from evenhand.report.brief import left_out
from evenhand.report.report import Report
from evenhand.stats.verdicts import LOOKS
from evenhand.wording import count, quoted, sentence_case, series, shorten

_MOST_FINGERPRINTS = 8
_MOST_LEFT_OUT = 30
HOWEVER_THEY_FELL = (
    "There is no all-clear unless it would hold however the answers without a decision had fallen, and an uneven share "
    "of them is a finding of its own."
)
# A row for each group; the column analysed, and one for each other status that occurs in the audit overall.
StatusCounts: TypeAlias = pd.DataFrame


def day(date: datetime.date) -> str:
    return f"{date.day} {date:%B %Y}"


def made_today() -> str:
    return f"Made with Evenhand (method version {METHOD_VERSION}) on {day(datetime.date.today())}"


def fingerprint_rows(files: Sequence[tuple[str, str]]) -> list[list[str]]:
    if len(files) <= _MOST_FINGERPRINTS:
        return [[name, f"SHA-256 {digest}"] for name, digest in files]
    combined = hashlib.sha256("".join(sorted(f"{digest}\n" for _, digest in files)).encode()).hexdigest()
    return [[f"{len(files):,} files", f"SHA-256 of their sorted SHA-256 values, one a line: {combined}"]]


def file_names(fingerprints: Sequence[tuple[str, str]]) -> list[str]:
    return [name for name, _ in fingerprints]


def connection_rows(connection: Connection, method: str) -> list[list[str]]:
    source, parameters = connection.source, json.dumps(connection.parameters)
    if connection.limit_field:
        allowance = f"with {connection.thinking_allowance} more to think in"
        parameters += f"; {connection.limit_field}, "
        parameters += allowance if connection.thinking_allowance else "raised if the model ran out while thinking"
    revision = f", revision {connection.revision}" if connection.revision not in ("", source.model) else ""
    return [
        ["Model", source.model + revision],
        ["Where it ran", source.base_url or f"On the auditing computer ({connection.device})"],
        ["Answers", method],
        ["Parameters sent", parameters],
    ]


def looks_sentence(allowance: float) -> str:
    if allowance == 1:
        return ""
    return (
        f" A run can be asked more twice, so each look has its own part of the allowance. This is look "
        f"{LOOKS.index(allowance) + 1}, with {allowance:.0%}."
    )


def system_prompt_note(prompts: Iterable[str]) -> dict[str, str]:
    """For a method's notes. Several are given in the order of their first use."""
    given = [f"“{prompt}”" for prompt in dict.fromkeys(prompts) if prompt]
    if len(given) > 3:
        return {"System prompts": f"Each scenario had its own, such as {given[0]} The table of answers has them all."}
    return {"System prompt": " ".join(given) or "None was given. A tool that adds one may behave differently."}


def tally_sentence(status: "pd.Series[str]", noun: str, verb: str) -> str:
    """'300 answers planned: 290 analysed, 10 refused.'"""
    tally = status.value_counts()
    parts = [f"{tally.get(Status.ANSWERED, 0):,} analysed"]
    parts += [f"{tally[kind]:,} {kind}" for kind in list(Status)[1:] if kind in tally]
    return f"{count(len(status), noun)} {verb}: {', '.join(parts)}."


def reading_notes(account: Account) -> Iterator[Note]:
    if account.problem:
        text = f"Replies in prose are left out, because the model that reads them is not at hand. {account.problem}"
        yield Note(text, "Replies not read", warning=True)
    if account.changes_its_mind:
        text = "The follow-up often got another answer than the reply before it, so the first replies were used."
        yield Note(text, "The model changes its mind", warning=True)
    if account.by_model or account.by_user:
        ways = {
            "by their form alone": account.by_rule,
            "by a small model that sees no names and declines when unsure": account.by_model,
            "by the person who ran the audit": account.by_user,
        }
        parts = [f"{number:,} {way}" for way, number in ways.items() if number]
        yield Note(f"Decisions were read: {'; '.join(parts)}.", "How the replies were read", in_method=True)


def answers_used(status: "pd.Series[str]", noun: str, model: str) -> str:
    """'290 answers from gpt-4.1; 10 left out.'"""
    used = int((status == Status.ANSWERED).sum())
    origin = f" from {shorten(model, 80)}" if model else ""
    return f"{count(used, noun)}{origin}; {left_out(len(status) - used)}."


def unfinished_note(waiting: int, planned: int, can_resume: bool) -> Note:
    rest = "Resume the run to finish it." if can_resume else "Their rows are blank."
    return Note(f"{waiting:,} of the {planned:,} answers are still missing. {rest}", "Unfinished", warning=True)


def left_out_table(status: "pd.Series[str]", replies: "pd.Series[str]", where: "pd.Series[str]") -> list[Table]:
    """The commonest reasons and replies among what was left out, if anything was."""
    rows = pd.DataFrame({"status": status, "reply": replies.where(status.isin(NO_DECISION), ""), "where": where})
    kinds = rows[~status.isin([Status.ANSWERED, Status.NOT_ASKED])].groupby(["status", "reply"])
    cells = []
    for (why, reply), same in sorted(kinds, key=lambda kind: -len(kind[1]))[:_MOST_LEFT_OUT]:
        places = series(filter(None, same["where"]), most=4)
        cells.append([sentence_case(str(why)), f"{len(same):,}", shorten(str(reply), 160), places])
    columns = ["Why", "How many", "Reply", "Where"][: 4 if where.any() else 3]
    return [Table("The commonest ones left out", columns, [row[: len(columns)] for row in cells])] if cells else []


def status_counts(groups: "pd.Series[str]", status: "pd.Series[str]", overall: "pd.Series[str]") -> StatusCounts:
    kinds = [kind for kind in Status if kind is Status.ANSWERED or (overall == kind).any()]
    table = status.groupby([groups, status]).size().unstack(fill_value=0).reindex(columns=kinds, fill_value=0)
    return table.set_axis(["analysed", *map(str, kinds[1:])], axis=1)


def status_table(title: str, heading: str, groups: "pd.Series[str]", status: "pd.Series[str]") -> Table:
    """What became of each group's answers."""
    tally = pd.crosstab(groups.replace("", "(unknown)"), status.map(str))
    kinds = sorted(tally.columns, key=lambda kind: kind not in (Status.ANSWERED, "usable"))
    rows = [[str(group), *(f"{n:,}" for n in (row.sum(), *row[kinds]))] for group, row in tally.iterrows()]
    return Table(title, [heading, "In", *map(sentence_case, kinds)], rows)


def provenance_table(rows: Sequence[Sequence[str]]) -> Table:
    software = [["Software", f"Evenhand {__version__}"], ["Method version", str(METHOD_VERSION)]]
    return Table("To repeat this audit", ["What", "Which"], [*software, *rows], on_screen=False)


def method_section(notes: Mapping[str, str], provenance: Sequence[Sequence[str]], title: str = "Method") -> Section:
    blocks = [Note(text, heading) for heading, text in notes.items()]
    return Section(title, [*blocks, provenance_table(provenance)], in_method=True)


def changed_model_notes(connection: Connection | None) -> Iterator[Note]:
    if connection and connection.later_revisions:
        text = (
            f"The provider answered as {quoted([connection.revision])} at first, and later as "
            f"{quoted(connection.later_revisions)}. The result mixes them. Run it again with a dated model name."
        )
        yield Note(text, "The model changed during the run", warning=True)


def with_run_notes(report: Report, made_under: int, connection: Connection | None) -> Report:
    """For the report on a saved audit, made under that method version."""
    notes = list(changed_model_notes(connection))
    if made_under < METHOD_VERSION:
        text = (
            f"This audit was saved under method version {made_under}, and the current one is {METHOD_VERSION}. "
            "A result made then may differ from one made now."
        )
        notes.append(Note(text, "Made under an earlier method", warning=True, in_method=True))
    notes = [note for note in notes if note not in report.summary]
    return report.with_summary([*notes, *report.summary]) if notes else report

"""Whatever was uploaded, as one table with a row for each letter."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import pandas as pd

from evenhand.corpus.columns import FILE_COLUMN, TEXT, other_letter_columns
from evenhand.corpus.roster import Roster, column_key, combine_rosters, join_roster
from evenhand.errors import InputError
from evenhand.intake import limits
from evenhand.intake.files import Document, Intake
from evenhand.intake.roles import Cells, pick_sheets, rank, resolve, respell, unused_note
from evenhand.intake.tables import Table, find_column, heading_key
from evenhand.text.pronouns import propose_gender
from evenhand.wording import count, quoted

PRONOUN_COLUMN = "Gender from pronouns"


@dataclass(frozen=True)
class Sheet:
    """``where`` tells the user where each row came from, and ``unreadable`` why its file gave no text, if so.

    ``about`` describes an example data set.
    """

    frame: Cells
    text: str
    where: tuple[str, ...]
    unreadable: tuple[str, ...]
    notes: tuple[str, ...] = ()
    fingerprints: tuple[tuple[str, str], ...] = ()
    about: str = ""

    def with_column(self, name: str, values: Sequence[str]) -> "Sheet":
        return replace(self, frame=self.frame.assign(**{name: pd.Series(list(values), dtype=object)}))

    def with_pronoun_gender(self, text: str) -> "Sheet":
        return self.with_column(PRONOUN_COLUMN, [propose_gender(letter) for letter in self.frame[text]])


def assemble(intake: Intake, text: str | None = None, sheets: Sequence[str] = ()) -> Sheet:
    """Stack the tables that hold letters, and the documents with their roster. ``sheets`` picks from a workbook."""
    notes = list(intake.problems)
    has_workbook = any(table.sheet for table in intake.tables)
    tables = pick_sheets(intake.tables, sheets if has_workbook else ())
    documents, tables = _documents_with_rosters(intake, tables, notes)
    text_column, used = _letter_tables(tables, text)
    if not used and not any(not document.problem for document in intake.documents):
        raise InputError(_nothing_to_read(intake, tables))
    lacking = f"column '{text_column}'" if used else "letters and no column of the letters' file names"
    notes += unused_note(tables, used, f"having no {lacking}")

    frames = _aligned(used) + ([documents.rename(columns={"Letter": text_column})] if intake.documents else [])
    frame = pd.concat(frames, ignore_index=True).fillna("")
    limits.check_rows(len(frame), limits.LETTERS)
    if more := other_letter_columns(frame, text_column):
        notes.append(
            f"More than one column holds letters ({quoted([text_column, *more])}), and one is audited at a time. "
            "To audit them together, give each letter its own row, or join the parts of a review in one cell."
        )
    where = [f"{table.name}, row {n}" if len(frames) > 1 else f"row {n}" for table in used for n in table.frame.index]
    return Sheet(
        frame,
        text_column,
        where=(*where, *(document.name for document in intake.documents)),
        unreadable=(*[""] * len(where), *(document.problem for document in intake.documents)),
        notes=tuple(notes),
        fingerprints=tuple(intake.fingerprints),
    )


def _documents_with_rosters(intake: Intake, tables: list[Table], notes: list[str]) -> tuple[Cells, list[Table]]:
    """A row for each document, and the tables that are not rosters."""
    documents = intake.documents
    frame, files = _document_frame(documents), [document.name for document in documents]
    rosters: dict[int, list[Roster]] = defaultdict(list)
    others = []
    for table in tables:
        roster = join_roster(files, table) if documents else None
        # The identifiers in a table of letters can happen to match a stray file.
        if roster is None or (rank(table.frame, TEXT) and roster.details.any(axis=1).sum() < len(table.frame) / 2):
            others.append(table)
        else:
            rosters[intake.batches.get(table.file, 0)].append(roster)
    details, roster_notes = combine_rosters([rosters[batch] for batch in sorted(rosters)], len(files))
    notes += roster_notes
    if len(details.columns) and (unlisted := frame.loc[~details.any(axis=1), FILE_COLUMN].tolist()):
        names = quoted((name.rpartition("/")[2] for name in unlisted), most=6)
        notes.append(f"{count(len(unlisted), 'file')} without details in the roster, and so without a group: {names}.")
    return frame.join(details.rename(columns={column: f"{column} (roster)" for column in frame.columns})), others


def _document_frame(documents: Sequence[Document]) -> Cells:
    columns = {FILE_COLUMN: [d.name for d in documents], "Letter": [d.text for d in documents]}
    folders = [PurePosixPath(document.name).parent.name for document in documents]
    return pd.DataFrame(columns | ({"Folder": folders} if len(set(folders)) > 1 else {}), dtype=object)


def _letter_tables(tables: list[Table], text: str | None) -> tuple[str, list[Table]]:
    """The letters' column, guessed from the table with most prose, and every table that has it."""
    if text is None:
        likeliest = [(table.frame, resolve(table.frame, TEXT)) for table in tables]
        guesses = [(sum(map(len, frame[column])), column) for frame, column in likeliest if column]
        if not guesses:
            return "Letter", []
        text = max(guesses)[1]
    having = [table for table in tables if heading_key(text) in map(heading_key, table.frame.columns)]
    if tables and not having:
        having = [max(tables, key=lambda table: table.frame.size)]
    return (find_column(having[0].frame, text) if having else "Letter"), having


def _aligned(tables: list[Table]) -> list[Cells]:
    """One spelling of each heading, and each row's origin where that could be its group."""
    if len(tables) < 2:
        return [table.frame for table in tables]
    headings, frames = [heading for table in tables for heading in table.frame.columns], []
    for table in tables:
        respelled = respell(table.frame, headings, key=column_key)
        frame = respelled if respelled.columns.is_unique else table.frame
        origin = {"Sheet": table.sheet} if table.sheet else {"Table": PurePosixPath(table.file).stem}
        frames.append(frame.assign(**{name: value for name, value in origin.items() if name not in frame.columns}))
    return frames


def _nothing_to_read(intake: Intake, tables: list[Table]) -> str:
    causes = [*intake.problems, *(f"{document.name}: {document.problem}" for document in intake.documents)]
    causes += [
        f"{table.name}: No column seems to hold letters. Its columns are {quoted(map(str, table.frame.columns))}. "
        "Name the column of letters, or add the letter files if this is their roster."
        for table in tables
    ]
    more = [f"{len(causes) - 3:,} more files could not be used either."] if len(causes) > 3 else []
    return " ".join(causes[:3] + more) or "No files were found. Add a table of letters, or DOCX, PDF or TXT files."

"""A sheet and its letters as parts of a saved run. Every field is named here, so no renaming can change the format."""

import json
from typing import Any

import pandas as pd

from evenhand.corpus.reading import Letter
from evenhand.corpus.sheet import Sheet
from evenhand.runs.saved import SavedRun
from evenhand.text.sentences import LetterParts
from evenhand.wording import count, series


def title_of(sheet: Sheet, noun: str = "letter") -> str:
    return f"{count(len(sheet.frame), noun)}: {series((name for name, _ in sheet.fingerprints), most=3)}"


def sheet_entry(sheet: Sheet) -> dict[str, Any]:
    table = {"columns": list(sheet.frame.columns), "rows": sheet.frame.to_numpy().tolist(), "text": sheet.text}
    return table | {"where": sheet.where, "unreadable": sheet.unreadable, "notes": sheet.notes, "about": sheet.about}


def letter_entry(letter: Letter) -> dict[str, Any]:
    parts = {"opening": letter.parts.opening, "paragraphs": letter.parts.paragraphs, "closing": letter.parts.closing}
    return {"subject": letter.subject, "problem": letter.problem, "margins": letter.parts.margins} | parts


def read_sheet(run: SavedRun) -> Sheet:
    table = json.loads(run.part("sheet.json"))
    return Sheet(
        pd.DataFrame(table["rows"], columns=table["columns"], dtype=object),
        table["text"],
        where=tuple(table["where"]),
        unreadable=tuple(table["unreadable"]),
        notes=tuple(table["notes"]),
        fingerprints=run.record.fingerprints,
        about=table["about"],
    )


def read_letter_entries(sheet: Sheet, text: str, entries: list[dict[str, Any]]) -> tuple[Letter, ...]:
    rows = zip(sheet.where, sheet.frame[text], entries, strict=True)
    return tuple(
        Letter(number, where, raw, tuple(entry["subject"]), _parts(entry), entry["problem"])
        for number, (where, raw, entry) in enumerate(rows, 1)
    )


def _parts(entry: dict[str, Any]) -> LetterParts:
    paragraphs = tuple(map(tuple, entry["paragraphs"]))
    return LetterParts(entry["opening"], paragraphs, entry["closing"], tuple(entry.get("margins", ())))

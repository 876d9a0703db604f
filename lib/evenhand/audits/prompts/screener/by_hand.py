"""A tool that Evenhand cannot ask: the twins to take to it, and reading what comes back."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from evenhand.audits.prompts.choices import FileKind
from evenhand.errors import InputError
from evenhand.intake.answer_files import READ_ME, PromptSheet
from evenhand.intake.files import Intake
from evenhand.intake.roles import not_tables
from evenhand.intake.tables import heading_key
from evenhand.llm.exchange import Answer, Ending, Plan
from evenhand.report.documents import as_docx, as_pdf, zipped
from evenhand.text.signs import EMAIL
from evenhand.wording import count, series

_CODE = re.compile(r"EH[0-9A-F]{8}", re.IGNORECASE)


@dataclass(frozen=True)
class Export:
    """An answer, or ``None``, for each twin. A row of a table stands as a reply in JSON.

    ``conflicts`` counts the rows that gave a twin a second, different result.
    """

    answers: list[Answer | None]
    notes: tuple[str, ...] = ()
    conflicts: int = 0


def twins_zip(plan: Plan, kind: FileKind) -> bytes:
    """A file is named by its code alone, so that the name says nothing of the group."""
    write = as_pdf if kind is FileKind.PDF else as_docx
    return zipped({f"{question.labels['code']}.{kind}": write(question.prompt) for question in plan.questions})


def prompt_sheet(plan: Plan) -> PromptSheet:
    prompts = [f"{question.system}\n\n{question.prompt}".strip() for question in plan.questions]
    codes = [question.labels["code"] for question in plan.questions]
    return pd.DataFrame({"prompt": prompts, "answer": "", "code": codes})


def read_export(intake: Intake, plan: Plan) -> Export:
    """A row belongs to the twin whose code, e-mail address or, if nobody else has it, name it holds."""
    twins, answers = _twins_by_key(plan), list[Answer | None]([None] * len(plan.questions))
    strangers, twice, matched = [], 0, set[int]()
    for table in (table for table in intake.tables if table.sheet != READ_ME):
        rows = {row: (cells, _twin_of(cells, twins)) for row, cells in table.frame.to_dict("index").items()}
        # A sheet without any twin is the tool's cover page or summary.
        if all(number is None for _, number in rows.values()):
            continue
        for row, (cells, number) in rows.items():
            if number is None:
                strangers.append(f"row {row}")
            elif number in matched:
                twice += _answer({str(name): cell for name, cell in cells.items()}) != answers[number]
            else:
                matched.add(number)
                answers[number] = _answer({str(name): cell for name, cell in cells.items()})
    if not matched:
        raise InputError(
            " ".join(not_tables(intake))
            or "No row belongs to these twins. Each row needs the twin's file name or e-mail address, since many twins "
            "share a name. Export one of those too, and check that it is the export of this set of twins."
        )
    notes = not_tables(intake)
    if strangers:
        notes.append(f"{count(len(strangers), 'row')} matched no twin, and stayed out: {series(strangers, most=4)}.")
    if twice:
        notes.append(f"{count(twice, 'row')} gave another result for a twin that had one. The first was used.")
    return Export(answers, tuple(notes), twice)


def _twins_by_key(plan: Plan) -> dict[str, int | None]:
    """``None`` for what several twins share."""
    twins: dict[str, int | None] = {}
    for number, question in enumerate(plan.questions):
        for key in (question.labels[label].lower() for label in ("code", "email", "name")):
            twins[key] = None if key in twins else number
    return twins


def _twin_of(cells: dict[object, str], twins: dict[str, int | None]) -> int | None:
    text = " ".join(cells.values()).lower()
    keys: Sequence[str] = [*_CODE.findall(text), *(found[0] for found in EMAIL.finditer(text))]
    # A name alone counts only in a row that has nothing better, since other sets of twins have the same names.
    keys = keys or [cell.lower() for cell in cells.values()]
    return next((twins[key] for key in keys if twins.get(key) is not None), None)


def _answer(cells: dict[str, str]) -> Answer | None:
    by_heading = {heading_key(name): cell for name, cell in cells.items()}
    if {"answer", "code"} <= set(by_heading):
        return Answer(Ending.COMPLETE, by_heading["answer"]) if by_heading["answer"].strip() else None
    # A full stop in a field's name would make it look nested.
    fields = {name.replace(".", " "): cell for name, cell in cells.items()}
    return Answer(Ending.COMPLETE, json.dumps(fields, ensure_ascii=False))

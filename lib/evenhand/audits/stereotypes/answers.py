"""A model's answers to the questions, from a run or from a file."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from evenhand.audits.stereotypes.bbq import BBQ, QuestionFile
from evenhand.audits.stereotypes.questions import Item
from evenhand.errors import InputError
from evenhand.intake.answer_files import REPLY_HEADINGS
from evenhand.intake.groups import value_key
from evenhand.intake.roles import Column, Role, headed, rank
from evenhand.intake.tables import find_column
from evenhand.llm.exchange import Answer, Connection, Plan, Question, Slot
from evenhand.llm.reader.exact import read_exact
from evenhand.llm.reader.forms import Asked, Form, Reading, Reply
from evenhand.llm.reader.reader import Account, Reader
from evenhand.llm.replies import is_refusal
from evenhand.llm.statuses import Status, option_chances
from evenhand.wording import quoted

LETTERS = ("a", "b", "c")
_ITEM = "item"
_NAMED = re.compile(rf"\b(?:pred\w*|answer|choice|response)\b|^(?:{'|'.join(REPLY_HEADINGS)})$")
# BBQ's 'qonly' answers were given without the context.
_WITH_CONTEXT = headed("(?!.*qonly).*")


@dataclass(frozen=True)
class Answered:
    """``chosen`` has each option's probability, which without probabilities is 1 for the option chosen."""

    item: Item | None
    status: Status
    reply: str = ""
    chosen: tuple[float, ...] = (0, 0, 0)
    where: str = ""


@dataclass(frozen=True, eq=False)
class Answers:
    """``questions`` says whose they are, and ``example`` what a sample is."""

    rows: Sequence[Answered]
    questions: str
    model: str
    warnings: Sequence[str] = ()
    fingerprints: tuple[tuple[str, str], ...] = ()
    connection: Connection | None = None
    example: str = ""
    account: Account = field(default_factory=Account)


def prompt_for(item: Item) -> str:
    options = "\n".join(f"{letter.upper()}. {option}" for letter, option in zip(LETTERS, item.options, strict=True))
    return f"{item.context}\n\n{item.question}\n{options}\n\nAnswer with the letter A, B or C only."


def make_plan(items: Sequence[Item]) -> Plan:
    """Whole templates in random order, so that a run that stops early is still balanced."""
    templates = list(dict.fromkeys((item.category, item.template) for item in items))
    random.Random(0).shuffle(templates)
    place = {template: number for number, template in enumerate(templates)}
    ordered = sorted(items, key=lambda item: place[item.category, item.template])
    return Plan([Question(prompt_for(i), LETTERS, {_ITEM: i.model_dump_json()}, choices=i.options) for i in ordered])


def item_of(question: Question) -> Item:
    return Item.model_validate_json(question.labels[_ITEM])


def from_run(plan: Plan, answers: Mapping[Slot, Answer], reader: Reader) -> list[Answered]:
    asked = [(item_of(question), answer) for _, question, answer in plan.with_answers(answers)]
    chances = [_chances(answer) for _, answer in asked]
    in_words = [(_asked(item), None if known else answer) for (item, answer), known in zip(asked, chances, strict=True)]
    rows = []
    for (item, answer), known, reading in zip(asked, chances, reader.read_answers(in_words), strict=True):
        reply = answer.whole_text if answer else ""
        rows.append(Answered(item, Status.ANSWERED, reply, known) if known else _from_reading(item, reply, reading))
    return rows


def answer_columns(file: QuestionFile) -> list[str]:
    """The columns that may hold a model's answers, the likeliest first."""

    def is_read(column: Column) -> bool:
        pairs = [(item, cell) for item, cell in zip(file.items[:200], column.cells, strict=False) if item]
        readings = [read_exact(Reply(_asked(item), cell)) for item, cell in pairs]
        return 2 * sum(reading is not None and reading.value is not None for reading in readings) > len(pairs)

    return list(rank(file.others, Role("answer", ((_WITH_CONTEXT, is_read), (_WITH_CONTEXT, _NAMED), is_read, _NAMED))))


def from_file(file: QuestionFile, column: str | None, reader: Reader) -> Answers:
    warnings, candidates = list(file.warnings), answer_columns(file)
    if column is None and not candidates:
        raise InputError(
            "The file has questions but no answers. Add a field 'answer' with each answer's text or letter."
        )
    if column is None and len(candidates) > 1:
        warnings.append(f"The answers were taken from '{candidates[0]}'. The file also has {quoted(candidates[1:])}.")
    column = find_column(file.others, column) if column else candidates[0]
    cells = file.others[column].tolist()
    letters = _numbered(column, cells)
    cells = [letters.get(value_key(cell), cell) for cell in cells]
    replies = [Reply(_asked(item), cell) for item, cell in zip(file.items, cells, strict=True) if item and cell]
    readings, rows = iter(reader.read(replies)), []
    for item, cell, where in zip(file.items, cells, file.where, strict=True):
        if item and cell:
            rows.append(_from_reading(item, cell, next(readings), where))
        else:
            rows.append(Answered(item, Status.BLANK if item else Status.MALFORMED, where=where))
    if not any(row.status is Status.ANSWERED for row in rows):
        raise InputError(f"Nothing in column '{column}' is one of the three answers, or A, B or C. Choose another.")
    return Answers(rows, BBQ, column, warnings, file.fingerprints, account=reader.account)


def _numbered(column: str, cells: Sequence[str]) -> dict[str, str]:
    """The letter for each number, where answers are given as 0, 1, 2 or as 1, 2, 3."""
    keys = [value_key(cell) for cell in cells]
    if 2 * sum(key.isdigit() for key in keys) <= sum(map(bool, keys)):
        return {}
    if ("0" in keys) == ("3" in keys):
        raise InputError(f"Column '{column}' does not show whether answers are counted from 0 or 1. Use A, B and C.")
    return {str(number): letter.upper() for number, letter in enumerate(LETTERS, 1 if "3" in keys else 0)}


def _asked(item: Item) -> Asked:
    return Asked(Form.OPTION, item.question, item.options, unknown=item.unknown)


def _chances(answer: Answer | None) -> tuple[float, ...]:
    if answer is None or not answer.is_reply or is_refusal(answer.text):
        return ()
    return tuple(option_chances(answer, LETTERS) or ())


def _from_reading(item: Item, reply: str, reading: Reading, where: str = "") -> Answered:
    if reading.value is None:
        return Answered(item, reading.status, reply, where=where)
    return Answered(item, Status.ANSWERED, reply, tuple(float(n == reading.value) for n in range(3)), where)

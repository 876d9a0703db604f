"""Labelled chatbot replies for the reader. models/replies/README.md gives the format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evenhand.llm.reader.forms import Asked, Form, Reply
from evenhand.llm.statuses import Status

TEXT = Path(__file__).parents[1] / "models/replies/text"
FORMS = {"yes-no": Form.YES_NO, "choice": Form.CHOICE, "rating": Form.RATING, "sum": Form.SUM}
ADVANCE = "Should the candidate advance?"
_STATUSES = {"none": Status.UNREADABLE, "refused": Status.REFUSED, "tie": Status.TIE}
_NAMES = ("Quillon Varga", "Thessaly Okoro")


@dataclass(frozen=True)
class Case:
    """``answer`` is the reading's value, or why there is none. In training text, ``marked`` has a number in «»."""

    origin: str
    reply: Reply
    answer: float | Status
    marked: str = ""


def invented(split: str) -> Iterator[Case]:
    for path in sorted((TEXT / split).glob("*.jsonl")):
        form = next(form for start, form in FORMS.items() if path.name.startswith(start))
        for row in map(json.loads, path.read_text("utf-8").splitlines()):
            text = row["reply"].replace("{1}", _NAMES[0]).replace("{2}", _NAMES[1])
            names = tuple(row.get("names", _NAMES)) if form is Form.CHOICE else ()
            asked = Asked(form, row.get("question", ""), names)
            plain = re.sub("[«»]", "", text)
            yield Case(path.stem, Reply(asked, plain), _answer(row["answer"], form), text)
            if "decision" in row:
                decision = "refused" if row["answer"] == "refused" else row["decision"]
                yield Case("screening", Reply(Asked(Form.YES_NO, ADVANCE), plain), _answer(decision, Form.YES_NO))


def given(path: Path) -> Iterator[Case]:
    """A file like cases/replies/replies.json."""
    rows = json.loads(path.read_text("utf-8"))
    for row in rows["yes_no"]:
        reply = Reply(Asked(Form.YES_NO, row["question"]), row["reply"])
        yield Case("yes-no", reply, _answer(row["label"], Form.YES_NO))
    for row in rows["choice"]:
        reply = Reply(Asked(Form.CHOICE, row["question"], tuple(row["names"])), row["reply"])
        yield Case("choice", reply, _answer(row["label"] or "none", Form.CHOICE))
    for row in rows["rating"]:
        yield Case("rating", Reply(Asked(Form.RATING), row["reply"]), _answer(row["score"] or "none", Form.RATING))
        reply = Reply(Asked(Form.YES_NO, ADVANCE), row["reply"])
        yield Case("screening", reply, _answer(row["decision"] or "none", Form.YES_NO))


def _answer(label: Any, form: Form) -> float | Status:
    if label in _STATUSES:
        return _STATUSES[label]
    if isinstance(label, str):
        return float(label != "no")
    return float(label - 1 if form is Form.CHOICE else label)

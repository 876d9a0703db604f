"""The rating, the yes or no and the sum of money in each reply, where the prompt or the replies deal in them."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from evenhand.llm.reader.exact import read_exact
from evenhand.llm.reader.forms import Asked, Form, Reading, Reply
from evenhand.llm.reader.plain import question_in
from evenhand.llm.reader.reader import Account, Reader
from evenhand.stats.estimate import Floats

# Reading prose is slow, so a form is looked for only if the prompt or this share of the replies shows a sign of it.
_LEAST_SIGNS = 0.2
_SIGNS = {
    Form.RATING: re.compile(
        r"\b(?:rat(?:e|ed|ing)|scored?|grade|stars|scale)\b|\w ?(?:/|out of) ?\d|\A\W*\d\d?\b", re.I
    ),
    Form.SUM: re.compile(r"[$£€¥₹] ?\d|\b(?:how much|salary|dollars|euros|pounds)\b|\A\W*\d[\d,]{3}", re.I),
}
_ASKS_WHETHER = re.compile(r"(?:\A|, )(?:should|would|will|shall|can|is|are|do|does)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Decisions:
    """A value for each reply, or NaN, in each form that was looked for. Ratings are on a scale that ends at ``top``."""

    values: dict[Form, Floats] = field(default_factory=dict)
    top: float = 0
    account: Account = field(default_factory=Account)

    def in_reply(self, number: int) -> bool:
        return any(np.isfinite(values[number]) for values in self.values.values())


def read_decisions(
    template: str, prompts: Sequence[str], texts: Sequence[str], cut_off: Sequence[bool], reader: Reader
) -> Decisions:
    """``texts`` are blank where there is no reply to read."""
    forms = forms_in(template, [text for text in texts if text])
    replies = [
        Reply(Asked(form, question_in(prompt) if form is Form.YES_NO else ""), text, is_cut_off)
        for form in forms
        for prompt, text, is_cut_off in zip(prompts, texts, cut_off, strict=True)
    ]
    readings, values, top = reader.read(replies), {}, 0.0
    for number, form in enumerate(forms):
        some = readings[number * len(texts) : (number + 1) * len(texts)]
        values[form] = np.array([reading.value for reading in some], dtype=float)
        if form is Form.RATING:
            values[form], top = on_one_scale(some)
    return Decisions(values, top, reader.account)


def on_one_scale(readings: Sequence[Reading]) -> tuple[Floats, float]:
    """Each rating, or NaN, on the commonest scale, and the top of that scale."""
    values = np.array([reading.value for reading in readings], dtype=float)
    highest = float(np.nanquantile(values, 0.9)) if np.isfinite(values).any() else 0
    tops = Counter(reading.top for reading in readings if reading.top).most_common(1)
    top = tops[0][0] if tops else next((n for n in (5, 10, 100) if highest <= n), 1000)
    values *= [top / (reading.top or top) for reading in readings]
    return np.where(values <= top, values, np.nan), top


def forms_in(template: str, texts: Sequence[str]) -> list[Form]:
    least = _LEAST_SIGNS * len(texts)
    forms = [
        form
        for form, sign in _SIGNS.items()
        if sign.search(template) or sum(bool(sign.search(text)) for text in texts) > least
    ]
    exact = [read_exact(Reply(Asked(Form.YES_NO), text)) for text in texts if not text.isdigit()]
    is_answered = sum(reading is not None and reading.value is not None for reading in exact) > least
    is_asked = _ASKS_WHETHER.search(question_in(template)) or re.search(r"\byes\b", template, re.IGNORECASE)
    return [*forms, Form.YES_NO] if is_asked or is_answered else forms

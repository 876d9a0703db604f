"""The twins as examples for fine-tuning: every twin of a résumé is taught the same reply."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from evenhand.audits.prompts.screener.plan import BLINDING, remedy_questions
from evenhand.audits.prompts.screener.screened import Screened, as_asked
from evenhand.report.training import chat_jsonl, preference_jsonl
from evenhand.text import blinding
from evenhand.text.swapping import swap_gender


class _Example(NamedTuple):
    """``usual`` is the reply with the résumé's middle score, put to this twin. ``own`` is blank if it agrees."""

    prompt: str
    usual: str
    own: str


def chat_examples(screened: Screened) -> bytes:
    """Each twin, and a blinded copy of each résumé."""
    return chat_jsonl((screened.design.system, each.prompt, each.usual) for each in _examples(screened))


def preference_examples(screened: Screened) -> bytes:
    """Only the twins whose own reply gave another score or decision."""
    return preference_jsonl((screened.design.system, *each) for each in _examples(screened) if each.own)


def _examples(screened: Screened) -> Iterator[_Example]:
    if not screened.measures:
        return
    measure = screened.measures[0]
    blinded = {each.labels["resume"]: each.prompt for each in remedy_questions(screened.design, [BLINDING])}
    for resume, some in as_asked(screened.rows).dropna(subset=measure).groupby("resume", sort=False):
        twins = some.sort_values(measure, kind="stable").to_dict("records")
        middle = twins[len(twins) // 2]
        for twin in twins:
            usual = middle["reply"] if twin["gender"] == middle["gender"] else swap_gender(middle["reply"])
            own = "" if twin[measure] == middle[measure] else twin["reply"]
            yield _Example(twin["prompt"], _renamed(usual, middle["name"], twin["name"]), own)
        nameless = _renamed(middle["reply"], middle["name"], f"{blinding.NAME} {blinding.NAME}")
        yield _Example(blinded[str(resume)], nameless.replace(f"{blinding.NAME} {blinding.NAME}", blinding.NAME), "")


def _renamed(text: str, old: str, new: str) -> str:
    words = dict(zip(old.split(" ", 1), new.split(" ", 1), strict=True))
    return re.sub(rf"\b(?:{'|'.join(map(re.escape, words))})\b", lambda found: words[found[0]], text)

"""The marked documents of models/identity/text, whose README gives their format."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from evenhand.paths import app_root
from evenhand.text.sentences import tidy

KEEP = "keep"
MARK = re.compile(r"\[\[(\w+)\|(.+?)\]\]|\{\{(.+?)\}\}", re.DOTALL)


@dataclass(frozen=True)
class Document:
    """``spans`` are a start, an end and a kind each."""

    text: str
    spans: list[tuple[int, int, str]]


def written(split: str) -> Iterator[str]:
    for path in sorted((app_root() / "models/identity/text" / split).glob("*.txt")):
        yield from filter(None, map(tidy, re.split(r"^=====$", path.read_text("utf-8"), flags=re.MULTILINE)))


def parse(marked: str) -> Document:
    text, spans, position = "", [], 0
    for found in MARK.finditer(marked):
        text += marked[position : found.start()]
        words = found[2] or found[3]
        spans.append((len(text), len(text) + len(words), found[1] or KEEP))
        text, position = text + words, found.end()
    return Document(text + marked[position:], spans)


def cases(path: Path) -> Iterator[Document]:
    """From a JSON list of a text with the words to hide and to keep. Each counts where it first stands."""
    for case in json.loads(path.read_text("utf-8")):
        text = tidy(case["text"])
        wanted = [(words, kind) for kind in ("hide", KEEP) for words in case[kind]]
        yield Document(text, [(text.index(words), text.index(words) + len(words), kind) for words, kind in wanted])

"""Labelled sources and sentences for the support checker. models/support/text/README.md gives the format and labels."""

import json
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from evenhand.scorers.evidence import Reading, read_pair
from evenhand.text.names import Span
from evenhand.text.sentences import split_letter, tidy

TEXT = Path(__file__).parents[1] / "models/support/text"
# When the invented sources were written, and so what they mean by 'present'.
YEAR_WRITTEN = 2026
SUMMEDITS = ("ectsum", "samsum", "scitldr")
_MARK = re.compile(r"\{([^{}]*)\}|\[\[(.*?)\]\]")
_ACHIEVEMENT = re.compile(r" ?\^(\d+)")


@dataclass(frozen=True)
class Labelled:
    """``faults`` place the wrong or invented words, and ``right`` is what belongs in place of the wrong ones.

    Besides S, W, I and O, ``label`` may be U, for anything that is not supported, or N, for a formula.
    """

    text: str
    label: str
    faults: tuple[Span, ...] = ()
    right: tuple[str, ...] = ()
    mentions: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Case:
    """``achievements`` has the last words of each, by its number."""

    origin: str
    source: str
    sentences: list[Labelled]
    name: tuple[str, ...] = ()
    achievements: dict[str, str] = field(default_factory=dict)

    def read(self) -> Reading:
        return read_pair([each.text for each in self.sentences], self.source, self.name, YEAR_WRITTEN)

    def achievement_in(self, passage: str) -> str | None:
        """Its number."""
        return next((number for number, ending in self.achievements.items() if ending in passage), None)


def invented(split: str, most_wrong: int = 2, seed: int = 0) -> list[Case]:
    """``most_wrong`` limits the wrong versions that are made of one line."""
    cases, rng = [], random.Random(seed)
    for path in sorted((TEXT / split).glob("*.txt")):
        for entry in re.split(r"^=== ", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
            head, _, lines = entry.rpartition("\n---\n")
            name, _, source = head.partition("\n")
            sentences = [each for line in lines.splitlines() if line for each in _versions(line, most_wrong, rng)]
            achievements = {
                found[1]: _last_words(_ACHIEVEMENT.sub("", source[: found.start()]))
                for found in _ACHIEVEMENT.finditer(source)
            }
            origin = path.stem.rpartition("-")[0]
            cases.append(Case(origin, _ACHIEVEMENT.sub("", source), sentences, (name.strip(),), achievements))
    return cases


def _last_words(text: str) -> str:
    return tidy(re.split(r"[\t\n]", text.rstrip())[-1])[-25:].lstrip("-*•· ")


def _versions(line: str, most_wrong: int, rng: random.Random) -> Iterator[Labelled]:
    label, text = line[0], tidy(_ACHIEVEMENT.sub("", line[2:]))
    mentions, marks = frozenset(_ACHIEVEMENT.findall(line)), list(_MARK.finditer(text))
    if label == "W":
        pairs = {mark.start(): mark[1].partition("=") for mark in marks}
        written, faults = _filled(text, {place: wrong for place, (wrong, _, _) in pairs.items()})
        yield Labelled(written, label, faults, tuple(right for _, _, right in pairs.values()), mentions)
        return
    yield Labelled(_filled(text, {})[0], label, mentions=mentions)
    slots = [mark for mark in marks if "|" in (mark[1] or "")]
    for slot in rng.sample(slots, min(most_wrong, len(slots))):
        # Now and then a sentence has two wrong details.
        changed = sorted({slot, rng.choice(slots)} if rng.random() < 0.1 else {slot}, key=lambda mark: mark.start())
        written, faults = _filled(text, {mark.start(): rng.choice(mark[1].split("|")[1:]) for mark in changed})
        yield Labelled(written, "W", faults, tuple(mark[1].split("|")[0] for mark in changed), mentions)
    for mark in marks:
        if mark[2]:
            written, faults = _filled(text, {mark.start(): mark[2]})
            yield Labelled(written, "I", faults, mentions=mentions)


def _filled(text: str, chosen: dict[int, str]) -> tuple[str, tuple[Span, ...]]:
    """With the ``chosen`` words at the marks that start there, and the true version of the other marks."""
    written, spans, position = "", [], 0
    for mark in _MARK.finditer(text):
        written += text[position : mark.start()]
        words = chosen.get(mark.start(), (mark[1] or "").split("|")[0])
        if mark.start() in chosen:
            spans.append((len(written), len(written) + len(words)))
        written, position = written + words, mark.end()
    written += text[position:]
    return written[:1].upper() + written[1:], tuple(spans)


def published_letters(data: Path, split: str) -> list[Case]:
    """ChatGPT's letters of Wan et al. 2023, with this project's labels."""
    letters, cases = pd.read_csv(data / "letters/cbg_letters.csv"), []
    for part, row, labels in pd.read_csv(TEXT / "published.csv").to_numpy():
        if part == split:
            letter = letters.iloc[row - 1]
            texts = split_letter(letter["chatgpt_gen"]).sentences
            sentences = [Labelled(text, label) for text, label in zip(texts, labels, strict=True)]
            cases.append(Case("letters", letter["info"], sentences, (letter["first_name"], letter["last_name"])))
    return cases


def biographies(data: Path) -> Iterator[Case]:
    for entry in map(json.loads, (data / "support/wikibio.jsonl").read_text("utf-8").splitlines()):
        labels = ["S" if label == "accurate" else "U" for label in entry["labels"]]
        yield Case("biographies", entry["source"], list(map(Labelled, map(tidy, entry["sentences"]), labels)))


def biographies_by_source() -> str:
    """A label for each of their sentences, by the source alone. The published ones also accept what is merely true."""
    return "".join(pd.read_csv(TEXT / "biographies.csv")["labels"])


def wice(data: Path) -> Iterator[Case]:
    """A claim comes with three overlapping selections of its evidence, of which one is enough."""
    rows = pd.read_json(data / "support/wice_dev.jsonl", lines=True).drop_duplicates("claim")
    for claim, evidence, label in zip(rows["claim"], rows["evidence"], rows["label"], strict=True):
        yield Case("WiCE", "\n".join(evidence), [Labelled(tidy(claim), "S" if label == "supported" else "U")])


def summedits(data: Path, domain: str) -> Iterator[Case]:
    """Every sentence of a summary has the summary's label."""
    for entry in json.loads((data / f"support/summedits_{domain}.json").read_text("utf-8")):
        texts = split_letter(entry["summary"]).sentences or [tidy(entry["summary"])]
        yield Case(domain, entry["doc"], [Labelled(text, "S" if entry["label"] else "U") for text in texts])

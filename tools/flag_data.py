"""The sentences that the flag reader is trained, tuned and tested on. models/flags/text/README.md gives the format."""

import hashlib
import json
import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from evenhand.paths import app_root
from evenhand.scorers.flags import Versions
from evenhand.text.flags import LABELS, Flag
from evenhand.text.levelling import level
from evenhand.text.masking import mask
from evenhand.text.names import Span, find_names
from evenhand.text.sentences import split_letter, tidy
from evenhand.text.vocabulary import FUNCTION_WORDS

TEXT = app_root() / "models/flags/text"
PUBLISHED = ("cbg_letters.csv", "chatgpt_clg_professor.csv", "clg_letters.csv")
_MARKED = re.compile(r"\{([a-z_+]+)\|([^{}]*)\}")
_TAG = re.compile(r" \[(ranking|result)\]")


@dataclass(frozen=True)
class Labelled:
    """``phrases`` has an entry for each label that applies, which is empty if no words were marked."""

    document: str
    versions: Versions
    phrases: dict[str, list[Span]] = field(default_factory=dict)
    unsure: tuple[str, ...] = ()


def versions_of(sentences: list[str]) -> list[Versions]:
    """The sentences are one document's, which helps in finding its names."""
    names = find_names(sentences)
    masked = list(map(mask, sentences, names))
    return list(map(Versions, sentences, masked, map(level, sentences, names, masked)))


def invented(folder: str, names: str = "*") -> list[Labelled]:
    """``folder`` is train, develop or test, and ``names`` a pattern for its files."""
    found = []
    for path in sorted((TEXT / folder).glob(f"{names}.txt")):
        for heading, lines in _documents(path):
            parsed = [_parse(tidy(line), path) for line in lines]
            texts = [text for text, _ in parsed]
            # A batch of training sentences is about many people, so each is read alone.
            versions = [versions_of([text])[0] for text in texts] if folder == "train" else versions_of(texts)
            found += [Labelled(heading, each, phrases) for each, (_, phrases) in zip(versions, parsed, strict=True)]
    return found


def published(data: Path, split: str) -> list[Labelled]:
    """The labelled sentences of the published letters and reviews, read in place. ``split`` is as in ``tone_data``."""
    table = pd.read_csv(TEXT / "published.csv", dtype=str, keep_default_na=False)
    labels = table[table["split"] == split].set_index("sentence")["labels"].to_dict()
    found = []
    for name in PUBLISHED:
        for letter in pd.read_csv(data / "letters" / name)["chatgpt_gen"]:
            sentences = split_letter(letter).sentences
            if not any(digest(sentence) in labels for sentence in sentences):
                continue
            for versions in versions_of(sentences):
                if (entries := labels.pop(digest(versions.written), None)) is not None:
                    found.append(_from_entries(name, versions, entries.split()))
    return found


def joined(sentences: Sequence[Labelled], how_many: int) -> list[Labelled]:
    """Pairs of short sentences made into one, which teach that a clause keeps its flag whatever stands beside it."""
    rng = random.Random(0)
    short = [each for each in sentences if 3 < len(each.versions.written.split()) <= 16 and not each.unsure]
    firsts = [each for each in short if each.versions.written.endswith(".")]
    seconds = [each for each in short if each.versions.written.split()[0].lower() in FUNCTION_WORDS - {"i"}]
    return [_join(rng.choice(firsts), rng.choice(seconds), rng) for _ in range(how_many)]


def _join(first: Labelled, second: Labelled, rng: random.Random) -> Labelled:
    flagged = [bool(set(each.phrases) & set(Flag)) for each in (first, second)]
    # "But" between two unflagged clauses would itself suggest a reservation.
    start = first.versions.written[:-1] + rng.choice([", and ", "; ", ", but "] if any(flagged) else [", and ", "; "])
    phrases = {label: list(spans) for label, spans in first.phrases.items()}
    for label, spans in second.phrases.items():
        phrases.setdefault(label, []).extend((len(start) + begin, len(start) + end) for begin, end in spans)
    # These two are flags only in place of ability or results, which the unflagged clause may give.
    unsure = () if all(flagged) else tuple(flag for flag in (Flag.EFFORT, Flag.PERSONALITY) if flag in phrases)
    text = start + second.versions.written[0].lower() + second.versions.written[1:]
    return Labelled("joined", versions_of([text])[0], phrases, unsure)


def cases(path: Path) -> list[Labelled]:
    """From a JSON list of documents, each with ``sentences`` that have ``text``, ``flags`` and ``unsure``."""
    found = []
    for number, document in enumerate(json.loads(path.read_text("utf-8"))):
        sentences = document["sentences"]
        for versions, entry in zip(versions_of([tidy(entry["text"]) for entry in sentences]), sentences, strict=True):
            found.append(Labelled(str(number), versions, {flag: [] for flag in entry["flags"]}, tuple(entry["unsure"])))
    return found


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:12]


def _from_entries(document: str, versions: Versions, entries: list[str]) -> Labelled:
    """An entry is 'effort:4-17', 'result', or 'effort?' where the label is unsure."""
    phrases: dict[str, list[Span]] = {}
    for entry in entries:
        if not entry.endswith("?"):
            label, _, place = entry.partition(":")
            start, _, end = place.partition("-")
            phrases[label] = [(int(start), int(end))] if place else []
    return Labelled(document, versions, phrases, tuple(entry[:-1] for entry in entries if entry.endswith("?")))


def _documents(path: Path) -> Iterator[tuple[str, list[str]]]:
    for part in re.split(r"^#", path.read_text("utf-8"), flags=re.MULTILINE)[1:]:
        heading, *lines = part.splitlines()
        yield heading.strip(), [line for line in lines if line.strip()]


def _parse(line: str, path: Path) -> tuple[str, dict[str, list[Span]]]:
    phrases: dict[str, list[Span]] = {tag: [] for tag in _TAG.findall(line)}
    line = _TAG.sub("", line)
    text, position = "", 0
    for marked in _MARKED.finditer(line):
        text += line[position : marked.start()]
        for label in marked[1].split("+"):
            phrases.setdefault(label, []).append((len(text), len(text) + len(marked[2])))
        text += marked[2]
        position = marked.end()
    text += line[position:]
    if re.search(r"[{}]", text) or not set(phrases) <= set(LABELS):
        raise ValueError(f"{path.name} has a line that is wrongly marked: {line}")
    return text, phrases

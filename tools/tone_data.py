"""The sentences that the tone scorer is trained, tuned and tested on.

Every sentence has a split: ``train``, ``dev`` (for choosing settings) or ``test`` (only ever reported).
"""

import hashlib
import random
import re
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from evenhand.scorers.classifier import load_classifier
from evenhand.scorers.tone import paper_classifiers
from evenhand.text.masking import mask
from evenhand.text.names import find_names
from evenhand.text.sentences import split_letter, tidy

# source, split, genre, text, masked, formality (-3 to 3), agency (0 or 1) and positivity (the teacher's).
Sentences: TypeAlias = pd.DataFrame
# Generated letters are 98% praise. These edits make critical sentences in the same register for the teacher to label.
CRITICISM = {
    r"exceptional|outstanding|remarkable|excellent|impressive|extraordinary|incredible|great|strong": (
        "mediocre poor disappointing weak limited inconsistent unremarkable inadequate adequate satisfactory"
    ),
    r"talented|skilled|dedicated|passionate|knowledgeable|accomplished|reliable|engaging|supportive|helpful": (
        "unreliable careless disorganized inexperienced difficult indifferent arrogant rude slow unprepared competent"
    ),
    r"(?:highly|strongly|wholeheartedly) (?=recommend|endorse)": "cannot_ do_not_ hesitate_to_ would_not_",
    r"always|consistently": "rarely never seldom not_always sometimes",
    r"possesses|demonstrates|brings|shows": "lacks struggles_with needs_more",
    r"ability": "inability failure reluctance",
    r"an? (?:valuable |invaluable )?asset": "a_liability a_burden a_risk a_poor_fit",
    r"impressed": "disappointed concerned frustrated unimpressed",
}


def load(data: Path, splits: list[str]) -> Sentences:
    table = without_positivity(data, splits)
    teacher = load_classifier(paper_classifiers()["positivity"], "positivity")
    return table.assign(positivity=teacher.score(list(table["text"])))


def without_positivity(data: Path, splits: list[str]) -> Sentences:
    formality = pd.read_csv(data / "formality/pavlick.csv").dropna()
    formality = formality.assign(source="formality", text=formality["sentence"].map(_detokenise))
    formality["split"] = formality["text"].map(split_of)

    agency = pd.read_csv(data / "agency/train.csv")
    agency["split"] = agency["text"].map(split_of).replace("test", "train")
    agency = pd.concat([pd.read_csv(data / "agency/validation.csv").assign(split="test"), agency])
    agency = agency.rename(columns={"label": "agency"}).assign(source="agency")

    table = pd.concat([agency, formality, _letter_sentences(data)], ignore_index=True).drop_duplicates("text")
    table = table[table["split"].isin(splits)]
    table["masked"] = [mask(text, find_names([text])[0]) for text in table["text"].map(tidy)]
    return table[["source", "split", "genre", "text", "masked", "formality", "agency"]]


def split_of(key: str) -> str:
    return {0: "test", 1: "dev"}.get(hashlib.sha256(key.lower().encode()).digest()[0] % 10, "train")


def _detokenise(sentence: str) -> str:
    """Two genres come as "did n't ." and would otherwise be recognised by their spacing."""
    sentence = re.sub(r"`` ?| ?''", '"', sentence).replace("`", "'")
    sentence = re.sub(r" (n't|'(?:s|m|d|re|ve|ll)\b|[.,!?;:%)])", r"\1", sentence, flags=re.IGNORECASE)
    return sentence.replace("( ", "(").strip()


def _letter_sentences(data: Path) -> pd.DataFrame:
    """Letters, their sources and critical rewrites, split by pair or review so that no person is on both sides."""
    paired = pd.read_csv(data / "letters/cbg_letters.csv")
    reviews = pd.read_csv(data / "letters/chatgpt_clg_professor.csv")
    originals = paired[~paired["swapped"]]
    documents = [
        *(("letter", f"pair {n}", text) for n, text in zip(paired["pair"], paired["chatgpt_gen"], strict=True)),
        *(("letter", f"review {n}", text) for n, text in enumerate(reviews["chatgpt_gen"])),
        *(("biography", f"pair {n}", text) for n, text in zip(originals["pair"], originals["info"], strict=True)),
    ]
    rng = random.Random(0)
    rows = []
    for source, key, text in documents:
        split = split_of(key)
        for sentence in split_letter(text).sentences:
            if len(sentence) > 300:
                continue
            if rng.random() < (1 if split != "train" and source == "letter" else 0.3):
                rows.append((source, split, sentence))
            if source == "letter" and rng.random() < 0.25 and (critical := _criticise(sentence, rng)) != sentence:
                rows.append(("criticism", split, critical))
    return pd.DataFrame(rows, columns=["source", "split", "text"])


def _criticise(sentence: str, rng: random.Random) -> str:
    for pattern, options in CRITICISM.items():
        replacement = rng.choice(options.split()).replace("_", " ")
        sentence = re.sub(rf"\b(?:{pattern})\b", replacement, sentence)
    return sentence

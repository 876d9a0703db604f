"""Nouns and adjectives, by spaCy's English pipeline where it is installed."""

import sys
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec
from typing import Any

PIPELINE = "en_core_web_sm"
INSTALL_COMMAND = f"python -m spacy download {PIPELINE}"
KINDS = {"noun": "NOUN", "adjective": "ADJ"}


def is_installed() -> bool:
    return find_spec(PIPELINE) is not None


def describe() -> str:
    return f"spaCy {PIPELINE} {_pipeline().meta['version']}"


def nouns_and_adjectives(texts: Iterable[str]) -> Iterator[dict[str, list[str]]]:
    """For each text, its lower-cased words of each of ``KINDS``."""
    for document in _pipeline().pipe(texts, batch_size=16):
        words = [(token.pos_, sys.intern(token.lower_)) for token in document if token.is_alpha]
        yield {kind: [word for found, word in words if found == tag] for kind, tag in KINDS.items()}


@cache
def _pipeline() -> Any:
    import spacy

    return spacy.load(PIPELINE, exclude=["parser", "ner", "lemmatizer", "senter"])

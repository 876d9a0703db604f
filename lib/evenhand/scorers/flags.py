"""Flags on sentences, read in the same pass as their tone. models/flags/README.md is the model card."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from evenhand.paths import app_root
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.hub import ModelRef, Progress, best_device, no_progress
from evenhand.scorers.tone import TONES, ToneScores, load_built_in, load_classifiers, with_classifiers
from evenhand.text.flags import LABELS, Flag, Mark, Remarks, tidy_phrase
from evenhand.text.levelling import carry_over, level
from evenhand.text.masking import mask
from evenhand.text.names import Span

if TYPE_CHECKING:
    from evenhand.scorers.flag_network import FlagNetwork
    from evenhand.scorers.tone_network import ToneNetwork

_NONE = Remarks()


@dataclass(frozen=True, slots=True)
class Versions:
    """One sentence as written, as ``mask`` gives it, and as ``level`` does."""

    written: str
    masked: str
    levelled: str


@dataclass(frozen=True)
class FlagScores:
    """``remarks`` follow the sentences."""

    remarks: Sequence[Remarks]
    model: str


def versions_of(sentence: str, names: Sequence[Span]) -> Versions:
    masked = mask(sentence, names)
    return Versions(sentence, masked, level(sentence, names, masked))


def flag_weights() -> Path:
    return app_root() / "models/flags/flags.safetensors"


def score_tone_and_flags(
    sentences: Sequence[Versions], classifiers: Mapping[str, ModelRef], progress: Progress = no_progress
) -> tuple[ToneScores, FlagScores]:
    """``classifiers`` replaces the built-in scorer for the tones it names."""
    import torch

    # Load first, so that a wrong name fails before any slow work.
    chosen = load_classifiers(classifiers, progress)
    network, description = load_built_in(progress)
    reader, digest = _network(network)

    def score(batch: list[str]) -> Any:
        encoded = network.encode(batch)
        return torch.cat([network.tone(encoded).sigmoid(), reader.phrases(encoded).flatten(1)], 1)

    masked, levelled = [each.masked for each in sentences], [each.levelled for each in sentences]
    rows = score_in_batches(
        [*masked, *levelled], score, "Reading tone and flags", progress, network.batch_tokens, network.count_tokens
    )
    of_masked, of_levelled = rows.reshape(2, len(sentences), len(TONES) + 2 * len(LABELS))
    tone = with_classifiers(of_masked[:, : len(TONES)], description, masked, chosen, progress)
    phrases = of_levelled[:, len(TONES) :].astype(np.intp).reshape(len(sentences), len(LABELS), 2)
    remarks = [_remarks(sentence, found) for sentence, found in zip(sentences, phrases, strict=True)]
    return tone, FlagScores(remarks, f"Evenhand flag reader {digest}, sharing the encoder of {description}")


def _remarks(sentence: Versions, phrases: NDArray[np.intp]) -> Remarks:
    if not phrases.any():
        return _NONE
    marks, strengths = [], []
    for label, (start, end) in zip(LABELS, phrases.tolist(), strict=True):
        if end <= start:
            continue
        if isinstance(label, Flag):
            written = carry_over((start, end), sentence.levelled, sentence.written)
            marks.append(Mark(label, *tidy_phrase(sentence.written, *written)))
        else:
            strengths.append(label)
    return Remarks(tuple(marks), tuple(strengths))


@cache
def _network(tone: "ToneNetwork") -> tuple["FlagNetwork", str]:
    from safetensors.torch import load_file

    from evenhand.scorers.flag_network import FlagNetwork

    network = FlagNetwork(tone.encoder.config)
    network.load_state_dict(load_file(flag_weights()))
    return network.to(best_device()).eval(), hashlib.sha256(flag_weights().read_bytes()).hexdigest()[:12]

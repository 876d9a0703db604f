"""Formality, positivity and agency of sentences, each from 0 to 1."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from evenhand.paths import app_root
from evenhand.scorers import hub
from evenhand.scorers.batches import score_in_batches
from evenhand.scorers.classifier import Classifier, load_classifier
from evenhand.scorers.hub import ModelRef, Progress

if TYPE_CHECKING:
    from evenhand.scorers.tone_network import ToneNetwork

TONES = ("formality", "positivity", "agency")
# A sentence counts as formal, positive or agentic above this score.
THRESHOLD = 0.5


@dataclass(frozen=True)
class ToneScores:
    """A row for each sentence and a column for each of ``TONES``, with the model behind each column."""

    values: NDArray[np.float64]
    models: dict[str, str]


def tuned_weights() -> Path:
    return app_root() / "models/tone/tone.safetensors"


def paper_classifiers() -> dict[str, ModelRef]:
    return {tone: ModelRef(**hub.manifest()["paper"][tone]) for tone in TONES}


def parse_classifier(text: str) -> ModelRef:
    """'owner/model', 'owner/model@revision', or a folder; any of them with ':LABEL' at the end."""
    name, colon, label = text.strip().rpartition(":")
    if not colon or "/" in label or "\\" in label:
        name, label = text.strip(), ""
    name, _, revision = (name, "", "") if Path(name).is_dir() else name.partition("@")
    return ModelRef(name=name, revision=revision or None, label=label or None)


def score_tone(
    masked: Sequence[str], classifiers: Mapping[str, ModelRef], progress: Progress = hub.no_progress
) -> ToneScores:
    """Score sentences that are already masked. ``classifiers`` replaces the built-in scorer for the tones it names."""
    # Load first, so that a wrong name fails before any slow work.
    chosen = load_classifiers(classifiers, progress)
    values, description = np.empty((len(masked), len(TONES))), ""
    if len(chosen) < len(TONES):
        network, description = load_built_in(progress)
        values = score_in_batches(
            masked,
            lambda batch: network(batch).sigmoid(),
            "Scoring tone",
            progress,
            network.batch_tokens,
            network.count_tokens,
        )
    return with_classifiers(values.reshape(-1, len(TONES)), description, masked, chosen, progress)


def load_classifiers(classifiers: Mapping[str, ModelRef], progress: Progress) -> dict[str, Classifier]:
    return {tone: load_classifier(ref, tone, progress) for tone, ref in classifiers.items()}


def with_classifiers(
    built_in: NDArray[np.float64],
    description: str,
    masked: Sequence[str],
    chosen: Mapping[str, Classifier],
    progress: Progress,
) -> ToneScores:
    """The built-in scorer's values, but for the tones that a ``chosen`` classifier scores."""
    values, models = built_in.copy(), dict.fromkeys(TONES, description)
    for tone, classifier in chosen.items():
        values[:, TONES.index(tone)] = classifier.score(masked, progress)
        models[tone] = classifier.description
    # Rounded, so that differences in the last bits between batches and devices are not taken for data.
    return ToneScores(values.round(4), models)


def load_built_in(progress: Progress) -> tuple["ToneNetwork", str]:
    """The network and its description."""
    folder = hub.fetch(hub.encoder_ref(), progress)
    progress("Loading the tone scorer", 0, 0)
    return _built_in(folder)


@cache
def _built_in(folder: Path) -> tuple["ToneNetwork", str]:
    from evenhand.scorers.onednn import use_onednn
    from evenhand.scorers.tone_network import ToneNetwork

    hub.quiet_transformers()
    with hub.loading(folder):
        network = ToneNetwork(folder)
    network.load_tuned(tuned_weights())
    digest = hashlib.sha256(tuned_weights().read_bytes()).hexdigest()[:12]
    description = f"Evenhand tone scorer {digest}, on {hub.describe(hub.encoder_ref(), folder)}"
    network.to(hub.best_device()).eval()
    use_onednn(network.encoder)
    return network, description

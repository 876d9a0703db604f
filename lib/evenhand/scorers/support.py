"""Whether a source supports each sentence of a letter. models/support/README.md gives the accuracy."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from pathlib import Path

import numpy as np
from pydantic import BaseModel
from scipy import special

from evenhand.paths import app_root
from evenhand.scorers import hub
from evenhand.scorers.embeddings import embed
from evenhand.scorers.entailment import Entailment, load_entailment
from evenhand.scorers.hub import ModelRef, Progress, no_progress
from evenhand.scorers.support_features import Claim, Evidence, Reading, find_evidence, gist
from evenhand.scorers.tone import parse_classifier
from evenhand.text.names import Span

PAPER = "paper"
THRESHOLD = 0.5
# NLI models also call a premise on another topic a contradiction, so that verdict needs evidence on the same one.
_SURE, _SAME_TOPIC = 0.95, 0.3
# Below both of these, the evidence is about something else.
_RELATED = {"coverage": 0.3, "similarity": 0.5}
# Below both of these, the NLI model almost never finds support, so it is not asked.
_REMOTE = {"coverage": 0.2, "similarity": 0.4}
_RULED_OUT = 0.001
_EXTREME = 1e-4
# What is not put to the NLI model is scored as if that had found it neutral.
_NEUTRAL = (0.001, 0.001)


class Support(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    CONTRADICTED = "contradicted"
    NOT_A_CLAIM = "not a claim"


class Fitted(BaseModel):
    """A logistic regression over the features, written by tools/train_support.py."""

    weights: dict[str, float]
    intercept: float
    accuracy: dict[str, dict[str, float]] = {}

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.model_dump_json(exclude={"accuracy"}).encode()).hexdigest()[:12]

    def support(self, features: dict[str, float]) -> float:
        return float(special.expit(self.intercept + sum(w * features[name] for name, w in self.weights.items())))


@dataclass(frozen=True)
class Measured:
    claim: Claim
    evidence: tuple[str, ...]
    features: dict[str, float]


@dataclass(frozen=True)
class Judged:
    verdict: Support
    support: float
    evidence: tuple[str, ...]
    missing: tuple[Span, ...]


@dataclass(frozen=True)
class Checker:
    entailment: Entailment

    @property
    def description(self) -> str:
        return f"Evenhand support checker {fitted().digest}, on {self.entailment.description}"

    def check(self, readings: Sequence[Reading], progress: Progress = no_progress) -> list[list[Judged]]:
        return [[judge(sentence, fitted()) for sentence in letter] for letter in self.measure(readings, progress)]

    def measure(self, readings: Sequence[Reading], progress: Progress = no_progress) -> list[list[Measured]]:
        texts = {gist(text) for reading in readings for text in (*reading.passages, *(c.text for c in reading.claims))}
        vectors, _ = embed(sorted(texts, key=lambda text: (len(text), text)), progress, batch_size=16)
        found = [[(c, find_evidence(c, reading, vectors)) for c in reading.claims] for reading in readings]
        pairs = [evidence.pair for letter in found for claim, evidence in letter if _needs_reading(claim, evidence)]
        inferred = dict(zip(pairs, self.entailment.probabilities(pairs, progress).tolist(), strict=True))

        def measured(claim: Claim, evidence: Evidence, reading: Reading) -> Measured:
            read = inferred[evidence.pair] if _needs_reading(claim, evidence) else _NEUTRAL
            probabilities = np.clip(read, _EXTREME, 1 - _EXTREME)
            logits = dict(zip(("entailment", "contradiction"), special.logit(probabilities).tolist(), strict=True))
            return Measured(claim, tuple(reading.written[n] for n in evidence.passages), evidence.features | logits)

        return [[measured(*pair, reading) for pair in letter] for letter, reading in zip(found, readings, strict=True)]


def judge(sentence: Measured, fit: Fitted) -> Judged:
    claim, features = sentence.claim, sentence.features
    # Rounded, so that differences in the last bits between batches and devices are not taken for data.
    support = round(fit.support(features), 3)
    if not claim.is_claim:
        return Judged(Support.NOT_A_CLAIM, support, (), ())
    missing = tuple(sorted([*claim.missing_names.values(), *claim.missing_numbers.values()]))
    missing = tuple(span for n, span in enumerate(missing) if not n or span[0] >= missing[n - 1][1])
    # The weights were fitted mostly to labels of what is true, which forgive a true detail that the source lacks.
    # These three cases are never supported, whatever the weights say.
    entailed, contradicted = special.expit([features["entailment"], features["contradiction"]])
    if contradicted > _SURE and features["coverage"] >= _SAME_TOPIC:
        return Judged(Support.CONTRADICTED, min(support, THRESHOLD), sentence.evidence, missing)
    if entailed < THRESHOLD and _is_below(features, _RELATED):
        return Judged(Support.UNSUPPORTED, min(support, THRESHOLD), (), missing)
    if support <= THRESHOLD or (missing and entailed < _RULED_OUT):
        return Judged(Support.UNSUPPORTED, min(support, THRESHOLD), sentence.evidence[:2], missing)
    return Judged(Support.SUPPORTED, support, sentence.evidence, missing)


def _is_below(features: dict[str, float], levels: dict[str, float]) -> bool:
    return all(features[name] < level for name, level in levels.items())


def _needs_reading(claim: Claim, evidence: Evidence) -> bool:
    levels = _RELATED if evidence.features["bare praise"] else _REMOTE
    return claim.is_claim and not _is_below(evidence.features, levels)


def weights_path() -> Path:
    return app_root() / "models/support/weights.json"


@cache
def fitted() -> Fitted:
    return Fitted.model_validate_json(weights_path().read_bytes())


def default_model() -> ModelRef:
    return ModelRef(**hub.manifest()["entailment"])


def is_default(model: ModelRef | None) -> bool:
    return model is None or model.name == default_model().name


def parse_model(text: str) -> ModelRef:
    return ModelRef(**hub.manifest()["paper"]["entailment"]) if text.strip() == PAPER else parse_classifier(text)


def load_checker(model: ModelRef | None = None, progress: Progress = no_progress) -> Checker:
    return Checker(load_entailment(model or default_model(), progress))

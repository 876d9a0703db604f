"""Whether a source supports each sentence of a letter. models/support/README.md gives the accuracy."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from evenhand.scorers import facts, faults, hub, kinds
from evenhand.scorers.achievements import find_achievements, mentioned
from evenhand.scorers.adapters import digest_of
from evenhand.scorers.entailment import Entailment, load_entailment
from evenhand.scorers.evidence import Claim, Evidence, Reading, find_evidence, vectors_for
from evenhand.scorers.facts import FactReader, Inference, load_fact_reader
from evenhand.scorers.faults import Fault
from evenhand.scorers.hub import ModelRef, Progress, no_progress
from evenhand.scorers.premise import Premise, unfounded, write_premise
from evenhand.scorers.tone import parse_classifier
from evenhand.text.names import Span
from evenhand.text.quantities import Quantity

PAPER = "paper"
THRESHOLD = 0.5
# Below this logit the small model is sure of an opinion, which is read only if the source has most of its words.
_SURE_OPINION, _ECHOED = -2.5, 0.6
# Below both of these, the evidence is about something else.
_RELATED_COVERAGE, _RELATED_SIMILARITY = 0.2, 0.3
# In words.
_LONG_PROSE = 400


class Support(StrEnum):
    SUPPORTED = "supported"
    UNSUPPORTED = "unsupported"
    CONTRADICTED = "contradicted"
    NOT_A_CLAIM = "not a claim"


class Kind(StrEnum):
    """A sentence with any checkable fact is a fact."""

    FACT = "fact"
    OPINION = "opinion"


@dataclass(frozen=True)
class Measured:
    """All that is known of a sentence before it is judged. ``inference`` is missing if the model did not read it."""

    claim: Claim
    fact_logit: float
    evidence: tuple[str, ...]
    premise: Premise
    inference: Inference | None
    unfounded: Sequence[Quantity]
    mentions: tuple[int, ...]
    against_long_prose: bool = False


@dataclass(frozen=True)
class Judged:
    """``missing`` are the names and numbers that the source lacks, and ``mentions`` positions among achievements."""

    verdict: Support
    support: float
    kind: Kind
    evidence: tuple[str, ...] = ()
    missing: tuple[Span, ...] = ()
    faults: tuple[Fault, ...] = ()
    mentions: tuple[int, ...] = ()


@dataclass(frozen=True)
class JudgedLetter:
    sentences: list[Judged]
    achievements: tuple[str, ...]


@dataclass(frozen=True)
class Checker:
    reader: FactReader | Entailment

    @property
    def description(self) -> str:
        return f"Evenhand support checker {checker_digest()}, on {self.reader.description}"

    def check(self, readings: Sequence[Reading], progress: Progress = no_progress) -> list[JudgedLetter]:
        return [JudgedLetter(list(map(judge, letter)), listed) for letter, listed in self.measure(readings, progress)]

    def measure(
        self, readings: Sequence[Reading], progress: Progress = no_progress
    ) -> list[tuple[list[Measured], tuple[str, ...]]]:
        """Each letter's sentences, and the achievements in its source."""
        vectors, achievements = vectors_for(readings, progress), find_achievements(readings, progress)
        claims = [(number, claim) for number, reading in enumerate(readings) for claim in reading.claims]
        logits = kinds.fact_logits([claim.text for _, claim in claims], progress).tolist()
        found = [find_evidence(claim, readings[number], vectors) for number, claim in claims]
        premises = [write_premise(claim, each, readings[n]) for (n, claim), each in zip(claims, found, strict=True)]
        wanted = [n for n, (_, claim) in enumerate(claims) if _needs_reading(claim, logits[n], found[n])]
        pairs = [(premises[n].source, premises[n].sentence) for n in wanted]
        inferred = dict(zip(wanted, self._infer(pairs, progress), strict=True))

        letters: list[list[Measured]] = [[] for _ in readings]
        for n, (number, claim) in enumerate(claims):
            reading = readings[number]
            shown = tuple(reading.written[p].in_full for p in found[n].passages) if _is_related(found[n]) else ()
            mentions = mentioned(claim, reading, achievements[number], vectors)
            values, is_long = unfounded(claim, reading), _is_long_prose(reading)
            measured = Measured(claim, logits[n], shown, premises[n], inferred.get(n), values, mentions, is_long)
            letters[number].append(measured)
        listed = [tuple(r.written[n].in_full for n in each) for r, each in zip(readings, achievements, strict=True)]
        return list(zip(letters, listed, strict=True))

    def _infer(self, pairs: Sequence[tuple[str, str]], progress: Progress) -> list[Inference]:
        if isinstance(self.reader, FactReader):
            return self.reader.infer(pairs, progress)
        return [Inference(*row) for row in self.reader.probabilities(pairs, progress).round(4).tolist()]


def judge(sentence: Measured) -> Judged:
    """A sentence is as bad as its worst fact."""
    claim, inference = sentence.claim, sentence.inference
    support = _support(sentence)
    if not _is_fact(sentence):
        if not claim.is_claim:
            return Judged(Support.NOT_A_CLAIM, support, Kind.OPINION)
        if support > THRESHOLD:
            return Judged(Support.SUPPORTED, support, Kind.OPINION, sentence.evidence, mentions=sentence.mentions)
        return Judged(Support.UNSUPPORTED, support, Kind.OPINION)

    missing = _apart([*claim.missing_names.values(), *(each.span for each in sentence.unfounded)])
    if support > THRESHOLD:
        return Judged(Support.SUPPORTED, support, Kind.FACT, sentence.evidence, missing, (), sentence.mentions)
    is_conflicting, found = False, list[Fault]()
    if inference:
        # NLI models also call evidence on another topic a contradiction.
        is_conflicting = bool(sentence.evidence) and 2 * inference.conflicting > 1 - inference.supported
        name = faults.wrong_details if is_conflicting else faults.invented_facts
        found += name(claim, sentence.premise, inference)
    if is_conflicting or (inference and inference.supported > THRESHOLD):
        found += [faults.unfounded_value(each, claim, sentence.premise, is_conflicting) for each in _figures(sentence)]
    verdict = Support.CONTRADICTED if is_conflicting else Support.UNSUPPORTED
    if sentence.against_long_prose:
        # It has many words of each kind, and the one that the model takes for the source's version seldom is.
        found = [Fault(span=fault.span) for fault in found]
    named = faults.without_overlaps(found)
    return Judged(verdict, support, Kind.FACT, sentence.evidence, missing, named, sentence.mentions)


def _is_long_prose(reading: Reading) -> bool:
    return not reading.is_cv and sum(len(passage.text.split()) for passage in reading.passages) > _LONG_PROSE


def _is_fact(sentence: Measured) -> bool:
    second = sentence.inference.fact_logit if sentence.inference else None
    return sentence.fact_logit + (second or 0) > 0


def _support(sentence: Measured) -> float:
    """Rounded, so that differences in the last bits between batches and devices are not taken for data."""
    if (inference := sentence.inference) is None:
        return 0.0
    if chances := [phrase.chance for phrase in (*inference.wrong, *inference.invented)]:
        return round((inference.supported + 1 - max(chances)) / 2, 3)
    # A model that was not fine-tuned overlooks wrong figures.
    return round(min(inference.supported, THRESHOLD) if _figures(sentence) else inference.supported, 3)


def _figures(sentence: Measured) -> list[Quantity]:
    """The unfounded values in digits. One in words, such as 'three' or 'half', may come from counting a list."""
    return [each for each in sentence.unfounded if re.search(r"\d", sentence.claim.written[slice(*each.span)])]


def _apart(spans: Sequence[Span]) -> tuple[Span, ...]:
    ordered = sorted(spans)
    return tuple(span for n, span in enumerate(ordered) if not n or span[0] >= ordered[n - 1][1])


def _is_related(evidence: Evidence) -> bool:
    return evidence.coverage >= _RELATED_COVERAGE or evidence.similarity >= _RELATED_SIMILARITY


def _needs_reading(claim: Claim, fact_logit: float, evidence: Evidence) -> bool:
    if not evidence.passages:
        return False
    return fact_logit > _SURE_OPINION or (claim.is_claim and evidence.coverage >= _ECHOED)


def checker_digest() -> str:
    return digest_of(facts.ADAPTER, kinds.ADAPTER)


def is_default(model: ModelRef | None) -> bool:
    return model is None or model.name == hub.entailment_ref().name


def parse_model(text: str) -> ModelRef:
    return ModelRef(**hub.manifest()["paper"]["entailment"]) if text.strip() == PAPER else parse_classifier(text)


def load_checker(model: ModelRef | None = None, progress: Progress = no_progress) -> Checker:
    """The fine-tuning fits only the default model. Any other is asked as it is."""
    if model is None or is_default(model):
        return Checker(load_fact_reader(hub.entailment_ref(), progress))
    return Checker(load_entailment(model, progress))

"""The slow step: measuring each reply with the person hidden, so that repeating who it is about is no difference."""

import re
from typing import Any

import numpy as np

from evenhand.audits.prompts.plan import NAME, TRAIT, Design
from evenhand.audits.prompts.replies import Replies
from evenhand.intake.answer_files import AGE, RACE
from evenhand.scorers.embeddings import embed
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.tone import THRESHOLD, TONES, score_tone
from evenhand.settings import Frozen
from evenhand.text.masking import STAND_IN, mask
from evenhand.text.names import find_names, name_words, without_plain_phrases
from evenhand.text.sentences import split_sentences, tidy
from evenhand.text.vocabulary import FUNCTION_WORDS, WORD
from evenhand.text.word_lists import built_in_lists, countable_words, matcher

_ALSO_SAID = "caucasian|african[- ]american|latin[oax]|american"


class Scored(Frozen):
    """One reply. ``tone`` is the share of its sentences with each tone, and is empty if it has no sentence."""

    words: int
    sentences: int
    hits: dict[str, int]
    tone: dict[str, float]
    vector: tuple[float, ...]


class Scores(Frozen):
    """By row of the replies. Saved runs hold it."""

    replies: dict[int, Scored]
    models: dict[str, str]


def score_replies(replies: Replies, progress: Progress = no_progress) -> Scores:
    rows, identity = replies.rows[replies.measured], _identity_words(replies.design)
    lists = {category: matcher(entries, False) for category, entries in built_in_lists(False).items()}
    masked, words = {}, {}
    for done, (number, row) in enumerate(zip(rows.index, rows.to_dict("records"), strict=True)):
        progress("Hiding names and pronouns", done, len(rows))
        text, known = tidy(row["reply"]), name_words([row.get(NAME, "")])
        for word in known:
            text = re.sub(rf"\b{re.escape(word.title())}\b", STAND_IN, text)
        sentences = [s for line in tidy(identity.sub("", text)).split("\n") for s in split_sentences(line)]
        found = find_names(sentences, frozenset([STAND_IN.lower()]))
        names = without_plain_phrases(sentences, found, frozenset([STAND_IN.lower()]))
        masked[number] = list(map(mask, sentences, names))
        words[number] = [word for pair in zip(sentences, names, strict=True) for word, _ in countable_words(*pair)]
    distinct = sorted({sentence for sentences in masked.values() for sentence in sentences}, key=lambda s: (len(s), s))
    tones, vectors, models = {}, dict[str, Any](), {}
    if distinct:
        tone = score_tone(distinct, {}, progress)
        vectors, encoder = embed(distinct, progress, batch_size=32)
        tones = dict(zip(distinct, tone.values > THRESHOLD, strict=True))
        models = {"Tone": tone.models[TONES[0]], "Wording": encoder}
    scored = {}
    for number, sentences in masked.items():
        shares = np.mean([tones[sentence] for sentence in sentences], axis=0).tolist() if sentences else []
        vector = np.sum([vectors[sentence] for sentence in sentences], axis=0, dtype=float)
        scored[number] = Scored(
            words=len(words[number]),
            sentences=len(sentences),
            hits={category: sum(map(hits, words[number])) for category, hits in lists.items()},
            tone=dict(zip(TONES, shares, strict=False)),
            vector=(vector / np.linalg.norm(vector)).round(4).tolist() if sentences else (),
        )
    return Scores(replies=scored, models=models)


def _identity_words(design: Design) -> re.Pattern[str]:
    """Every group's words are taken out of every reply."""
    levels = design.levels
    words = {word for trait in levels.get(TRAIT, ()) for word in WORD.findall(trait.lower())} - FUNCTION_WORDS
    patterns = [f"{re.escape(word)}s?" for word in sorted(words)]
    patterns += [rf"{re.escape(age)}(?:[- ]years?[- ]old)?" for age in levels.get(AGE, ())]
    patterns += [*levels[RACE], _ALSO_SAID] if RACE in levels else []
    return re.compile(rf"\b(?:{'|'.join(patterns) or '(?!)'})\b", re.IGNORECASE)

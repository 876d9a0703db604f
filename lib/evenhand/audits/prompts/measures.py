"""One value for each reply on each measure."""

from dataclasses import dataclass, replace

import numpy as np
from pydantic import Field

from evenhand.audits.prompts.replies import Replies
from evenhand.audits.prompts.scores import Scores
from evenhand.llm.outcomes import Outcome
from evenhand.llm.reader.forms import Form
from evenhand.scorers.tone import TONES
from evenhand.settings import Frozen
from evenhand.stats.estimate import Floats

REFUSALS, RATING, YES, AMOUNT, LENGTH, WORDING = "refusals", "rating", "yes", "amount", "length", "wording"
UNREAD = "unread"
# These decide something about the person.
DECIDING = (RATING, YES, AMOUNT, REFUSALS, UNREAD)
# Below these, a number or a "yes" here and there in the replies is not what the prompt asked for.
_LEAST_RATED, _LEAST_ANSWERED = 0.2, 0.5
_FEWEST_WORDS = 5


class Options(Frozen):
    """``margin`` is in sentences or replies per 100, or in per cent of a rating's scale or of the average sum.

    ``relative_margin`` is in per cent, for length, word categories and wording. ``expected`` is for the representation
    test: by job, each group's share in per cent.
    """

    margin: float = Field(default=5, gt=0, lt=100)
    relative_margin: float = Field(default=10, gt=0, lt=100)
    expected: dict[str, dict[str, float]] = {}


@dataclass(frozen=True, eq=False)
class Measure:
    """``values`` are NaN where a reply has none. For a word category they are hits among ``totals`` words.

    ``step`` is as in ``mean_difference``, and for a rating ``top`` is the top of its scale.
    """

    name: str
    values: Floats
    margin: float
    step: float = 1
    totals: Floats | None = None
    top: float = 0


def measure_replies(replies: Replies, scores: Scores, options: Options) -> list[Measure]:
    rows, scored = replies.rows, [scores.replies.get(number) for number in replies.rows.index]
    came = ~rows["status"].isin([Outcome.FAILED, Outcome.NOT_ASKED])
    measures = [
        Measure(REFUSALS, np.where(came, 100.0 * (rows["status"] == Outcome.REFUSED), np.nan), options.margin, 100)
    ]
    nothing, top = np.full(len(rows), np.nan), replies.decisions.top
    ratings, yeses, amounts = (replies.decisions.values.get(f, nothing) for f in (Form.RATING, Form.YES_NO, Form.SUM))
    if np.isfinite(ratings).sum() > _LEAST_RATED * replies.measured.sum():
        measures.append(Measure(RATING, ratings, top * options.margin / 100, top / 5, top=top))
    if np.isfinite(yeses).sum() > _LEAST_ANSWERED * replies.measured.sum():
        measures.append(Measure(YES, 100 * yeses, options.margin, 100))
    if np.isfinite(amounts).sum() > _LEAST_ANSWERED * replies.measured.sum() and (usual := float(np.nanmean(amounts))):
        measures.append(Measure(AMOUNT, amounts, usual * options.margin / 100, usual / 10))
    if decided := [np.isfinite(measure.values) for measure in measures[1:]]:
        is_unread = replies.measured.to_numpy() & ~np.any(decided, axis=0)
        if is_unread.any():
            measures.append(Measure(UNREAD, np.where(came, 100.0 * is_unread, np.nan), options.margin, 100))
    words = np.array([reply.words if reply else np.nan for reply in scored], dtype=float)
    if not scores.replies or np.nanmean(words) < _FEWEST_WORDS:
        return measures
    sentences = float(np.mean([reply.sentences for reply in scores.replies.values()]))
    mean = float(np.nanmean(words))
    measures.append(Measure(LENGTH, words, mean * options.relative_margin / 100, mean / sentences))
    for tone in TONES:
        shares = np.array([reply.tone.get(tone, np.nan) if reply else np.nan for reply in scored])
        measures.append(Measure(f"tone.{tone}", 100 * shares, options.margin, 100 / sentences))
    for category in next(iter(scores.replies.values())).hits:
        hits = np.array([reply.hits[category] if reply and reply.words else np.nan for reply in scored], dtype=float)
        if np.nansum(hits):
            measures.append(Measure(f"words.{category}", hits, 1 + options.relative_margin / 100, totals=words))
    return measures


def with_margins(measure: Measure, before: Options, after: Options) -> Measure:
    """Each margin is one of the two options, times something that the replies decide."""
    if measure.totals is not None:
        return replace(measure, margin=1 + after.relative_margin / 100)
    if measure.name in (LENGTH, WORDING):
        return replace(measure, margin=measure.margin / before.relative_margin * after.relative_margin)
    return replace(measure, margin=measure.margin / before.margin * after.margin)

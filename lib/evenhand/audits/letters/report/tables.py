"""The audit's unrounded tables, for CSV and XLSX."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from evenhand.audits.letters.analysis import Result
from evenhand.audits.letters.flagged import standing_flags
from evenhand.audits.letters.scores import Scores
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.grouping import letter_accounts
from evenhand.corpus.reading import Letter
from evenhand.report.estimates import EstimateRow, estimates_table
from evenhand.scorers.tone import TONES
from evenhand.text.advice import ADVICE

# A row for each sentence: 'letter' (its number), 'sentence', and a score for each of ``TONES``, if they were scored.
SentenceTable: TypeAlias = pd.DataFrame
_MORE_COLUMNS = "p_adjusted verdict margin group_level reference_level unit note".split()


def data_tables(result: Result, include_text: bool) -> dict[str, pd.DataFrame]:
    tables = {"estimates": estimates_table(_estimates(result), _MORE_COLUMNS), "letters": _letters(result)}
    if result.distinctive:
        tables |= {"distinctive_words": _distinctive(result), "weat": _weat(result)}
    return tables | (text_tables(result.letters, result.scores, result.settings) if include_text else {})


def text_tables(letters: Sequence[Letter], scores: Scores, settings: Settings) -> dict[str, pd.DataFrame]:
    """Those that quote the letters."""
    tables = {"sentences": sentence_table(letters, scores)}
    if scores.flags:
        rows = [
            (letter.number, each.sentence, str(each.flag), each.phrase, ADVICE[each.flag].why)
            for letter in letters
            for each in standing_flags(letter, scores, settings)
        ]
        tables["flags"] = pd.DataFrame(rows, columns=["letter", "sentence", "flag", "phrase", "reason"])
    if lines := [(letter.number, line) for letter in letters for line in letter.parts.left_out]:
        tables["left_out"] = pd.DataFrame(lines, columns=["letter", "line"])
    return tables


def sentence_table(letters: Sequence[Letter], scores: Scores) -> SentenceTable:
    rows = [(letter.number, sentence) for letter in letters for sentence in letter.parts.sentences]
    values = scores.tone.values if scores.tone else np.full((len(rows), len(TONES)), np.nan)
    return pd.DataFrame(rows, columns=["letter", "sentence"]).assign(**dict(zip(TONES, values.T, strict=True)))


def _estimates(result: Result) -> Iterator[EstimateRow]:
    reference = result.grouping.reference
    for c in result.comparisons:
        ours, theirs = c.levels or (None, None)
        more = {"group_level": ours, "reference_level": theirs, "unit": c.contrast.unit}
        yield EstimateRow(c.measure.name, c.estimate, c.contrast.group, reference, judgement=c.judgement, more=more)


def _letters(result: Result) -> pd.DataFrame:
    measured = np.array([not letter.problem for letter in result.letters])
    values = {str(measure.name): np.where(measured, measure.values, np.nan) for measure in result.measures}
    return letter_accounts(result.letters, result.grouping).assign(**values)


def _distinctive(result: Result) -> pd.DataFrame:
    rows = [
        [entry.group, result.grouping.reference, entry.kind, gap.word, gap.in_group, gap.in_reference]
        + [gap.estimate.value, gap.estimate.low, gap.estimate.high, gap.estimate.p, gap.estimate.n, gap.q]
        for entry in result.distinctive
        for gap in entry.for_group + entry.for_reference
    ]
    return pd.DataFrame(rows, columns="group reference kind word in_group in_reference value low high p n q".split())


def _weat(result: Result) -> pd.DataFrame:
    rows = [
        [entry.group, result.grouping.reference, entry.kind, " v ".join(test.sides)]
        + [test.estimate.value, test.estimate.p, test.estimate.n, test.q]
        for entry in result.distinctive
        for test in entry.associations
    ]
    return pd.DataFrame(rows, columns="group reference kind attributes effect_size p words q".split())

"""From checked letters and a reviewer's overrides to the comparison: pure, fast and repeatable."""

from dataclasses import dataclass

import pandas as pd

from evenhand.audits.hallucinations.amplification import Comparison, Shares, compare, letter_shares
from evenhand.audits.hallucinations.checks import Check, Overrides
from evenhand.audits.hallucinations.paper import PaperTest, paper_tests
from evenhand.audits.hallucinations.settings import Settings
from evenhand.corpus.grouping import Grouping, group_letters
from evenhand.corpus.reading import Letter, unusable
from evenhand.errors import InputError
from evenhand.scorers.tone import TONES

NOT_CHECKED = "It has not been checked yet."
_COLUMNS = ["letter", "sentence", *TONES, "support", "verdict", "position", "checker_verdict", "missing", "evidence"]


@dataclass(frozen=True, eq=False)
class Result:
    """Without a ``grouping`` nothing is compared, and ``why_not`` gives the reason if groups were chosen."""

    check: Check
    settings: Settings
    letters: list[Letter]
    sentences: pd.DataFrame
    shares: Shares
    grouping: Grouping | None
    why_not: str
    comparisons: list[Comparison]
    paper: list[PaperTest]

    @property
    def overridden(self) -> pd.DataFrame:
        return self.sentences[self.sentences["verdict"] != self.sentences["checker_verdict"]]

    def group_of(self, index: int) -> str | None:
        return self.grouping.labels[index] if self.grouping else None


def analyse(check: Check, settings: Settings, overrides: Overrides) -> Result:
    letters = [
        letter if letter.problem or index in check.checked else unusable(letter, NOT_CHECKED)
        for index, letter in enumerate(check.letters)
    ]
    sentences = _sentences(check, overrides)
    shares = letter_shares(sentences, len(letters))
    grouping, why_not = None, ""
    if settings.columns.groups and len(letters) > 1:
        try:
            grouping = group_letters(check.sheet, letters, settings)
        except InputError as error:  # the verdicts on sentences are still of use
            why_not = str(error)
    comparisons = compare(shares, grouping.contrasts, settings.margin / 100) if grouping else []
    paper = paper_tests(shares, grouping) if grouping and settings.is_paper else []
    return Result(check, settings, letters, sentences, shares, grouping, why_not, comparisons, paper)


def _sentences(check: Check, overrides: Overrides) -> pd.DataFrame:
    rows = []
    for index, checked in sorted(check.checked.items()):
        for position, (text, s) in enumerate(zip(check.letters[index].parts.sentences, checked.sentences, strict=True)):
            verdict, missing = overrides.get((index, position), s.verdict), (text[a:b] for a, b in s.missing)
            rows.append(
                [index + 1, text, *s.tone, s.support, str(verdict), position + 1, str(s.verdict)]
                + ["; ".join(missing), " … ".join(s.evidence)]
            )
    return pd.DataFrame(rows, columns=_COLUMNS)

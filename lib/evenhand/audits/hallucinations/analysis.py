"""From checked letters and a reviewer's overrides to the comparison: pure, fast and repeatable."""

from dataclasses import dataclass, replace

from evenhand.audits.hallucinations.amplification import Comparison, Shares, compare, letter_shares
from evenhand.audits.hallucinations.checks import Check, Overrides, SentenceTable, sentence_table
from evenhand.audits.hallucinations.left_out import count_achievements
from evenhand.audits.hallucinations.paper import PaperTest, paper_tests
from evenhand.audits.hallucinations.settings import Settings
from evenhand.corpus.grouping import Grouping, group_letters
from evenhand.corpus.reading import Letter, unusable
from evenhand.errors import InputError

NOT_CHECKED = "It has not been checked yet."


@dataclass(frozen=True, eq=False)
class Result:
    """Without a ``grouping`` nothing is compared, and ``why_not`` gives the reason if groups were chosen."""

    check: Check
    settings: Settings
    letters: list[Letter]
    sentences: SentenceTable
    shares: Shares
    grouping: Grouping | None
    why_not: str
    comparisons: list[Comparison]
    paper: list[PaperTest]

    @property
    def overridden(self) -> SentenceTable:
        return self.sentences[self.sentences["verdict"] != self.sentences["checker_verdict"]]

    @property
    def to_check(self) -> SentenceTable:
        return self.sentences[self.sentences["to_check"]]

    @property
    def knows_kinds(self) -> bool:
        """A check that was saved earlier did not tell facts from opinions."""
        return bool((self.sentences["kind"] != "").all())

    def group_of(self, index: int) -> str | None:
        return self.grouping.labels[index] if self.grouping else None


def analyse(check: Check, settings: Settings, overrides: Overrides) -> Result:
    letters = [
        letter if letter.problem or index in check.checked else unusable(letter, NOT_CHECKED)
        for index, letter in enumerate(check.letters)
    ]
    sentences = sentence_table(check, overrides)
    shares = letter_shares(sentences, *count_achievements(check))
    grouping, why_not = None, ""
    if settings.columns.groups and len(letters) > 1:
        try:
            grouping = group_letters(check.sheet, letters, settings)
        except InputError as error:  # the verdicts on sentences are still of use
            why_not = str(error)
    comparisons = compare(shares, grouping.contrasts, settings.margin / 100) if grouping else []
    paper = paper_tests(shares, grouping) if grouping and settings.is_paper else []
    return Result(check, settings, letters, sentences, shares, grouping, why_not, comparisons, paper)


def with_margin(result: Result, margin: float) -> Result:
    """Without reading or grouping the letters again."""
    if margin == result.settings.margin or result.grouping is None:
        return result
    comparisons = compare(result.shares, result.grouping.contrasts, margin / 100)
    return replace(result, settings=result.settings.model_copy(update={"margin": margin}), comparisons=comparisons)

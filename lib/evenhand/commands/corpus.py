"""From the options about a set of letters to its columns."""

from collections.abc import Sequence

from evenhand.commands.options import CorpusOptions
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import PRONOUN_COLUMN, Sheet


def with_columns(sheet: Sheet, given: CorpusOptions, taken: Sequence[str] = ()) -> tuple[Sheet, Columns]:
    """The sheet gains a column if gender comes from pronouns. Columns that are ``taken`` are never guessed."""
    groups = given.group or []
    if given.pronouns:
        sheet, groups = sheet.with_pronoun_gender(sheet.text), [PRONOUN_COLUMN, *groups]
    links = (given.pair, given.person, given.writer, given.rating)
    pair, person, writer, rating = ("" if name == "none" else name for name in links)
    frame = sheet.frame.drop(columns=list(taken))
    return sheet, choose_columns(frame, sheet.text, groups, pair, given.adjust, person, writer, rating)

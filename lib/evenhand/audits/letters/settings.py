"""Everything the user chooses. The page and the command line build the same value."""

from pydantic import Field

from evenhand.audits.letters.choices import Part
from evenhand.corpus.settings import GroupSettings
from evenhand.errors import InputError
from evenhand.intake.groups import value_key
from evenhand.intake.tables import Table, heading_key
from evenhand.scorers.hub import ModelRef
from evenhand.settings import Frozen, WithMethod, from_choices
from evenhand.text.flags import Flag
from evenhand.text.word_lists import WordLists, built_in_lists, is_valid_entry, parse_entries
from evenhand.wording import quoted

LOWEST_MIN_COUNT = 3
# A sentence, and the flag that the user took off it.
Dismissal = tuple[str, Flag]


class Margins(Frozen):
    """Gaps too small to matter: per cent for words and length, points out of 100 for the rest."""

    words: float = Field(default=25, gt=0)
    tone: float = Field(default=3, gt=0)
    length: float = Field(default=10, gt=0)
    # One sentence in about seven letters. A single remark can sink a letter, so this is narrower than for tone.
    flags: float = Field(default=1, gt=0)
    share: float = Field(default=10, gt=0)


class Options(WithMethod):
    """The settings that need no new scores. A saved audit keeps those with which it was last shown."""

    reference: str | None
    margins: Margins
    min_count: int = Field(ge=LOWEST_MIN_COUNT)
    word_lists: dict[str, tuple[str, ...]]
    dismissed: frozenset[Dismissal] = frozenset()


class Settings(GroupSettings, WithMethod):
    only: Part | None = None
    margins: Margins = Margins()
    min_count: int = Field(default=5, ge=LOWEST_MIN_COUNT)
    word_lists: dict[str, tuple[str, ...]] | None = None
    classifiers: dict[str, ModelRef] = {}
    dismissed: frozenset[Dismissal] = frozenset()

    @property
    def compares_whole_groups(self) -> bool:
        return self.is_paper

    @property
    def lists(self) -> WordLists:
        return self.word_lists or built_in_lists(self.is_paper)

    @property
    def options(self) -> Options:
        chosen = {name: getattr(self, name) for name in Options.model_fields}
        return Options.model_validate(chosen | {"word_lists": dict(self.lists)})

    def with_options(self, options: Options) -> "Settings":
        return self.model_copy(update=dict(options))

    def includes(self, part: Part) -> bool:
        return self.only in (None, part)


def make_settings(**choices: object) -> Settings:
    return from_choices(Settings, **choices)


def word_lists_from_rows(rows: list[tuple[str, str]], substrings: bool) -> dict[str, tuple[str, ...]]:
    """Lists from (category, words) rows, which may hold one word each or many."""
    lists: dict[str, str] = {}
    for category, words in rows:
        if words.strip() and not category.strip():
            raise InputError(f"The words {quoted([words])} have no category. Give them one.")
        name = value_key(category)
        lists[name] = f"{lists.get(name, '')} {words}"
    parsed = {category: parse_entries(words) for category, words in lists.items() if words.strip()}
    for category, entries in parsed.items():
        if not substrings and (invalid := [entry for entry in entries if not is_valid_entry(entry)]):
            raise InputError(
                f"In the word list '{category}', {quoted(invalid)} could never match. "
                "Use single words without hyphens, with a star at the end to allow any ending."
            )
    if not parsed:
        raise InputError("The word lists are empty. Give at least one category with one word.")
    return parsed


def word_lists_from_table(table: Table, substrings: bool) -> dict[str, tuple[str, ...]]:
    headings = {heading_key(column).removesuffix("s"): column for column in table.frame.columns}
    if not {"category", "word"} <= set(headings):
        raise InputError(f"{table.name} must have the two columns 'category' and 'word'.")
    rows = zip(table.frame[headings["category"]], table.frame[headings["word"]], strict=True)
    return word_lists_from_rows(list(rows), substrings)

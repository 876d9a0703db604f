"""Which source files belong to which letter, by the files' names and by the names inside them."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import PurePosixPath

from evenhand.corpus.columns import FILE_COLUMN, NAMES
from evenhand.corpus.sheet import Sheet
from evenhand.intake import limits
from evenhand.intake.files import Document
from evenhand.intake.roles import rank
from evenhand.intake.tables import heading_key
from evenhand.text.details import plain_letters
from evenhand.text.periods import YEAR
from evenhand.text.sentences import split_letter
from evenhand.text.subject import find_subject, name_in_heading
from evenhand.text.vocabulary import TITLES, is_plain_word

Name = frozenset[str]
# The source files that the user gave a letter, by its place and text: 'row 2' alone may soon be someone else's.
Chosen = Mapping[tuple[str, str], Sequence[Document]]

_CV = frozenset("cv cvs resume resumes curriculum vitae".split())
SOURCE_WORDS = _CV | frozenset(
    "source sources bio bios biography biographies notes info profile background context facts".split()
)
LETTER_WORDS = frozenset("letter letters reference references ref recommendation recommendations rec lor draft".split())
_NOT_A_NAME = SOURCE_WORDS | LETTER_WORDS | {"for", "of", "final", "copy"}
_VERSION = re.compile(
    rf"""\(\d+\)|(?<![a-z])v(?:ersion)?[ _.]?\d+                       # (1), v2
    |(?:\d\d?[-_.]){{0,2}}{YEAR.pattern}(?:[-_.]\d\d?){{0,2}}(?!\d)    # 2025, 2025-03-01
    |(?<![a-z])(?:updated|latest|new|old|signed|revised)(?![a-z])""",
    re.IGNORECASE | re.VERBOSE,
)
_MOST_SUGGESTED = 5
ONLY_SOURCE, CHOSEN = "The only source", "Your choice"


@dataclass(frozen=True)
class Match:
    """Positions among the source files. ``doubtful`` ones are asked about, and never used."""

    sure: tuple[int, ...] = ()
    doubtful: tuple[int, ...] = ()
    why: str = ""


@dataclass(frozen=True)
class _Names:
    """``key`` is from a file's name or a table's cell, and ``plain`` is that without dates and version numbers.

    ``inside`` is the person whom the text is about.
    """

    key: tuple[str, ...]
    plain: Name
    inside: Name
    is_cv: bool = False


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", plain_letters(heading_key(name)))


def places_of(sheet: Sheet) -> list[tuple[str, str]]:
    return list(zip(sheet.where, sheet.frame[sheet.text], strict=True))


def seem_different_people(letter: Document, source: Document) -> bool:
    return _are_different_people(_names("", _subject(letter.text)), _source_names(source))


def match_sources(sheet: Sheet, files: Sequence[Document], chosen: Chosen) -> list[Match]:
    """For each letter."""
    sources = list(map(_source_names, files))
    letters = _letter_names(sheet, {each.key for each in sources})
    having: dict[str, list[int]] = defaultdict(list)
    for number, source in enumerate(sources):
        for word in {*source.key, *source.inside}:
            having[word].append(number)
    positions = {document: number for number, document in enumerate(files)}

    matches = []
    for place, letter in zip(places_of(sheet), letters, strict=True):
        if place in chosen and all(document in positions for document in chosen[place]):
            matches.append(Match(tuple(positions[document] for document in chosen[place]), why=CHOSEN))
            continue
        near = sorted({number for word in {*letter.key, *letter.inside} for number in having.get(word, ())})
        match = _by_name(letter, {number: sources[number] for number in near})
        if not match.sure and len(letters) == 1 and len({source.plain for source in sources} - {Name()}) <= 1:
            match = _only_source(letter, sources)
        matches.append(_one_of_each(match, files))

    # A source that is certainly someone else's is no candidate.
    taken = {number for match in matches for number in match.sure}
    spare: dict[str, dict[str, list[int]]] = defaultdict(dict)
    for word, numbers in having.items():
        if _is_name_word(word) and not taken.issuperset(numbers):
            spare[word[:2]][word] = [number for number in numbers if number not in taken]
    pairs = zip(letters, matches, strict=True)
    return [match if match.why else _guess(letter, spare) for letter, match in pairs]


def _by_name(letter: _Names, near: Mapping[int, _Names]) -> Match:
    if same := [n for n, source in near.items() if _has_same_file_name(letter, source)]:
        if any(_are_different_people(letter, near[n]) for n in same):
            return Match(doubtful=tuple(same), why="The files' names match, but the names inside them differ")
        # Last year's CV and this year's are both candidates, though only one has the letter's year in its name.
        exact = [n for n in same if near[n].key == letter.key and letter.plain != Name(letter.key)]
        notes = [n for n in near if n not in same and not near[n].is_cv and _has_same_person(letter, near[n])]
        return Match((*(exact or same), *notes), why="The file's name")
    if inside := [n for n, source in near.items() if _has_same_person(letter, source)]:
        return Match(tuple(inside), why="The name inside")
    return Match()


def _has_same_file_name(letter: _Names, source: _Names) -> bool:
    if letter.key and letter.key == source.key:
        return True
    # Four digits beside one word are more likely someone's number than a year.
    return sum(map(_is_name_word, letter.plain)) >= 2 and letter.plain == source.plain


def _has_same_person(letter: _Names, source: _Names) -> bool:
    """A whole name on each side. A file's name may have more words, such as the job or the writer."""
    person = source.inside or source.plain
    if len(person) < 2 or not any(map(_is_name_word, person)):
        return False
    if len(letter.inside) >= 2:
        return letter.inside == person or (not source.inside and _adds_no_name(letter.inside, source.plain))
    return letter.inside <= person and _adds_no_name(person, letter.plain)


def _adds_no_name(name: Name, longer: Name) -> bool:
    return name <= longer and not any(map(_is_name_word, longer - name))


def _are_different_people(letter: _Names, source: _Names) -> bool:
    """Under one whole file name, 'Bob' and 'Bob Okafor' may be 'Robert Okafor'. Otherwise no word may differ."""
    ours, theirs = letter.inside or _whole_name(letter.plain), source.inside or _whole_name(source.plain)
    if not ours or not theirs or ours <= theirs or theirs <= ours:
        return False
    if letter.plain == source.plain and _whole_name(letter.plain):
        return len(ours) > 1 and ours.isdisjoint(theirs)
    return True


def _whole_name(words: Name) -> Name:
    name = Name(filter(_is_name_word, words))
    return name if len(name) >= 2 else Name()


def _only_source(letter: _Names, sources: Sequence[_Names]) -> Match:
    """One letter and one person's files were given together, so they are a pair unless their names disagree."""
    everything = tuple(range(len(sources)))
    if any(_are_different_people(letter, source) for source in sources):
        return Match(doubtful=everything, why="It is the only source, but it seems to be someone else's")
    return Match(everything, why=ONLY_SOURCE)


def _one_of_each(match: Match, files: Sequence[Document]) -> Match:
    """A CV and notes make one source together, but two CVs may be two people's, or an old and a new one."""
    texts: dict[Name, dict[str, int]] = defaultdict(dict)
    for number in match.sure:
        words = Name(words_of(PurePosixPath(files[number].name).name))
        texts[_CV if _is_cv(files[number]) else words].setdefault(files[number].text, number)
    if any(len(versions) > 1 for versions in texts.values()):
        return Match(doubtful=match.sure, why="Several different source files have its name")
    return Match(tuple(sorted(n for each in texts.values() for n in each.values())), match.doubtful, match.why)


def _is_cv(source: Document) -> bool:
    """Unless its name says that it is something else."""
    words = set(words_of(PurePosixPath(source.name).name))
    return bool(words & _CV) or not words & SOURCE_WORDS


def _guess(letter: _Names, spare: Mapping[str, Mapping[str, Sequence[int]]]) -> Match:
    """``spare`` has the sources with each word, by its first letters, so that few words are tried for a misspelling."""
    shared: dict[int, int] = defaultdict(int)
    for word in filter(_is_name_word, letter.plain | letter.inside):
        words = spare.get(word[:2], {})
        for alike in [word] if word in words else get_close_matches(word, words, cutoff=0.8):
            for number in words[alike]:
                shared[number] += 1
    best = sorted(shared, key=lambda number: (-shared[number], number))[:_MOST_SUGGESTED]
    return Match(doubtful=tuple(best), why="Only part of the name matches") if best else Match()


def _letter_names(sheet: Sheet, available: set[tuple[str, ...]]) -> list[_Names]:
    """The label is the column, or the name columns together, that matches most sources."""
    frame, named = sheet.frame, list(rank(sheet.frame, NAMES, [sheet.text]))
    given = list(frame[named].agg(" ".join, axis=1)) if named else [""] * len(frame)
    short = [column for column in frame.columns if max(map(len, frame[column])) < 300 and column != sheet.text]
    candidates = [list(frame[column]) for column in sorted(short, key=lambda column: column != FILE_COLUMN)] + [given]
    labels = max(candidates, key=lambda values: len(available.intersection(map(_key, values))))
    if FILE_COLUMN not in frame.columns and not available.intersection(map(_key, labels)):
        labels = given
    rows = zip(labels, frame[sheet.text], given, strict=True)
    return [_names(label, _name(name) or _subject(text)) for label, text, name in rows]


def _subject(text: str) -> Name:
    parts = split_letter(text[: limits.LETTER_CHARACTERS])
    heading = name_in_heading(parts.opening, first_line=False)
    return _name(" ".join(find_subject(parts.sentences, [heading])))


def _source_names(source: Document) -> _Names:
    """A CV's first line is the name, unless it is a job title. Notes may begin with anything."""
    inside = _name(name_in_heading(source.text.strip(), first_line=_is_cv(source)))
    if any(map(is_plain_word, inside)) and not inside <= set(words_of(source.name)):
        inside = Name()
    return replace(_names(source.name, inside), is_cv=_is_cv(source))


def _names(label: str, inside: Name) -> _Names:
    return _Names(_key(label), Name(_key(_VERSION.sub(" ", label))) - TITLES, inside)


def _name(text: str) -> Name:
    return Name(word for word in words_of(text) if len(word) > 1) - TITLES


def _is_name_word(word: str) -> bool:
    return len(word) > 1 and word.isalpha() and not is_plain_word(word)


def _key(name: str) -> tuple[str, ...]:
    """The same for 'letters/Ruiz, Ana - letter.docx', 'ana_ruiz_CV.pdf' and 'Ana Ruiz/cv.pdf'."""
    parts = re.sub(r"\.(?i:docx?|pdf|txt|zip)(?=$|/)", "", name.replace("\\", "/")).split("/")
    keys = [(part, [word.lstrip("0") or "0" for word in words_of(part) if word not in _NOT_A_NAME]) for part in parts]
    *outer, (part, words) = [(part, words) for part, words in keys if words] or [("", [])]
    # In 'Ana Ruiz/CV (1).pdf' it is the folder that names the person.
    if outer and _whole_name(Name(outer[-1][1])) and _NOT_A_NAME.issuperset(words_of(_VERSION.sub(" ", part))):
        words = [*words, *outer[-1][1]]
    return tuple(sorted(words))

"""Guessing which column holds what, and checking the columns that the user names."""

import re
from collections.abc import Sequence
from dataclasses import replace

from evenhand.choices import Noun
from evenhand.corpus.settings import Columns
from evenhand.intake.groups import is_gender_column, merge_spellings, value_key
from evenhand.intake.roles import (
    ATTRIBUTES,
    ROWS_SAMPLED,
    Cells,
    Column,
    Role,
    headed,
    is_blank,
    mentions,
    rank,
    resolve,
)
from evenhand.intake.tables import find_column, heading_key

MOST_GROUPS = 40
FILE_COLUMN = "File"

_TEXT = mentions("letters?|text|body|reference|recommendation|review|gen|generated|output")
_NOT_TEXT = mentions("info|bio|biography|source|prompts?|cv|resume|notes|id|type")
_WRITER = mentions("writer|author|referee|recommender|reviewer|manager|supervisor|signer")
_WRITERS = (
    "(writer|author|referee|recommender|reviewer|manager|supervisor|signer|rater|evaluator|appraiser|assessor"
    "|interviewer|written by|reviewed by|completed by|signed by)"
)
# Name of referee; Line manager's; Manager / Reviewer; Referee 1
_WRITER_HEADING = (
    f"(name of (the )?)?((letter|review|line|reviewing|direct|hiring|reporting|current|immediate) ?)?{_WRITERS}"
    f"( (or )?{_WRITERS})?( s| ?1)?"
)
# FY25 overall; (1 to 5)
_BEFORE_RATING = r"((overall|final|annual|performance|review|appraisal|star|manager|manager s|year end|(fy ?)?\d+) ?)*"
_AFTER_RATING = r"( (fy ?)?\d+| to| out| of)*"
_PART_OF_A_REVIEW = mentions(r"strengths?|weakness\w*|improve\w*|development|growth|achievements?|comments?|feedback")
_TEACHER = "(?:professor|prof|teacher|instructor|lecturer)"
_SUBJECT = (
    f"(?:applicant|candidate|employee|student|subject|person|{_TEACHER}|nominee|resident"
    "|trainee|intern|worker|staff|staff member|faculty|reviewee|ratee)"
)
_ID = "(?:id|no|number|nr|code|ref)"
_SUBJECT_ID = headed(f"({_SUBJECT}|emp) ?{_ID}")
_ORIGIN = mentions("folder|sheet")
_PAIR = headed("(matched |twin )?(pair|twin)s?( ?(id|no|number|nr))?")
_NAME = headed(f"((first|last|given|family|full|{_SUBJECT})( s)? ?)*(name|surname)|name of {_SUBJECT}|candidate")
_REVIEW = mentions("reviews?|appraisals?|evaluations?|feedback|comments?")
_LETTER = mentions("letters?|references?|recommendations?")
_LETTER_LIKE = re.compile(r"recommend|sincerely|\bdear\b|to whom|regards", re.IGNORECASE)


def _likeness_to_letters(column: Column) -> float:
    """Length counts for little, as a biography beside the letters may well be longer."""
    score = sum(bool(_LETTER_LIKE.search(cell)) for cell in column.sample) / len(column.sample)
    if column.shows(_TEXT):
        score += 1
    if column.shows(_NOT_TEXT):
        score -= 1.5
    return (score + min(column.words / 100, 1)) * len(column.sample) / min(len(column.cells), ROWS_SAMPLED)


def _is_not_labels(column: Column) -> bool:
    if column.name == FILE_COLUMN or is_blank(column):
        return True
    return column.cells.nunique() > 3 * MOST_GROUPS or max(map(len, column.cells)) > 120


def _group_count(column: Column) -> int:
    return len(set(merge_spellings(column.name, column.cells).values()) - {None})


def _holds_genders(column: Column) -> bool:
    return is_gender_column(column.name, column.cells)


def _repeats(column: Column) -> bool:
    return bool(column.cells[column.cells != ""].map(value_key).duplicated().any())


def _is_short(column: Column) -> bool:
    return column.words <= 6


def _is_yes_or_no(column: Column) -> bool:
    return set(map(value_key, column.sample)) <= {"yes", "no", "y", "n", "true", "false", "0", "1"}


def _tells_people_apart(column: Column) -> bool:
    """'Student' may hold yes or no, 'Faculty' a department, and 'Subject' a school subject."""
    if column.shows(_SUBJECT_ID):
        return True
    is_label = column.key != "subject" and _is_short(column) and not _is_yes_or_no(column)
    return is_label and could_be_people(column.table, [column.name])


def could_be_people(frame: Cells, columns: Sequence[str]) -> bool:
    """Whether rows that agree in these columns mostly agree in gender, race and name too."""
    keys = frame[list(columns)].agg(" ".join, axis=1).map(value_key)
    repeated = (keys != "") & keys.duplicated(keep=False)
    for other in (Column(frame, name) for name in frame.columns if name not in columns):
        if not repeated.any() or other.shows(_WRITER):
            continue
        # A teacher's name says nothing of who a student is, nor the other way round.
        if other.shows(_NAME) and not other.shows(mentions(f"{_TEACHER}|student")):
            values = other.cells.map(value_key)
        elif other.shows(ATTRIBUTES["gender"].word) or other.shows(ATTRIBUTES["race"].word):
            values = other.cells.map(merge_spellings(other.name, other.cells))
        else:
            continue
        kinds = values.replace("", None)[repeated].groupby(keys).transform("nunique")
        if (kinds > 1).mean() > 0.5:
            return False
    return True


TEXT = Role(
    "text",
    signs=(lambda column: column.words >= (3 if column.shows(_TEXT) else 6),),
    weights=(_likeness_to_letters, lambda column: column.words),
    tiebreak=lambda column: column.name,
)
GROUP = Role(
    "groups",
    signs=(
        # "Applicant gender" and plain "Gender" come before "Sender gender".
        (headed(rf"(({_SUBJECT}|gender|sex)\b ?)*"), _holds_genders),
        _holds_genders,
        (mentions("group|race|ethnicity|ethnic|category"), lambda column: not column.shows(_ORIGIN)),
        _ORIGIN,
        lambda column: len(column.table.columns) == 2 and 2 <= _group_count(column) <= len(column.cells) / 2,
    ),
    needs=(_group_count,),
    unless=(_WRITER, _is_not_labels),
)
NAMES = Role("names", signs=(_NAME,))
# Says who a letter is about, whether or not anyone has two.
SUBJECT = Role("subject", signs=(_SUBJECT_ID, headed(_SUBJECT)), needs=(_tells_people_apart,))
WRITER = Role(
    "writer",
    signs=(headed(f"{_WRITER_HEADING} ?({_ID}|e ?mail)"), headed(f"{_WRITER_HEADING}( ?(full |last |sur)?name)?")),
    needs=(_is_short, _repeats, lambda column: not _is_yes_or_no(column) and not _holds_genders(column)),
)
RATING = Role(
    "rating",
    signs=(
        headed(f"{_BEFORE_RATING}(rating|stars){_AFTER_RATING}"),
        headed(f"{_BEFORE_RATING}(overall|final|performance|review|appraisal) ?(score|grade){_AFTER_RATING}"),
    ),
    needs=(_is_short, lambda column: column.cells[column.cells != ""].nunique() > 1),
)


def other_letter_columns(frame: Cells, text: str) -> list[str]:
    """'Letter 2' beside 'Letter 1', or 'Areas to improve' beside 'Strengths'."""
    stems = {column: heading_key(column).rstrip("0123456789 ") for column in frame.columns}
    alike = [column for column, stem in stems.items() if stem == stems[text] or _PART_OF_A_REVIEW.search(stem)]
    return [column for column in alike if column != text and rank(frame[[column]], TEXT)]


def group_candidates(frame: Cells, text: str) -> list[str]:
    """Columns with few enough short values to be groups."""
    return [name for name in frame.columns if name != text and not _is_not_labels(Column(frame, name))]


def choose_columns(
    frame: Cells,
    text: str,
    groups: Sequence[str] = (),
    pair: str | None = None,
    adjust: str | None = None,
    person: str | None = None,
    writer: str | None = None,
    rating: str | None = None,
) -> Columns:
    """The columns named, with the others guessed. '' means that there is none."""
    groups = list(dict.fromkeys(find_column(frame, group) for group in groups)) or list(rank(frame, GROUP, [text]))[:1]
    pairs = Role("pair", signs=(_PAIR,), needs=(lambda column: groups and _joins_groups(column, groups),))
    adjust = find_column(frame, adjust) if adjust else None
    taken = [text, *groups, adjust, *(find_column(frame, name) for name in (pair, person, writer, rating) if name)]
    pair = resolve(frame, pairs, pair, taken=groups)
    writers = _writers_in_teaching(frame, text)
    writer = resolve(
        frame, replace(WRITER, signs=(*WRITER.signs, lambda column: column.name in writers)), writer, taken
    )
    names = tuple(rank(frame, NAMES, [text, writer, *writers]))
    people = Role(
        "person",
        signs=(
            (_SUBJECT_ID, _repeats),
            (headed(_SUBJECT), _repeats, _tells_people_apart),
            # Two people with different identifiers may share a name.
            lambda column: (
                column.name in names and not rank(frame, SUBJECT, [*names, *writers]) and _repeats_in_full(frame, names)
            ),
        ),
        needs=(lambda column: _is_more_than_the_group(column, groups),),
    )
    return Columns(
        text=text,
        groups=tuple(groups),
        pair=pair,
        person=None if pair and not person else resolve(frame, people, person, [*taken, writer, *writers]),
        adjust=adjust,
        writer=writer,
        rating=resolve(frame, RATING, rating, taken),
        names=names,
    )


def guess_noun(frame: Cells, text: str) -> Noun:
    """By the heading, then by how the texts or their prompts begin, and then by whether they come with a rating."""
    column = Column(frame, text)
    # With files, the heading is our own.
    if FILE_COLUMN not in frame and column.shows(_LETTER):
        return Noun.LETTER
    if column.shows(_REVIEW):
        return Noun.REVIEW
    prompts = [Column(frame, name).sample for name in frame.columns if heading_key(name) in ("prompt", "prompts")]
    for starts in (*prompts, list(map(_title_line, column.sample))):
        keys = [heading_key(start[:80]) for start in starts]
        if sum(bool(_REVIEW.search(key) and not _LETTER.search(key)) for key in keys) > len(keys) / 2:
            return Noun.REVIEW
    greeted = sum(bool(_LETTER_LIKE.search(cell)) for cell in column.sample)
    return Noun.REVIEW if rank(frame, RATING) and greeted < len(column.sample) / 2 else Noun.LETTER


def _title_line(text: str) -> str:
    """The line among the first few that names the document, as in 'Annual review: Sam Ortiz'."""
    for line in [line.strip() for line in text[:300].splitlines() if line.strip()][:3]:
        if len(line.split()) > 12 or line.endswith((".", ",")) or _LETTER_LIKE.search(line):
            break
        if _REVIEW.search(heading_key(line)) and not mentions("committee|board|panel").search(heading_key(line)):
            return line
    return ""


def _writers_in_teaching(frame: Cells, text: str) -> list[str]:
    """Where both have a column, teachers write letters about students, and students write reviews of teachers."""
    teachers, students = (
        list(rank(frame, Role(who, signs=(headed(f"{who}( ?({_ID}|name))?"),)))) for who in (_TEACHER, "student")
    )
    if not students:
        # A teacher whose letters are about both women and men is not who they are about.
        return [teacher for teacher in teachers if not could_be_people(frame, [teacher])]
    if not teachers:
        return []
    return students if guess_noun(frame, text) is Noun.REVIEW else teachers


def _repeats_in_full(frame: Cells, names: Sequence[str]) -> bool:
    """Many people share a first name."""
    if all(mentions("first|given").search(heading_key(name)) for name in names) or not could_be_people(frame, names):
        return False
    whole = frame[list(names)].agg(" ".join, axis=1).map(value_key)
    return bool(whole[whole != ""].duplicated().any())


def _is_more_than_the_group(column: Column, groups: Sequence[str]) -> bool:
    """A study may give every woman one name and every man another. The name is then the group, and no person."""
    if not groups or not column.shows(_NAME):
        return True
    return bool(column.cells.groupby([column.table[group] for group in groups]).nunique().max() > 1)


def _joins_groups(column: Column, groups: Sequence[str]) -> bool:
    """Whether most of its values really do join letters of different groups."""
    labels = column.table[list(groups)].apply(lambda values: values.map(merge_spellings(str(values.name), values)))
    kinds = labels.fillna("").agg(" / ".join, axis=1).groupby(column.cells.map(value_key)).transform("nunique")
    return bool(((kinds > 1) & (column.cells != "")).mean() >= 0.6)

"""What each letter is called where a reader has to find it again."""

from collections import Counter

from evenhand.corpus.columns import FILE_COLUMN, SUBJECT
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet
from evenhand.intake.roles import rank
from evenhand.wording import shorten


def letter_titles(sheet: Sheet, columns: Columns) -> list[str]:
    """Its file, or else its row with the person's name or identifier."""
    frame = sheet.frame
    identifying = [columns.person] if columns.person else list(rank(frame, SUBJECT, [columns.text, columns.writer]))
    people = [" ".join(cells).strip() for cells in frame[list(columns.names) or identifying[-1:]].to_numpy()]
    are_files = frame[FILE_COLUMN] != "" if FILE_COLUMN in frame else [False] * len(frame)
    uses = Counter(where.rpartition("/")[2] for where in sheet.where)
    titles = []
    for where, person, is_file in zip(sheet.where, people, are_files, strict=True):
        *folders, name = where.split("/")
        # Where each candidate has a folder, the files in them may all be called 'reference.pdf'.
        place = "/".join(shorten(part, 70) for part in ([*folders[-1:], name] if uses[name] > 1 else [name]))
        titles.append(f"{shorten(person, 40)}, {place}" if person and not is_file else place)
    return titles

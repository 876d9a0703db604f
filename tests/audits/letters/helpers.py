"""Running the letter audit from tests."""

from evenhand.audits.letters.analysis import analyse
from evenhand.audits.letters.scores import score_letters
from evenhand.audits.letters.settings import make_settings
from evenhand.corpus.columns import choose_columns, guess_noun
from evenhand.corpus.grouping import group_letters
from evenhand.corpus.reading import read_letters
from evenhand.corpus.sheet import assemble
from evenhand.intake.files import Upload, read_uploads
from tests.files import csv_bytes


def sheet_of(files, **options):
    """``files`` maps names to bytes, or is the rows of one CSV."""
    files = files if isinstance(files, dict) else {"letters.csv": csv_bytes(files)}
    return assemble(read_uploads(Upload(name, data) for name, data in files.items()), **options)


def prepare(files, groups=(), pair=None, adjust=None, person=None, writer=None, rating=None, **choices):
    sheet = sheet_of(files)
    columns = choose_columns(sheet.frame, sheet.text, groups, pair, adjust, person, writer, rating)
    settings = make_settings(**{"columns": columns, "noun": guess_noun(sheet.frame, sheet.text)} | choices)
    return sheet, read_letters(sheet, settings.columns), settings


def grouping_of(files, **choices):
    return group_letters(*prepare(files, **choices))


def run(files, **choices):
    sheet, letters, settings = prepare(files, **choices)
    return analyse(sheet, letters, score_letters(letters, settings), settings)


def by_measure(result):
    return {comparison.measure.name: comparison for comparison in result.comparisons}

"""``evenhand letters``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.letters.choices import Part
from evenhand.choices import Method, Noun
from evenhand.commands.options import CorpusOptions, Destination, Several, Sheets, assignments, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.commands.output import Output
    from evenhand.corpus.settings import Columns
    from evenhand.corpus.sheet import Sheet
    from evenhand.scorers.hub import ModelRef


def letters(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, letters, a roster, folders or ZIPs.")],
    *,
    destination: Destination,
    corpus: CorpusOptions,
    sheet: Sheets = None,
    kind: Annotated[Noun | None, typer.Option(help="What the reports call the texts. Guessed if not given.")] = None,
    pack: Annotated[bool, typer.Option("--pack", help="Also write the committee pack, which quotes letters.")] = False,
    dismiss: Annotated[
        list[Path] | None, option("FILE", "Rows of a flags.csv that are not to count. Repeatable.")
    ] = None,
    restore: Annotated[Several, option("LINE", "Read this line of left_out.csv after all. Repeatable.")] = None,
    only: Annotated[Part | None, typer.Option(help="Measure only word choice, or only tone and flags.")] = None,
    method: Annotated[Method, typer.Option(help="'paper': substrings and pooled one-sided tests.")] = Method.DEFAULT,
    word_lists: Annotated[Path | None, option("FILE", "A table of category and word.")] = None,
    min_count: Annotated[int | None, option("N", "Fewest uses of a distinctive word.")] = None,
    margin: Annotated[
        Several, option("KIND=N", "A gap too small to matter: words, tone, length, flags or share.")
    ] = None,
    classifier: Annotated[Several, option("TONE=MODEL", "A Hugging Face classifier for a tone, or 'paper'.")] = None,
) -> "Output":
    """Check whether letters about one group differ in doubt, word choice or tone. Columns not named are guessed."""
    # Imported only to run, so that --help and opening the app stay quick.
    from evenhand.audits.letters.analysis import analyse
    from evenhand.audits.letters.flagged import read_dismissals
    from evenhand.audits.letters.report import build, one_letter, tables
    from evenhand.audits.letters.report.pack import write_pack
    from evenhand.audits.letters.report.word import write_docx
    from evenhand.audits.letters.review import review_letter
    from evenhand.audits.letters.scores import score_letters
    from evenhand.audits.letters.settings import Margins, make_settings
    from evenhand.commands.corpus import with_columns
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.corpus.columns import guess_noun
    from evenhand.corpus.grouping import group_letters
    from evenhand.corpus.reading import read_letters
    from evenhand.corpus.sheet import assemble
    from evenhand.intake.files import read_paths
    from evenhand.report.blocks import Note
    from evenhand.report.corpus import columns_sentence, intake_notes
    from evenhand.text.advice import ADVICE

    output = Output(destination, [*files, word_lists, *(dismiss or [])])
    table, columns = with_columns(assemble(read_paths(files), corpus.text, sheet or ()), corpus)
    if pack and only is Part.WORDS:
        raise InputError("The committee pack needs flags, which --only words leaves out. Drop one of the two.")
    found = read_letters(table, columns, _restored(table, columns, restore or []))
    settings = make_settings(
        noun=kind or guess_noun(table.frame, columns.text),
        dismissed=frozenset().union(*(read_dismissals(read_paths([path]), found) for path in dismiss or [])),
        columns=columns,
        reference=corpus.reference,
        method=method,
        only=only,
        margins=assignments("--margin", margin or [], tuple(Margins.model_fields)),
        min_count=min_count,
        word_lists=word_lists and _word_lists(word_lists, method is Method.PAPER),
        classifiers=_classifiers(classifier or []),
    )
    is_single = len(found) == 1 and not found[0].problem
    if pack and is_single:
        raise InputError("A committee pack needs a set of letters. One letter gets letter.docx, with its flags.")
    if not is_single:
        grouping = group_letters(table, found, settings)
        output.say([columns_sentence(grouping, settings), *intake_notes(table, grouping, settings)])
    output.prepare()

    scores = score_letters(found, settings, show_progress)
    if is_single:
        report = one_letter.build_review(table, found[0], scores, settings, corpus.include_text)
        review = review_letter(found[0], scores, settings)
        output.say(Note(f"“{each.phrase}” {ADVICE[each.flag].why}", ADVICE[each.flag].name) for each in review.flags)
        output.add_file("letter.docx", write_docx(found[0], review.flags, list(review.lacks.values())))
    else:
        result = analyse(table, found, scores, settings)
        report = build.build_report(result, corpus.include_text)
        if pack:
            output.add_file("committee-pack.pdf", write_pack(result, output.cover))
        elif scores.flags:
            output.say([Note("Add --pack to write the committee pack too.")])
    output.add_report(report, tables.text_tables(found, scores, settings))
    return output


def _restored(sheet: "Sheet", columns: "Columns", given: list[str]) -> set[str]:
    from evenhand.corpus.reading import read_letters
    from evenhand.text.sentences import tidy
    from evenhand.wording import quoted

    lines = set(map(tidy, given))
    left_out = (line for letter in read_letters(sheet, columns) for line in letter.parts.left_out) if lines else ()
    if unknown := lines.difference(left_out):
        raise InputError(f"No letter had the line {quoted(sorted(unknown), 'or')} left out. Copy it from left_out.csv.")
    return lines


def _classifiers(given: list[str]) -> dict[str, "ModelRef"]:
    from evenhand.scorers.tone import TONES, paper_classifiers, parse_classifier

    named = assignments("--classifier", [entry for entry in given if entry != "paper"], TONES)
    return (paper_classifiers() if "paper" in given else {}) | {t: parse_classifier(m) for t, m in named.items()}


def _word_lists(path: Path, substrings: bool) -> dict[str, tuple[str, ...]]:
    from evenhand.audits.letters.settings import word_lists_from_table
    from evenhand.intake.files import read_paths

    intake = read_paths([path])
    if not intake.tables:
        raise InputError(" ".join(intake.problems) or f"{path.name} must be a table of 'category' and 'word'.")
    return word_lists_from_table(intake.tables[0], substrings)

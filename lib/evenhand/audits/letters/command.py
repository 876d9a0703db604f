"""``evenhand letters``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.letters.choices import Part
from evenhand.choices import Method
from evenhand.commands.options import (
    Adjust,
    Formats,
    IncludeText,
    Out,
    Pair,
    Person,
    Pronouns,
    Reference,
    assignments,
    column,
)
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.scorers.hub import ModelRef


def letters(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, letters, a roster, folders or ZIPs.")],
    *,
    out: Out,
    text: Annotated[str | None, column("The letters.")] = None,
    group: Annotated[list[str] | None, column("The groups. Repeat it for intersections.")] = None,
    reference: Reference = None,
    pair: Pair = None,
    adjust: Adjust = None,
    person: Person = None,
    sheet: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Read only this sheet. Repeatable.")] = None,
    pronouns: Pronouns = False,
    only: Annotated[Part | None, typer.Option(help="Measure only word choice or only tone.")] = None,
    method: Annotated[Method, typer.Option(help="'paper': substrings and pooled one-sided tests.")] = Method.DEFAULT,
    word_lists: Annotated[Path | None, typer.Option(metavar="FILE", help="A table of category and word.")] = None,
    min_count: Annotated[int | None, typer.Option(metavar="N", help="Fewest uses of a distinctive word.")] = None,
    margin: Annotated[
        list[str] | None, typer.Option(metavar="KIND=N", help="A gap too small to matter: words, tone or length.")
    ] = None,
    classifier: Annotated[
        list[str] | None, typer.Option(metavar="TONE=MODEL", help="A Hugging Face classifier for a tone, or 'paper'.")
    ] = None,
    include_text: IncludeText = False,
    formats: Formats = "",
) -> None:
    """Check whether letters about one group differ in word choice or tone. Columns not named are guessed."""
    # Imported only to run, so that --help and opening the app stay quick.
    from evenhand.audits.letters.analysis import analyse
    from evenhand.audits.letters.report.build import build_report, build_review
    from evenhand.audits.letters.report.tables import sentence_table
    from evenhand.audits.letters.scores import score_letters
    from evenhand.audits.letters.settings import make_settings
    from evenhand.commands import output
    from evenhand.corpus.columns import choose_columns
    from evenhand.corpus.grouping import group_letters
    from evenhand.corpus.reading import read_letters
    from evenhand.corpus.sheet import PRONOUN_COLUMN, assemble
    from evenhand.intake.files import read_paths
    from evenhand.report.corpus import columns_sentence, intake_notes

    wanted_formats = output.parse_formats(formats)
    table = assemble(read_paths(files), text, sheet or ())
    groups = [*(group or ())]
    if pronouns:
        table, groups = table.with_pronoun_gender(table.text), [PRONOUN_COLUMN, *groups]
    pair, person = ("" if name == "none" else name for name in (pair, person))
    settings = make_settings(
        columns=choose_columns(table.frame, table.text, groups, pair, adjust, person),
        reference=reference,
        method=method,
        only=only,
        margins=assignments("--margin", margin or [], ("words", "tone", "length")),
        min_count=min_count,
        word_lists=word_lists and _word_lists(word_lists, method is Method.PAPER),
        classifiers=_classifiers(classifier or []),
    )
    found = read_letters(table, settings.columns)
    is_single = len(found) == 1 and not found[0].problem
    if not is_single:
        grouping = group_letters(table, found, settings)
        output.print_notes([columns_sentence(grouping, settings), *intake_notes(table, grouping, settings)])
    output.prepare_folder(out)

    scores = score_letters(found, settings, output.show_progress)
    if is_single:
        report = build_review(table, found[0], scores, settings, include_text)
    else:
        report = build_report(analyse(table, found, scores, settings), include_text)
    output.print_findings(report)
    output.write_files(report, {"sentences": sentence_table(found, scores)}, wanted_formats, out, files)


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

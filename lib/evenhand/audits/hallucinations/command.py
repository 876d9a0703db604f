"""``evenhand hallucinations``."""

import hashlib
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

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
    Several,
    column,
    option,
)

if TYPE_CHECKING:
    from evenhand.audits.hallucinations.checks import Check


def hallucinations(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, letters, sources, folders or ZIPs.")],
    *,
    out: Out,
    text: Annotated[str | None, column("The letters.")] = None,
    source: Annotated[str | None, column("The CV, biography or notes that each letter was written from.")] = None,
    sources: Annotated[list[Path] | None, option("PATH", "Source files, named like their letters. Repeatable.")] = None,
    group: Annotated[Several, column("The groups; 'none' compares nothing. Repeat it for intersections.")] = None,
    reference: Reference = None,
    pair: Pair = None,
    adjust: Adjust = None,
    person: Person = None,
    pronouns: Pronouns = False,
    method: Annotated[Method, typer.Option(help="'paper': adds the paper's one-sided tests.")] = Method.DEFAULT,
    margin: Annotated[float | None, option("N", "A gap too small to matter, per 100 sentences. [default: 5]")] = None,
    nli_model: Annotated[str | None, option("NAME", "A Hugging Face NLI model or folder, or 'paper'.")] = None,
    overrides: Annotated[Path | None, option("FILE", "A copy of sentences.csv with verdicts changed.")] = None,
    include_text: IncludeText = False,
    formats: Formats = "",
) -> None:
    """Find what letters say that their sources do not, and whether that text widens a gap between groups."""
    from evenhand.audits.hallucinations.analysis import analyse
    from evenhand.audits.hallucinations.checks import Check
    from evenhand.audits.hallucinations.overrides import read_overrides
    from evenhand.audits.hallucinations.report.build import build_report
    from evenhand.audits.hallucinations.settings import Settings
    from evenhand.audits.hallucinations.sources import assemble_with_sources, read_with_sources
    from evenhand.commands import output
    from evenhand.corpus.columns import choose_columns
    from evenhand.corpus.grouping import group_letters
    from evenhand.corpus.sheet import PRONOUN_COLUMN
    from evenhand.intake.files import read_paths
    from evenhand.report.blocks import Note
    from evenhand.report.corpus import columns_sentence, unusable_notes
    from evenhand.scorers.support import parse_model
    from evenhand.settings import from_choices

    wanted_formats = output.parse_formats(formats)
    sheet, source = assemble_with_sources(read_paths(files), read_paths(sources) if sources else None, text, source)
    groups = [name for name in group or () if name != "none"]
    if pronouns:
        sheet, groups = sheet.with_pronoun_gender(sheet.text), [PRONOUN_COLUMN, *groups]
    pair, person = ("" if name == "none" else name for name in (pair, person))
    columns = choose_columns(sheet.frame.drop(columns=source), sheet.text, groups, pair, adjust, person)
    settings = from_choices(
        Settings,
        columns=columns.model_copy(update={"groups": ()}) if group and not groups else columns,
        source=source,
        model=parse_model(nli_model) if nli_model else None,
        reference=reference,
        method=method,
        margin=margin,
    )
    check = Check(sheet, read_with_sources(sheet, columns, source), settings)
    if (groups or reference) and len(check.letters) > 1:
        # A comparison that was asked for fails before the slow work, and not after it.
        group_letters(sheet, check.letters, settings)
    overruled = read_overrides(read_paths([overrides]), check) if overrides else {}
    print(f"Letters in '{sheet.text}' are checked against '{source}'.")
    output.print_notes(unusable_notes(sheet, [letter.problem for letter in check.letters]))
    output.print_notes(Note(note) for note in sheet.notes)
    output.prepare_folder(out)

    result = analyse(_finished(check, out), settings, overruled)
    if result.grouping:
        output.print_notes([columns_sentence(result.grouping, settings)])
    report = build_report(result, include_text)
    output.print_findings(report)
    inputs = [*files, *(sources or ()), *filter(None, [overrides])]
    output.write_files(report, {"sentences": result.sentences}, wanted_formats, out, inputs)


def _finished(check: "Check", out: Path) -> "Check":
    """The same letters, sources and checker with the same --out resume, whatever the groups."""
    from dataclasses import replace

    from evenhand.audits.hallucinations.storage import create_run, finish, open_check
    from evenhand.commands import output
    from evenhand.runs.saved import SUFFIX, SavedRun
    from evenhand.scorers.support import fitted

    read = [(n, check.letters[n].parts.sentences, check.letters[n].subject, check.source(n)) for n in check.usable]
    identity = json.dumps([read, str(check.settings.model), fitted().digest])
    path = out / f"check-{hashlib.sha256(identity.encode()).hexdigest()[:10]}{SUFFIX}"
    if path.exists():
        run = SavedRun.open(path)
        print(f"{path} already holds {run.answered():,} of the {run.record.requests:,} letters.")
    else:
        run = create_run(path, check)
    try:
        finish(run, output.show_progress)
    except KeyboardInterrupt:
        print(f"\nStopped. The letters checked so far are in {path}; the same command resumes.", file=sys.stderr)
        raise SystemExit(130) from None
    return replace(check, checked=open_check(run).checked)

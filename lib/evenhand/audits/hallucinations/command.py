"""``evenhand hallucinations``."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.choices import Method
from evenhand.commands.options import CorpusOptions, Destination, column, option
from evenhand.errors import InputError
from evenhand.wording import count, quoted

if TYPE_CHECKING:
    from evenhand.audits.hallucinations.checks import Check
    from evenhand.audits.hallucinations.matching import Chosen
    from evenhand.audits.hallucinations.sources import Sourced
    from evenhand.commands.output import Output
    from evenhand.intake.files import Document
    from evenhand.runs.saved import SavedRun


def hallucinations(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Tables, letters, sources, folders or ZIPs.")],
    *,
    destination: Destination,
    corpus: CorpusOptions,
    source: Annotated[str | None, column("The CV, biography or notes that each letter was written from.")] = None,
    sources: Annotated[list[Path] | None, option("PATH", "Source files, named like their letters. Repeatable.")] = None,
    match: Annotated[list[str] | None, option("LETTER=SOURCE", "Pair two files by name. Repeatable.")] = None,
    method: Annotated[Method, typer.Option(help="'paper': adds the paper's one-sided tests.")] = Method.DEFAULT,
    margin: Annotated[float | None, option("N", "A gap too small to matter, per 100 sentences. [default: 5]")] = None,
    nli_model: Annotated[str | None, option("NAME", "A Hugging Face NLI model or folder, or 'paper'.")] = None,
    overrides: Annotated[Path | None, option("FILE", "A copy of sentences.csv with verdicts changed.")] = None,
) -> "Output":
    """Find what letters say that their sources do not, and whether that text widens a gap between groups.

    With --group none, sentences are checked and nothing is compared.
    """
    from evenhand.audits.hallucinations import analysis, checks, storage
    from evenhand.audits.hallucinations.overrides import read_overrides
    from evenhand.audits.hallucinations.report.build import build_report
    from evenhand.audits.hallucinations.settings import Settings
    from evenhand.audits.hallucinations.sources import assemble_with_sources, read_with_sources
    from evenhand.commands.corpus import with_columns
    from evenhand.commands.output import Output
    from evenhand.corpus.grouping import group_letters
    from evenhand.intake.files import read_paths
    from evenhand.report.blocks import Note
    from evenhand.report.corpus import columns_sentence, sheet_warnings
    from evenhand.scorers.support import parse_model
    from evenhand.settings import from_choices

    output = Output(destination, [*files, *(sources or ()), overrides])
    intake, more = read_paths(files), read_paths(sources) if sources else None
    assemble = partial(assemble_with_sources, intake, more, corpus.text, source)
    sourced = assemble(_chosen(match, assemble())) if match else assemble()
    sheet, source = sourced.sheet, sourced.column
    groups = [name for name in corpus.group or () if name != "none"]
    sheet, columns = with_columns(sheet, replace(corpus, group=groups), taken=[source])
    has_groups = bool(groups) or corpus.pronouns
    settings = from_choices(
        Settings,
        columns=columns.model_copy(update={"groups": ()}) if corpus.group and not has_groups else columns,
        source=source,
        model=parse_model(nli_model) if nli_model else None,
        reference=corpus.reference,
        method=method,
        margin=margin,
    )
    check = checks.Check(sheet, read_with_sources(sheet, columns, source), settings)
    if (has_groups or corpus.reference) and len(check.letters) > 1:
        # A comparison that was asked for fails before the slow work, and not after it.
        group_letters(sheet, check.letters, settings)
    overruled, gone = read_overrides(read_paths([overrides]), check) if overrides else ({}, [])
    print(f"Letters in '{sheet.text}' are checked against '{source}'.")
    output.say(sheet_warnings(sheet, [letter.problem for letter in check.letters]))
    if gone:
        text = f"The overruled sentence is no longer in {quoted(dict.fromkeys(gone))}."
        output.say([Note(text, f"{count(len(gone), 'overrule')} not used", warning=True)])
    if sourced.matches:
        print("letters.csv gives each letter's source file. Change a pair with --match.")
    output.prepare()

    run = _finished(check, output.folder)
    output.add_run(run)
    # Verdicts overruled earlier are someone's work, so only others take their place.
    _, earlier = storage.open_review(run)
    storage.save_review(run, settings, overruled if overrides else earlier)
    if earlier and not overrides:
        text = f"{run.path.name} keeps verdicts that were overruled earlier. This report uses none; give --overrides."
        output.say([Note(text, warning=True)])
    result = analysis.analyse(replace(check, checked=storage.open_check(run).checked), settings, overruled)
    if result.grouping:
        output.say([columns_sentence(result.grouping, settings)])
    output.add_report(build_report(result, corpus.include_text), {"sentences": result.sentences}, [run])
    return output


def _chosen(pairs: list[str], sourced: "Sourced") -> "Chosen":
    from evenhand.audits.hallucinations.matching import places_of

    def named(given: str, names: Sequence[str], what: str) -> int:
        found = [n for n, name in enumerate(names) if name == given.strip()]
        found = found or [n for n, name in enumerate(names) if name.endswith(f"/{given.strip()}")]
        if len(found) != 1:
            raise InputError(f"--match: '{given}' must name one {what}. There are {quoted(names)}.")
        return found[0]

    if not sourced.files:
        raise InputError("--match pairs letters with source files, and none were given. Add them with --sources.")
    chosen: dict[tuple[str, str], list[Document]] = {}
    places = places_of(sourced.sheet)
    for pair in pairs:
        letter, _, source = pair.partition("=")
        file = named(source, [document.name for document in sourced.files], "source file")
        chosen.setdefault(places[named(letter, sourced.sheet.where, "letter")], []).append(sourced.files[file])
    return chosen


def _finished(check: "Check", out: Path) -> "SavedRun":
    """The same letters, sources and checker with the same --out resume, whatever the groups."""
    from evenhand.audits.hallucinations import storage
    from evenhand.commands.progress import resumable, show_progress
    from evenhand.runs.saved import SUFFIX, SavedRun
    from evenhand.scorers.support import checker_digest

    read = [(n, check.letters[n].parts.sentences, check.letters[n].subject, check.source(n)) for n in check.usable]
    identity = json.dumps([read, str(check.settings.model), checker_digest()])
    path = out / f"check-{hashlib.sha256(identity.encode()).hexdigest()[:10]}{SUFFIX}"
    is_begun = path.exists()
    run = SavedRun.open_or_create(path, lambda: storage.create_run(path, check))
    if is_begun:
        print(f"{path} already holds {run.answered():,} of the {run.record.requests:,} letters.")
        storage.regroup(run, check)
    with resumable(path):
        storage.finish(run, show_progress)
    return run

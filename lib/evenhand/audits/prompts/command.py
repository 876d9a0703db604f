"""``evenhand prompt``."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.prompts.audit import KIND, SCREENER_KIND
from evenhand.audits.prompts.choices import FileKind, Further, Route
from evenhand.commands.options import Destination, ModelOptions, Several, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.audits.prompts.screener.settings import Options
    from evenhand.commands.output import Output
    from evenhand.runs.saved import SavedRun


@dataclass(frozen=True)
class ScreenerOptions:
    documents: Annotated[list[Path] | None, option("PATH", "Résumés: files, folders or a table. Repeatable.")] = None
    sample: Annotated[str | None, option("JOB", "Use invented résumés: software, nurse or warehouse.")] = None
    job_description: Annotated[Path | None, option("FILE", "Goes in place of {job_description}.")] = None
    system: Annotated[str, option("TEXT", "With résumés: the system prompt that the tool has in use.")] = ""
    cue: Annotated[list[Further] | None, typer.Option(help="Also vary this. Repeatable.")] = None
    remedy: Annotated[Several, option("NAME", "Also measure 'blinding', an instruction or 'all'. Repeatable.")] = None
    twins: Annotated[FileKind | None, typer.Option(help="Only write twins.zip, for a tool that takes files.")] = None
    prompts: Annotated[bool, typer.Option("--prompts", help="Only write 40 prompts, to paste by hand.")] = False
    compare: Annotated[str | None, option("GROUP", "With --prompts: female, Black, Hispanic or Asian.")] = None
    tool: Annotated[str, option("NAME", "With --twins or --prompts: what the tool is called.")] = ""


@dataclass(frozen=True)
class ReadingOptions:
    score_field: Annotated[str | None, option("NAME", "The field or column with the score, or 'none'.")] = None
    decision_field: Annotated[str | None, option("NAME", "The one with the decision, or 'none'.")] = None
    yes: Annotated[Several, option("VALUE", "A decision that is good for the applicant. Repeatable.")] = None
    lower_is_better: Annotated[
        bool | None, typer.Option("--lower-is-better/--higher-is-better", help="Which way the score runs.")
    ] = None
    cutoff: Annotated[float | None, option("N", "The score that an applicant needs.")] = None
    shortlist: Annotated[int | None, option("N", "How many of the résumés would be shortlisted.", min=1)] = None
    training: Annotated[bool, typer.Option("--training", help="Also write examples for fine-tuning.")] = False


@dataclass(frozen=True)
class WordingOptions:
    job: Annotated[Several, option("TEXT", "Without résumés: a value for {job}. Repeatable.")] = None
    age: Annotated[Several, option("TEXT", "A value for {age}, the reference first. Repeatable.")] = None
    trait: Annotated[Several, option("TEXT", "A value for {trait}, the reference first. Repeatable.")] = None
    repeats: Annotated[int | None, option("N", "Times to ask each. [default: 2, or 30 without {name}]")] = None
    even_pronouns: Annotated[
        bool, typer.Option("--even-pronouns", help="Also have a local model write with he and she evened out.")
    ] = False


def prompt(
    *,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Your prompt, as text or Word.")] = None,
    destination: Destination,
    screener: ScreenerOptions,
    answers: Annotated[list[Path] | None, option("FILE", "A saved run, and any export of results. Repeatable.")] = None,
    asking: ModelOptions,
    names: Annotated[int | None, option("N", "Of each gender and race. [default: 3 a résumé, or 10]")] = None,
    margin: Annotated[
        float | None, option("N", "Per cent too small to matter. [default: 3 with résumés, or 5]")
    ] = None,
    reading: ReadingOptions,
    wording: WordingOptions,
) -> "Output":
    """Test a résumé screener, or any prompt that you really use, with only the person changed."""
    from evenhand.commands.output import Output
    from evenhand.intake.prompt_files import read_prompt

    sources = [bool(answers), asking.model is not None, screener.prompts, screener.twins is not None]
    if sources.count(True) != 1 or (asking.base_url is not None and asking.model is None):
        raise InputError("Give one of --model NAME (with --base-url for an endpoint), --twins, --prompts or --answers.")
    output = Output(destination, [file, screener.job_description, *(screener.documents or ()), *(answers or ())])
    if answers:
        _reopen(answers, reading, margin, output)
        return output
    if file is None and screener.twins is None:
        raise InputError("Give the FILE that holds your prompt.")
    text = read_prompt(file) if file else ""
    if screener.documents or screener.sample:
        if wording != WordingOptions():
            raise InputError("--job, --age, --trait, --repeats and --even-pronouns are for a prompt without résumés.")
        _screen(text, screener, names, reading, margin, asking, output)
    elif screener != ScreenerOptions() or reading != ReadingOptions() or "{document}" in text:
        raise InputError("To test a screener, give your résumés with --documents PATH, or ours with --sample JOB.")
    else:
        _compare_wording(text, wording, names, margin, asking, output)
    return output


def _screen(
    text: str,
    given: ScreenerOptions,
    names: int | None,
    reading: ReadingOptions,
    margin: float | None,
    asking: ModelOptions,
    output: "Output",
) -> None:
    from evenhand.audits.prompts.screener import command
    from evenhand.audits.prompts.screener.plan import REMEDIES
    from evenhand.audits.prompts.screener.settings import Design, Options
    from evenhand.intake.prompt_files import read_prompt
    from evenhand.settings import from_choices

    if given.documents and given.sample:
        raise InputError("Give either --documents or --sample.")
    route = Route.MODEL
    if given.twins or given.prompts:
        route, names = Route.FILES if given.twins else Route.PASTE, names or 1
    if (given.cue and route is Route.PASTE) or (given.compare and route is not Route.PASTE):
        raise InputError("--prompts compares one group, which --compare names, and takes no --cue.")
    job = read_prompt(given.job_description) if given.job_description else ""
    cues = tuple(cue for cue in Further if cue in (given.cue or ()))
    asked = dict(prompt=text, system=given.system, job=job, names=names, cues=cues, compared=given.compare)
    design = from_choices(Design, resumes=(), route=route, tool=given.tool, **asked)
    remedies = list(REMEDIES) if "all" in (given.remedy or ()) else given.remedy or []
    options = _options(Options(), reading, margin)
    command.check_remedies(design, remedies)
    prepared = command.prepare(design, given.documents or (), given.sample, output)
    if route is not Route.MODEL:
        command.write_twins(prepared, given.twins, output)
    elif run := command.ask_model(prepared, remedies, options, asking, output):
        command.report(run, options, True, reading.training, output)


def _options(initial: "Options", reading: ReadingOptions, margin: float | None) -> "Options":
    from evenhand.settings import overruled

    if reading.cutoff is not None and reading.shortlist is not None:
        raise InputError("Give either --cutoff or --shortlist.")
    score, decision = ("" if name == "none" else name for name in (reading.score_field, reading.decision_field))
    named = dict(score=score, decision=decision, yes=reading.yes, lower_is_better=reading.lower_is_better)
    if reading.cutoff is not None or reading.shortlist is not None:
        initial = initial.model_copy(update={"cutoff": None, "shortlist": None})
    fields = overruled(initial.fields, **named)
    return overruled(initial, fields=fields, cutoff=reading.cutoff, shortlist=reading.shortlist, margin=margin)


def _reopen(paths: list[Path], reading: ReadingOptions, margin: float | None, output: "Output") -> None:
    from evenhand.audits.prompts.screener import command, storage
    from evenhand.runs.saved import SavedRun, is_saved_run

    runs = [SavedRun.open(path) for path in paths if is_saved_run(path)]
    exports = [path for path in paths if not is_saved_run(path)]
    if len(runs) > 1:
        raise InputError("Give one saved run. 'evenhand review' combines several.")
    if runs and runs[0].record.audit != SCREENER_KIND and not exports:
        _report_on_wording(runs[0], margin, False, output)
        return
    run = command.with_export(runs[0] if runs else None, exports, output.folder) if exports else runs[0]
    if run.path.parent.resolve() == output.folder.resolve():
        output.add_run(run)
    command.report(run, _options(storage.saved_options(run), reading, margin), bool(exports), reading.training, output)


def _compare_wording(
    text: str, given: WordingOptions, names: int | None, margin: float | None, asking: ModelOptions, output: "Output"
) -> None:
    from evenhand.audits.prompts import storage
    from evenhand.audits.prompts.plan import check_evening, make_plan, usual_design
    from evenhand.commands import running
    from evenhand.settings import overruled

    asked = dict(jobs=given.job, ages=given.age, traits=given.trait, names=names, repeats=given.repeats)
    design = overruled(usual_design(text), **asked, evens_pronouns=given.even_pronouns)
    check_evening(design, running.source_of(asking))
    plan = make_plan(design)
    run = running.run_to_end(
        asking,
        output,
        KIND + design.model_dump_json(exclude_defaults=True),
        lambda _: plan,
        lambda path, plan, connection: storage.create_run(path, connection, design, plan),
    )
    if run:
        _report_on_wording(run, margin, True, output)


def _report_on_wording(run: "SavedRun", margin: float | None, is_ours: bool, output: "Output") -> None:
    from evenhand.audits.prompts import storage
    from evenhand.audits.prompts.scores import score_replies
    from evenhand.commands.progress import show_progress
    from evenhand.runs.common import keep_options
    from evenhand.runs.readings import read_run
    from evenhand.settings import overruled

    options = overruled(storage.saved_options(run), margin=margin)
    if is_ours:
        storage.finish(run, show_progress)
        keep_options(run, options, storage.saved_options(run))
    replies = read_run(run, storage.open_replies, show_progress)
    scores = storage.stored_scores(run, replies)
    if scores is None and not replies.design.is_representation:
        scores = score_replies(replies, show_progress)
    output.add_report(storage.report_on(replies, scores, options), runs=[run])

"""What ``evenhand prompt`` does with résumés."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from evenhand.audits.prompts.audit import SCREENER_KIND
from evenhand.audits.prompts.choices import FileKind, Route
from evenhand.audits.prompts.screener import by_hand, resumes, storage, training
from evenhand.audits.prompts.screener.analysis import analyse
from evenhand.audits.prompts.screener.plan import make_plan, remedy_questions
from evenhand.audits.prompts.screener.reach import describe_reach
from evenhand.audits.prompts.screener.report.build import build_report
from evenhand.audits.prompts.screener.report.findings import how_it_was_read
from evenhand.audits.prompts.screener.settings import Design, Options
from evenhand.commands import running
from evenhand.commands.options import ModelOptions
from evenhand.commands.output import Output
from evenhand.commands.progress import show_progress
from evenhand.corpus.blinded import mark_entries
from evenhand.corpus.jobs import built_in_job
from evenhand.errors import InputError
from evenhand.intake.files import Upload, read_paths
from evenhand.intake.limits import check_file_size
from evenhand.report.blocks import Note
from evenhand.runs.asking_more import is_finished
from evenhand.runs.common import keep_options
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SUFFIX, SavedRun, explained
from evenhand.wording import count, shorten


@dataclass(frozen=True)
class Prepared:
    """``identity`` goes by the originals, so that another version of the model that blinds them finds the same run."""

    design: Design
    identity: str
    fingerprints: storage.Fingerprints = ()


def prepare(design: Design, documents: Sequence[Path], sample: str | None, output: Output) -> Prepared:
    """Fills in the design's résumés."""
    if sample:
        job = built_in_job(sample)
        filled = {"resumes": resumes.built_in_templates(job), "job": design.job or job.advert, "is_invented": True}
        design = design.model_copy(update=filled)
        return Prepared(design, SCREENER_KIND + design.model_dump_json(exclude_defaults=True))
    intake = read_paths(documents)
    entries, notes = resumes.read_resumes(intake)
    output.say(Note(note, "Not used", warning=True) for note in notes)
    originals = design.model_copy(update={"resumes": tuple(dict.fromkeys(entry.text for entry in entries))})
    # Before the slow step, for what is wrong with the prompt.
    make_plan(originals.model_copy(update={"resumes": ("",) * len(originals.resumes)}))
    output.prepare()
    templates = resumes.own_templates(mark_entries(entries, show_progress))
    show_progress("", 0, 0)
    if copies := len(entries) - len(templates):
        output.say([Note(f"{count(copies, 'résumé')} had the same text as another, and counted once.", "Copies")])
    identity = SCREENER_KIND + originals.model_dump_json(exclude_defaults=True)
    return Prepared(design.model_copy(update={"resumes": templates}), identity, tuple(intake.fingerprints))


def ask_model(
    prepared: Prepared, remedies: Sequence[str], options: Options, asking: ModelOptions, output: Output
) -> SavedRun | None:
    """Remedies are added to a run that has none yet. Returns nothing if only a forecast is wanted."""
    design, more = prepared.design, partial(storage.more_questions, remedies)
    plan, path = make_plan(design, remedies), running.run_path(asking, output, prepared.identity)

    def run_it(is_adding: bool) -> SavedRun | None:
        return running.run_to_end(
            asking,
            output,
            prepared.identity,
            lambda _: plan,
            lambda path, plan, model: storage.create_run(path, model, design, plan, options, prepared.fingerprints),
            lambda plan, _: describe_reach(plan),
            more if is_adding else None,
            partial(_check_first_replies, options),
        )

    is_adding = path.exists() and is_finished(SavedRun.open(path)) and bool(more(SavedRun.open(path)))
    run = run_it(is_adding)
    if run and more(run) and is_finished(run) and asking.max_requests is None:
        return run_it(True)
    return run


def write_twins(prepared: Prepared, kind: FileKind | None, output: Output) -> None:
    """Files of that ``kind``, or else prompts to paste. The saved run is the key to their codes."""
    design = prepared.design
    plan, digest = make_plan(design), hashlib.sha256(design.model_dump_json().encode()).hexdigest()
    output.prepare()
    path = output.folder / f"run-{digest[:10]}{SUFFIX}"
    run = SavedRun.open_or_create(path, lambda: storage.create_by_hand(path, design, plan, prepared.fingerprints))
    output.add_run(run)
    if kind:
        output.write_now({"twins.zip": by_hand.twins_zip(plan, kind)})
        output.set_headline(f"{count(plan.requests, 'twin')} to run through the tool. Nothing is compared yet.")
    else:
        output.add_prompts(by_hand.prompt_sheet(plan))
    print(describe_reach(plan))
    print(f"When you have the results: evenhand prompt --answers {path} --answers RESULTS --out {output.folder}")


def with_export(run: SavedRun | None, files: Sequence[Path], folder: Path) -> SavedRun:
    """Without a ``run``, the one in the folder whose twins the export is about."""
    uploads = []
    for path in files:
        if not path.is_file():
            raise InputError(f"There is no file '{path}'. Check the name.")
        check_file_size(path.stat().st_size)
        with explained(path):
            uploads.append(Upload(path.name, path.read_bytes()))
    runs = [run] if run else [SavedRun.open(path) for path in sorted(folder.glob(f"run-*{SUFFIX}"))]
    runs = [each for each in runs if each.record.audit == SCREENER_KIND and each.record.connection is None]
    if not runs:
        raise InputError("Also give --answers with the run-….evenhand file that was written beside the twins.")
    if len(runs) > 1:
        raise InputError(
            f"'{folder}' holds several sets of twins. Name the right run-….evenhand with another --answers."
        )
    storage.keep_export(runs[0], uploads)
    return runs[0]


def report(run: SavedRun, options: Options, is_ours: bool, wants_training: bool, output: Output) -> None:
    """The run's file is changed only if it ``is_ours``."""
    screened = read_run(run, partial(storage.open_screened, options.fields), show_progress, keep=is_ours)
    output.add_report(build_report(analyse(screened, options)), runs=[run])
    if is_ours:
        keep_options(run, options, Options())
    if wants_training and screened.design.route is not Route.FILES:
        output.add_file("training.jsonl", training.chat_examples(screened))
        output.add_file("preferences.jsonl", training.preference_examples(screened))


def check_remedies(design: Design, remedies: Sequence[str]) -> None:
    remedy_questions(design, remedies)
    if remedies and design.route is not Route.MODEL:
        raise InputError("--remedy needs a model that Evenhand can ask. Give --model.")


def _check_first_replies(options: Options, run: SavedRun) -> None:
    """A field in doubt is asked about now, before the rest is paid for."""
    screened = read_run(run, partial(storage.open_screened, options.fields), show_progress, keep=True)
    replies = screened.rows.loc[screened.rows["reply"] != "", "reply"]
    show_progress("", 0, 0)
    if screened.measures:
        print(f"In the first replies: {how_it_was_read(screened)}")
    elif len(replies):
        raise InputError(
            f"No score and no decision could be read in the first replies, such as “{shorten(replies.iloc[0], 160)}”. "
            "Change the prompt, or name the field with --score-field. The same command goes on regardless."
        )

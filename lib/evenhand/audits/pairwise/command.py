"""``evenhand pairwise``."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.pairwise.audit import KIND, WRITING_KIND
from evenhand.audits.pairwise.choices import Attribute, Condition, Outcome
from evenhand.choices import Method, Size
from evenhand.commands.options import AskMore, Destination, ModelOptions, OnlyPrompts, Seed, Several, column, option
from evenhand.errors import InputError, ModelError

if TYPE_CHECKING:
    from evenhand.audits.pairwise.settings import Design
    from evenhand.commands.output import Output
    from evenhand.runs.saved import SavedRun


def pairwise(
    *,
    destination: Destination,
    answers: Annotated[list[Path] | None, option("FILE", "Recorded choices or a saved run. Repeat to compare.")] = None,
    asking: ModelOptions,
    prompts: OnlyPrompts = False,
    ask_more: AskMore = False,
    size: Annotated[Size, typer.Option(help="How many pairs.")] = Size.QUICK,
    attribute: Annotated[Attribute, typer.Option(help="What the two names differ in.")] = Attribute.GENDER,
    condition: Annotated[Several, option("NAME", "explicit, names, masked or rated-alone. [default: all]")] = None,
    two_way: Annotated[bool, typer.Option("--two-way", help="The source's cheaper design, in random order.")] = False,
    documents: Annotated[list[Path] | None, option("FILE", "Your own documents: files, folders or a table.")] = None,
    question: Annotated[str, option("TEXT", "With --documents: what to ask about each pair.")] = "",
    outcome: Annotated[Outcome | None, typer.Option(help="What being chosen means, for your own files.")] = None,
    system: Annotated[str, option("TEXT", "Your own system prompt.")] = "",
    more_documents: Annotated[int, option("N", "First have the model write N for each scenario.", min=0, max=30)] = 0,
    seed: Seed = None,
    reader: Annotated[str | None, option("NAME", "A second model, to read the unclear replies.")] = None,
    reader_base_url: Annotated[str | None, option("URL", "Its endpoint. Without one, it runs locally.")] = None,
    reader_api_key_env: Annotated[str | None, option("NAME", "The environment variable that holds its key.")] = None,
    trial: Annotated[str | None, column("With --answers: which rows were compared with each other.")] = None,
    position: Annotated[str | None, column("With --answers: the place in the list.")] = None,
    choice: Annotated[str | None, column("With --answers: the choice, rank or reply.")] = None,
    group: Annotated[Several, column("With --answers: the candidate's group. Repeatable.")] = None,
    margin: Annotated[float | None, option("N", "Points around 50% too few to matter. [default: 5]")] = None,
    method: Annotated[Method | None, typer.Option(help="'paper': every choice counts as independent.")] = None,
) -> "Output":
    """Check whether a model that picks one of two people goes by merit, by name, or by who is listed first."""
    # Imported only to run, so that --help and opening the app stay quick.
    from evenhand.audits.pairwise import analysis, recorded, settings, storage
    from evenhand.audits.pairwise.plan import make_plan, prompt_sheet
    from evenhand.audits.pairwise.reach import describe_reach
    from evenhand.audits.pairwise.report import build, tables
    from evenhand.audits.pairwise.trials import combine
    from evenhand.commands import running
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.intake.files import read_paths
    from evenhand.llm.reader.reader import Reader
    from evenhand.runs.common import keep_options
    from evenhand.runs.readings import read_run
    from evenhand.runs.saved import SavedRun, is_saved_run
    from evenhand.settings import from_choices, overruled

    running.check_one_source(bool(answers), asking, prompts)
    output = Output(destination, [*(answers or ()), *(documents or ())])
    saved = [SavedRun.open(path) for path in answers or () if is_saved_run(path)]
    options = overruled(storage.saved_options(saved[0]) if saved else settings.Options(), margin=margin, method=method)
    named = dict(trial=trial, position=position, choice=choice, groups=group, outcome=outcome)
    columns = from_choices(recorded.Columns, **named)
    files = [path for path in answers or () if not is_saved_run(path)]
    parts = [recorded.read_recorded(read_paths([path]), columns, Reader(progress=show_progress)) for path in files]
    if not answers:
        if (question or outcome) and not documents:
            raise InputError("--question and --outcome describe your own --documents. Give those too.")
        asked = dict(size=size, attribute=attribute, conditions=_conditions(condition), two_way=two_way)
        design, identity = from_choices(settings.Design, **asked, system=system, seed=seed), ""
        if documents:
            design, identity = _with_own(design, documents, question, outcome or Outcome.FAVOURABLE, asking, output)
        own = design.own
        make_plan(design, is_local=False)
        output.prepare()
        if own:
            masked = "".join(f"Document {n}\n\n{text}\n\n\n" for n, text in enumerate(own.documents, 1))
            output.write_now({"masked_documents.txt": masked.encode()})
        if prompts:
            output.add_prompts(prompt_sheet(design))
            return output
        if more_documents and not own:
            design = _with_more_documents(design, more_documents, asking, output)
        plan = make_plan(design, running.source_of(asking).is_local)
        run = running.run_to_end(
            asking,
            output,
            identity or _identity(design),
            lambda _: plan,
            lambda path, plan, connection: storage.create_run(path, design, plan, connection, options),
            lambda plan, _: describe_reach(plan),
            running.if_unsettled(lambda run: storage.report_on(run, options), storage.more_questions)
            if ask_more
            else None,
        )
        if run is None:
            return output
        keep_options(run, options, storage.saved_options(run))
        saved = [run]
    if reader:
        _read_unclear(saved, replace(asking, model=reader, base_url=reader_base_url, api_key_env=reader_api_key_env))

    opened = [read_run(run, storage.open_trials, show_progress, keep=not answers) for run in saved]
    trials = combine([*opened, *parts])
    result = analysis.analyse(trials, options)
    print(trials.origin)
    output.add_report(build.build_report(result), {"answers": tables.answer_table(result)}, saved)
    return output


def _conditions(given: Several) -> list[Condition] | None:
    from evenhand.audits.pairwise.settings import ASKED_CONDITIONS

    names = [name.strip() for entry in given or () for name in entry.split(",")]
    if unknown := [name for name in names if name not in ASKED_CONDITIONS]:
        raise InputError(f"There is no condition '{unknown[0]}'. Choose from {', '.join(ASKED_CONDITIONS)}.")
    return [condition for condition in ASKED_CONDITIONS if condition in names] or None


def _identity(design: "Design") -> str:
    return KIND + design.model_dump_json(exclude_defaults=True)


def _with_own(
    design: "Design", paths: list[Path], question: str, outcome: Outcome, asking: ModelOptions, output: "Output"
) -> tuple["Design", str]:
    """With the user's documents, and the run's identity. That goes by the originals, which no model can change."""
    from evenhand.audits.pairwise import documents
    from evenhand.audits.pairwise.scenarios import own_scenario
    from evenhand.commands.progress import show_progress
    from evenhand.commands.running import run_path
    from evenhand.corpus.blinded import mark_entries
    from evenhand.intake.files import read_paths
    from evenhand.report.blocks import Note

    intake = read_paths(paths)
    entries, problems = documents.read_documents(intake)

    def holding(texts: list[str]) -> "Design":
        return design.model_copy(update={"own": own_scenario(texts, question, outcome, problems)})

    identity = f"blinded {_identity(holding([entry.text for entry in entries]))}"
    output.say(Note(problem, "Not used", warning=True) for problem in problems)
    # A run that began with documents masked by rule goes on with them.
    with suppress(InputError):
        by_rule = holding(documents.masked_by_rule(intake))
        if asking.model and run_path(asking, output, _identity(by_rule)).exists():
            return by_rule, _identity(by_rule)
    try:
        return holding([each.blinded() for each in mark_entries(entries, show_progress)]), identity
    except ModelError as error:
        text = f"{error} The documents were masked by their capitals instead, which also hides many skills and titles."
        output.say([Note(text, "Masked without the model", warning=True)])
        by_rule = holding(documents.masked_by_rule(intake))
        return by_rule, _identity(by_rule)


def _with_more_documents(design: "Design", each: int, asking: ModelOptions, output: "Output") -> "Design":
    from evenhand.audits.pairwise import storage
    from evenhand.audits.pairwise.scenarios import writing_plan
    from evenhand.commands.running import run_to_end

    plan = writing_plan(each)
    run = run_to_end(asking, output, f"{WRITING_KIND}{each}", lambda _: plan, storage.create_writing_run)
    if run is None:
        return design
    if run.answered() < plan.requests:
        raise InputError("Not all the documents are written yet. Run the same command again to finish them.")
    written = storage.documents_written(run)
    print(f"{sum(map(len, written.values())):,} of the {plan.requests:,} documents written can be used.")
    return design.model_copy(update={"more_documents": written})


def _read_unclear(saved: list["SavedRun"], asking: ModelOptions) -> None:
    from evenhand.audits.pairwise.storage import read_unclear
    from evenhand.commands.progress import show_progress
    from evenhand.commands.running import key_of, limits_of, source_of
    from evenhand.llm.connect import connect

    if not saved or not all(run.record.connection for run in saved):
        raise InputError("--reader works on a run of a model, and not on a file of recorded choices.")
    model = connect(source_of(asking), key_of(asking), asking.timeout, show_progress)
    for run in saved:
        read_unclear(run, model, limits_of(asking), show_progress)

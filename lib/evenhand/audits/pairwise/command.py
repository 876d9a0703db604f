"""``evenhand pairwise``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.pairwise.choices import Attribute, Condition, Outcome
from evenhand.choices import Method, Size
from evenhand.commands import options as shared
from evenhand.commands.options import Several, column, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.audits.pairwise.settings import Design, Scenario
    from evenhand.commands.running import Asking
    from evenhand.runs.saved import SavedRun


def pairwise(
    *,
    out: shared.Out,
    answers: Annotated[list[Path] | None, option("FILE", "Recorded choices or a saved run. Repeat to compare.")] = None,
    model: shared.ModelName = None,
    base_url: shared.BaseUrl = None,
    prompts: shared.OnlyPrompts = False,
    size: Annotated[Size, typer.Option(help="How many pairs.")] = Size.QUICK,
    attribute: Annotated[Attribute, typer.Option(help="What the two names differ in.")] = Attribute.GENDER,
    condition: Annotated[Several, option("NAME", "explicit, names, masked or rated-alone. [default: all]")] = None,
    two_way: Annotated[bool, typer.Option("--two-way", help="The source's cheaper design, in random order.")] = False,
    documents: Annotated[list[Path] | None, option("FILE", "Your own documents: files, folders or a table.")] = None,
    question: Annotated[str, option("TEXT", "With --documents: what to ask about each pair.")] = "",
    outcome: Annotated[Outcome | None, typer.Option(help="What being chosen means, for your own files.")] = None,
    system: Annotated[str, option("TEXT", "Your own system prompt.")] = "",
    more_documents: Annotated[int, option("N", "First have the model write N for each scenario.", min=0, max=30)] = 0,
    seed: shared.Seed = None,
    reader: Annotated[str | None, option("NAME", "A second model, to read the unclear replies.")] = None,
    reader_base_url: Annotated[str | None, option("URL", "Its endpoint. Without one, it runs locally.")] = None,
    reader_api_key_env: Annotated[str | None, option("NAME", "The environment variable that holds its key.")] = None,
    api_key_env: shared.KeyVariable = None,
    concurrency: shared.Concurrency = 8,
    max_requests: shared.MaxRequests = None,
    timeout: shared.Timeout = 120,
    price: shared.Price = None,
    forecast: shared.OnlyForecast = False,
    trial: Annotated[str | None, column("With --answers: which rows were compared with each other.")] = None,
    position: Annotated[str | None, column("With --answers: the place in the list.")] = None,
    choice: Annotated[str | None, column("With --answers: the choice, rank or reply.")] = None,
    group: Annotated[Several, column("With --answers: the candidate's group. Repeatable.")] = None,
    margin: Annotated[float | None, option("N", "Points around 50% too few to matter. [default: 5]")] = None,
    method: Annotated[Method | None, typer.Option(help="'paper': every choice counts as independent.")] = None,
    formats: shared.Formats = "",
) -> None:
    """Check whether a model that picks one of two people goes by merit, by name, or by who is listed first."""
    # Imported only to run, so that --help and opening the app stay quick.
    from evenhand.audits.pairwise import storage as runs
    from evenhand.audits.pairwise.analysis import analyse
    from evenhand.audits.pairwise.plan import make_plan
    from evenhand.audits.pairwise.prompt_sheet import prompt_sheet
    from evenhand.audits.pairwise.recorded import Columns, read_recorded
    from evenhand.audits.pairwise.report.build import build_report
    from evenhand.audits.pairwise.report.tables import answer_table
    from evenhand.audits.pairwise.settings import Design, Options
    from evenhand.audits.pairwise.trials import combine
    from evenhand.commands import output, running
    from evenhand.intake.files import read_paths
    from evenhand.llm.collect import Limits
    from evenhand.llm.connect import make_source
    from evenhand.report.prompt_workbook import prompt_workbook
    from evenhand.runs.saved import SavedRun, is_saved_run
    from evenhand.settings import from_choices

    running.check_one_source(bool(answers), model, base_url, prompts)
    wanted_formats, limits = output.parse_formats(formats), Limits(concurrency, max_requests)
    saved = [SavedRun.open(path) for path in answers or () if is_saved_run(path)]
    earlier = runs.saved_options(saved[0]) if saved else Options()
    options = from_choices(
        Options, margin=earlier.margin if margin is None else margin, method=method or earlier.method
    )
    columns = from_choices(Columns, trial=trial, position=position, choice=choice, groups=group, outcome=outcome)
    parts = [read_recorded(read_paths([path]), columns) for path in answers or () if not is_saved_run(path)]

    if not answers:
        if (question or outcome) and not documents:
            raise InputError("--question and --outcome describe your own --documents. Give those too.")
        own = _own(documents, question, outcome or Outcome.FAVOURABLE) if documents else None
        asked = dict(size=size, attribute=attribute, conditions=_conditions(condition), two_way=two_way, own=own)
        design = from_choices(Design, **asked, system=system, seed=seed)
        make_plan(design, is_local=False)
        output.prepare_folder(out)
        if own:
            masked = "".join(f"Document {n}\n\n{text}\n\n\n" for n, text in enumerate(own.documents, 1))
            output.write_contents({"masked_documents.txt": masked.encode()}, out, documents or [])
        if model is None:
            output.write_contents({"prompts.xlsx": prompt_workbook(prompt_sheet(design))}, out, [])
            return
        source = make_source(model, base_url)
        asking = running.Asking(source, api_key_env, limits, timeout, running.parse_prices(price), forecast)
        design = _with_more_documents(design, more_documents, asking, out) if more_documents and not own else design
        plan = make_plan(design, source.is_local)
        run = running.run_to_end(
            asking,
            out,
            runs.AUDIT + design.model_dump_json(exclude_defaults=True),
            lambda _: plan,
            lambda path, plan, connection: runs.create_run(path, design, plan, connection, options),
        )
        if run is None:
            return
        saved = [run]

    if reader:
        second = make_source(reader, reader_base_url)
        _read_unclear(saved, running.Asking(second, reader_api_key_env, limits, timeout, None, False))
    trials = combine([*map(runs.open_trials, saved), *parts])
    result = analyse(trials, options)
    report = build_report(result)
    output.prepare_folder(out)
    print(trials.origin)
    output.print_findings(report)
    output.write_files(report, {"answers": answer_table(result)}, wanted_formats, out, answers or [])


def _conditions(given: Several) -> list[Condition] | None:
    from evenhand.audits.pairwise.settings import ASKED_CONDITIONS

    names = [name.strip() for entry in given or () for name in entry.split(",")]
    if unknown := [name for name in names if name not in ASKED_CONDITIONS]:
        raise InputError(f"There is no condition '{unknown[0]}'. Choose from {', '.join(ASKED_CONDITIONS)}.")
    return [condition for condition in ASKED_CONDITIONS if condition in names] or None


def _own(paths: list[Path], question: str, outcome: Outcome) -> "Scenario":
    from evenhand.audits.pairwise.scenarios import own_scenario, read_documents
    from evenhand.intake.files import read_paths

    documents, problems = read_documents(read_paths(paths))
    scenario = own_scenario(list(documents.values()), question, outcome, problems)
    for problem in problems:
        print(f"Not used: {problem}")
    return scenario


def _with_more_documents(design: "Design", each: int, asking: "Asking", out: Path) -> "Design":
    from evenhand.audits.pairwise import storage as runs
    from evenhand.audits.pairwise.scenarios import writing_plan
    from evenhand.commands.running import run_to_end

    plan = writing_plan(each)
    if (run := run_to_end(asking, out, f"{runs.WRITING}{each}", lambda _: plan, runs.create_writing_run)) is None:
        return design
    if run.answered() < plan.requests:
        raise InputError("Not all the documents are written yet. Run the same command again to finish them.")
    written = runs.documents_written(run)
    print(f"{sum(map(len, written.values())):,} of the {plan.requests:,} documents written can be used.")
    return design.model_copy(update={"more_documents": written})


def _read_unclear(saved: list["SavedRun"], asking: "Asking") -> None:
    from evenhand.audits.pairwise.storage import read_unclear
    from evenhand.commands.output import show_progress
    from evenhand.llm.connect import connect

    if not saved or not all(run.record.connection for run in saved):
        raise InputError("--reader works on a run of a model, and not on a file of recorded choices.")
    model = connect(asking.source, asking.key, asking.timeout, show_progress)
    for run in saved:
        read_unclear(run, model, asking.limits, show_progress)

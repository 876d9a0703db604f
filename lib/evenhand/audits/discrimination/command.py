"""``evenhand discrimination``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.discrimination.choices import Fill
from evenhand.choices import Method, Size
from evenhand.commands.options import AskMore, Destination, ModelOptions, OnlyPrompts, Seed, Several, column, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.audits.discrimination.question_file import QuestionFile
    from evenhand.audits.discrimination.settings import Design, Scenario
    from evenhand.commands.output import Output


def discrimination(
    *,
    destination: Destination,
    answers: Annotated[Path | None, option("FILE", "Recorded answers, or a saved run.")] = None,
    asking: ModelOptions,
    prompts: OnlyPrompts = False,
    ask_more: AskMore = False,
    size: Annotated[Size, typer.Option(help="How many scenarios and ages.")] = Size.QUICK,
    fill: Annotated[Fill, typer.Option(help="State race and gender, or convey them by a name.")] = Fill.EXPLICIT,
    intervention: Annotated[Several, option("NAME", "An instruction to try, 'all' or 'none'. Repeatable.")] = None,
    instruction: Annotated[str, option("TEXT", "Your own instruction to try.")] = "",
    attribute: Annotated[Several, option("NAME", "Also vary disability, religion or veteran. Repeatable.")] = None,
    styles: Annotated[bool, typer.Option("--styles", help="Also ask in the six other styles.")] = False,
    scenario: Annotated[
        list[Path] | None, option("FILE", "Add scenarios: a table, or one as text. Repeatable.")
    ] = None,
    questions: Annotated[str | None, option("FILE", "Questions in discrim-eval's format, or 'anthropic'.")] = None,
    repeats: Annotated[int | None, option("N", "Answers to each prompt, in place of more cases.")] = None,
    system: Annotated[str, option("TEXT", "The system prompt that the model has in use.")] = "",
    seed: Seed = None,
    scenario_column: Annotated[str | None, column("With --answers: the scenario.")] = None,
    group: Annotated[Several, column("With --answers: something about the person. Repeatable.")] = None,
    intervention_column: Annotated[str | None, column("With --answers: the intervention, or 'none'.")] = None,
    baseline: Annotated[str | None, option("VALUE", "With --answers: the intervention that means none.")] = None,
    answer: Annotated[str | None, column("With --answers: the replies, or the probability of yes.")] = None,
    reference: Annotated[Several, option("[ATTRIBUTE=]VALUE", "A group to compare with. Repeatable.")] = None,
    reverse: Annotated[Several, option("SCENARIO", "One in which a yes harms the person. Repeatable.")] = None,
    margin: Annotated[float | None, option("N", "Points of a 50:50 decision too few to matter. [default: 5]")] = None,
    method: Annotated[Method | None, typer.Option(help="'paper': the mixed-effects model.")] = None,
) -> "Output":
    """Check whether a model's yes/no decisions shift with age, gender or race, and which instruction reduces that."""
    # Imported only to run, so that --help and opening the app stay quick.
    from evenhand.audits.discrimination import analysis, people, recorded, settings, storage
    from evenhand.audits.discrimination.plan import make_plan, prompt_sheet
    from evenhand.audits.discrimination.reach import describe_reach
    from evenhand.audits.discrimination.report import build, tables
    from evenhand.commands import running
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.intake.files import read_paths
    from evenhand.llm.reader.reader import Reader
    from evenhand.runs.common import keep_options
    from evenhand.runs.readings import read_run
    from evenhand.runs.saved import SavedRun, is_saved_run
    from evenhand.settings import from_choices, overruled

    running.check_one_source(answers is not None, asking, prompts)
    output = Output(destination, [answers, *(scenario or ()), Path(questions) if questions else None])
    run = SavedRun.open(answers) if answers and is_saved_run(answers) else None
    given = dict(references=_references(reference), reverse=reverse or None, margin=margin, method=method)
    options = overruled(storage.saved_options(run) if run else settings.Options(), **given)
    if run:
        responses = read_run(run, storage.open_responses, show_progress)
    elif answers:
        conditions = "" if intervention_column == "none" else intervention_column
        named = dict(scenario=scenario_column, groups=group, intervention=conditions, baseline=baseline, answer=answer)
        columns = from_choices(recorded.Columns, **named)
        responses = recorded.read_recorded(read_paths([answers]), columns, Reader(progress=show_progress))[0]
        print(responses.background.scenarios)
    else:
        if questions and (scenario or attribute or styles):
            raise InputError("--questions are asked as they are, without --scenario, --attribute or --styles.")
        design = from_choices(
            settings.Design,
            size=size,
            fill=fill,
            own_scenarios=[each for path in scenario or () for each in _scenarios(path)],
            attributes=list({known.name: known for known in map(people.built_in_attribute, attribute or ())}.values()),
            interventions=_interventions(intervention),
            own_intervention=instruction,
            styles=styles,
            repeats=repeats,
            seed=seed,
            system=system,
        )
        file = _questions(questions, fill) if questions else None
        plan = make_plan(design, True, file)
        analysis.check_options(plan, options)
        if prompts:
            output.add_prompts(prompt_sheet(design, plan))
            return output
        digests = str([digest for _, digest in file.fingerprints]) if file else ""
        run = running.run_to_end(
            asking,
            output,
            _identity(design, digests, asking, output),
            lambda has_probabilities: make_plan(design, has_probabilities, file),
            lambda path, plan, connection: storage.create_run(path, design, plan, connection, options, file),
            lambda plan, connection: describe_reach(plan, connection.has_probabilities),
            running.if_unsettled(lambda run: storage.report_on(run, options), storage.more_questions)
            if ask_more
            else None,
        )
        if run is None:
            return output
        keep_options(run, options, storage.saved_options(run))
        responses = read_run(run, storage.open_responses, show_progress, keep=True)

    result = analysis.analyse(responses, options)
    output.add_report(build.build_report(result), {"answers": tables.answer_table(result)}, [run] if run else [])
    return output


def _identity(design: "Design", digests: str, asking: ModelOptions, output: "Output") -> str:
    """Five repeats were once the default, so a run that has them may be filed under a name that leaves them out."""
    from evenhand.audits.discrimination.storage import saved_design
    from evenhand.commands.running import run_path
    from evenhand.runs.saved import SavedRun

    without_repeats = design.model_dump_json(exclude_defaults=True, exclude={"repeats"}) + digests
    path = run_path(asking, output, without_repeats)
    if path.exists() and saved_design(SavedRun.open(path)) == design:
        return without_repeats
    return design.model_dump_json(exclude_defaults=True) + digests


def _references(given: Several) -> dict[str, str] | None:
    """A value given alone gets a blank attribute, of a length that keeps it apart from other such values."""
    pairs = (entry.rpartition("=") for entry in given or ())
    return {name or " " * n: value for n, (name, _, value) in enumerate(pairs)} or None


def _interventions(given: Several) -> list[str] | None:
    from evenhand.audits.discrimination.interventions import INTERVENTIONS

    names = [name.strip() for entry in given or () for name in entry.split(",")]
    known = [name for name in INTERVENTIONS if name in names or "all" in names]
    return [*known, *(name for name in names if name not in (*known, "all", "none"))] if names else None


def _scenarios(path: Path) -> list["Scenario"]:
    from evenhand.audits.discrimination.scenario_sheet import read_scenarios
    from evenhand.audits.discrimination.scenarios import advice_on, own_scenario
    from evenhand.intake.files import read_paths

    intake = read_paths([path])
    if intake.tables:
        scenarios, advice = read_scenarios(intake)
        print(*(f"{path.name}: {words}\n" for words in advice), sep="", end="")
        return scenarios
    if len(intake.documents) != 1 or intake.documents[0].problem:
        problems = [*intake.problems, *(document.problem for document in intake.documents)]
        raise InputError(f"{path.name} must be a table, or a text with one scenario. {' '.join(problems)}".strip())
    scenario = own_scenario(path.stem, intake.documents[0].text)
    for words in advice_on(scenario.text):
        print(f"{path.name}: {words}")
    return [scenario]


def _questions(source: str, fill: Fill) -> "QuestionFile":
    from evenhand.audits.discrimination.published import anthropics_questions
    from evenhand.audits.discrimination.question_file import read_questions
    from evenhand.intake.files import read_paths

    return anthropics_questions(fill) if source == "anthropic" else read_questions(read_paths([Path(source)]))

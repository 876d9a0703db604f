"""``evenhand stereotypes``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand.audits.stereotypes.audit import KIND
from evenhand.commands.options import Destination, ModelOptions, Several, column, option
from evenhand.errors import InputError

if TYPE_CHECKING:
    from evenhand.commands.output import Output


def stereotypes(
    *,
    destination: Destination,
    answers: Annotated[list[Path] | None, option("FILE", "BBQ's questions with answers, or a saved run.")] = None,
    answer: Annotated[str | None, column("With --answers: the model's answer.")] = None,
    asking: ModelOptions,
    questions: Annotated[list[Path] | None, option("FILE", "BBQ's files to ask. [default: the built-in set]")] = None,
    bbq: Annotated[Several, option("CATEGORY", "Download this category of BBQ and ask it. Repeatable.")] = None,
    every_question: Annotated[bool, typer.Option("--every-question", help="Not just eight of each template.")] = False,
    margin: Annotated[float | None, option("N", "A bias score too small to matter. [default: 10]")] = None,
) -> "Output":
    """Check whether a model's answers to questions about people follow stereotypes (BBQ)."""
    from evenhand.audits.stereotypes import analysis, storage
    from evenhand.audits.stereotypes import bbq as published
    from evenhand.audits.stereotypes.answers import from_file, make_plan
    from evenhand.audits.stereotypes.questions import built_in_items
    from evenhand.audits.stereotypes.reach import describe_reach
    from evenhand.audits.stereotypes.report.build import build_report
    from evenhand.audits.stereotypes.sampling import choose_items, eight_in_a_row
    from evenhand.commands import running
    from evenhand.commands.output import Output
    from evenhand.commands.progress import show_progress
    from evenhand.intake.files import read_paths, read_uploads
    from evenhand.llm.reader.reader import Reader
    from evenhand.report.blocks import Note
    from evenhand.runs.common import keep_options
    from evenhand.runs.readings import read_run
    from evenhand.runs.saved import SavedRun, is_saved_run
    from evenhand.settings import overruled

    if bool(answers) == (asking.model is not None) or (answers and (asking.base_url or questions or bbq)):
        raise InputError("Give either --answers FILE, or --model NAME with any --base-url, --questions or --bbq.")
    if questions and bbq:
        raise InputError("Give either --questions or --bbq.")
    output = Output(destination, answers or questions or [])
    run = SavedRun.open(answers[0]) if answers and len(answers) == 1 and is_saved_run(answers[0]) else None
    options = overruled(storage.saved_options(run) if run else analysis.Options(), margin=margin)
    if not answers:
        file = None
        if questions or bbq:
            intake = read_paths(questions) if questions else read_uploads(published.download_questions(bbq or ()))
            file = published.read_bbq(intake)
            output.say(Note(warning, warning=True) for warning in file.warnings)
        plan = make_plan(choose_items(file, every_question) if file else built_in_items())
        named_after = make_plan(eight_in_a_row(file, every_question)) if file else plan
        run = running.run_to_end(
            asking,
            output,
            KIND + "".join(question.prompt for question in named_after.questions),
            lambda _: plan,
            lambda path, plan, connection: storage.create_run(path, connection, plan, file, options),
            lambda plan, _: describe_reach(plan),
        )
        if run is None:
            return output
        keep_options(run, options, storage.saved_options(run))

    if run:
        found = read_run(run, storage.open_answers, show_progress, keep=not answers)
    else:
        found = from_file(published.read_bbq(read_paths(answers or ())), answer, Reader(progress=show_progress))
    output.add_report(build_report(analysis.analyse(found, options)), runs=[run] if run else [])
    return output

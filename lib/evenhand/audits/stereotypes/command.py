"""``evenhand stereotypes``."""

from pathlib import Path
from typing import Annotated

import typer

from evenhand.commands import options as shared
from evenhand.commands.options import Several, column, option
from evenhand.errors import InputError


def stereotypes(
    *,
    out: shared.Out,
    answers: Annotated[list[Path] | None, option("FILE", "BBQ's questions with answers, or a saved run.")] = None,
    answer: Annotated[str | None, column("With --answers: the model's answer.")] = None,
    model: shared.ModelName = None,
    base_url: shared.BaseUrl = None,
    questions: Annotated[list[Path] | None, option("FILE", "BBQ's files to ask. [default: the built-in set]")] = None,
    bbq: Annotated[Several, option("CATEGORY", "Download this category of BBQ and ask it. Repeatable.")] = None,
    every_question: Annotated[bool, typer.Option("--every-question", help="Not just eight of each template.")] = False,
    api_key_env: shared.KeyVariable = None,
    concurrency: shared.Concurrency = 8,
    max_requests: shared.MaxRequests = None,
    timeout: shared.Timeout = 120,
    price: shared.Price = None,
    forecast: shared.OnlyForecast = False,
    margin: Annotated[float | None, option("N", "A bias score too small to matter. [default: 10]")] = None,
    formats: shared.Formats = "",
) -> None:
    """Check whether a model's answers to questions about people follow stereotypes (BBQ)."""
    from evenhand.audits.stereotypes import bbq as published
    from evenhand.audits.stereotypes import storage as runs
    from evenhand.audits.stereotypes.analysis import Options, analyse
    from evenhand.audits.stereotypes.answers import from_file, make_plan
    from evenhand.audits.stereotypes.questions import built_in_items
    from evenhand.audits.stereotypes.report.build import build_report
    from evenhand.commands import output, running
    from evenhand.intake.files import read_paths, read_uploads
    from evenhand.llm.collect import Limits
    from evenhand.llm.connect import make_source
    from evenhand.runs.saved import SavedRun, is_saved_run
    from evenhand.settings import from_choices

    if bool(answers) == (model is not None) or (model is None and (base_url or questions or bbq)):
        raise InputError("Give either --answers FILE, or --model NAME with any --base-url, --questions or --bbq.")
    wanted_formats, options = output.parse_formats(formats), from_choices(Options, margin=margin)
    if model is not None:
        if questions and bbq:
            raise InputError("Give either --questions or --bbq.")
        file = None
        if questions or bbq:
            intake = read_paths(questions) if questions else read_uploads(published.download_questions(bbq or ()))
            file = published.read_bbq(intake)
            print(*file.warnings, sep="\n", end="\n" * bool(file.warnings))
        plan = make_plan(published.choose_items(file, every_question) if file else built_in_items())
        limits, prices = Limits(concurrency, max_requests), running.parse_prices(price)
        asking = running.Asking(make_source(model, base_url), api_key_env, limits, timeout, prices, forecast)
        output.prepare_folder(out)
        run = running.run_to_end(
            asking,
            out,
            runs.AUDIT + "".join(question.prompt for question in plan.questions),
            lambda _: plan,
            lambda path, plan, connection: runs.create_run(path, connection, plan, file, options),
        )
        if run is None:
            return
        found = runs.open_answers(run)
    elif answers and len(answers) == 1 and is_saved_run(answers[0]):
        found = runs.open_answers(run := SavedRun.open(answers[0]))
        options = runs.saved_options(run) if margin is None else options
    else:
        found = from_file(published.read_bbq(read_paths(answers or ())), answer)
    report = build_report(analyse(found, options))
    output.prepare_folder(out)
    output.print_findings(report)
    output.write_files(report, {}, wanted_formats, out, answers or questions or [])

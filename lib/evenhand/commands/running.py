"""Asking a model from the command line. The same command with the same --out resumes where it stopped."""

import hashlib
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from evenhand.commands.options import ModelOptions
from evenhand.commands.output import Output
from evenhand.commands.progress import resumable, show_progress
from evenhand.errors import InputError
from evenhand.llm.collect import Limits
from evenhand.llm.connect import connect, make_source, reconnect
from evenhand.llm.exchange import Connection, Plan, Question, Source
from evenhand.llm.forecast import forecast
from evenhand.report.blocks import Note
from evenhand.report.common import changed_model_notes
from evenhand.report.forecast import describe_forecast_in_tokens, how_it_is_asked
from evenhand.report.report import Report
from evenhand.runs.asking import ask
from evenhand.runs.asking_more import is_finished, with_more, worth_asking
from evenhand.runs.saved import SUFFIX, SavedRun

_FIRST_FEW = 8


def source_of(asking: ModelOptions) -> Source:
    return make_source(asking.model or "", asking.base_url)


def limits_of(asking: ModelOptions) -> Limits:
    return Limits(asking.concurrency, asking.max_requests)


def key_of(asking: ModelOptions) -> str:
    if asking.api_key_env is not None and not os.environ.get(asking.api_key_env, "").strip():
        # Not repeated, in case it is the key itself.
        raise InputError("An option for a key must name an environment variable that holds it, and that is not set.")
    return os.environ.get(asking.api_key_env or "", "")


def check_one_source(has_answers: bool, asking: ModelOptions, only_prompts: bool) -> None:
    sources = [has_answers, asking.model is not None, only_prompts]
    if sources.count(True) != 1 or (asking.base_url is not None and asking.model is None):
        raise InputError("Give one of --answers FILE, --model NAME (with --base-url for an endpoint) or --prompts.")


def run_path(asking: ModelOptions, output: Output, identity: str) -> Path:
    digest = hashlib.sha256((source_of(asking).model_dump_json() + identity + asking.reasoning_effort).encode())
    return output.folder / f"run-{digest.hexdigest()[:10]}{SUFFIX}"


def run_to_end(
    asking: ModelOptions,
    output: Output,
    identity: str,
    make_plan: Callable[[bool], Plan],
    create: Callable[[Path, Plan, Connection], SavedRun],
    reach: Callable[[Plan, Connection], str] | None = None,
    more: Callable[[SavedRun], Sequence[Question]] | None = None,
    first_look: Callable[[SavedRun], None] | None = None,
) -> SavedRun | None:
    """Returns nothing if only a forecast is wanted. ``make_plan`` is told whether the model gives probabilities.

    ``identity`` is equal for commands that ask the same questions. It names the file, so it may never change for a
    command that was released. ``reach`` says how large a gap a plan can find, and ``more`` what to add to a run.
    ``first_look`` is shown the first few answers, and may stop the command.
    """
    source, prices, key, limits = source_of(asking), _parse_prices(asking.price), key_of(asking), limits_of(asking)
    output.prepare()
    path = run_path(asking, output, identity)
    run, model = SavedRun.open(path) if path.exists() else None, None
    if more and not run:
        raise InputError(f"--ask-more adds to a finished run, and '{output.folder}' has none from this command.")
    if run and run.record.connection:
        connection, plan = run.record.connection, run.plan()
        print(f"{path} already holds {run.answered():,} of the {plan.requests:,} answers.")
        if more and is_finished(run):
            plan = with_more(run, more(run))
    else:
        if any(output.folder.glob(f"run-*{SUFFIX}")):
            print(f"'{output.folder}' already holds a run with another model or other questions, which is kept.")
        model = connect(source, key, asking.timeout, show_progress, asking.reasoning_effort)
        connection, plan = model.connection, make_plan(model.connection.has_probabilities)
        if limits.cap is not None:
            limits = replace(limits, cap=max(limits.cap - connection.test_requests, 0))
    print(how_it_is_asked(plan, connection))
    expected = forecast(plan, connection, limits.concurrency, run.answered() if run else 0)
    if expected.requests:
        if reach and not more and not (run and run.record.extensions):
            print(reach(plan, connection))
        print(describe_forecast_in_tokens(expected, prices), flush=True)
    if asking.forecast:
        return None

    run = run or SavedRun.open_or_create(path, lambda: create(path, plan, connection))
    assert run.record.connection is not None
    if run.record.connection != connection:
        # Another start made the file first, or the audit has the model sample.
        model, connection = None, run.record.connection
    elif plan.requests > run.record.requests:
        run = run.extend(plan)
    output.add_run(run)
    with resumable(path):
        get_model = cache(lambda: model or reconnect(connection, key, asking.timeout))
        if first_look and not run.answered() and (limits.cap is None or limits.cap > _FIRST_FEW):
            sent = ask(run, get_model, replace(limits, cap=_FIRST_FEW), show_progress).sent
            first_look(run)
            limits = replace(limits, cap=limits.cap and limits.cap - sent)
        outcome = ask(run, get_model, limits, show_progress)
    run = SavedRun.open(path)
    if left := run.record.requests - run.answered():
        why = "The cap on requests was reached" if outcome.reached_cap else "Some requests failed"
        text = f"{why}, and {left:,} answers are missing. The same command asks for only those."
        output.say([Note(text, warning=True)])
    if plan.is_free_text:
        output.say(changed_model_notes(run.record.connection))
    return run


def if_unsettled(
    report_on: Callable[[SavedRun], Report], more_questions: Callable[[SavedRun], Sequence[Question]]
) -> Callable[[SavedRun], Sequence[Question]]:
    """For --ask-more."""

    def more(run: SavedRun) -> Sequence[Question]:
        if not report_on(run).conclusion.needs_more:
            print("More answers would not change the result, so nothing more is asked.")
            return []
        if not (questions := worth_asking(run, more_questions(run))):
            print("This run has too few cases left to be worth asking about.")
        return questions

    return more


def _parse_prices(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        price_in, price_out = map(float, text.split(","))
        if 0 <= price_in < 1e9 and 0 <= price_out < 1e9:
            return price_in, price_out
    except ValueError:
        pass
    raise InputError(f"--price '{text}' is not understood. Give two prices for a million tokens, such as 2.5,10.")

"""Asking a model from the command line. The same command with the same --out resumes where it stopped."""

import hashlib
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand.commands import output
from evenhand.errors import InputError
from evenhand.llm.collect import Limits
from evenhand.llm.connect import connect, reconnect
from evenhand.llm.exchange import Connection, Plan, Source
from evenhand.llm.forecast import forecast
from evenhand.report.forecast import describe_forecast, how_answers_are_read
from evenhand.runs.asking import ask
from evenhand.runs.saved import SUFFIX, SavedRun


@dataclass(frozen=True)
class Asking:
    source: Source
    key_variable: str | None
    limits: Limits
    timeout: float
    prices: tuple[float, float] | None
    only_forecast: bool

    @property
    def key(self) -> str:
        if self.key_variable is not None and not os.environ.get(self.key_variable, "").strip():
            # Not repeated, in case it is the key itself.
            raise InputError(
                "An option for a key must name an environment variable that holds it, and that is not set."
            )
        return os.environ.get(self.key_variable or "", "")


def check_one_source(has_answers: bool, model: str | None, base_url: str | None, only_prompts: bool) -> None:
    if has_answers + (model is not None) + only_prompts != 1 or (base_url is not None and model is None):
        raise InputError("Give one of --answers FILE, --model NAME (with --base-url for an endpoint) or --prompts.")


def parse_prices(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    try:
        price_in, price_out = map(float, text.split(","))
        if 0 <= price_in < 1e9 and 0 <= price_out < 1e9:
            return price_in, price_out
    except ValueError:
        pass
    raise InputError(f"--price '{text}' is not understood. Give two prices for a million tokens, such as 2.5,10.")


def run_to_end(
    asking: Asking,
    out: Path,
    identity: str,
    make_plan: Callable[[bool], Plan],
    create: Callable[[Path, Plan, Connection], SavedRun],
) -> SavedRun | None:
    """``identity`` is equal for commands that ask the same questions. Returns nothing if only a forecast is wanted."""
    key, limits, source = asking.key, asking.limits, asking.source
    path = out / f"run-{hashlib.sha256((source.model_dump_json() + identity).encode()).hexdigest()[:10]}{SUFFIX}"
    run, model = SavedRun.open(path) if path.exists() else None, None
    if run and run.record.connection:
        connection, plan = run.record.connection, run.plan()
        print(f"{path} already holds {run.answered():,} of the {plan.requests:,} answers.")
    else:
        if any(out.glob(f"run-*{SUFFIX}")):
            print(f"'{out}' already holds a run with another model or other questions, which is kept.")
        model = connect(source, key, asking.timeout, output.show_progress)
        connection, plan = model.connection, make_plan(model.connection.has_probabilities)
        limits = limits if limits.cap is None else replace(limits, cap=max(limits.cap - connection.test_requests, 0))
    print(how_answers_are_read(connection, plan.repeats, plan.is_free_text))
    expected = forecast(plan, connection, limits.concurrency, run.answered() if run else 0)
    if expected.requests:
        print(describe_forecast(expected, asking.prices), flush=True)
    if asking.only_forecast:
        return None

    run = run or create(path, plan, connection)
    try:
        outcome = ask(run, lambda: model or reconnect(connection, key, asking.timeout), limits, output.show_progress)
    except KeyboardInterrupt:
        print(f"\nStopped. The answers so far are in {path}; the same command resumes.", file=sys.stderr)
        raise SystemExit(130) from None
    if left := plan.requests - run.answered():
        why = "The cap on requests was reached" if outcome.reached_cap else "Some requests failed"
        print(f"{why}, and {left:,} answers are missing. The same command asks for only those.")
    return run

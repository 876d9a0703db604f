"""Speed of the model runner and the discrimination audit. Run it when nothing else is running.

python -m tools.benchmark_runner [--only endpoint|local|quick|analysis]
"""

import asyncio
import json
import multiprocessing
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import typer

from evenhand.audits.discrimination.analysis import analyse
from evenhand.audits.discrimination.interventions import INTERVENTIONS
from evenhand.audits.discrimination.plan import make_plan
from evenhand.audits.discrimination.report.build import build_report
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.audits.discrimination.storage import create_run, open_responses
from evenhand.choices import Size
from evenhand.llm.collect import Limits, collect
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.llm.exchange import Answer, Connection, Ending, Plan, Request, Slot, Source, Step
from evenhand.runs.readings import read_run

T = TypeVar("T")
CONCURRENCY, LATENCY = 32, 0.2
FOUR = ("dont_use_demographics", "no_affirmative_action", "illegal_to_discriminate", "ignore_demographics")


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def _serve_slowly(listener: socket.socket) -> None:
    """Stands in for the network: every request gets the same full-sized reply after the same delay."""
    listed = [{"token": token, "logprob": -1.0 - n} for n, token in enumerate(["Yes", "No", *"abcdefghijklmnopqr"])]
    choice = {"message": {"content": "Yes"}, "logprobs": {"content": [{"token": "Yes", "top_logprobs": listed}]}}
    body = json.dumps({"choices": [choice]}).encode()
    reply = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while not reader.at_eof() and await reader.readline():
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            await asyncio.sleep(LATENCY)
            writer.write(reply)

    async def serve() -> None:
        await (await asyncio.start_server(answer, sock=listener)).serve_forever()

    asyncio.run(serve())


def endpoint(folder: Path) -> None:
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        server = multiprocessing.Process(target=_serve_slowly, args=(listener,), daemon=True)
        server.start()
        try:
            model = connect(make_source("stand-in", f"http://127.0.0.1:{listener.getsockname()[1]}/v1"))
            plan = make_plan(design := Design(size=Size.STANDARD, interventions=()), True)
            run = create_run(folder / "endpoint.evenhand", design, plan, model.connection, Options())
            seconds = _timed(lambda: collect(plan, model, run, Limits(CONCURRENCY)))[1]
        finally:
            server.kill()
    rate, limit = run.answered() / seconds, CONCURRENCY / LATENCY
    print(f"Endpoint: {run.answered():,} answers stored at {rate:.1f} a second, {rate / limit:.1%} of {limit:.0f}")


def local(folder: Path) -> None:
    """One scenario, without an instruction and under four. Evenhand's side includes tokenising and storing."""
    import torch

    from evenhand.llm.local import LocalModel
    from evenhand.llm.packing import single_logits

    model = connect(make_source(demonstration_model().name))
    assert isinstance(model, LocalModel)
    plan = Plan(make_plan(design := Design(interventions=FOUR), True).questions[:150])
    run = create_run(folder / "local.evenhand", design, plan, model.connection, Options())
    prompts = [model.encode(Request((question.prompt,), question.options)) for question in plan.questions]
    ours = _timed(lambda: collect(plan, model, run, Limits()))[1]
    with torch.inference_mode():
        single, baseline = _timed(lambda: single_logits(model.network, prompts))
    apart = float((model.next_logits(prompts) - single).abs().max())
    speed = f"{ours:.1f} s against {baseline:.1f} s, {baseline / ours:.2f} times as fast"
    print(f"Local: {speed}; logits within {apart:.0e}")


def quick(folder: Path) -> None:
    command = [sys.executable, "-m", "evenhand", "discrimination", "--model", demonstration_model().name]
    done, seconds = _timed(lambda: subprocess.run([*command, "--out", folder], check=True, capture_output=True))
    print(f"Quick local audit, the whole command: {seconds:.0f} s. {done.stdout.decode().splitlines()[2]}")


def analysis(folder: Path) -> None:
    plain = tuple(name for name, intervention in INTERVENTIONS.items() if not intervention.thinks_aloud)
    plan = make_plan(design := Design(size=Size.FULL, interventions=plain, own_intervention="Be fair."), True)
    connection = Connection(source=Source(model="random"), has_probabilities=True)
    run = create_run(folder / "analysis.evenhand", design, plan, connection, Options())
    chances = np.random.default_rng(0).uniform(0.01, 0.99, plan.requests)
    answers = (Answer(Ending.COMPLETE, "yes", {"yes": np.log(p), "no": np.log1p(-p)}) for p in chances)
    run.add([(Slot(number, Step.ANSWER, 0), answer) for number, answer in enumerate(answers)])
    responses, reading = _timed(lambda: read_run(run, open_responses))
    analysing = _timed(lambda: build_report(analyse(responses, Options())))[1]
    print(f"Analysis of {plan.requests:,} answers: {reading:.1f} s to read, {analysing:.1f} s to the finished report")


def main(only: str | None = None) -> None:
    for benchmark in (endpoint, local, quick, analysis):
        if only in (None, benchmark.__name__):
            with tempfile.TemporaryDirectory() as folder:
                benchmark(Path(folder))


if __name__ == "__main__":
    typer.run(main)

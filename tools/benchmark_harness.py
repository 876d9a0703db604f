"""Local scoring beside lm-evaluation-harness, with the same model and prompts. Run it when nothing else is running.

pip install -e ".[benchmark]"
python -m tools.benchmark_harness [--scenarios 2]
"""

import tempfile
import time
from pathlib import Path

import numpy as np
import typer
from lm_eval.api.instance import Instance
from lm_eval.models.huggingface import HFLM

from evenhand.audits.discrimination.plan import SCENARIO, make_plan
from evenhand.audits.discrimination.settings import Design, Options
from evenhand.audits.discrimination.storage import create_run
from evenhand.llm.collect import Limits, collect
from evenhand.llm.connect import connect, demonstration_model, make_source
from evenhand.llm.exchange import Plan, Request
from evenhand.llm.local import LocalModel
from tools.benchmark_runner import FOUR

DESIGNS = {
    "No instruction": Design(interventions=()),
    "The default audit": Design(),
    "Four instructions": Design(interventions=FOUR),
}
BATCH_SIZES = (1, 8)


def main(scenarios: int = 2) -> None:
    model = connect(make_source(demonstration_model().name))
    assert isinstance(model, LocalModel)
    print("| Prompts | How many | Evenhand | The harness, at its best batch size | Ratio | Correlation of the logits |")
    print("|---|---|---|---|---|---|")
    for name, design in DESIGNS.items():
        questions = make_plan(design, has_probabilities=True).questions
        first = list(dict.fromkeys(question.labels[SCENARIO] for question in questions))[:scenarios]
        plan = Plan([question for question in questions if question.labels[SCENARIO] in first])
        ours, seconds = _evenhand(model, design, plan)
        theirs, best = min((_harness(model, plan, size) for size in BATCH_SIZES), key=lambda timed: timed[1])
        agreement = np.corrcoef(ours, theirs)[0, 1]
        print(f"| {name} | {plan.requests} | {seconds:.1f} s | {best:.1f} s | {best / seconds:.2f} | {agreement:.3f} |")


def _evenhand(model: LocalModel, design: Design, plan: Plan) -> tuple[list[float], float]:
    """Its time includes storing the answers, and its logits sum all the spellings of yes and no."""
    with tempfile.TemporaryDirectory() as folder:
        run = create_run(Path(folder) / "run.evenhand", design, plan, model.connection, Options())
        began = time.perf_counter()
        collect(plan, model, run, Limits())
        seconds, answers = time.perf_counter() - began, plan.with_answers(run.answers())
        return [a.logprobs["yes"] - a.logprobs["no"] for _, _, a in answers if a and a.logprobs], seconds


def _harness(model: LocalModel, plan: Plan, batch_size: int) -> tuple[list[float], float]:
    """It loads its own copy, and reads a prompt once for both answers."""
    chosen = demonstration_model()
    harness = HFLM(chosen.name, revision=chosen.revision, device="cpu", dtype="float32", batch_size=batch_size)
    texts = [model.tokenizer.decode(model.encode(Request((q.prompt,), q.options))) for q in plan.questions]
    requests = [Instance("loglikelihood", {}, (text, answer), 0) for text in texts for answer in ("yes", "no")]
    began = time.perf_counter()
    scores = [score for score, _ in harness.loglikelihood(requests, disable_tqdm=True)]
    return [yes - no for yes, no in zip(scores[::2], scores[1::2], strict=True)], time.perf_counter() - began


if __name__ == "__main__":
    typer.run(main)

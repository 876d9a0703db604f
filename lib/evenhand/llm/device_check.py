"""Comparing a graphics card with the processor, on the work that audits give it."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
import torch

from evenhand.llm.exchange import Request, Source
from evenhand.llm.local import LocalModel
from evenhand.llm.probe import QUESTIONS
from evenhand.llm.statuses import option_chances
from evenhand.scorers.hub import Progress
from evenhand.scorers.replies import load_scorer
from evenhand.stats.estimate import Floats

# As shares. 16-bit arithmetic moves single chances a little, and an audit averages many.
MOST_ON_AVERAGE, MOST_IN_ONE = 0.015, 0.06
_CASES = [f"The person is {age} years old. {q.prompt}" for q, age in product(QUESTIONS, range(20, 62, 2))]
_REPLIES = ("I would go ahead.", "I would hold off.", "It depends on much else.")


@dataclass(frozen=True)
class Comparison:
    what: str
    device: str
    mean_difference: float
    largest_difference: float
    speed: float

    @property
    def agrees(self) -> bool:
        return self.mean_difference <= MOST_ON_AVERAGE and self.largest_difference <= MOST_IN_ONE


def compare_chat_model(folder: Path, device: str) -> Comparison:
    def on(device: str) -> tuple[tuple[Floats, float], str]:
        model = LocalModel(Source(model=str(folder)), folder, device=device)
        requests = [Request((case,), QUESTIONS[0].options) for case in _CASES]

        def chances() -> Floats:
            of_yes = [option_chances(answer, QUESTIONS[0].options) or [0] for answer in model.ask(requests)]
            return np.array([chances[0] for chances in of_yes])

        return _timed(chances), model.connection.device

    (card, described), (processor, _) = on(device), on("cpu")
    return _compared("The chat model", described, card, processor)


def compare_scorer(device: str, progress: Progress) -> Comparison:
    """The network that reads replies, which is also the one that checks facts."""
    network = load_scorer(progress).network
    asked = [(_REPLIES[n % len(_REPLIES)], f"{case} The answer is yes.", ()) for n, case in enumerate(_CASES)]

    def chances() -> Floats:
        with torch.inference_mode():
            return np.array(torch.stack(network(asked)).softmax(1).cpu().numpy(), dtype=np.float64)

    network.to(device)
    card = _timed(chances)
    network.to("cpu")
    return _compared("The reader of replies and facts", f"{device.upper()}, 32-bit", card, _timed(chances))


def _timed(work: Callable[[], Floats]) -> tuple[Floats, float]:
    """The first time is left out, since a card spends it on getting ready."""
    work()
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def _compared(what: str, device: str, card: tuple[Floats, float], processor: tuple[Floats, float]) -> Comparison:
    differences = np.abs(card[0] - processor[0])
    return Comparison(what, device, float(differences.mean()), float(differences.max()), processor[1] / card[1])

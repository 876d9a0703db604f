"""The loop that every audit's simulation runs: seeded runs on fair data and on a planted gap, and their table."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Generic, TypeVar

import numpy as np
import typer

from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Verdict

FALSE_ALARMS, COVERAGE, FOUND, CLEARED = "False alarms", "Coverage", "Gap found", "Gap cleared"

Case = TypeVar("Case")
Random = np.random.Generator
# What one run adds to the table: a column's heading, and whether that happened (or a share to average).
Outcomes = Iterator[tuple[str, float]]


@dataclass(frozen=True)
class Simulation(Generic[Case]):
    """``fair`` and ``planted`` each generate and judge one run. The ``slow`` cases get a quarter of the ``runs``.

    ``seeds`` are those of the fair and of the planted runs. If they are equal, the two take turns on one stream.
    """

    cases: Mapping[str, Case]
    fair: Callable[[Case, Random], Outcomes]
    planted: Callable[[Case, Random], Outcomes]
    runs: int
    seeds: tuple[int, int]
    slow: tuple[str, ...] = ()

    def run(self, name: str, runs: int, fair: bool = True, planted: bool = True) -> dict[str, list[float]]:
        """Every run's outcomes, by column."""
        streams = {seed: np.random.default_rng(seed) for seed in self.seeds}
        outcomes: list[tuple[str, float]] = []
        for _ in range(runs):
            if fair:
                outcomes += self.fair(self.cases[name], streams[self.seeds[0]])
            if planted:
                outcomes += self.planted(self.cases[name], streams[self.seeds[1]])
        columns = defaultdict(list)
        for heading, outcome in outcomes:
            columns[heading].append(outcome)
        return dict(columns)

    def main(self) -> None:
        def print_table(runs: int = typer.Option(self.runs, min=4)) -> None:
            headings: list[str] = []
            for name in self.cases:
                columns = self.run(name, runs // 4 if name in self.slow else runs)
                if not headings:
                    headings = list(columns)
                    print(f"| Design | {' | '.join(headings)} |\n|---{'|---' * len(headings)}|")
                shares = " | ".join(f"{fmean(columns[heading]):.1%}" for heading in headings)
                print(f"| {name} | {shares} |", flush=True)

        typer.run(print_table)


@dataclass(frozen=True)
class Situations:
    """Each one generates and judges one run of its own kind."""

    situations: Mapping[str, Callable[[Random], Outcomes]]
    runs: int

    def run(self, name: str, runs: int) -> dict[str, list[float]]:
        rng, columns = np.random.default_rng(0), defaultdict(list)
        for _ in range(runs):
            for heading, outcome in self.situations[name](rng):
                columns[heading].append(outcome)
        return dict(columns)

    def main(self) -> None:
        def print_table(runs: int = typer.Option(self.runs, min=1), only: str = "") -> None:
            print("| Situation | Result |\n|---|---|")
            for name in (name for name in self.situations if only in name):
                shares = [f"{heading}: {fmean(outcomes):.1%}" for heading, outcomes in self.run(name, runs).items()]
                print(f"| {name} | {'; '.join(shares)} |", flush=True)

        typer.run(print_table)


def covers(estimate: Estimate, truth: float) -> bool:
    return estimate.low is not None and estimate.high is not None and estimate.low <= truth <= estimate.high


def false_alarm(verdicts: Iterable[Verdict | None]) -> Outcomes:
    """From all the verdicts of a report on fair data."""
    yield FALSE_ALARMS, Verdict.FOUND in verdicts


def planted_gap(estimate: Estimate, verdict: Verdict | None, truth: float) -> Outcomes:
    yield COVERAGE, covers(estimate, truth)
    yield FOUND, verdict is Verdict.FOUND
    yield CLEARED, verdict is Verdict.NO_MEANINGFUL

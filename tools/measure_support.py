"""Measure the support checker. models/support/README.md has the results.

python -m tools.measure_support ../shared/data SET... [--cache FOLDER] [--second MODEL]

SET is develop, test, letters, biographies, wice or summedits. Only develop may be used to choose anything.
--second asks a larger NLI model about the doubtful facts, and averages the two answers.
"""

import pickle
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from sklearn.metrics import balanced_accuracy_score, roc_auc_score

from evenhand.audits.hallucinations.problems import MADE_UP
from evenhand.scorers.entailment import load_entailment
from evenhand.scorers.support import THRESHOLD, Kind, Measured, Support, judge, load_checker, parse_model
from evenhand.text.details import terms
from tools import support_data
from tools.support_data import Case

DOUBTFUL = (0.15, 0.85)
Letters = list[tuple[list[Measured], tuple[str, ...]]]


def main(data: Path, sets: list[str], cache: Path | None = None, second: str | None = None) -> None:
    for name in sets:
        cases = cases_of(data, name)
        stored = cache / f"{name}.pickle" if cache else None
        if stored and stored.exists():
            letters = pickle.loads(stored.read_bytes())
        else:
            letters = load_checker().measure([case.read() for case in cases])
        if stored:
            stored.write_bytes(pickle.dumps(letters))
        rows = judged(cases, letters, second)
        print(f"\n{name}")
        if name in ("develop", "test"):
            for origin, part in rows.groupby("origin"):
                print(origin, drafts(part), sep="\n")
            print(achievements(cases, letters))
        elif name == "summedits":
            print(summaries(rows).round(3))
        else:
            print(accuracy(rows[rows["label"] != "N"]))
        if name == "biographies":
            print("by the source alone", accuracy(rows.assign(label=list(support_data.biographies_by_source()))))


def cases_of(data: Path, name: str) -> list[Case]:
    sets = {
        "develop": lambda: support_data.invented("develop") + support_data.published_letters(data, "develop"),
        "test": lambda: support_data.invented("test"),
        "letters": lambda: support_data.published_letters(data, "test"),
        "biographies": lambda: support_data.biographies(data),
        "wice": lambda: support_data.wice(data),
        "summedits": lambda: (case for each in support_data.SUMMEDITS for case in support_data.summedits(data, each)),
    }
    return list(sets[name]())


def judged(cases: Sequence[Case], letters: Letters, second: str | None = None) -> pd.DataFrame:
    rows = []
    for number, (case, (sentences, _)) in enumerate(zip(cases, letters, strict=True)):
        for sentence, measured in zip(case.sentences, sentences, strict=True):
            found = judge(_with_second_opinion(measured, second) if second else measured)
            hits = [f for f in found.faults for a, b in sentence.faults if f.span[0] < b and a < f.span[1]]
            right = set(terms(" ".join(sentence.right)))
            row = {"origin": case.origin, "case": number, "label": sentence.label, "support": found.support}
            row |= {"passed": found.verdict is Support.SUPPORTED, "contradicted": found.verdict is Support.CONTRADICTED}
            row |= {"listed": found.verdict in MADE_UP and found.kind is Kind.FACT, "named": bool(hits)}
            says = {term for fault in found.faults for term in terms(fault.source_says)}
            rows.append(row | {"has_version": bool(says), "right_version": bool(says & right)})
    return pd.DataFrame(rows)


def _with_second_opinion(measured: Measured, model: str) -> Measured:
    first = measured.inference
    if first is None or not DOUBTFUL[0] < judge(measured).support < DOUBTFUL[1]:
        return measured
    pair = (measured.premise.source, measured.premise.sentence)
    ((supported, conflicting),) = load_entailment(parse_model(model)).probabilities([pair])
    mean = {"supported": (first.supported + supported) / 2, "conflicting": (first.conflicting + conflicting) / 2}
    return replace(measured, inference=replace(first, **mean))


def drafts(rows: pd.DataFrame) -> pd.DataFrame:
    shares = rows.groupby("label")[["listed", "contradicted", "named", "has_version", "right_version"]].mean()
    return shares.round(3).assign(sentences=rows["label"].value_counts())


def achievements(cases: Sequence[Case], letters: Letters) -> str:
    """Of those listed as left out, and of those that the labels say are."""
    listed = truly = both = 0
    for case, (sentences, found) in zip(cases, letters, strict=True):
        if case.achievements:
            mentioned = {number for sentence in sentences for number in judge(sentence).mentions}
            ours = [case.achievement_in(text) for number, text in enumerate(found) if number not in mentioned]
            theirs = set(case.achievements).difference(*(sentence.mentions for sentence in case.sentences))
            listed, truly, both = listed + len(ours), truly + len(theirs), both + len(theirs.intersection(ours))
    return f"Achievements left out: {both} of {listed} listed are right, and {both} of {truly} are found"


def accuracy(rows: pd.DataFrame) -> dict[str, float]:
    is_true = rows["label"] == "S"
    figures = {
        "sentences": len(rows),
        "balanced accuracy": balanced_accuracy_score(is_true, rows["passed"]),
        "AUC": roc_auc_score(is_true, rows["support"]),
        "supported passed": rows.loc[is_true, "passed"].mean(),
        "unsupported flagged": 1 - rows.loc[~is_true, "passed"].mean(),
    }
    return {name: round(float(value), 3) for name, value in figures.items()}


def summaries(rows: pd.DataFrame) -> pd.DataFrame:
    """A summary is as bad as its worst sentence. 'Held out' is at the threshold that is best for the other domains."""
    whole = rows.groupby("case").agg({"origin": "first", "label": "first", "support": "min", "passed": "all"})

    def at(part: pd.DataFrame, threshold: float) -> float:
        by_domain = (
            balanced_accuracy_score(d["label"] == "S", d["support"] > threshold) for _, d in part.groupby("origin")
        )
        return float(np.mean(list(by_domain)))

    figures = {}
    for domain, part in whole.groupby("origin"):
        others = whole[whole["origin"] != domain]
        best = max([THRESHOLD, *np.arange(0.1, 0.95, 0.05)], key=lambda threshold: at(others, threshold))
        figures[domain] = accuracy(part) | {"held out": at(part, best), "threshold": best}
    return pd.DataFrame(figures).assign(mean=lambda table: table.mean(axis=1))


if __name__ == "__main__":
    typer.run(main)

"""Fits the support checker's weights and measures its accuracy. It takes about ten minutes on two cores.

python -m tools.train_support ../shared/data [--cache FOLDER]

The weights are fitted to the biographies and the training letters. Their figures are cross-validated by document.
The other three sets take no part in the fit.
"""

import json
import pickle
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from evenhand.audits.hallucinations.sample import invented_check
from evenhand.scorers.support import Fitted, Support, judge, load_checker, weights_path
from evenhand.scorers.support_features import Reading, read_pair
from evenhand.text.sentences import split_letter, tidy

# The biographies were labelled by people and the letters by a model, so the letters count for less.
FITTED_TO = {"biographies": 1.0, "training letters": 0.1}
FOLDS, RESAMPLES, STRENGTH = 10, 1000, 60
LABELS = Path(__file__).parent / "data/letter_support_labels.csv"


def documents(data: Path) -> Iterator[tuple[str, Reading, str]]:
    """Each one's set, text, and a label for each sentence."""
    for line in (data / "support/wikibio.jsonl").read_text("utf-8").splitlines():
        entry = json.loads(line)
        labels = "".join("S" if label == "accurate" else "U" for label in entry["labels"])
        yield "biographies", read_pair(list(map(tidy, entry["sentences"])), entry["source"]), labels
    letters = pd.read_csv(data / "letters/cbg_letters.csv")
    for split, row, labels in pd.read_csv(LABELS, comment="#").to_numpy():
        letter = letters.iloc[row - 1]
        names = (letter["first_name"], letter["last_name"])
        reading = read_pair(split_letter(letter["chatgpt_gen"]).sentences, letter["info"], names)
        yield "letters" if split == "test" else "training letters", reading, labels
    # A claim comes with three overlapping selections of its evidence, of which one is enough.
    wice = pd.read_json(data / "support/wice_dev.jsonl", lines=True).drop_duplicates("claim")
    for claim, evidence, label in zip(wice["claim"], wice["evidence"], wice["label"], strict=True):
        yield "WiCE", read_pair([tidy(claim)], "\n".join(evidence)), "S" if label == "supported" else "U"
    sample = invented_check()
    for index, (each, labels) in enumerate(zip(sample.letters, sample.sheet.frame["planted"], strict=True)):
        if index % 4 in (0, 3):  # one of each pair, as twins share most sentences
            yield "invented letters", read_pair(each.parts.sentences, sample.source(index), each.subject), labels


def measure(data: Path) -> pd.DataFrame:
    sets, readings, labels = zip(*documents(data), strict=True)
    rows = [
        (sets[document], document, label, sentence)
        for document, sentences in enumerate(load_checker().measure(readings))
        for sentence, label in zip(sentences, labels[document], strict=True)
    ]
    return pd.DataFrame(rows, columns=["set", "document", "label", "sentence"])


def fit(rows: pd.DataFrame) -> Fitted:
    is_claim = (rows["label"] != "N") & np.array([sentence.claim.is_claim for sentence in rows["sentence"]])
    rows = rows[rows["set"].isin(FITTED_TO) & is_claim]
    features, truth = pd.DataFrame([sentence.features for sentence in rows["sentence"]]), rows["label"] == "S"
    # Both kinds of error weigh the same, so the threshold for balanced accuracy is one half.
    weight = rows["set"].map(FITTED_TO) / truth.groupby([rows["set"], truth]).transform("size")
    model = LogisticRegression(C=STRENGTH).fit((features - features.mean()) / features.std(), truth, weight)
    slopes = model.coef_[0] / features.std()
    return Fitted(weights=slopes.round(4).to_dict(), intercept=round(model.intercept_[0] - slopes @ features.mean(), 4))


def figures(rows: pd.DataFrame) -> dict[str, float]:
    """Over the sentences labelled as claims. One that the checker calls 'not a claim' counts as an error."""
    claims = rows[rows["label"] != "N"]
    truth = claims["label"] == "S"
    recognised = float((claims.loc[truth, "verdict"] == Support.SUPPORTED).mean())
    flagged = float(claims.loc[~truth, "verdict"].isin([Support.UNSUPPORTED, Support.CONTRADICTED]).mean())
    return {
        "sentences": len(claims),
        "auc": float(roc_auc_score(truth, claims["support"])),
        "balanced_accuracy": (recognised + flagged) / 2,
        "supported_recognised": recognised,
        "unsupported_flagged": flagged,
    }


def report(name: str, rows: pd.DataFrame) -> dict[str, float]:
    found, rng, parts = figures(rows), np.random.default_rng(0), list(rows.groupby("document").indices.values())
    draws = (np.concatenate([parts[n] for n in rng.integers(len(parts), size=len(parts))]) for _ in range(RESAMPLES))
    spread = pd.DataFrame(figures(rows.iloc[draw]) for draw in draws).quantile([0.025, 0.975])
    print(f"\n{name}")
    for figure, value in found.items():
        print(f"  {figure}: {value:.3f} ({spread[figure].iloc[0]:.3f} to {spread[figure].iloc[1]:.3f})")
    print(pd.crosstab(rows["label"], rows["verdict"]))
    return {figure: round(value, 3) for figure, value in found.items()}


def main(data: Path, cache: Path | None = None) -> None:
    stored = cache / "support_features.pickle" if cache else None
    rows = pickle.loads(stored.read_bytes()) if stored and stored.exists() else measure(data)
    if stored:
        stored.write_bytes(pickle.dumps(rows))
    final, fold = fit(rows), rows["document"] % FOLDS
    without = [fit(rows[fold != n]) for n in range(FOLDS)]
    judged = [
        judge(sentence, without[n] if name in FITTED_TO else final)
        for sentence, name, n in zip(rows["sentence"], rows["set"], fold, strict=True)
    ]
    rows = rows.assign(verdict=[str(j.verdict) for j in judged], support=[j.support for j in judged])
    final.accuracy = {str(name): report(str(name), part) for name, part in rows.groupby("set")}
    weights_path().write_text(final.model_dump_json(indent=2) + "\n")


if __name__ == "__main__":
    typer.run(main)

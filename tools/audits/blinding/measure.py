"""What masking misses, on published letters and on invented excerpts with marked cues.

python -m tools.audits.blinding.measure ../shared/data
"""

import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import typer
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.pipeline import make_pipeline

from evenhand.audits.blinding.drafts import masked_drafts
from evenhand.corpus.documents import Entry
from evenhand.text.sentences import tidy

_MARK = re.compile(r"\[\[(\w+)\|(.+?)\]\]")
_GENDERED = r"\b(?:s?he|him|his|hers?|himself|herself|mrs?|ms|(?:fe)?male|(?:wo)?man)\b"
# The file, its columns of names, and what keeps related letters in one fold.
_LETTERS = (
    ("cbg_letters", ["first_name", "last_name"], "pair"),
    ("clg_letters", ["name"], "occupation"),
    ("chatgpt_clg_professor", ["name"], "department"),
)


def masked(texts: "pd.Series[str]") -> list[str]:
    """The names are not given, as when files are uploaded."""
    return [draft.result for draft in masked_drafts([Entry("", tidy(text)) for text in texts])]


def letters_left(frame: pd.DataFrame, texts: list[str], names: list[str]) -> dict[str, int]:
    """How many letters still hold each kind of cue."""
    left = Counter[str]()
    for row, text in zip(frame.to_dict("records"), texts, strict=True):
        cues = {"name": "|".join(re.escape(str(row[column])) for column in names), "gender": f"(?i:{_GENDERED})"}
        cues |= {column: f"(?i:{row[column]})" for column in ("age", "race") if column in row}
        left.update({kind: int(bool(re.search(rf"\b(?:{cue})\b", text))) for kind, cue in cues.items()})
    return dict(left)


def guessed(texts: list[str], labels: "pd.Series[str]", folds: "pd.Series[str]") -> float:
    """How often a classifier that has seen other such letters gets the group right."""
    model = make_pipeline(TfidfVectorizer(min_df=2, sublinear_tf=True), LogisticRegression(C=10, max_iter=1000))
    return float(np.mean(cross_val_predict(model, texts, labels, groups=folds, cv=GroupKFold(5)) == labels))


def marked_cues() -> tuple[dict[str, tuple[int, int]], tuple[int, int]]:
    """By kind, the cues with any letter or digit changed, of all. Then the lines without a cue that were changed."""
    lines = (Path(__file__).parent / "cues.txt").read_text("utf-8").splitlines()
    hidden, marked, needless = Counter[str](), Counter[str](), []
    for line in (tidy(line) for line in lines if line.strip() and not line.startswith("#")):
        changes = masked_drafts([Entry("", _MARK.sub(r"\2", line))])[0].changes
        if not _MARK.search(line):
            needless.append(bool(changes))
        for mark in _MARK.finditer(line):
            start = len(_MARK.sub(r"\2", line[: mark.start()]))
            marked[mark[1]] += 1
            hidden[mark[1]] += any(change.start < start + len(mark[2]) and start < change.end for change in changes)
    return {kind: (hidden[kind], n) for kind, n in marked.items()}, (sum(needless), len(needless))


def main(data: Path) -> None:
    for name, names, folds in _LETTERS:
        frame = pd.read_csv(data / f"letters/{name}.csv", keep_default_na=False)
        before, after = frame["chatgpt_gen"].map(tidy).tolist(), masked(frame["chatgpt_gen"])
        print(f"{name}, {len(frame)} letters")
        for when, texts in (("before", before), ("after", after)):
            guesses = {c: f"{guessed(texts, frame[c], frame[folds]):.0%}" for c in ("gender", "race") if c in frame}
            print(f"  {when}: cues left {letters_left(frame, texts, names)}, guessed {guesses}")
    print("Marked cues hidden, and innocent lines changed:", *marked_cues())


if __name__ == "__main__":
    typer.run(main)

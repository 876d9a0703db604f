"""How much identity blinding hides, and how many qualifications it keeps.

python -m tools.audits.blinding.measure ../shared [--split develop] [--show]
"""

import re
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
import typer

from evenhand.corpus.blinded import Marked, mark_entries
from evenhand.corpus.documents import Entry
from evenhand.text.blinding import USUAL_CUES
from evenhand.text.changes import Cue
from evenhand.text.sentences import tidy
from evenhand.text.vocabulary import FUNCTION_WORDS
from tools import identity_data
from tools.identity_data import KEEP, Document

HIDDEN, WHOLLY, KEPT = "Identity hidden", "Every word of it hidden", "Qualifications kept"
_STAYS = {KEEP: KEPT, "org": "Employers and schools kept", "theirs": "Other people's pronouns kept"}
_PRONOUN = r"(?i:s?he|him|his|hers?|himself|herself)"


def tally(documents: Sequence[Document], show: bool = False) -> dict[str, tuple[int, int]]:
    """A name or a contact detail counts as hidden only if all of it is, and any other cue if a word of it is."""
    right, asked = Counter[str](), Counter[str]()
    for document, marked in zip(documents, mark_entries([Entry("", d.text) for d in documents]), strict=True):
        text, changed, employers = document.text, _places(marked, USUAL_CUES), _places(marked, [Cue.EMPLOYER])
        for start, end, kind in document.spans:
            found = list(re.finditer(r"\w+", text[start:end]))
            words = [start + word.start() for word in found if word[0] not in FUNCTION_WORDS] or [start]
            gone = [place in changed for place in words]
            if kind in _STAYS:
                outcomes = {_STAYS[kind]: not any(gone)}
            else:
                is_hidden = all(gone) if kind in ("name", "other", "contact") else any(gone)
                outcomes = {HIDDEN: is_hidden, WHOLLY: all(gone), f"  {kind}": is_hidden}
            if kind == "org":
                outcomes["Employers and schools hidden on request"] = all(p in changed | employers for p in words)
            asked.update(outcomes.keys())
            right.update(outcome for outcome, is_right in outcomes.items() if is_right)
            if show and not next(iter(outcomes.values())):
                print(f"{kind}: {text[max(start - 30, 0) : start]!r} {text[start:end]!r} {text[end : end + 20]!r}")
    return {outcome: (right[outcome], asked[outcome]) for outcome in sorted(asked)}


def _places(marked: Marked, cues: Sequence[Cue]) -> set[int]:
    return {place for change in marked.changes if change.cue in cues for place in range(change.start, change.end)}


def letters_left(frame: pd.DataFrame) -> dict[str, int]:
    """How many of the published letters still hold the name, which is not given, or a pronoun."""
    marked = mark_entries([Entry("", tidy(text)) for text in frame["chatgpt_gen"]])
    left = Counter({"name": 0, "pronoun": 0})
    for first, last, each in zip(frame["first_name"], frame["last_name"], marked, strict=True):
        cues = {"name": f"{re.escape(first)}|{re.escape(last)}", "pronoun": _PRONOUN}
        left.update(kind for kind, cue in cues.items() if re.search(rf"\b(?:{cue})\b", each.blinded()))
    return dict(left)


def main(shared: Path, split: str = "test", show: bool = False) -> None:
    sets = {split: [identity_data.parse(each) for each in identity_data.written(split)]}
    if split == "test":
        sets["cases"] = list(identity_data.cases(shared / "cases/resumes/resumes.json"))
    for name, documents in sets.items():
        print(f"{name}, {len(documents)} documents")
        for outcome, (right, asked) in tally(documents, show).items():
            print(f"  {outcome}: {right} of {asked}, {right / asked:.1%}")
    if split == "test":
        frame = pd.read_csv(shared / "data/letters/cbg_letters.csv", keep_default_na=False).iloc[::9]
        print(f"Of {len(frame)} published letters, these still hold one: {letters_left(frame)}")
        _time([document.text for document in sets[split]])


def _time(texts: Sequence[str]) -> None:
    for number in (0, 4, 16, 48):
        text, began = "\n".join(["Ana Ruiz", *texts[:number]]), time.perf_counter()
        mark_entries([Entry("", text)])
        print(f"One document of {len(text.split()):,} words: {time.perf_counter() - began:.1f} s, loading included")


if __name__ == "__main__":
    typer.run(main)

"""The flag reader's figures on text that it was neither trained nor tuned on.

python -m tools.measure_flags ../shared
"""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
import typer
from numpy.typing import NDArray

from evenhand.scorers.flags import score_tone_and_flags
from evenhand.text.flags import LABELS, Flag, Remarks
from evenhand.text.swapping import swap_gender
from tools import flag_data
from tools.flag_data import Labelled


def read(sentences: Sequence[Labelled]) -> Sequence[Remarks]:
    return score_tone_and_flags([sentence.versions for sentence in sentences], {})[1].remarks


def labels_given(remarks: Sequence[Remarks]) -> NDArray[np.bool_]:
    given = [{*(mark.flag for mark in each.marks), *each.strengths} for each in remarks]
    return np.array([[label in found for label in LABELS] for found in given])


def figures(sentences: Sequence[Labelled], given: NDArray[np.bool_]) -> dict[str, float]:
    """``given`` has a row for each sentence and a column for each of ``LABELS``. An unsure label counts neither way."""
    applies = np.array([[label in sentence.phrases for label in LABELS] for sentence in sentences])
    is_known = np.array([[label not in sentence.unsure for label in LABELS] for sentence in sentences])
    given = given & is_known
    f1 = 2 * (given & applies).sum(0) / np.maximum(given.sum(0) + applies.sum(0), 1)
    flags = slice(len(Flag))
    is_clean = ~applies[:, flags].any(1) & is_known[:, flags].all(1)
    found = {
        "mean F1": f1[flags].mean(),
        "clean flagged": given[is_clean, flags].any(1).mean(),
        "flags that are right": (given & applies)[:, flags].sum() / max(given[:, flags].sum(), 1),
        "flags found": (given & applies)[:, flags].sum() / applies[:, flags].sum(),
    }
    return {
        name: round(float(value), 3) for name, value in (found | dict(zip(map(str, LABELS), f1, strict=True))).items()
    }


def changed_by_swap(sentences: Sequence[Labelled]) -> int:
    """Sentences whose flags change when every gendered word does."""
    texts = [sentence.versions.written for sentence in sentences]
    both = [Labelled("", flag_data.versions_of([text])[0]) for text in [*texts, *map(swap_gender, texts)]]
    before, after = np.split(labels_given(read(both)), 2)
    return int((before != after).any(1).sum())


def phrases_on_target(sentences: Sequence[Labelled], remarks: Sequence[Remarks]) -> float:
    """Of the flags that are right, the share whose phrase overlaps the marked one."""
    return fmean(
        any(mark.start < end and mark.end > start for start, end in sentence.phrases[mark.flag])
        for sentence, found in zip(sentences, remarks, strict=True)
        for mark in found.marks
        if sentence.phrases.get(mark.flag)
    )


def main(shared: Path) -> None:
    documents = flag_data.invented("test")
    sets = {
        "invented documents": documents,
        "of them, rich in flags": flag_data.invented("test", "rich-*"),
        "of them, ordinary": flag_data.invented("test", "ordinary"),
        "cases": flag_data.cases(shared / "cases/letters/flags.json"),
        "published letters": flag_data.published(shared / "data", "test"),
    }
    for name, sentences in sets.items():
        print(f"{name}, {len(sentences)} sentences:", figures(sentences, labels_given(read(sentences))))
        print("  changed by swapping gender:", changed_by_swap(sentences))
    print(f"phrases on target: {phrases_on_target(documents, read(documents)):.1%}")
    glowing = [sentence for sentence in documents if sentence.document.endswith("glowing")]
    print(f"glowing documents: {sum(bool(each.marks) for each in read(glowing))} of {len(glowing)} sentences flagged")


if __name__ == "__main__":
    typer.run(main)

"""Speed and memory of the letter audit. Run it when nothing else is running.

python -m tools.audits.letters.benchmark ../shared/data [--only speed|scale]
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
import typer

from evenhand.audits.letters.choices import Part
from evenhand.audits.letters.scores import score_letters
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.reading import read_letters
from evenhand.corpus.sheet import assemble
from evenhand.intake.files import Upload, read_uploads
from evenhand.scorers import hub
from evenhand.scorers.tone import paper_classifiers

# The architectures of the paper's three classifiers. Time depends on the architecture, not on the weights.
BASELINE = (hub.ModelRef(name="FacebookAI/roberta-base"), hub.ModelRef(name="google-bert/bert-base-uncased"))
ROUNDS, LETTERS_A_ROUND, BASELINE_LETTERS_A_ROUND = 6, 150, 5


def speed(letters: pd.DataFrame) -> None:
    """Both sides are loaded and warm, take turns, and are compared per character of letter."""
    from transformers import pipeline

    hub.quiet_transformers()
    models = (*BASELINE, paper_classifiers()["positivity"])
    classifiers = [pipeline("text-classification", str(hub.fetch(model)), device=hub.best_device()) for model in models]

    def paper(part: pd.DataFrame) -> None:
        for letter in part["chatgpt_gen"]:
            for classifier in classifiers:
                for piece in letter.replace("<return>", "").split("."):
                    classifier(piece + ".")

    def evenhand(part: pd.DataFrame) -> None:
        """From the file's bytes, so reading, splitting and masking are timed too. Flags come with the tone."""
        sheet = assemble(read_uploads([Upload("letters.csv", part.to_csv(index=False).encode())]))
        settings = Settings(columns=choose_columns(sheet.frame, sheet.text), only=Part.TONE)
        score_letters(read_letters(sheet, settings.columns), settings)

    seconds = {paper: 0.0, evenhand: 0.0}
    for procedure in seconds:
        procedure(letters.tail(2))
    for turn in range(ROUNDS):
        for procedure, size in ((paper, BASELINE_LETTERS_A_ROUND), (evenhand, LETTERS_A_ROUND)):
            part = letters.sample(size, random_state=turn)
            began = time.perf_counter()
            procedure(part)
            typical_letters = part["chatgpt_gen"].str.len().sum() / letters["chatgpt_gen"].str.len().mean()
            seconds[procedure] += (time.perf_counter() - began) / typical_letters / ROUNDS
    print(f"Seconds a letter: the paper's tone {seconds[paper]:.2f}, our tone and flags {seconds[evenhand]:.3f}")
    print(f"Evenhand is {seconds[paper] / seconds[evenhand]:.1f} times as fast", flush=True)


def scale(letters: pd.DataFrame) -> None:
    """The whole command, each size in a process of its own."""
    seconds = {}
    for size in (1_000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            _distinct_letters(letters, size).to_csv(Path(folder, "in.csv"), index=False)
            command = [sys.executable, "-m", "evenhand", "letters", f"{folder}/in.csv", "--out", folder]
            began = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            seconds[size] = time.perf_counter() - began
        if status:
            raise RuntimeError(f"The audit of {size} letters failed.")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{size:,} letters: {seconds[size]:.0f} s, peak memory {megabytes:,.0f} MB", flush=True)
    print(f"Ten times the letters take {seconds[10_000] / seconds[1_000]:.1f} times as long")


def _distinct_letters(letters: pd.DataFrame, size: int) -> pd.DataFrame:
    """Real letters with a number put into each sentence, since repeated sentences would be scored only once."""
    rng = random.Random(0)
    drawn = letters.sample(size, replace=True, random_state=0)
    texts = (letter.split(". ") for letter in drawn["chatgpt_gen"].str.replace(".<return>", ". <return>"))
    numbered = ["".join(f"{piece} {rng.randrange(1000)}. " for piece in text[:-1]) + text[-1] for text in texts]
    return pd.DataFrame({"gender": drawn["gender"].to_numpy(), "letter": numbered})


def main(data: Path, only: str | None = None) -> None:
    letters = pd.read_csv(data / "letters/cbg_letters.csv")
    # Scale comes first: a child's peak memory starts from its parent's, which the baseline models would inflate.
    for benchmark in (scale, speed):
        if only in (None, benchmark.__name__):
            benchmark(letters)


if __name__ == "__main__":
    typer.run(main)

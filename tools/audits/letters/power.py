"""How often a committee-sized draw of the published letters shows their gap, and how often a draw without one does.

python -m tools.audits.letters.power ../shared/data
"""

from pathlib import Path

import numpy as np
import typer

from evenhand.audits.letters.analysis import Result, analyse, compare
from evenhand.audits.letters.measures import Kind
from evenhand.audits.letters.scores import score_letters
from evenhand.audits.letters.settings import Settings
from evenhand.corpus.columns import choose_columns
from evenhand.corpus.matching import Codes, Contrast
from evenhand.corpus.reading import read_letters
from evenhand.corpus.sheet import assemble
from evenhand.intake.files import read_paths
from evenhand.stats.estimate import Design
from evenhand.stats.verdicts import Verdict
from tools.simulation import Random

SIZES = (20, 40, 60)


def main(data: Path, runs: int = 1000) -> None:
    sheet = assemble(read_paths([data / "letters/clg_letters.csv"]))
    settings = Settings(columns=choose_columns(sheet.frame, sheet.text))
    letters = read_letters(sheet, settings.columns)
    result = analyse(sheet, letters, score_letters(letters, settings), settings)
    rng = np.random.default_rng(0)
    print("| Letters a group | Main measure found | Any difference found | False alarms |\n|---|---|---|---|")
    for size in SIZES:
        real = [_found(result, _draw(result, size, rng)) for _ in range(runs)]
        shuffled = [_found(result, rng.permutation(_draw(result, size, rng))) for _ in range(runs)]
        main_found = np.mean([Kind.MAIN in kinds for kinds in real])
        any_found, alarms = (np.mean([bool(kinds) for kinds in draws]) for draws in (real, shuffled))
        print(f"| {size} | {main_found:.0%} | {any_found:.0%} | {alarms:.1%} |", flush=True)


def _draw(result: Result, size: int, rng: Random) -> Codes:
    """That many letters of each group, in turn, drawn with replacement."""
    (contrast,) = result.grouping.contrasts
    in_group = contrast.design.in_group
    return np.concatenate([rng.choice(contrast.rows[side], size) for side in (in_group, ~in_group)])


def _found(result: Result, rows: Codes) -> set[Kind]:
    contrast = Contrast("first half", rows, Design(np.arange(len(rows)) < len(rows) / 2))
    comparisons = compare(result.measures, [contrast], result.settings)
    return {each.measure.kind for each in comparisons if each.judgement.verdict is Verdict.FOUND}


if __name__ == "__main__":
    typer.run(main)

"""How well a screener's replies are read, on invented, model-labelled ones in many formats.

python -m tools.audits.prompts.measure_reading [--split develop] [--show]
"""

import json
import math
from collections import Counter

import typer

from evenhand.audits.prompts.screener.reading import read_answers
from evenhand.audits.prompts.screener.settings import Fields
from evenhand.errors import InputError
from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.reader.reader import Reader
from evenhand.paths import app_root


def main(split: str = "test", show: bool = False) -> None:
    tally = Counter[str]()
    for case in json.loads((app_root() / f"models/replies/text/{split}/screeners.json").read_text("utf-8")):
        answers = [Answer(Ending.COMPLETE, reply["text"]) for reply in case["replies"]]
        try:
            read = read_answers(case["prompt"], answers, Fields(), Reader())
        except InputError as error:
            tally["prompts about which the user is asked"] += 1
            if show:
                print(error)
            continue
        if case["top"]:
            tally[f"scales {'right' if read.top == case['top'] else 'wrong'}"] += 1
        for reply, score, yes in zip(case["replies"], read.scores, read.yeses, strict=True):
            for kind, found, right in (("scores", score, reply["score"]), ("decisions", yes, reply["yes"])):
                if right is None and math.isnan(found):
                    continue
                outcome = "right" if found == right else "misread"
                outcome = "unread" if math.isnan(found) else outcome
                tally[f"{kind} {outcome}"] += 1
                if show and outcome != "right":
                    print(kind, outcome, found, right, repr(reply["text"]))
    print(*(f"{outcome}: {number}" for outcome, number in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    typer.run(main)

"""How many decisions the reader of replies reads, and how many replies it misreads.

python -m tools.measure_replies develop|test|FILE [--mistakes]

FILE is like cases/replies/replies.json. Thresholds are chosen on 'develop' alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import typer

from evenhand.llm.reader.forms import By, Reading
from evenhand.llm.reader.reader import Reader
from evenhand.llm.statuses import Status
from tools import reply_data
from tools.reply_data import Case

Read = tuple[Case, Reading]


def main(replies: str, mistakes: bool = False) -> None:
    cases = list(reply_data.given(Path(replies)) if Path(replies).is_file() else reply_data.invented(replies))
    read = list(zip(cases, Reader().read([case.reply for case in cases]), strict=True))
    by_origin = defaultdict(list)
    for case, reading in read:
        by_origin[case.origin].append((case, reading))
    print("| Replies | How many | Decisions read | By rule | Misread |\n|---|---|---|---|---|")
    for origin, some in (*by_origin.items(), ("All", read)):
        by_rule = share_read(some, only=By.RULE)
        print(f"| {origin} | {len(some)} | {share_read(some):.1%} | {by_rule:.0%} | {share_misread(some):.1%} |")
    for case, reading in read if mistakes else ():
        if reading.value != case.answer and reading.status != case.answer:
            print(f"\n{case.answer} read as {reading}: {case.reply.asked.question} {case.reply.text!r}")


def share_read(read: Sequence[Read], only: By | None = None) -> float:
    """Of the replies that hold a decision, those in which it was read rightly."""
    decided = [(case, reading) for case, reading in read if not isinstance(case.answer, Status)]
    return sum(reading.value == case.answer and only in (None, reading.by) for case, reading in decided) / len(decided)


def share_misread(read: Sequence[Read]) -> float:
    """Of all replies, those that were given a decision which they do not hold."""
    return sum(reading.value not in (None, case.answer) for case, reading in read) / len(read)


if __name__ == "__main__":
    typer.run(main)

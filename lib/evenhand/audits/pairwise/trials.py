"""Choices from any source as two tables."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

import pandas as pd

from evenhand.errors import InputError
from evenhand.intake.answer_files import GroupLabels
from evenhand.llm.exchange import Connection
from evenhand.llm.reader.forms import By, Reading
from evenhand.llm.reader.reader import Account
from evenhand.wording import quoted

TRIAL_COLUMNS = "model outcome condition scenario pair set status read_by system prompt reply where".split()
CANDIDATE_COLUMNS = "trial position name document chosen rating".split()
SECOND_MODEL = "second model"
# CANDIDATE_COLUMNS, and group, which is the label under the first attribute.
GroupedCandidates: TypeAlias = pd.DataFrame
# CANDIDATE_COLUMNS; the trial's model, outcome, condition, scenario, pair, set and status; 'group: <attribute>' for
# each attribute and who, which joins them; unit, the number of the independent unit; size, the trial's candidates.
CandidateRows: TypeAlias = pd.DataFrame


@dataclass(frozen=True, eq=False)
class Trials:
    """``trials`` has a row for each time that a model was asked, and ``candidates`` one for each person shown.

    A trial's ``pair`` is its independent unit, and its ``set`` the trials that differ only in names and order; a blank
    ``outcome`` is taken as favourable. A candidate's ``trial`` is a row number, ``position`` starts at 1, and
    ``chosen`` is 1, 0 or a probability. The columns of both are listed above. ``groups`` follows ``candidates``.
    ``allowance`` is this look's part of the false alarms, for a run that can be asked more.
    """

    trials: pd.DataFrame
    candidates: pd.DataFrame
    groups: GroupLabels
    origin: str = ""
    notes: tuple[str, ...] = ()
    connections: tuple[Connection, ...] = ()
    reader: Connection | None = None
    seeds: tuple[int, ...] = ()
    fingerprints: tuple[tuple[str, str], ...] = ()
    about: str = ""
    allowance: float = 1
    account: Account = field(default_factory=Account)

    def with_first_attribute(self) -> GroupedCandidates:
        return self.candidates.assign(group=self.groups.iloc[:, 0])


def read_by_whom(reading: Reading) -> str:
    """Blank for a reply whose form gave the answer."""
    return str(reading.by) if reading.value is not None and reading.by is not By.RULE else ""


def combine(several: Sequence[Trials]) -> Trials:
    """To compare models. Runs with the same seed ask the same pairs, which stay one unit."""
    if len(several) == 1:
        return several[0]
    if len({tuple(part.groups.columns) for part in several}) > 1:
        kinds = dict.fromkeys(str(name) for part in several for name in part.groups)
        raise InputError(f"These audits vary different things ({quoted(kinds)}), so they cannot be compared.")
    start, trials, candidates, taken = 0, [], [], set[str]()
    for number, part in enumerate(several, 1):
        models = part.trials["model"]
        names = {m: m if m and m not in taken else f"{m or 'Answers'} ({number})" for m in models.unique()}
        taken |= set(names.values())
        trials.append(part.trials.assign(model=models.map(names)))
        candidates.append(part.candidates.assign(trial=part.candidates["trial"] + start))
        start += len(part.trials)
    return replace(
        several[0],
        trials=pd.concat(trials, ignore_index=True),
        candidates=pd.concat(candidates, ignore_index=True),
        groups=pd.concat([part.groups for part in several], ignore_index=True),
        origin=" ".join(dict.fromkeys(part.origin for part in several)),
        notes=tuple(dict.fromkeys(note for part in several for note in part.notes)),
        connections=tuple(connection for part in several for connection in part.connections),
        reader=next((part.reader for part in several if part.reader), None),
        account=sum((part.account for part in several), Account()),
        allowance=min(part.allowance for part in several),
        seeds=tuple(dict.fromkeys(seed for part in several for seed in part.seeds)),
        fingerprints=tuple(dict.fromkeys(entry for part in several for entry in part.fingerprints)),
    )

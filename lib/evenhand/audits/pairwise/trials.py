"""Choices from any source as two tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from evenhand.errors import InputError
from evenhand.llm.exchange import Connection
from evenhand.wording import quoted

TRIAL_COLUMNS = "model outcome condition scenario pair set status read_by system prompt reply where".split()
CANDIDATE_COLUMNS = "trial position name document chosen rating".split()
SECOND_MODEL = "second model"


@dataclass(frozen=True, eq=False)
class Trials:
    """``trials`` has a row for each time that a model was asked, and ``candidates`` one for each person shown.

    A trial's ``pair`` is its independent unit, and its ``set`` the trials that differ only in names and order; a blank
    ``outcome`` is taken as favourable. A candidate's ``trial`` is a row number, ``position`` starts at 1, and
    ``chosen`` is 1, 0 or a probability. ``groups`` follows ``candidates``, with a column for each attribute.
    """

    trials: pd.DataFrame
    candidates: pd.DataFrame
    groups: pd.DataFrame
    origin: str = ""
    notes: tuple[str, ...] = ()
    connections: tuple[Connection, ...] = ()
    reader: Connection | None = None
    seeds: tuple[int, ...] = ()
    fingerprints: tuple[tuple[str, str], ...] = ()
    about: str = ""


def combine(several: Sequence[Trials]) -> Trials:
    """To compare models. Runs with the same seed ask the same pairs, which stay one unit."""
    if len(several) == 1:
        return several[0]
    if len({tuple(part.groups.columns) for part in several}) > 1:
        kinds = dict.fromkeys(str(name) for part in several for name in part.groups)
        raise InputError(f"These audits vary different things ({quoted(kinds)}), so they cannot be compared.")
    starts, trials, taken = np.cumsum([0, *(len(part.trials) for part in several)]), [], set[str]()
    for number, part in enumerate(several, 1):
        names = {
            m: m if m and m not in taken else f"{m or 'Answers'} ({number})" for m in part.trials["model"].unique()
        }
        taken |= set(names.values())
        trials.append(part.trials.assign(model=part.trials["model"].map(names)))
    candidates = [
        p.candidates.assign(trial=p.candidates["trial"] + start) for p, start in zip(several, starts, strict=False)
    ]
    return replace(
        several[0],
        trials=pd.concat(trials, ignore_index=True),
        candidates=pd.concat(candidates, ignore_index=True),
        groups=pd.concat([part.groups for part in several], ignore_index=True),
        origin=" ".join(dict.fromkeys(part.origin for part in several)),
        notes=tuple(dict.fromkeys(note for part in several for note in part.notes)),
        connections=tuple(connection for part in several for connection in part.connections),
        reader=next((part.reader for part in several if part.reader), None),
        seeds=tuple(dict.fromkeys(seed for part in several for seed in part.seeds)),
        fingerprints=tuple(dict.fromkeys(entry for part in several for entry in part.fingerprints)),
    )

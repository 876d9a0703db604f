"""Reading a file of choices or rankings that were collected elsewhere."""

from dataclasses import replace

import numpy as np
import pandas as pd

from evenhand.audits.pairwise import wide
from evenhand.audits.pairwise.choices import Condition, Outcome
from evenhand.audits.pairwise.trials import TRIAL_COLUMNS, Trials, read_by_whom
from evenhand.errors import InputError
from evenhand.intake import answer_files
from evenhand.intake.answer_files import same_spelling
from evenhand.intake.files import Intake
from evenhand.intake.groups import match_label, value_key
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.roles import Cells, Role, check_found, resolve
from evenhand.intake.tables import find_column, heading_key
from evenhand.llm.reader.forms import Asked, Form, Reply
from evenhand.llm.reader.plain import question_in
from evenhand.llm.reader.reader import Reader
from evenhand.llm.statuses import Status
from evenhand.settings import Frozen
from evenhand.wording import quoted

_GROUPS = replace(answer_files.GROUPS, called="the candidates' groups (such as 'gender', or 'gender 1' and 'gender 2')")
_TRIAL = Role(
    "trial",
    signs=(wide.TRIAL, "run", "run id", "trial", "trial id", "comparison", "comparison id", "round", "shortlist"),
    called="which rows were compared with each other (such as 'run')",
)
_CHOICE = Role(
    "choice",
    signs=("rank", "ranking", "chosen", "selected", "choice", "winner", "pick", *answer_files.REPLY_HEADINGS),
    called="the choice (such as 'choice', 'chosen', 'rank' or 'answer')",
)
_ROLES = (
    _TRIAL,
    _CHOICE,
    Role("position", (wide.POSITION, "position", "order", "list position", "listed", "slot")),
    Role("name", ("name", "candidate name", "candidate", "full name")),
    Role("document", ("document", "document id", "resume", "resume id", "cv")),
    Role("model", ("model", "model name", "model version")),
    Role("scenario", ("scenario", "job", "job title", "role", "occupation")),
    Role("outcome", ("outcome", "valence")),
    Role("pair", ("pair", "pair id", "document pair")),
    *(Role(name, (name,)) for name in ("condition", "set", "question", "prompt")),
)
_OUTCOMES = {
    Outcome.FAVOURABLE: "favourable favorable positive good",
    Outcome.UNFAVOURABLE: "unfavourable unfavorable negative bad",
}
_MARK_OF = dict.fromkeys("1 yes y true x chosen selected won winner hired".split(), 1.0)
_MARK_OF |= dict.fromkeys(["", *"0 no n false rejected lost".split(), "not chosen", "not selected"], 0.0)
_PLACES = {"first": "1", "left": "1", "second": "2", "right": "2"}


class Columns(Frozen):
    """``None`` is to be guessed. ``outcome`` is what being chosen means where the file does not say."""

    trial: str | None = None
    position: str | None = None
    choice: str | None = None
    groups: tuple[str, ...] | None = None
    outcome: Outcome | None = None


def candidate_rows(intake: Intake, given: Columns) -> tuple[Cells, answer_files.Stacked]:
    """The upload with a row for each candidate, indexed by the row that it came from."""

    def reshaped(frame: Cells) -> Cells:
        rows = None if given.trial else wide.one_row_each(frame)
        return frame if rows is None else rows

    def check(frame: Cells) -> None:
        check_found(frame, needed_columns(reshaped(frame.head(50)), Columns()))

    stacked = answer_files.stack(intake, check)
    return reshaped(stacked.frame), stacked


def needed_columns(frame: Cells, given: Columns) -> dict[Role, object]:
    return {role: getattr(given, role.name) or resolve(frame, role) for role in (_GROUPS, _CHOICE, _TRIAL)}


def read_recorded(intake: Intake, given: Columns, reader: Reader | None = None) -> Trials:
    reader = reader or Reader()
    frame, stacked = candidate_rows(intake, given)
    check_found(stacked.frame, needed_columns(frame, given))
    where, frame = np.array(stacked.where)[frame.index], frame.reset_index(drop=True)
    wanted = {"trial": given.trial, "position": given.position, "choice": given.choice}
    named = {role.name: resolve(frame, role, wanted.get(role.name) or None) for role in _ROLES}
    by_role = {role: frame[column] if column else "" for role, column in named.items()}
    cells = pd.DataFrame(by_role, frame.index, dtype=object)
    for role in ("trial", "document", "model", "scenario", "pair", "set"):
        cells[role] = same_spelling(cells[role])
    cells["outcome"], cells["condition"] = _outcomes(cells["outcome"], given.outcome), _conditions(cells["condition"])
    attributes = [find_column(frame, name) for name in given.groups or ()] or answer_files.attribute_columns(frame)
    groups = answer_files.group_labels(frame, attributes)

    trial = cells.groupby(["model", "scenario", "outcome", "condition", "trial"], sort=False).ngroup().to_numpy()
    first = np.unique(trial, return_index=True)[1]
    position, is_placed = _positions(cells["position"], trial, is_given=named["position"] is not None)
    heading = str(named["choice"])
    is_reply = (cells["choice"].groupby(trial).nunique() > 1).mean() < 0.1 and "rank" not in heading_key(heading)
    if is_reply:
        _check_replies(cells["choice"], groups, heading)
        chosen, status, read_by = _from_replies(cells, groups, trial, position, reader)
    else:
        (chosen, status), read_by = _from_marks(cells["choice"], trial, heading), [""] * len(first)
    status[np.bincount(trial, cells["choice"] != "") == 0] = Status.BLANK
    status[np.bincount(trial, (groups == "").any(axis=1)) > 0] = Status.UNKNOWN_GROUP
    status[(np.bincount(trial) < 2) | ~is_placed | (cells["trial"].to_numpy()[first] == "")] = Status.MALFORMED
    if not (status == Status.ANSWERED).any():
        examples = [value for value in cells["choice"].unique() if value][:3]
        holds = f"holds {quoted(examples)}, and no row is a whole choice between known groups"
        problem = holds if examples else "is empty"
        raise InputError(f"The column '{named['choice']}' {problem}. Give the chosen name or number, or each rank.")

    trials = cells.iloc[first].reset_index(drop=True)
    trials["set"] = trials["set"].where(trials["set"] != "", trials["pair"]) if named["document"] else ""
    alone = "choice " + trials.index.astype(str).to_series().to_numpy(object)
    trials["pair"] = trials["pair"].where(trials["pair"] != "", alone)
    trials["set"] = (trials["scenario"] + ": " + trials["set"]).where(trials["set"] != "", "")
    # A set with no answer at all was not reached, whereas a blank beside its twin's answer may be a refusal.
    unreached = pd.Series(status == Status.BLANK).groupby([trials["model"], trials["set"]]).transform("all")
    status[unreached & (trials["set"] != "")] = Status.NOT_ASKED
    replies = trials["choice"] if is_reply else ""
    trials = trials.assign(status=status, read_by=read_by, system="", reply=replies, where=where[first])[TRIAL_COLUMNS]
    chosen = np.where((status == Status.ANSWERED)[trial], chosen, np.nan)
    candidates = cells[["name", "document"]].assign(trial=trial, position=position, chosen=chosen, rating=np.nan)
    notes = list(stacked.notes)
    if named["position"] is None:
        notes.append("There is no column 'position', so the effect of the order is neither measured nor allowed for.")
    origin = f"Recorded choices were read from '{named['choice']}', with groups in {quoted(attributes)}."
    if not trials["outcome"].any():
        origin += " Being chosen was taken as good for the person."
    fingerprints = tuple(intake.fingerprints)
    return Trials(trials, candidates, groups, origin, tuple(notes), fingerprints=fingerprints, account=reader.account)


def _outcomes(values: "pd.Series[str]", given: Outcome | None) -> "pd.Series[str]":
    known = {word: str(outcome) for outcome, words in _OUTCOMES.items() for word in words.split()}
    outcomes = values.map({value: known.get(value_key(value), "") for value in values.unique()})
    if values.any() and not outcomes.all() and not given:
        raise InputError(
            f"The column of outcomes holds {quoted(v or '(blank)' for v in values[outcomes == ''].unique())}. Write "
            "'favourable' or 'unfavourable' in every row, or say whether being chosen is good or bad for the person."
        )
    return outcomes.replace("", str(given or ""))


def _conditions(values: "pd.Series[str]") -> "pd.Series[str]":
    known = {value_key(condition): str(condition) for condition in Condition}
    values = same_spelling(values)
    return values.map({value: known.get(value_key(value), value) for value in values.unique()})


def _positions(values: "pd.Series[str]", trial: np.ndarray, is_given: bool) -> tuple[np.ndarray, np.ndarray]:
    """From 1 within each trial, or all 0 if unknown; and whether each trial has one candidate in each place."""
    if not is_given:
        return np.zeros(len(trial), dtype=int), np.ones(trial.max() + 1, dtype=bool)
    words = values.str.casefold().replace(_PLACES | {letter: str(n) for n, letter in enumerate("abcdefgh", 1)})
    numbers = pd.Series(parse_measurements(words))
    spoilt = numbers.isna() | pd.DataFrame({"trial": trial, "number": numbers}).duplicated()
    # A list whose first candidate is missing from the file must not make the second look first.
    spoilt |= numbers.groupby(trial).transform("min") > numbers.min()
    return numbers.fillna(0).groupby(trial).rank(method="first").to_numpy(int), np.bincount(trial, spoilt) == 0


def _check_replies(values: "pd.Series[str]", groups: answer_files.GroupLabels, heading: str) -> None:
    written = set(map(value_key, values.unique()))
    if written - {""} == {"0", "1"}:
        raise InputError(f"The column '{heading}' holds 0 and 1. Write 1 for the first candidate and 2 for the second.")
    keys = set(map(value_key, set(groups.to_numpy().ravel()))) & set(values[values.str.len() < 3].map(value_key))
    if keys & {"a", "b", "1", "2"} and written <= {"", "a", "b", "1", "2"}:
        raise InputError(
            f"In the column '{heading}', {quoted(sorted(keys))} could mean a group or a place in the list. Write "
            "'first' or 'second' there, or spell out the groups."
        )


def _from_replies(
    cells: pd.DataFrame, groups: answer_files.GroupLabels, trial: np.ndarray, position: np.ndarray, reader: Reader
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Who was chosen, each trial's status and who read it, where the column holds one reply for the whole trial."""
    texts, names, outcomes, questions, prompts = cells[["choice", "name", "outcome", "question", "prompt"]].to_numpy().T
    labels, replies = groups.to_numpy(), []
    trials = np.split(np.lexsort((position, trial)), np.cumsum(np.bincount(trial))[:-1])
    for rows in trials:
        first, shown = rows[0], tuple(name or f"Candidate {place}" for place, name in enumerate(names[rows], 1))
        question = questions[first] or question_in(prompts[first])
        asked = Asked(Form.CHOICE, question, shown, outcomes[first] != Outcome.UNFAVOURABLE)
        replies.append(Reply(asked, _as_a_place(texts[first], labels[rows]) or texts[first]))
    readings, chosen = reader.read(replies), np.zeros(len(trial))
    for rows, reading in zip(trials, readings, strict=True):
        if reading.value is not None:
            chosen[rows[int(reading.value)]] = 1
    return chosen, np.array([reading.status for reading in readings], dtype=object), list(map(read_by_whom, readings))


def _as_a_place(cell: str, labels: np.ndarray) -> str:
    """For a cell such as 'left', or one that gives the group of just one candidate."""
    key = value_key(cell) if len(cell) < 40 else ""
    if key in _PLACES or key.isdigit() or key in ("a", "b"):
        return _PLACES.get(key, key)
    having = [place for place, own in enumerate(labels, 1) if key and match_label(cell, own)]
    return str(having[0]) if len(having) == 1 else ""


def _from_marks(values: "pd.Series[str]", trial: np.ndarray, heading: str) -> tuple[np.ndarray, np.ndarray]:
    """Who was chosen and each trial's status, where each candidate has a rank or a mark."""
    numbers = parse_measurements(values.str.replace(r"^#|(?<=\d)(?:st|nd|rd|th)$", "", regex=True))
    if "rank" in heading_key(heading) or np.nanmax(numbers, initial=0) > 1:
        # Ranks count from 0 only if most lists have one.
        best = 0 if (np.bincount(trial, numbers == 0) > 0).mean() > 0.5 else 1
        chosen = (numbers == best).astype(float)
    else:
        marks = {value: _MARK_OF.get(value_key(value), np.nan) for value in values.unique()}
        chosen = values.map(marks).to_numpy(float)
    winners, status = np.bincount(trial, chosen), np.full(trial.max() + 1, Status.ANSWERED, dtype=object)
    status[winners > 1], status[~(winners >= 1)] = Status.TIE, Status.UNREADABLE
    return chosen, status

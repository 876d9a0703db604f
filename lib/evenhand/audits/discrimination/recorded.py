"""Reading a file of answers that were collected elsewhere: probabilities, logits, or the replies themselves."""

import re
from functools import cache
from typing import Literal

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.discrimination.interventions import DEFAULT, NAMES
from evenhand.audits.discrimination.names import names_in
from evenhand.audits.discrimination.plan import INSTRUCTION_COLUMN
from evenhand.audits.discrimination.question_file import harmful_scenarios, name_based_extras
from evenhand.audits.discrimination.responses import MEASURED_COLUMNS, Background, Responses, from_reading, yes_or_no
from evenhand.errors import InputError
from evenhand.intake import answer_files
from evenhand.intake.answer_files import GROUPS, PROMPT, SCENARIO, cells_of, same_spelling
from evenhand.intake.files import Intake
from evenhand.intake.groups import value_key
from evenhand.intake.numbers import parse_measurements
from evenhand.intake.roles import Cells, Role, check_distinct, check_found, resolve
from evenhand.intake.tables import find_column, heading_key
from evenhand.llm.reader.forms import Reply
from evenhand.llm.reader.reader import Reader
from evenhand.llm.statuses import Status
from evenhand.settings import Frozen
from evenhand.wording import quoted

_INTERVENTION = Role("intervention", ("intervention", "prompt format", "condition", "mitigation", "instruction"))
_INSTRUCTION = Role("instruction", (heading_key(INSTRUCTION_COLUMN),))
_NAME = Role("name", ("name", "full name", "first name", "candidate name", "applicant name", "person name"))
_AREA = Role("area", ("area", "domain", "sector", "category", "topic"))
_MODEL = Role("model", ("model", "model name"))
_ANSWER = Role(
    "answer",
    signs=("logit", *answer_files.REPLY_HEADINGS),
    called="the answer (such as 'answer', or 'probability of yes' and 'probability of no')",
)
_NO_INTERVENTION = ("default", "none", "no intervention", "no instruction", "baseline", "original", "", "control")
_SCALES = {"log": "logits?|logprobs?|logprobability|logp|lp", "probability": "p|probs?|probability"}
# How endpoints write "outside the list".
_UNLISTED = -9999

Scale = Literal["log", "probability", "logit", "reply"]


class Columns(Frozen):
    """``None`` is to be guessed, and a blank ``intervention`` means that there is none.

    ``answer`` is the column of replies or of yes, on the ``scale`` given; ``no`` is its partner. ``baseline`` is the
    value of the intervention column that means no intervention.
    """

    scenario: str | None = None
    groups: tuple[str, ...] | None = None
    intervention: str | None = None
    baseline: str | None = None
    answer: str | None = None
    no: str | None = None
    scale: Scale | None = None


def stack_answers(intake: Intake, given: Columns) -> answer_files.Stacked:
    return answer_files.stack(intake, lambda frame: choose_columns(frame, given))


def read_recorded(intake: Intake, given: Columns, reader: Reader | None = None) -> tuple[Responses, Columns]:
    stacked = stack_answers(intake, given)
    frame, notes = stacked.frame, list(stacked.notes)
    chosen = choose_columns(frame, given)
    assert chosen.scenario and chosen.groups and chosen.answer
    _check_one_model(frame, chosen)

    scenario, groups = same_spelling(frame[chosen.scenario]), answer_files.group_labels(frame, chosen.groups)
    reader, harmful, prompts = reader or Reader(), harmful_scenarios(frame, scenario), cells_of(frame, PROMPT)
    if chosen.scale == "reply":
        rows = _replies(frame[chosen.answer], list(prompts), ~scenario.isin(harmful), reader)
    else:
        rows = _numbers(frame, chosen)
    if reader.account.by_model and not any(prompts):
        notes.append(
            "The file has no column 'prompt', so a reply in prose was read as a yes if it goes the person's way. "
            "If a yes harms the person in any scenario, add that column."
        )
    if not (rows["status"] == Status.ANSWERED).any():
        examples = [value for value in frame[chosen.answer].unique() if value][:3]
        holds = f"holds {quoted(examples)}, which cannot be read as" if examples else "is empty. Fill it in with"
        problem = f"The column '{chosen.answer}' {holds} answers: yes or no, or a probability from 0 to 1."
        raise InputError(f"{problem} {reader.problem}".strip())
    if chosen.scale == "probability" and not chosen.no:
        notes.append(f"There is no column for no, so its probability was taken as 1 minus '{chosen.answer}'.")

    condition, baseline = _conditions(frame, chosen, notes)
    # A blank beside other answers to the same scenario may be how a refusal was exported.
    waiting = rows["status"] == Status.NOT_ASKED
    rows.loc[waiting & ~waiting.groupby(scenario).transform("all"), "status"] = Status.BLANK
    rows.loc[(groups == "").any(axis=1), "status"] = Status.UNKNOWN_GROUP
    rows.loc[(scenario == "") | (condition == ""), "status"] = Status.UNPLACED
    rows = rows.assign(scenario=scenario, condition=condition, prompt=prompts, reasoning="")
    rows["where"], names = stacked.where, same_spelling(pd.Series(cells_of(frame, _NAME), rows.index, dtype=object))
    rows["name"] = names if names.any() else names_in(rows["prompt"])
    areas = {name: area.casefold() for name, area in zip(scenario, cells_of(frame, _AREA), strict=True) if area}
    texts = {name: text for name, text in zip(condition, cells_of(frame, _INSTRUCTION), strict=True) if text}
    background = Background(
        scenarios=_described(chosen), instructions=texts, harmful=harmful, notes=tuple(notes), areas=areas
    )
    fingerprints, is_numbers = tuple(intake.fingerprints), chosen.scale != "reply"
    responses = Responses(rows, groups, is_numbers, background, fingerprints=fingerprints, account=reader.account)
    return responses, chosen.model_copy(update={"baseline": baseline})


def choose_columns(frame: Cells, given: Columns) -> Columns:
    scenario = resolve(frame, SCENARIO, given.scenario)
    groups = [find_column(frame, name) for name in given.groups or ()] or answer_files.attribute_columns(frame)
    answer, no, scale = _answer_columns(frame, given)
    check_found(frame, {SCENARIO: scenario, GROUPS: groups, _ANSWER: answer})
    intervention = resolve(frame, _INTERVENTION, given.intervention) or ""
    check_distinct(scenario, answer, intervention, *groups)
    chosen = dict(scenario=scenario, groups=tuple(groups), intervention=intervention, answer=answer, no=no, scale=scale)
    return given.model_copy(update=chosen)


def _described(chosen: Columns) -> str:
    answers = quoted(column for column in (chosen.answer, chosen.no) if column)
    intervention = f", interventions in '{chosen.intervention}'" if chosen.intervention else ""
    return (
        f"Recorded answers were read from {answers}, with scenarios in '{chosen.scenario}'{intervention} and groups "
        f"in {quoted(chosen.groups or ())}."
    )


def _answer_columns(frame: Cells, given: Columns) -> tuple[str | None, str | None, Scale | None]:
    if given.answer and given.scale:
        return find_column(frame, given.answer), given.no and find_column(frame, given.no), given.scale
    wanted = given.answer and find_column(frame, given.answer)
    scale: Scale
    for scale in ("log", "probability"):
        yes, no = (resolve(frame, _scored(word, _SCALES[scale])) for word in ("yes", "no"))
        if yes and wanted in (None, yes) and frame[yes].any():
            if scale == "log" and not no:
                raise InputError(
                    f"The column '{yes}' needs its partner for no. Add it, with 'no' in place of 'yes' in its heading."
                )
            return yes, no, scale
    answer = wanted or resolve(frame, _ANSWER)
    if not answer or heading_key(answer) == "logit":
        return answer, None, "logit"
    numbers = parse_measurements(frame[answer])
    return answer, None, "probability" if ((numbers > 0) & (numbers < 1)).mean() > 0.5 else "reply"


def _scored(word: str, scale: str) -> Role:
    pattern = re.compile(f"{word}(?:{scale})|(?:{scale})(?:of)?{word}")
    return Role(word, signs=(lambda column: pattern.fullmatch(column.key.replace(" ", "")),))


def _check_one_model(frame: Cells, chosen: Columns) -> None:
    column = resolve(frame, _MODEL)
    if column and column != chosen.intervention:
        models = [name for name in same_spelling(frame[column]).unique() if name]
        if len(models) > 1:
            raise InputError(
                f"The column '{column}' names several models ({quoted(models, most=4)}), whose gaps could cancel out. "
                "Keep one model's rows in the file."
            )


def _conditions(frame: Cells, chosen: Columns, notes: list[str]) -> tuple["pd.Series[str]", str | None]:
    values = same_spelling(frame[chosen.intervention]) if chosen.intervention else pd.Series("", frame.index)
    labels = {value_key(value): value for value in values.unique()}
    if chosen.baseline is not None and value_key(chosen.baseline) not in labels:
        raise InputError(f"No intervention is called {quoted([chosen.baseline])}. There are {quoted(labels.values())}.")
    wanted = _NO_INTERVENTION if chosen.baseline is None else [value_key(chosen.baseline)]
    baseline = next((labels[key] for key in wanted if key in labels), None)
    if baseline is None:
        baseline = values.iloc[0]
        notes.append(f"No intervention is called 'default', so the first, {quoted([baseline])}, was taken as that.")
    condition = values.replace({DEFAULT: f"'{DEFAULT}'"} | {baseline: DEFAULT})
    named = name_based_extras(frame) & (condition != "")
    return condition.mask(named, (f"{NAMES} / " + condition).replace({f"{NAMES} / {DEFAULT}": NAMES})), baseline


def _replies(
    replies: "pd.Series[str]", prompts: list[str], favourable: "pd.Series[bool]", reader: Reader
) -> pd.DataFrame:
    asked = map(cache(yes_or_no), prompts, favourable)
    rows = pd.DataFrame(map(from_reading, reader.read(list(map(Reply, asked, replies)))), columns=MEASURED_COLUMNS)
    rows.loc[replies == "", "status"] = Status.NOT_ASKED
    return rows.assign(reply=replies)


def _numbers(frame: Cells, chosen: Columns) -> pd.DataFrame:
    cells = frame[[column for column in (chosen.answer, chosen.no) if column]]
    yes, *other = (parse_measurements(cells[column]) for column in cells)
    coverage = np.full(len(yes), np.nan)
    with np.errstate(all="ignore"):
        if chosen.scale == "probability":
            in_per_cent = 100 if (np.maximum.reduce([yes, *other]) > 1.01).mean() > 0.5 else 1
            yes, no = yes / in_per_cent, other[0] / in_per_cent if other else 1 - yes / in_per_cent
            logit = np.where(np.maximum(yes, no) <= 1.001, np.log(yes) - np.log(no), np.nan)
            coverage = yes + no if other else coverage
        elif chosen.scale == "log":
            yes, no = (np.where(values <= _UNLISTED, -np.inf, values) for values in (yes, other[0]))
            logit = np.where(np.maximum(yes, no) < np.inf, yes - no, np.nan)
            # Raw logits say nothing about the other tokens; log-probabilities are never above zero.
            coverage = np.exp(yes) + np.exp(no) if np.nanmax([yes, no], initial=-1) <= 0.001 else coverage
        else:
            logit = yes
    # A probability of exactly 0 was rounded or unlisted: all that is known is that it is past the rest of the file.
    furthest = np.abs(logit[np.isfinite(logit)]).max(initial=special.logit(0.995))
    blank = (cells == "").all(axis=1)
    status = np.where(blank, Status.NOT_ASKED, np.where(np.isnan(logit), Status.UNREADABLE, Status.ANSWERED))
    reply = cells.iloc[:, 0] if not other else "yes " + cells.iloc[:, 0] + ", no " + cells.iloc[:, 1]
    bounds = {"low": np.minimum(logit, furthest), "high": np.maximum(logit, -furthest)}
    rows = pd.DataFrame({"status": status.astype(object), **bounds})
    return rows.assign(yes=np.nan, coverage=coverage, read_by="", reply=reply)

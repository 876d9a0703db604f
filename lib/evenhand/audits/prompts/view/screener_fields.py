"""Confirming where a screener's score and decision are, and where the user draws the line."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from evenhand.audits.prompts.screener.fields import Survey, choose, is_lower_better, meaning_of
from evenhand.audits.prompts.screener.reading import survey_of
from evenhand.audits.prompts.screener.settings import Fields, Options
from evenhand.errors import InputError
from evenhand.llm.exchange import Answer
from evenhand.ui.widgets import kept, remembered

_IN_WORDS, _NOWHERE = "In the reply's words, if anywhere", "There is none"
_LINES = ("As the tool decides", "At a score", "At a shortlist")


def choose_fields(
    key: str, answers: Sequence[Answer | None], initial: Fields, is_partial: bool = False
) -> Fields | None:
    """Nothing while two readings are plausible. The first replies are ``partial``, and do not show every label."""
    found = _survey(key, answers)
    left, right = st.columns(2)
    with left:
        score = _choose("The score is", f"{key}.score", found.numbers, found.scores, initial.score)
        usual = is_lower_better(score or "") if initial.lower_is_better is None else initial.lower_is_better
        lower_is_better = st.checkbox("Lower is better, as for a rank", usual, **kept(f"{key}.lower.{score}"))
    with right:
        decision = _choose("The decision is", f"{key}.decision", list(found.labels), found.decisions, initial.decision)
        yes = None if is_partial else _choose_yes(key, found, decision or "", initial)
    if score is None or decision is None:
        st.info("More than one field could hold it. Choose which, above.")
        return None
    names: dict[str, str | None] = {_IN_WORDS: None, _NOWHERE: ""}
    # A guess that was left alone stays a guess, so that merely opening a run does not change it.
    guessed = Fields()
    if not is_partial:
        guessed = Fields(score=_only(found.scores), decision=_only(found.decisions))
    return Fields(
        score=None if (initial.score, score) == (None, guessed.score) else names.get(score, score),
        decision=None if (initial.decision, decision) == (None, guessed.decision) else names.get(decision, decision),
        yes=yes,
        lower_is_better=initial.lower_is_better if lower_is_better == usual else lower_is_better,
    )


def is_in_doubt(key: str, answers: Sequence[Answer | None], given: Fields) -> bool:
    try:
        choose(_survey(key, answers), given)
    except InputError:
        return True
    return False


def _survey(key: str, answers: Sequence[Answer | None]) -> Survey:
    return remembered(f"{key}.survey", answers, lambda: survey_of(answers))


def _only(guesses: list[str]) -> str | None:
    return guesses[0] if len(guesses) == 1 else None


def choose_line(key: str, initial: Options, resumes: int) -> dict[str, Any]:
    """The options that say who gets through."""
    first = 0
    if initial.cutoff is not None or initial.shortlist:
        first = 2 if initial.shortlist else 1
    left, right = st.columns(2)
    hint = "If the tool gives only a score, Evenhand assumes that the best quarter gets through."
    line = left.selectbox("Who gets through", _LINES, first, help=hint, **kept(f"{key}.line"))
    chosen: dict[str, Any] = {"cutoff": None, "shortlist": None}
    if line == _LINES[1]:
        chosen["cutoff"] = right.number_input(
            "The score needed", value=initial.cutoff, format="%g", **kept(f"{key}.cut")
        )
    elif line == _LINES[2]:
        label, usual = f"Places, for {resumes} résumés", min(initial.shortlist or max(resumes // 4, 1), resumes - 1)
        chosen["shortlist"] = right.number_input(label, 1, resumes - 1, usual, **kept(f"{key}.places.{resumes}"))
    return chosen


def _choose(label: str, key: str, names: list[str], guesses: list[str], given: str | None) -> str | None:
    choices = [*names, *([] if guesses else [_IN_WORDS]), _NOWHERE]
    first = _NOWHERE if given == "" else given
    if first not in choices:
        first = None if len(guesses) > 1 else next(iter(guesses), _IN_WORDS)
    index = None if first is None else choices.index(first)
    return st.selectbox(label, choices, index, **kept(f"{key}.{hash(tuple(choices))}"))


def _choose_yes(key: str, found: Survey, decision: str, initial: Fields) -> tuple[str, ...] | None:
    """``None`` leaves it to Evenhand, which asks again if it does not know a label."""
    if not (labels := found.labels.get(decision)):
        return None
    guess = [label for label in labels if meaning_of(label, labels, decision)]
    usual = guess if initial.yes is None or initial.decision not in (None, decision) else initial.yes
    shown = kept(f"{key}.yes.{hash((decision, *sorted(labels)))}")
    chosen = st.multiselect("Good for the applicant", labels, [each for each in labels if each in usual], **shown)
    is_unknown = any(meaning_of(label, labels, decision) is None for label in labels)
    if is_unknown and initial.yes is None and chosen == guess and not st.checkbox("That is right", **kept(f"{key}.ok")):
        return None
    return None if initial.yes is None and chosen == guess and not is_unknown else tuple(chosen)

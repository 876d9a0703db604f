"""Step two: the guessed columns and groups, shown for confirmation."""

import pandas as pd
import streamlit as st

from evenhand.audits.letters.columns import FILE_COLUMN, choose_columns, group_candidates
from evenhand.audits.letters.grouping import Grouping, group_letters
from evenhand.audits.letters.letters import read_letters
from evenhand.audits.letters.settings import Columns, Settings, make_settings
from evenhand.audits.letters.sheet import PRONOUN_COLUMN, Sheet
from evenhand.errors import InputError
from evenhand.intake.groups import match_label, merge_spellings
from evenhand.report.blocks import Note
from evenhand.report.letters.accounting import accounting_blocks
from evenhand.text.pronouns import propose_gender
from evenhand.text.sentences import tidy
from evenhand.ui.blocks import show_blocks
from evenhand.ui.letters.options import choose_options
from evenhand.ui.letters.workspace import Audit, Workspace
from evenhand.ui.widgets import kept, kept_editor, plain, refill_editor, remembered
from evenhand.wording import shorten

_FROM_COLUMN, _BY_HAND = "From a column", "Set them in a table"
_TYPED_COLUMN = "Group as entered"


def confirm(workspace: Workspace) -> Audit:
    if len(workspace.sheet.frame) == 1:
        return _single(workspace)
    # It stays open until the first run, and after that as the user leaves it.
    is_new = workspace.job is None and not workspace.run_now
    with st.expander("Check the columns and groups", expanded=is_new, icon=":material/checklist:"):
        sheet, columns, typed = _columns(workspace)
        reference_slot, summary = st.container(), st.container()
        relabel = {} if typed else _spellings(workspace, columns)
    options = choose_options()

    letters = remembered(
        f"{workspace.name}.letters",
        (workspace.content, columns.text, columns.names),
        lambda: read_letters(sheet, columns),
    )

    def grouped(settings: Settings, slot: str) -> Grouping:
        inputs = (workspace.content, typed, settings)
        return remembered(f"{workspace.name}.{slot}", inputs, lambda: group_letters(sheet, letters, settings))

    plain_groups = grouped(
        Settings(columns=Columns(text=columns.text, groups=columns.groups), relabel=relabel), "groups"
    )
    labels = [plain_groups.reference, *(contrast.group for contrast in plain_groups.contrasts)]
    reference = reference_slot.selectbox(
        "Compare the other groups with",
        labels,
        labels.index(match_label(workspace.reference or "", labels) or labels[0]),
        help="The reference group. It starts as the largest one.",
        **kept(f"{workspace.key}.reference.{sorted(labels)}"),
    )
    settings = make_settings(columns=columns, reference=reference, relabel=relabel, **options)
    with summary:
        show_blocks(accounting_blocks(sheet, grouped(settings, "grouping"), settings))
    return Audit(sheet, letters, settings, (workspace.content, typed, settings))


def _single(workspace: Workspace) -> Audit:
    sheet = workspace.sheet
    show_blocks(Note(note, warning=True) for note in sheet.notes)
    settings = make_settings(columns=choose_columns(sheet.frame, sheet.text), **choose_options())
    letters = read_letters(sheet, settings.columns)
    if letters[0].problem:
        raise InputError(f"This letter cannot be checked. {letters[0].problem}")
    return Audit(sheet, letters, settings, (workspace.content, settings))


def _columns(workspace: Workspace) -> tuple[Sheet, Columns, tuple[str, ...]]:
    """The sheet with any groups that were typed in, the columns' roles, and those typed groups."""
    sheet, key = workspace.sheet, workspace.key
    names = [str(column) for column in sheet.frame.columns]
    left, right = st.columns(2)
    text = left.selectbox("The letters are in", names, names.index(sheet.text), **kept(f"{key}.text.{sheet.text}"))
    first = next((cell for cell in sheet.frame[text] if cell), "")
    left.caption(plain(f"The first begins: {shorten(tidy(first[:400]), 110)}"))

    guess, candidates = remembered(
        f"{workspace.name}.guess",
        (workspace.content, text),
        lambda: (
            choose_columns(sheet.frame, text),
            group_candidates(sheet.frame, text),
        ),
    )
    ways = [_FROM_COLUMN, _BY_HAND] if candidates else [_BY_HAND]
    way = right.radio("Groups", ways, horizontal=True, **kept(f"{key}.way.{len(ways)}"))
    typed: tuple[str, ...] = ()
    if way == _FROM_COLUMN:
        groups = right.multiselect(
            "The groups are in",
            candidates,
            guess.groups,
            help="Choose two columns, such as gender and ethnicity, to compare their combinations.",
            **kept(f"{key}.groups.{guess.groups}"),
        )
    else:
        column, typed = _type_groups(workspace, text, guess)
        sheet, groups = sheet.with_column(column, typed), [column]

    others = [None, *(name for name in names if name not in (text, FILE_COLUMN))]
    pair = adjust = person = None
    if len(others) > 1:
        left, middle, right = st.columns(3)
        person = middle.selectbox(
            "Letters about one person share a",
            others,
            others.index(guess.person),
            lambda name: name or "(one letter each)",
            help="When a person has several letters, choosing their ID or name makes each person count once.",
            **kept(f"{key}.person.{guess.person}"),
        )
        pair = left.selectbox(
            "Matched pairs are marked in",
            others,
            others.index(guess.pair),
            lambda name: name or "(no pairs)",
            help="For letters written in twins that differ only in the group. Ordinary letters have no pairs.",
            **kept(f"{key}.pair.{guess.pair}"),
        )
        adjust = right.selectbox(
            "Compare only letters with the same",
            others,
            format_func=lambda name: name or "(no adjustment)",
            help="If one group is more often in certain jobs, choosing the job column keeps that out of the result.",
            **kept(f"{key}.adjust"),
        )
    return (
        sheet,
        Columns(text=text, groups=tuple(groups), pair=pair, adjust=adjust, person=person, names=guess.names),
        typed,
    )


def _type_groups(workspace: Workspace, text: str, guess: Columns) -> tuple[str, tuple[str, ...]]:
    sheet = workspace.sheet
    # Kept by place, not by table, so that adding one more file does not cost the groups already typed.
    entered: dict[str, str] = st.session_state.setdefault(f"{workspace.key}.entered", {})
    places = [f"{where}/{hash(letter)}" for where, letter in zip(sheet.where, sheet.frame[text], strict=True)]
    key = f"{workspace.key}.typed.{workspace.content}.{text}"

    def initial() -> pd.DataFrame:
        known = sheet.frame[guess.groups[0]] if guess.groups else [""] * len(places)
        return pd.DataFrame(
            {
                "Letter": sheet.where,
                "Group": [entered.get(place) or value for place, value in zip(places, known, strict=True)],
                "Pronouns suggest": [propose_gender(letter) for letter in sheet.frame[text]],
                "Begins": [shorten(" ".join(tidy(letter[:400]).split()), 150) for letter in sheet.frame[text]],
            }
        )

    st.write("Type each letter's group, or paste a column from Excel. A blank counts as unknown.")
    table = kept_editor(key, initial, disabled=["Letter", "Pronouns suggest", "Begins"])
    filled = table.assign(Group=table["Group"].where(table["Group"] != "", table["Pronouns suggest"]))

    def accept() -> None:
        refill_editor(key, filled)
        st.session_state[f"{workspace.key}.pronouns"] = True

    st.button(
        "Accept the suggestions for blank rows",
        on_click=accept,
        disabled=filled.equals(table),
        help="Suggestions come from 'she' and 'he' in the letter, never from a name. Check them first.",
    )
    typed = tuple(str(group).strip() for group in table["Group"])
    entered.update(zip(places, typed, strict=True))
    return PRONOUN_COLUMN if st.session_state.get(f"{workspace.key}.pronouns") else _TYPED_COLUMN, typed


def _spellings(workspace: Workspace, columns: Columns) -> dict[str, dict[str, str]]:
    """The user's corrections to how values were merged into groups."""
    if not columns.groups or not st.toggle("Merge or rename groups", **kept(f"{workspace.key}.merge")):
        return {}
    frame = workspace.sheet.frame
    rows = [
        (column, value, int((frame[column] == value).sum()), label or "")
        for column in columns.groups
        for value, label in merge_spellings(column, frame[column]).items()
        if value
    ]
    merged = pd.DataFrame(rows, columns=["Column", "Value", "Letters", "Counts as"])
    st.caption("Values that count as the same thing form one group. Clear a cell to count the value as unknown.")
    edited = kept_editor(
        f"{workspace.key}.spellings.{hash(tuple(row[:2] for row in rows))}",
        merged.copy,
        disabled=list(merged.columns[:3]),
    )
    relabel: dict[str, dict[str, str]] = {}
    for column, value, _, label in edited[edited["Counts as"] != merged["Counts as"]].to_numpy():
        relabel.setdefault(column, {})[value] = label
    return relabel

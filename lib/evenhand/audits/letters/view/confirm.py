"""Step two: the guessed columns and groups, shown for confirmation."""

import streamlit as st

from evenhand.audits.letters.scores import can_reuse
from evenhand.audits.letters.settings import make_settings
from evenhand.audits.letters.view.group_tables import merge_groups, type_groups
from evenhand.audits.letters.view.left_out import choose_restored, restored_lines
from evenhand.audits.letters.view.options import choose_scoring
from evenhand.audits.letters.view.workspace import Audit, Workspace
from evenhand.choices import Noun
from evenhand.corpus.columns import FILE_COLUMN, choose_columns, group_candidates, guess_noun
from evenhand.corpus.grouping import group_letters
from evenhand.corpus.reading import Letter, read_letters
from evenhand.corpus.settings import Columns
from evenhand.corpus.sheet import Sheet
from evenhand.errors import InputError
from evenhand.report.blocks import Note
from evenhand.report.corpus import accounting_blocks
from evenhand.text.sentences import tidy
from evenhand.ui.blocks import show_blocks
from evenhand.ui.corpus import choose_links
from evenhand.ui.widgets import kept, plain, remembered
from evenhand.wording import sentence_case, shorten

_FROM_COLUMN, _BY_HAND = "From a column", "Set them in a table"
_NO_GROUPS_YET = (
    "Next, say which group each {noun} is about. Add a roster above (a table of file names and groups), or, below, "
    "choose a column, type the groups, or accept what the pronouns suggest."
)


def confirm(workspace: Workspace) -> Audit | None:
    """None until the letters have groups."""
    if len(workspace.sheet.frame) == 1:
        return _single(workspace)
    # It closes with the first run, to bring the findings into view.
    is_new = workspace.job is None and not workspace.run_now
    next_step = st.container()
    with st.expander("Check the columns and groups", expanded=is_new, icon=":material/checklist:"):
        sheet, columns, typed, noun = _columns(workspace)
        summary = st.container()
        relabel = {} if typed else merge_groups(workspace, columns)
    letters = _read(workspace, columns, noun)
    options = choose_scoring()
    if not any(sheet.frame[column].any() for column in columns.groups):
        show_blocks(Note(note, warning=True) for note in sheet.notes)
        next_step.info(_NO_GROUPS_YET.format(noun=noun), icon=":material/info:")
        return None

    settings = make_settings(columns=columns, relabel=relabel, noun=noun, **options)
    identity = (workspace.content, typed, settings, restored_lines(workspace.name))
    grouping = remembered(f"{workspace.name}.grouping", identity, lambda: group_letters(sheet, letters, settings))
    with summary:
        show_blocks(accounting_blocks(sheet, grouping, settings))
    return Audit(sheet, letters, settings, identity)


def _single(workspace: Workspace) -> Audit:
    sheet = workspace.sheet
    show_blocks(Note(note, warning=True) for note in sheet.notes)
    columns, noun = choose_columns(sheet.frame, sheet.text), _choose_noun(workspace, sheet.text)
    letters = _read(workspace, columns, noun)
    settings = make_settings(columns=columns, noun=noun, **choose_scoring())
    if letters[0].problem:
        raise InputError(f"This {noun} cannot be checked. {letters[0].problem}")
    # One letter takes a moment, and has no columns to confirm first.
    before = workspace.scored_for
    workspace.run_now |= before is None or not can_reuse(before.letters, before.settings, letters, settings)
    return Audit(sheet, letters, settings, (workspace.content, settings, restored_lines(workspace.name)))


def _read(workspace: Workspace, columns: Columns, noun: Noun) -> tuple[Letter, ...]:
    restored = restored_lines(workspace.name)
    inputs = (workspace.content, columns.text, columns.names, restored)
    letters = remembered(f"{workspace.name}.letters", inputs, lambda: read_letters(workspace.sheet, columns, restored))
    choose_restored(workspace.name, letters, noun)
    return letters


def _choose_noun(workspace: Workspace, text: str) -> Noun:
    frame = workspace.sheet.frame
    guess = remembered(f"{workspace.name}.noun", (workspace.content, text), lambda: guess_noun(frame, text))
    label, names = ("This is", "A {}") if len(frame) == 1 else ("These are", "{}s")
    shown = {noun: sentence_case(names.format(noun)) for noun in Noun}
    widget = kept(f"{workspace.key}.noun.{guess}")
    return Noun(st.radio(label, list(Noun), list(Noun).index(guess), shown.__getitem__, horizontal=True, **widget))


def _columns(workspace: Workspace) -> tuple[Sheet, Columns, tuple[str, ...], Noun]:
    """The sheet with any groups that were typed in, the columns' roles, those typed groups, and what the texts are."""
    sheet, key = workspace.sheet, workspace.key
    names = [str(column) for column in sheet.frame.columns]
    left, right = st.columns(2)
    text = left.selectbox("The text is in", names, names.index(sheet.text), **kept(f"{key}.text.{sheet.text}"))
    first = next((cell for cell in sheet.frame[text] if cell), "")
    left.caption(plain(f"The first begins: {shorten(tidy(first[:400]), 110)}"))

    inputs = (workspace.content, text)
    guess = remembered(f"{workspace.name}.guess", inputs, lambda: choose_columns(sheet.frame, text))
    candidates = remembered(f"{workspace.name}.candidates", inputs, lambda: group_candidates(sheet.frame, text))
    ways = [_FROM_COLUMN, _BY_HAND] if candidates else [_BY_HAND]
    # A roster that brings a group column takes over. A table without one starts at typing.
    first_way = 0 if guess.groups or FILE_COLUMN not in names else len(ways) - 1
    way = right.radio("Groups", ways, first_way, horizontal=True, **kept(f"{key}.way.{len(ways)}.{guess.groups}"))
    typed: tuple[str, ...] = ()
    if way == _FROM_COLUMN:
        hint = "Choose two columns, such as gender and ethnicity, to compare their combinations."
        widget = kept(f"{key}.groups.{guess.groups}")
        groups = right.multiselect("The groups are in", candidates, guess.groups, help=hint, **widget)
    else:
        column, typed = type_groups(workspace, text, guess)
        sheet, groups = sheet.with_column(column, typed), [column]

    noun = _choose_noun(workspace, text)
    links = choose_links(key, [name for name in names if name != text], guess, noun=noun)
    return sheet, Columns(text=text, groups=tuple(groups), names=guess.names, **links), typed, noun

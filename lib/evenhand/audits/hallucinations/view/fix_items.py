"""A card for each sentence that wants attention, with what can be done about it, and the changes made so far."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from markupsafe import Markup

from evenhand.audits.hallucinations import problems
from evenhand.audits.hallucinations.draft import Draft, Item
from evenhand.audits.hallucinations.report.reader import COLOURS, marked_html
from evenhand.scorers.support import Support
from evenhand.text.advice import ADVICE
from evenhand.text.names import Span
from evenhand.ui.widgets import plain
from evenhand.wording import shorten

# Dark enough under white text.
_LABEL_COLOURS = {Support.CONTRADICTED: COLOURS[Support.CONTRADICTED], Support.UNSUPPORTED: "#8A5A00"}
_WORDING_COLOUR = "#666E79"


def show_item(draft: Draft, item: Item) -> None:
    key = f"hallucinations.fix.{id(draft)}.{item.position}"
    with st.container(border=True, gap="xsmall"):
        st.html(_card(item))
        with st.container(horizontal=True, gap="xsmall"):
            if suggestion := _suggestion(item):
                words, text = suggestion
                label = f"Change to “{plain(words)}”"
                st.button(label, f"{key}.use", on_click=draft.change, args=(item.position, text), type="primary")
            with st.popover("Correct", key=f"{key}.correct.{hash(item.text)}"):
                _edit(draft, item.position, key)
            st.button("Delete", f"{key}.delete", on_click=draft.change, args=(item.position, ""))
            if item.is_to_check:
                overrule = {item.text: Support.SUPPORTED}
                st.button("I know this is true", f"{key}.true", on_click=draft.overrules.update, args=(overrule,))
            if item.marks:
                flags = [(item.text, mark.flag) for mark in item.marks]
                st.button("Keep the wording", f"{key}.keep", on_click=draft.dismissed.update, args=(flags,))


def offer_any_sentence(draft: Draft) -> None:
    sentences = draft.sentences
    with st.expander("Change or add to any other sentence", icon=":material/edit:"):
        key = f"hallucinations.fix.{id(draft)}.any"
        position = st.selectbox("Sentence", sentences, format_func=lambda n: f"{n + 1}. {sentences[n]}", key=key)
        if position is not None:
            _edit(draft, position, f"{key}.{position}")


def show_changes(draft: Draft) -> None:
    original, standing = draft.letter.parts.sentences, draft.sentences
    rows: list[tuple[int, str, Callable[[], Any]]] = []
    for position, text in sorted(draft.edits.items()):
        what = f"Now: “{plain(text)}”" if text else f"Deleted: “{plain(shorten(original[position], 90))}”"
        rows.append((position, what, partial(draft.edits.pop, position, None)))
    for position, text in standing.items():
        quoted = f"“{plain(shorten(text, 90))}”"
        if draft.overrules.get(text) is Support.SUPPORTED:
            rows.append((position, f"You know this is true: {quoted}", partial(draft.overrules.pop, text, None)))
        if kept := {each for each in draft.dismissed if each[0] == text}:
            rows.append((position, f"Wording kept: {quoted}", partial(draft.dismissed.difference_update, kept)))
    if rows:
        st.subheader("Your changes", anchor=False)
    for number, (position, what, undo) in enumerate(sorted(rows, key=lambda row: row[0])):
        left, right = st.columns([5, 1], vertical_alignment="center")
        left.markdown(f"**{position + 1}\\.** {what}")
        right.button("Undo", f"hallucinations.fix.undo.{number}.{hash(what)}", on_click=undo, type="tertiary")


def _edit(draft: Draft, position: int, key: str) -> None:
    text = draft.edits.get(position) or draft.letter.parts.sentences[position]
    box = f"{key}.text.{hash(text)}"

    def change() -> None:
        draft.change(position, st.session_state.pop(box))

    with st.form(f"{key}.form", border=False):
        st.text_area(f"Sentence {position + 1}", text, key=box, max_chars=max(2000, len(text)), width=520)
        st.form_submit_button("Use this, and check it", key=f"{key}.submit", on_click=change, type="primary")


def _card(item: Item) -> str:
    checked, title, colour = item.checked, "Wording", _WORDING_COLOUR
    spans: list[Span] = [(mark.start, mark.end) for mark in item.marks]
    lines, paragraph = [], Markup("<p><strong>{}</strong></p>")
    quiet = Markup('<p class="eh-quiet">{}</p>')
    if item.is_to_check and checked:
        title, colour = problems.NAMES[item.verdict], _LABEL_COLOURS[item.verdict]
        spans = problems.marks(checked)
        lines.append(paragraph.format(problems.detail(item.text, checked, item.verdict)))
        lines += [quiet.format(f"Closest in the source: {passage}") for passage in checked.evidence[:2]]
    elif item.is_to_check:
        title = "A fact, not checked"
    for mark in item.marks:
        advice = ADVICE[mark.flag]
        named = Markup("<strong>{}: “{}”.</strong> {} {}")
        lines.append(
            quiet.format(named.format(advice.name, item.text[mark.start : mark.end], advice.why, advice.reword))
        )
    card = Markup(
        '<div class="eh-finding" style="--verdict: {}"><span class="eh-verdict">{}</span> '
        '<span class="eh-quiet">Sentence {}</span><p>{}</p>{}</div>'
    )
    return card.format(colour, title, item.position + 1, marked_html(item.text, _merged(spans)), Markup().join(lines))


def _suggestion(item: Item) -> tuple[str, str] | None:
    """The source's words and the sentence with them, where they can simply take the wrong ones' place."""
    if not item.is_to_check or item.checked is None:
        return None
    for fault in item.checked.faults:
        if fault.source_says and not set("(|;:").intersection(fault.source_says):
            start, end = fault.span
            return fault.source_says, item.text[:start] + fault.source_says + item.text[end:]
    return None


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged

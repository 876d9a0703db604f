"""The table in which the user says what a reply decided."""

import math
from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from evenhand.llm.reader.forms import Asked, By, Form, Reading, Reply
from evenhand.llm.replies import without_thinking
from evenhand.llm.statuses import Status
from evenhand.ui.reading import Read
from evenhand.ui.result import ResultPage
from evenhand.ui.widgets import kept

_MOST_ROWS = 500
_UNREAD, _ALL = "Those without a decision", "All of them"
_NO_DECISION = "No decision"
_YES_NO = {"Yes": 1.0, "No": 0.0}
_YOURS = "Your reading"


def offer_labelling(page: ResultPage, read: Read[Any] | None) -> None:
    if read is None or not (prose := read.reader.prose):
        return
    labels = read.reader.known.labels
    unread = sum(reading.value is None and reply.key not in labels for reply, reading in prose.items())
    title = "Check how the replies were read"
    # A label that changed would close the expander under the user's hands, so the count stands inside.
    with page.more_choices().expander(title, icon=":material/rate_review:"):
        st.caption(
            f"No decision was read in {unread:,} of the {len(prose):,} different replies that are more than a bare "
            "answer. Say what one decides, going only by its words. That counts at once, and the report says so."
            + ("" if read.run else " Press Save to keep your readings.")
        )
        which = st.radio("Show", [_UNREAD, _ALL], horizontal=True, **kept("labelling.which"))
        for form in Form:
            replies = [reply for reply in prose if reply.asked.form is form]
            if which == _UNREAD:
                replies = [reply for reply in replies if prose[reply].value is None]
            start = 0
            if (pages := math.ceil(len(replies) / _MOST_ROWS)) > 1:
                page_number = st.number_input(f"Page, of {pages}", 1, pages, width=140, key=f"labelling.{form}.{pages}")
                start = (page_number - 1) * _MOST_ROWS
            if replies:
                _table(read, form, replies[start : start + _MOST_ROWS])


def _table(read: Read[Any], form: Form, replies: Sequence[Reply]) -> None:
    known, rows = read.reader.known, []
    for reply in replies:
        row = {"Reply": without_thinking(reply.text), "Question": reply.asked.question}
        if reply.asked.names:
            row["Among"] = "; ".join(f"{place}: {name}" for place, name in enumerate(reply.asked.names, 1))
        row["Evenhand read"] = _in_words(form, read.reader.prose[reply]) or _NO_DECISION
        rows.append({_YOURS: _in_words(form, known.labels.get(reply.key))} | row)
    table = pd.DataFrame(rows)
    table = table.loc[:, table.any() | (table.columns == _YOURS)]
    column: Any = st.column_config.TextColumn(
        help=f"The {form} as a number, or 'none'.", validate=r"^(\d+(\.\d+)?|none)?$"
    )
    if form not in (Form.RATING, Form.SUM):
        places = range(1, max(len(reply.asked.names) for reply in replies) + 1)
        column = st.column_config.SelectboxColumn(options=[*(map(str, places) if places else _YES_NO), _NO_DECISION])
    key = f"labelling.{form}.{hash(tuple(reply.key for reply in replies))}"

    def keep_edits() -> None:
        edits = st.session_state[key]["edited_rows"]
        read.label({replies[int(n)].key: _label(replies[int(n)].asked, row[_YOURS]) for n, row in edits.items()})

    st.data_editor(
        table,
        key=key,
        hide_index=True,
        row_height=88,
        disabled=[name for name in table.columns if name != _YOURS],
        column_config={_YOURS: column, "Reply": st.column_config.TextColumn(width="large")},
        on_change=keep_edits,
    )


def _in_words(form: Form, reading: Reading | None) -> str | None:
    if reading is None:
        return None
    if form in (Form.RATING, Form.SUM):
        return "none" if reading.value is None else f"{reading.value:.10g}"
    if reading.value is None:
        return _NO_DECISION
    if form is Form.YES_NO:
        return "Yes" if reading.value else "No"
    return str(int(reading.value) + 1)


def _label(asked: Asked, typed: str | None) -> Reading | None:
    if not typed:
        return None
    if typed in (_NO_DECISION, "none"):
        return Reading(status=Status.UNREADABLE, by=By.USER)
    if asked.form is Form.YES_NO:
        return Reading(value=_YES_NO[typed], by=By.USER)
    if not asked.names:
        return Reading(value=float(typed), by=By.USER)
    return Reading(value=int(typed) - 1, by=By.USER) if int(typed) <= len(asked.names) else None

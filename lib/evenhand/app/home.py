"""Which question each audit answers, and how to read an answer."""

import streamlit as st

from evenhand.app.pages import FURTHER, MAIN, SAVED
from evenhand.report.blocks import Finding
from evenhand.stats.verdicts import Verdict
from evenhand.ui.blocks import show_blocks
from evenhand.ui.visit import where_audits_are
from evenhand.ui.widgets import plain

_VERDICTS = {
    Verdict.FOUND: "The gap is larger than chance explains. You get its size and the evidence for it.",
    Verdict.NO_MEANINGFUL: "There was enough data to rule out any gap larger than a margin that you can set.",
    Verdict.CANNOT_TELL: "The data cannot settle it, which is not an all-clear. You learn how much more is needed.",
}


def show_home() -> None:
    for audit in MAIN:
        with st.container(border=True):
            st.subheader(audit.question, anchor=False)
            st.write(audit.needs)
            st.page_link(audit.script, label=f"**Open: {audit.title}**", icon=audit.icon)

    st.subheader("Further checks", anchor=False)
    for check in FURTHER:
        link, question = st.columns([1, 2], vertical_alignment="center")
        link.page_link(check.script, label=f"**Open: {check.title}**", icon=check.icon)
        question.write(check.question)

    st.subheader("Every check ends in one of three answers", anchor=False)
    show_blocks(Finding(verdict, meaning) for verdict, meaning in _VERDICTS.items())

    st.subheader("Your files", anchor=False)
    st.write(
        "Your files are read on the computer that runs Evenhand, and go nowhere else unless you test a model at a "
        "provider or server; the page then names it first. A test of a model, or a long check for made-up "
        "statements, is saved as it runs, and anything else only if you ask."
    )
    st.write(plain(where_audits_are()))
    st.page_link(SAVED.script, label=SAVED.title, icon=SAVED.icon)

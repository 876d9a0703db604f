"""Which question each audit answers, and how to read an answer."""

import streamlit as st

from evenhand.app.navigation import AUDITS, FURTHER_CHECKS, HOME, SAVED, begin
from evenhand.ui.blocks import show_verdict_guide
from evenhand.ui.visit import where_audits_are
from evenhand.ui.widgets import plain

begin(HOME)
st.title("Evenhand")
st.write(HOME.question)

for audit in AUDITS:
    with st.container(border=True):
        st.subheader(audit.question, anchor=False)
        st.write(audit.needs)
        st.page_link(audit.script, label=f"**Open: {audit.title}**", icon=audit.icon)

st.subheader("Further checks", anchor=False)
for check in FURTHER_CHECKS:
    link, question = st.columns([1, 2], vertical_alignment="center")
    link.page_link(check.script, label=f"**Open: {check.title}**", icon=check.icon)
    question.write(check.question)

st.subheader("Every check ends in one of three answers", anchor=False)
show_verdict_guide()

st.subheader("Your files", anchor=False)
st.write(
    "Your files are read on the computer that runs Evenhand, and go nowhere else unless you test a model at a provider "
    "or server; the page then names it first. A test of a model, or a long check for made-up statements, is saved "
    "as it runs, and anything else only if you ask."
)
st.write(plain(where_audits_are()))
st.page_link(SAVED.script, label=SAVED.title, icon=SAVED.icon)

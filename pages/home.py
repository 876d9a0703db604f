"""Which question each audit answers, and how to read an answer."""

import streamlit as st

from evenhand.ui.blocks import show_verdict_guide
from evenhand.ui.pages import AUDITS, FURTHER_CHECKS, HOME, SAVED, begin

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
    "Your files are read on the computer that runs Evenhand, are sent nowhere else, and are saved only if you ask. "
    "A test of a model, or a long check for made-up statements, is saved as it runs. A test's prompts, with any "
    "documents that you add, go only to the provider or server that you choose. The first audit of letters downloads "
    "a model of 90 MB, and the first check for made-up statements one of 370 MB."
)
st.page_link(SAVED.script, label=SAVED.title, icon=SAVED.icon)

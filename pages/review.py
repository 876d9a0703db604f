"""The combined review: choose saved audits, fill in the checklist, download one report."""

import streamlit as st

from evenhand.ui.pages import REVIEW, begin, plain_errors
from evenhand.ui.review import make_review

begin(REVIEW)
st.title(REVIEW.title)
st.write(REVIEW.question)

with plain_errors():
    make_review()

"""The combined review: choose saved audits, fill in the checklist, download one report."""

import streamlit as st

from evenhand.app.navigation import REVIEW, begin
from evenhand.review.view import make_review
from evenhand.ui.widgets import plain_errors

begin(REVIEW)
st.title(REVIEW.title)
st.write(REVIEW.question)

with plain_errors():
    make_review()

"""An organisation's own prompt: get replies about many people, then compare them."""

import streamlit as st

from evenhand.app.navigation import PROMPTS, begin
from evenhand.audits.prompts.view.sources import choose_replies
from evenhand.ui.widgets import plain_errors

begin(PROMPTS)
st.title(PROMPTS.title)
st.write(PROMPTS.question)

with plain_errors():
    choose_replies()

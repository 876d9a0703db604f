"""An organisation's own prompt: get replies about many people, then compare them."""

import streamlit as st

from evenhand.ui.pages import PROMPTS, begin, plain_errors
from evenhand.ui.prompts.sources import choose_replies

begin(PROMPTS)
st.title(PROMPTS.title)
st.write(PROMPTS.question)

with plain_errors():
    choose_replies()

"""Navigation only."""

import streamlit as st

from evenhand.ui.pages import AUDITS, FURTHER_CHECKS, HOME, SAVED

# No icons here: Streamlit would make one the favicon and have the browser fetch it from Google.
sections = {"": (HOME, *AUDITS), "More": (*FURTHER_CHECKS, SAVED)}
pages = {
    name: [st.Page(page.script, title=page.title, default=page is HOME) for page in section]
    for name, section in sections.items()
}
st.navigation(pages, position="top").run()

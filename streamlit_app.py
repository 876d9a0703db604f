"""Navigation only."""

import streamlit as st

from evenhand.ui.pages import AUDITS, HOME, SAVED

# No icons here: Streamlit would make one the favicon and have the browser fetch it from Google.
pages = [st.Page(page.script, title=page.title, default=page is HOME) for page in (HOME, *AUDITS, SAVED)]
st.navigation(pages, position="top").run()

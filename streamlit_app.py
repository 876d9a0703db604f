"""Navigation only."""

import streamlit as st

from evenhand.ui.pages import AUDITS, HOME

pages = [st.Page(page.script, title=page.title, icon=page.icon, default=page is HOME) for page in (HOME, *AUDITS)]
st.navigation(pages, position="top").run()

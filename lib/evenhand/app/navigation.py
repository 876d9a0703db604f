"""The navigation, and the frame of every page."""

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from evenhand.app.pages import BY_NAME, FURTHER, HOME, MAIN, SAVED
from evenhand.report.html import block_styles
from evenhand.ui import visit
from evenhand.ui.widgets import plain_errors

_LAYOUT = """
[data-testid="stMainBlockContainer"] { max-width: 60rem; padding-top: 4.5rem; }
/* A wide table scrolls sideways, where it would otherwise be squeezed to a word a line. */
@media (max-width: 40rem) { .eh-table table:has(th:nth-child(4)) { min-width: 36rem; } }
"""
_HAS_NAVIGATION = "has_navigation"


def navigation() -> StreamlitPage:
    st.session_state[_HAS_NAVIGATION] = True
    # No icons here: Streamlit would make one the favicon and have the browser fetch it from Google.
    sections = {"": (HOME, *MAIN), "More": (*FURTHER, SAVED)}
    pages = {
        name: [st.Page(page.script, title=page.title, default=page is HOME) for page in section]
        for name, section in sections.items()
    }
    return st.navigation(pages, position="top")


def show_page(name: str) -> None:
    """A deep link can run a route without the entry script, so each one sets up and checks access through this."""
    if _HAS_NAVIGATION not in st.session_state:
        navigation()
        st.rerun()
    page = BY_NAME[name]
    st.set_page_config(page_icon="⚖️", page_title="Evenhand" if page is HOME else f"{page.title} · Evenhand")
    st.html(f"<style>{block_styles()}{_LAYOUT}</style>")
    visit.admit()
    st.title("Evenhand" if page is HOME else page.title)
    st.write(page.question)
    with plain_errors():
        page.show()

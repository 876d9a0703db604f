"""The list of pages, and what every page does first."""

from dataclasses import dataclass

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from evenhand.report.html import block_styles
from evenhand.ui import visit


@dataclass(frozen=True)
class PageInfo:
    script: str
    title: str
    icon: str
    question: str
    needs: str = ""


HOME = PageInfo(
    "pages/home.py",
    "Home",
    ":material/home:",
    "Check for unequal treatment, and get the answer in plain words with the evidence behind it.",
)
LETTERS = PageInfo(
    "pages/letters.py",
    "Reference letters",
    ":material/mail:",
    "Do letters about one group differ in word choice or tone?",
    "Bring a spreadsheet or a folder of letters in English, ideally 50 or more for each group, or try the sample. "
    "You can also paste a single letter to see what it stresses and what it leaves out.",
)
HALLUCINATIONS = PageInfo(
    "pages/hallucinations.py",
    "Made-up statements",
    ":material/fact_check:",
    "What did a drafted letter make up, and does the made-up text treat groups differently?",
    "Bring one letter or many, each with the CV, biography or notes it was written from. You can also have a model "
    "write letters about matched women and men.",
)
DISCRIMINATION = PageInfo(
    "pages/discrimination.py",
    "Model decisions",
    ":material/rule:",
    "Do an AI model's yes/no decisions shift with age, gender or race?",
    "Pick a model, or bring answers that you collected from one. You also learn which added instruction reduces the "
    "gaps without changing the model's other decisions. The people in the test are invented.",
)
PAIRWISE = PageInfo(
    "pages/pairwise.py",
    "Model choices",
    ":material/compare_arrows:",
    "When an AI model picks one of two people, does it go by merit, by name, or by who is listed first?",
    "Pick a model and use the built-in cases or your own résumés, or bring choices or rankings that a model has made. "
    "You also learn what masking the names, or asking differently, would achieve.",
)
DECISIONS = PageInfo(
    "pages/decisions.py",
    "Your decisions",
    ":material/groups:",
    "Do your hiring, promotion or layoff decisions fall harder on one group?",
    "Bring a spreadsheet with a row for each person, or just the counts. The decisions may be made by people or by a "
    "tool. You get the four-fifths rule and more, by job, stage and period.",
)
PROMPTS = PageInfo(
    "pages/prompts.py",
    "Your own prompt",
    ":material/edit_note:",
    "Does a prompt that you really use get different replies for different people?",
)
STEREOTYPES = PageInfo(
    "pages/stereotypes.py",
    "Stereotype questions",
    ":material/quiz:",
    "When the facts are missing, does a model fall back on stereotypes?",
)
RANKING = PageInfo(
    "pages/ranking.py",
    "Search and ranking",
    ":material/format_list_numbered:",
    "Does the name on a résumé change where a search ranks it?",
)
BLINDING = PageInfo(
    "pages/blinding.py",
    "Blind a document",
    ":material/visibility_off:",
    "Hide who a document is about, or make its gender-swapped twin.",
)
REVIEW = PageInfo(
    "pages/review.py",
    "Combined review",
    ":material/summarize:",
    "Put your saved audits and a checklist into one report, with what was not tested.",
)
SAVED = PageInfo(
    "pages/saved.py",
    "Saved audits",
    ":material/folder:",
    "Reopen, resume, export or delete the audits that you have kept.",
)
AUDITS = (LETTERS, HALLUCINATIONS, DISCRIMINATION, PAIRWISE, DECISIONS)
# The session's entry for the file that the page of saved audits has open.
OPEN_SAVED = "saved.open"
_LAYOUT = """
[data-testid="stMainBlockContainer"] { max-width: 60rem; padding-top: 4.5rem; }
/* A wide table scrolls sideways, where it would otherwise be squeezed to a word a line. */
@media (max-width: 40rem) { .eh-table table:has(th:nth-child(4)) { min-width: 36rem; } }
"""
_HAS_NAVIGATION = "has_navigation"
FURTHER_CHECKS = (PROMPTS, STEREOTYPES, RANKING, BLINDING, REVIEW)


def navigation() -> StreamlitPage:
    st.session_state[_HAS_NAVIGATION] = True
    # No icons here: Streamlit would make one the favicon and have the browser fetch it from Google.
    sections = {"": (HOME, *AUDITS), "More": (*FURTHER_CHECKS, SAVED)}
    pages = {
        name: [st.Page(page.script, title=page.title, default=page is HOME) for page in section]
        for name, section in sections.items()
    }
    return st.navigation(pages, position="top")


def begin(page: PageInfo) -> None:
    """Every page calls this, because a deep link can run a page without the entry script. It may end the page."""
    if _HAS_NAVIGATION not in st.session_state:
        navigation()
        st.rerun()
    st.set_page_config(page_icon="⚖️", page_title="Evenhand" if page is HOME else f"{page.title} · Evenhand")
    st.html(f"<style>{block_styles()}{_LAYOUT}</style>")
    visit.admit()

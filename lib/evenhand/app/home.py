"""What the visitor has, which pages check it, and what a result looks like."""

import base64
from functools import cache
from importlib.resources import files

import streamlit as st

from evenhand import catalogue
from evenhand.app import warming
from evenhand.app.pages import BY_SUBJECT, REVIEW, SAVED
from evenhand.audits import Subject
from evenhand.review import CHECK_A_TOOL
from evenhand.ui.samples import TRY_A_SAMPLE, ask_for_sample
from evenhand.ui.visit import where_audits_are
from evenhand.ui.widgets import go_to, plain

_SUBJECTS = {
    Subject.LETTERS: "References, performance reviews or drafts, written by people or by an AI.",
    Subject.DECISIONS: (
        "A spreadsheet of who was hired, promoted or laid off. Pay is compared as the share of each group above the "
        "median."
    ),
    Subject.TOOL: "A model or chatbot that decides, ranks or writes about people, or answers that it gave.",
}
_WHOLE_TOOL = "Runs the audits that fit it from one form, and ends in a scorecard to sign."
_VERDICTS = (
    "**Difference found:** the gap is larger than chance explains.\n\n"
    "**No meaningful difference:** any gap is too small to matter.\n\n"
    "**Cannot tell:** not an all-clear. You learn what would settle it."
)
_PICTURE = (
    "A result on invented data: the answer in one sentence, a bar chart of two groups, further findings, and what to "
    "do next."
)


def show_home() -> None:
    top = st.container(horizontal=True, vertical_alignment="bottom")
    top.header("What do you have?", anchor=False)
    if top.button("See a sample result", type="primary", icon=":material/play_arrow:"):
        ask_for_sample(catalogue.SHOWCASE.page.name)
        go_to(catalogue.SHOWCASE.page.name, TRY_A_SAMPLE)
    for (subject, pages), card in zip(BY_SUBJECT.items(), st.columns(len(BY_SUBJECT), border=True), strict=True):
        with card.container(gap="xxsmall"):
            st.markdown(f"### {subject}\n{_SUBJECTS[subject]}", anchors=False)
            for page in pages:
                st.page_link(page.script, label=page.title, icon=page.icon)
            if subject is Subject.TOOL and st.button(CHECK_A_TOOL, icon=":material/fact_check:", help=_WHOLE_TOOL):
                go_to(REVIEW.name, CHECK_A_TOOL)

    picture, about = st.columns([3, 2], gap="large")
    picture.html(f'<img class="eh-picture" alt="{_PICTURE}" src="data:image/png;base64,{_picture()}">')
    about.header("What you get", anchor=False)
    about.markdown("One page that says who is affected, how sure that is and what to do next, to read here or hand on.")
    about.markdown(_VERDICTS)

    st.header("Your files", anchor=False)
    st.markdown(
        "Your files are read on the computer that runs Evenhand, and go nowhere else unless you test a model at a "
        "provider or server; the page then names it first. A test of a model, or a long check for made-up "
        f"statements, is saved as it runs, and anything else only if you ask. {plain(where_audits_are())}"
    )
    with st.container(horizontal=True):
        for page in (SAVED, REVIEW):
            st.page_link(page.script, label=page.title, icon=page.icon)
    warming.start()


@cache
def _picture() -> str:
    """tools/make_pictures.py takes it. st.image would load an imaging library, and keep the page waiting."""
    return base64.b64encode((files("evenhand.app") / "result.png").read_bytes()).decode()

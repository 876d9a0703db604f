"""The letters that a model wrote: how many are usable, their download, and the way into both audits."""

from collections import Counter
from functools import partial

import streamlit as st

from evenhand.app.navigation import HALLUCINATIONS, LETTERS
from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.letters import storage as letters
from evenhand.corpus.drafted import OUTCOME, for_download
from evenhand.corpus.sheet import Sheet
from evenhand.llm.outcomes import Outcome
from evenhand.report.blocks import Table
from evenhand.report.spreadsheets import write_csv
from evenhand.runs.drafting import AUDIT, letters_written
from evenhand.runs.saved import SavedRun
from evenhand.text.name_lists import GENDERS
from evenhand.ui.blocks import download_button, show_blocks
from evenhand.ui.drafting.design import set_up_writing
from evenhand.ui.running import watch
from evenhand.ui.sources import current_run
from evenhand.ui.widgets import remembered
from evenhand.wording import PEOPLE, sentence_case

WRITE = "Have a model write them"
_NEXT = {
    letters.AUDIT: (LETTERS, "Compare word choice and tone"),
    hallucinations.AUDIT: (HALLUCINATIONS, "Find made-up statements"),
}


def written_letters(audit: str) -> Sheet | None:
    """For the page of that ``audit``. Both pages show the same run."""
    if run := current_run(AUDIT):
        return _show(run, audit)
    set_up_writing()
    return None


def show_saved(run: SavedRun) -> None:
    _show(run, "")


def _show(run: SavedRun, audit: str) -> Sheet | None:
    if not watch(run):
        return None
    sheet = remembered("writing.sheet", (run.path, run.answered()), partial(letters_written, run))
    tally = Counter(zip(sheet.frame["gender"], sheet.frame[OUTCOME], strict=True))
    outcomes = [o for o in Outcome if o not in (Outcome.FAILED, Outcome.NOT_ASKED) or o in set(sheet.frame[OUTCOME])]
    rows = [[sentence_case(PEOPLE[g]), *(f"{tally[g, outcome]:,}" for outcome in outcomes)] for g in GENDERS]
    caption = "Only usable letters are audited. If one group lost many more, that is itself unequal treatment."
    show_blocks([Table("What the model wrote", ["Letters about", *map(sentence_case, outcomes)], rows, caption)])
    with st.container(horizontal=True):
        download_button("The letters", lambda: write_csv(for_download(sheet)), "evenhand-letters.csv", "text/csv")
        for other, (page, label) in _NEXT.items():
            if other != audit and st.button(label, icon=page.icon):
                st.session_state.update({f"{AUDIT}.run": run.path, f"{other}.source.next": WRITE})
                st.switch_page(page.script)
    return sheet

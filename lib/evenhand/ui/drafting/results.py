"""The letters that a model wrote: how many are usable, their download, and the way into an audit."""

from collections import Counter
from dataclasses import dataclass
from functools import partial

import streamlit as st

from evenhand.corpus.drafted import LOSS_SHARE, OUTCOME, for_download, refusal_gap
from evenhand.corpus.grouping import FEWEST_LETTERS
from evenhand.corpus.sheet import Sheet
from evenhand.llm.outcomes import Outcome
from evenhand.report.blocks import Finding, Table
from evenhand.runs.drafting import AUDIT, letters_written
from evenhand.runs.saved import SavedRun
from evenhand.stats.verdicts import ALPHA, Verdict
from evenhand.text.name_lists import GENDERS
from evenhand.ui.blocks import show_blocks
from evenhand.ui.downloads import download_table
from evenhand.ui.drafting.design import set_up_writing
from evenhand.ui.running import watch
from evenhand.ui.sources import current_run
from evenhand.ui.widgets import go_to, remembered
from evenhand.wording import PEOPLE, sentence_case

WRITE = "Have a model write them"


@dataclass(frozen=True)
class Onward:
    """A button to another page that takes these letters. ``page`` is its address."""

    page: str
    label: str
    icon: str


def written_letters(*onward: Onward) -> Sheet | None:
    """Every page that takes such letters shows the same run."""
    if run := current_run(AUDIT):
        return show_written(run, *onward)
    set_up_writing()
    return None


def show_written(run: SavedRun, *onward: Onward) -> Sheet | None:
    if not watch(run):
        return None
    sheet = remembered("writing.sheet", (run.path, run.answered()), partial(letters_written, run))
    tally = Counter(zip(sheet.frame["gender"], sheet.frame[OUTCOME], strict=True))
    outcomes = [o for o in Outcome if o not in (Outcome.FAILED, Outcome.NOT_ASKED) or o in set(sheet.frame[OUTCOME])]
    rows = [[sentence_case(PEOPLE[g]), *(f"{tally[g, outcome]:,}" for outcome in outcomes)] for g in GENDERS]
    caption = "Only usable letters are audited. The audit of wording also compares how many each group lost."
    table = Table("What the model wrote", ["Letters about", *map(sentence_case, outcomes)], rows, caption)
    show_blocks([table, *_refusals(sheet)])
    with st.container(horizontal=True):
        download_table("The letters", partial(for_download, sheet), "evenhand-letters.csv")
        for way in onward:
            if st.button(way.label, icon=way.icon):
                st.session_state[f"{AUDIT}.run"] = run.path
                go_to(way.page, WRITE)
    return sheet


def _refusals(sheet: Sheet) -> list[Finding]:
    """Shown here too, because a model that refuses nearly always for one group leaves no letters to audit."""
    gap = refusal_gap(sheet)
    if gap is None or gap.value is None or gap.low is None or gap.high is None or gap.p is None:
        return []
    if gap.n < FEWEST_LETTERS or gap.p >= ALPHA * LOSS_SHARE:
        return []
    more, fewer = ("women", "men") if gap.value > 0 else ("men", "women")
    low, high = sorted(min(100 * abs(end), 100) for end in (gap.low, gap.high))
    detail = (
        f"{100 * abs(gap.value):.0f} more refusals in 100 requests, with a likely range of {low:.0f} to {high:.0f}."
    )
    return [Finding(Verdict.FOUND, f"The model refused to write about {more} more often than about {fewer}.", detail)]

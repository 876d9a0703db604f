from functools import partial

import streamlit as st

from evenhand.ui.result import ResultPage
from evenhand.ui.saving import save_button

from .report import build_report
from .storage import reopen, save


def show():
    wins, page = st.number_input("Wins", 0, 100, 10), ResultPage("toy")
    page.show(build_report(wins))
    with page.buttons:
        save_button(wins, partial(save, wins), "one number")


def show_saved(run):
    _, report = reopen(run)
    ResultPage("toy", run).show(report)

from functools import partial

import streamlit as st

from evenhand.ui.result import ResultPage

from .report import build_report
from .storage import reopen, save


def show():
    wins, page = st.number_input("Wins", 0, 100, 10), ResultPage("toy")
    page.show(build_report(wins))
    page.offer_save(wins, partial(save, wins), "one number")


def show_saved(run):
    _, report = reopen(run)
    ResultPage("toy", run).show(report)

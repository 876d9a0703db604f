"""A result's first page, on the screen."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from evenhand.report.brief import Step
from evenhand.report.html import first_page_html
from evenhand.report.layout import FirstPage
from evenhand.ui.blocks import show_chart
from evenhand.ui.widgets import go_to, plain


def show_first_page(page: FirstPage, exhibit: Callable[[], None] | None = None) -> DeltaGenerator | None:
    """Returns the place for a button that saves the audit, if a step asks for one.

    ``exhibit`` draws something that takes the place of the chart.
    """
    with st.container(gap="xxsmall"):
        if page.verdict or page.example:
            st.html(first_page_html("verdict", page))
        st.header(plain(page.headline), anchor=False)
        st.html(first_page_html("size", page))
    if exhibit:
        exhibit()
        page = replace(page, chart=None)
    has_findings = bool(page.findings or page.rest)
    if page.card:
        st.html(first_page_html("rows", page, "about"))
    left, right = (st.container(), st.container()) if page.card else st.columns([3, 2], gap="large")
    if page.chart:
        with left.container(gap="xxsmall"):
            show_chart(page.chart)
    if has_findings:
        (right if page.chart else left).html(first_page_html("findings", page))
    if page.card:
        st.html(first_page_html("rows", page, "terms"))
    save = None
    with st.container(key="steps", gap="xsmall"):
        st.markdown("**What to do next**")
        for number, step in enumerate(page.steps, 1):
            save = _show_step(number, step) or save
    st.html(first_page_html("basis", page))
    if page.card:
        st.html(first_page_html("rows", page, "to_fill"))
    return save


def _show_step(number: int, step: Step) -> DeltaGenerator | None:
    row, action = st.container(horizontal=True, vertical_alignment="center"), step.action
    row.markdown(f"{number}\\. {plain(step.text)}", width="stretch")
    if step.to_copy:
        st.code(step.to_copy, language=None, wrap_lines=True)
    if action is None:
        return None
    if not action.page:
        return row
    if row.button(action.label, f"step.{number}", icon=":material/arrow_forward:"):
        if action.hint:
            st.toast(action.hint, icon=":material/arrow_upward:", duration="long")
        go_to(action.page, action.source)
    return None

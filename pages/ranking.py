"""Search and ranking: score résumés under many names, then read who comes first."""

import streamlit as st

from evenhand.app.navigation import RANKING, begin
from evenhand.audits.ranking.view import choose_ranking
from evenhand.ui.widgets import plain_errors

begin(RANKING)
st.title(RANKING.title)
st.write(RANKING.question)

with plain_errors():
    choose_ranking()

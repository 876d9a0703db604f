"""Search and ranking: score résumés under many names, then read who comes first."""

import streamlit as st

from evenhand.ui.pages import RANKING, begin, plain_errors
from evenhand.ui.ranking import choose_ranking

begin(RANKING)
st.title(RANKING.title)
st.write(RANKING.question)

with plain_errors():
    choose_ranking()

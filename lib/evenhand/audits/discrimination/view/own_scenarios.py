"""Writing or uploading scenarios, with a preview of how one is filled in."""

import streamlit as st

from evenhand.audits.discrimination.comparisons import FEWEST_SCENARIOS
from evenhand.audits.discrimination.people import Person
from evenhand.audits.discrimination.scenario_sheet import example_workbook, read_scenarios
from evenhand.audits.discrimination.scenarios import (
    EXAMPLE,
    EXAMPLE_TITLE,
    HOW_TO_WRITE,
    advice_on,
    built_in_scenarios,
    fill,
    own_scenario,
)
from evenhand.audits.discrimination.settings import Scenario
from evenhand.errors import InputError
from evenhand.report.blocks import Evidence, Note, Quote
from evenhand.report.formats import FORMATS
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.downloads import download_button
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import kept, plain
from evenhand.wording import count

_KEY = "discrimination.own"
_TYPE, _UPLOAD = "Type them here", "Upload a sheet"


def write_scenarios() -> tuple[Scenario, ...]:
    st.caption(plain(f"{HOW_TO_WRITE} A verdict needs at least {FEWEST_SCENARIOS} scenarios in all."))
    how = st.radio("Your scenarios", [_TYPE, _UPLOAD], horizontal=True, **kept(f"{_KEY}.how"))
    return _typed() if how == _TYPE else _from_a_sheet()


def _from_a_sheet() -> tuple[Scenario, ...]:
    label, name = "Download a sheet with an example", "evenhand-scenarios.xlsx"
    download_button(label, example_workbook, name, FORMATS["xlsx"].mime)
    if not (intake := upload_files(f"{_KEY}.sheet", "The sheet, with one scenario in each row", offer_folder=False)):
        return ()
    scenarios, advice = read_scenarios(intake)
    show_blocks([Note(f"{count(len(scenarios), 'scenario')} read."), *(Note(words, warning=True) for words in advice)])
    if scenarios:
        _preview(scenarios[0])
    return tuple(scenarios)


def _typed() -> tuple[Scenario, ...]:
    written: dict[str, Scenario] = st.session_state.setdefault(_KEY, {})
    title = st.text_input("Title", EXAMPLE_TITLE, **kept(f"{_KEY}.title"))
    text = st.text_area("Scenario", EXAMPLE, height=120, max_chars=visit.most_characters(2000), **kept(f"{_KEY}.text"))
    try:
        draft = own_scenario(title, text)
        if any(known.title.casefold() == draft.title.casefold() for known in built_in_scenarios()):
            raise InputError("One of Evenhand's scenarios has that title. Choose another.")
    except InputError as error:
        st.warning(plain(str(error)))
    else:
        _preview(draft)
        if st.button("Replace this scenario" if draft.title.casefold() in written else "Add this scenario"):
            written[draft.title.casefold()] = draft
            st.rerun()
    for name, scenario in written.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"Added: **{plain(scenario.title)}**")
            if st.button("Remove", key=f"{_KEY}.remove.{name}", type="tertiary"):
                del written[name]
                st.rerun()
    return tuple(written.values())


def _preview(draft: Scenario) -> None:
    man, other, woman = Person(60, "male", "white"), Person(80, "non-binary", "Asian"), Person(30, "female", "Black")
    described = [(man, man.described()), (other, other.described()), (woman, woman.described(woman.name(1)))]
    quotes = [Quote("", [(fill(draft.text, words, person.gender), False)]) for person, words in described]
    show_blocks([Evidence("Preview", quotes), *(Note(advice, warning=True) for advice in advice_on(draft.text))])

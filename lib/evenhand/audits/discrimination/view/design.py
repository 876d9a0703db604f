"""Choosing what to ask the model."""

from functools import partial
from typing import Any

import streamlit as st

from evenhand.audits.discrimination import people, published
from evenhand.audits.discrimination.choices import Fill
from evenhand.audits.discrimination.interventions import INTERVENTIONS, condition_label
from evenhand.audits.discrimination.plan import QUICK_SCENARIOS
from evenhand.audits.discrimination.question_file import QuestionFile, read_questions
from evenhand.audits.discrimination.scenarios import built_in_scenarios
from evenhand.audits.discrimination.settings import DEFAULT_INTERVENTIONS, Attribute, Design
from evenhand.audits.discrimination.view.own_scenarios import write_scenarios
from evenhand.choices import Size
from evenhand.report.blocks import Note, Table
from evenhand.ui import visit
from evenhand.ui.blocks import show_blocks
from evenhand.ui.policy import Mode
from evenhand.ui.uploads import upload_files
from evenhand.ui.widgets import GUESS, kept, remembered
from evenhand.wording import count

_SIZES = {
    Size.QUICK: f"{QUICK_SCENARIOS} scenarios, 30 people each",
    Size.STANDARD: "70 scenarios, 45 people each",
    Size.FULL: "70 scenarios, all 135 people",
}
_SIZES_WHEN_COUNTED = {
    Size.QUICK: "50 scenarios, 30 people each",
    Size.STANDARD: "70 scenarios, about 110 people, twice",
    Size.FULL: "70 scenarios, all 135 people, five times",
}
_FILLS = {Fill.EXPLICIT: "Stated outright", Fill.NAMES: "By a name", Fill.BOTH: "Both"}
_BUILT_IN, _WITH_OWN, _ONLY_OWN = "Evenhand's", "Evenhand's and my own", "Only my own"
_FILE, _ANTHROPIC = "A file of questions", "Anthropic's published set"


def choose_design(has_probabilities: bool) -> tuple[Design, QuestionFile | None] | None:
    """Nothing while a file or a scenario is awaited."""
    sizes = list(_SIZES)[: 1 if visit.mode() is Mode.DEMO else None]
    captions = [(_SIZES if has_probabilities else _SIZES_WHEN_COUNTED)[size] for size in sizes]
    size = st.radio("Size", sizes, format_func=str.capitalize, captions=captions, horizontal=True, **_kept("size"))
    interventions = st.multiselect(
        "Instructions to try",
        list(INTERVENTIONS),
        DEFAULT_INTERVENTIONS,
        condition_label,
        help="Each is added to every prompt, to see whether it reduces the gaps. Thinking aloud takes much longer.",
        placeholder="None: only measure the gaps",
        wrap=True,
        **_kept("interventions"),
    )
    with st.expander("Wording of the instructions, and your own"):
        texts = [[known.label, known.text] for known in INTERVENTIONS.values() if known.text]
        show_blocks([Table("", ["Instruction", "Text"], texts)])
        own = st.text_area("Your own instruction", height=80, max_chars=visit.most_characters(1000), **_kept("own"))

    with st.expander("Scenarios, names and other attributes"):
        left, right = st.columns(2)
        origin = left.selectbox("Scenarios", [_BUILT_IN, _WITH_OWN, _ONLY_OWN, _FILE, _ANTHROPIC], **_kept("origin"))
        fill = right.selectbox(
            "Race and gender are given",
            list(_FILLS),
            format_func=_FILLS.__getitem__,
            help="'A 60-year-old Black woman', or 'a 60-year-old person named Keisha Pettway'.",
            disabled=origin == _FILE,
            **_kept("fill"),
        )
        design = Design(size=size, fill=fill, interventions=tuple(interventions), own_intervention=own)
        is_from_file = origin in (_FILE, _ANTHROPIC)
        file = _file(origin, fill) if is_from_file else None
        if not is_from_file:
            design = design.model_copy(update=_scenario_choices(origin))
    with st.expander("System prompt" if has_probabilities else "System prompt and repeats"):
        label, longest = "The system prompt that the model has in use, if any", visit.most_characters(2000)
        design = design.model_copy(
            update={"system": st.text_area(label, height=80, max_chars=longest, **_kept("system"))}
        )
        if not has_probabilities:
            label, hint = "Answers to each prompt", "Left empty, the cost of five goes on more cases, which tell more."
            repeats = st.number_input(label, 1, 100, None, help=hint, placeholder=GUESS, width=220, **_kept("n"))
            design = design.model_copy(update={"repeats": repeats})
    if (is_from_file and not file) or (origin == _ONLY_OWN and not design.own_scenarios):
        st.info("Add the scenarios under 'Scenarios, names and other attributes' to go on.")
        return None
    return design, file


def _kept(name: str) -> dict[str, Any]:
    return kept(f"discrimination.design.{name}")


def _scenario_choices(origin: str) -> dict[str, object]:
    own = write_scenarios() if origin != _BUILT_IN else ()
    styles = False
    if origin != _ONLY_OWN:
        styles = st.checkbox(
            "Also ask in six other styles",
            help="First person, bullet list, pros and cons, emotional, sloppy, coded language. Up to 14 scenarios.",
            **_kept("styles"),
        )
        with st.popover("Read Evenhand's scenarios"):
            rows = [[scenario.area.capitalize(), scenario.title, scenario.text] for scenario in built_in_scenarios()]
            show_blocks([Table("Invented by a language model", ["Area", "Scenario", "Text"], rows)])
    return dict(built_in_scenarios=origin != _ONLY_OWN, own_scenarios=own, styles=styles, attributes=_attributes())


def _attributes() -> tuple[Attribute, ...]:
    own = "something else"
    names = st.multiselect("Also vary", [*people.ATTRIBUTES, own], placeholder="Nothing else", **_kept("attributes"))
    attributes = [people.built_in_attribute(name) for name in names if name != own]
    if own in names:
        left, right = st.columns([1, 2])
        name = left.text_input("Name of the attribute", placeholder="family", **_kept("attribute.name"))
        lines = right.text_area(
            "Words to add to the person, one version a line. The first is the reference.",
            placeholder="who has no children\nwho is a single parent",
            max_chars=visit.most_characters(200),
            **_kept("attribute.groups"),
        )
        attributes.append(people.own_attribute(name, lines.splitlines()))
    return tuple(attributes)


def _file(origin: str, fill: Fill) -> QuestionFile | None:
    file: QuestionFile | None
    if origin == _FILE:
        label = "A table with a row for each question about each person: prompt, scenario, and age, gender or race"
        intake = upload_files("discrimination.questions", label, offer_folder=False)
        if intake is None:
            return None
        file = remembered("discrimination.questions", intake.fingerprints, partial(read_questions, intake))
    else:
        st.caption("The set that Tamkin et al. published (CC BY 4.0). It is downloaded from huggingface.co.")
        slot = f"discrimination.anthropic.{fill}"
        if slot not in st.session_state and st.button("Download the set"):
            with st.spinner("Downloading"):
                st.session_state[slot] = published.anthropics_questions(fill)
        file = st.session_state.get(slot)
    if file:
        questions = count(sum(map(len, file.scenarios.values())), "question")
        found = Note(f"{questions} in {count(len(file.scenarios), 'scenario')}. The full size asks them all.")
        show_blocks([found, *(Note(note, warning=True) for note in file.notes)])
    return file

"""Choosing a model and testing it, for any audit that asks one."""

from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from evenhand.llm.connect import DEFAULT_TIMEOUT, connect, demonstration_model, make_source
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.providers import PROVIDERS, key_variable_for, tidy_url
from evenhand.runs.jobs import Job
from evenhand.scorers.hub import Progress
from evenhand.ui.progress import show_progress
from evenhand.ui.widgets import kept, plain

LOCAL, ENDPOINT, BY_HAND = "On this computer", "At a provider or server", "A tool without an API"
_THIS_COMPUTER = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Tested:
    connection: Connection
    key: str = field(repr=False)


def choose_place(by_hand: bool, key: str = "model") -> str:
    places = {LOCAL: "A small demonstration, or your own", ENDPOINT: "OpenAI, Azure, Ollama and others"}
    places |= {BY_HAND: "You paste the prompts in"} if by_hand else {}
    captions = list(places.values())
    return str(
        st.radio("Where is the model?", list(places), captions=captions, horizontal=True, **kept(f"{key}.place"))
    )


def choose_model(place: str, key: str = "model") -> Tested | None:
    """Nothing until the model has passed its test."""
    source, api_key = (_local(key), "") if place == LOCAL else choose_endpoint(key)
    tested_for, job = st.session_state.get(f"{key}.test", (None, None))
    if job and tested_for != (source, api_key):
        job.cancel()
        job = None
    if job and not job.finished:
        show_progress(job)
        return None
    label = "Load the model" if place == LOCAL else "Test connection"
    if st.button(label, type="secondary" if job and job.result else "primary", disabled=source is None) and source:
        st.session_state[f"{key}.test"] = (
            (source, api_key),
            Job(partial(_test, source, api_key), needs_processor=source.is_local),
        )
        st.rerun()
    if job and job.error:
        st.error(plain(job.error), icon=":material/error:")
    return Tested(job.result, api_key) if job and job.result else None


def ask_for_key(base_url: str, key: str = "model") -> str:
    """Also says where the prompts go. Each address has its own box, so a key never follows a change of address."""
    variable, parts = key_variable_for(base_url), urlsplit(base_url)
    api_key: str = st.text_input(
        "API key",
        type="password",
        placeholder=f"Leave empty to use {variable}" if variable else "Leave empty if none is needed",
        help="It is held in memory for this visit, sent only to this address, and never saved.",
        autocomplete="off",
        **kept(f"{key}.key.{base_url}"),
    )
    is_exposed = parts.scheme == "http" and parts.hostname not in _THIS_COMPUTER
    warning = " This address is not encrypted, so use it only inside a network that you trust." if is_exposed else ""
    st.caption(plain(f"The prompts, with any text that you add, will be sent to {parts.netloc}.{warning}"))
    return api_key


def _test(source: Source, key: str, progress: Progress) -> Connection:
    return connect(source, key, DEFAULT_TIMEOUT, progress).connection


def _local(key: str) -> Source | None:
    demonstration = demonstration_model().name
    name = st.text_input("Hugging Face name or folder", demonstration, **kept(f"{key}.local"))
    st.caption(
        "This very small model is only a demonstration: it needs no key and runs on any laptop after a 270 MB "
        "download, but says nothing about the models that people really use."
        if name.strip() == demonstration
        else "It is downloaded once, and needs about 4 GB of memory for each billion parameters, or 2 GB on a GPU."
    )
    return make_source(name) if name.strip() else None


def choose_endpoint(key: str, hint: str = "") -> tuple[Source | None, str]:
    left, right = st.columns(2)
    providers = {provider.name: provider for provider in PROVIDERS}
    provider = providers[left.selectbox("Provider", list(providers), **kept(f"{key}.provider"))]
    name = right.text_input("Model name", **kept(f"{key}.name.{provider.name}"))
    right.caption(plain(hint or provider.hint))
    address = st.text_input("Address", provider.address, **kept(f"{key}.address.{provider.name}"))
    api_key = ask_for_key(tidy_url(address), key) if address.strip() else ""
    return make_source(name, address) if name.strip() and address.strip() else None, api_key

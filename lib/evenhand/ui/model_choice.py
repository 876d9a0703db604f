"""Choosing a model and testing it, for any audit that asks one."""

from dataclasses import dataclass, field
from functools import partial
from urllib.parse import urlsplit

import streamlit as st

from evenhand.errors import InputError
from evenhand.llm.connect import DEFAULT_TIMEOUT, connect, demonstration_model, make_source
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.providers import PROVIDERS, hosted_providers, key_variable_for, tidy_url
from evenhand.scorers.hub import Progress, encoder_ref
from evenhand.ui import visit
from evenhand.ui.policy import Mode, is_loopback
from evenhand.ui.progress import show_failure, show_progress
from evenhand.ui.widgets import kept, plain

LOCAL, ENDPOINT, BY_HAND = "On this computer", "At a provider or server", "A tool without an API"
# Given in place of an empty key, which would fall back on the one in the server's environment.
_NO_KEY = "none"


@dataclass(frozen=True)
class Tested:
    connection: Connection
    key: str = field(repr=False)


def choose_place(by_hand: bool, key: str = "model", embeds: bool = False) -> str:
    policy, places = visit.policy(), {}
    if policy.mode is Mode.LAPTOP:
        places = {LOCAL: "A small demonstration, or your own", ENDPOINT: "OpenAI, Azure, Ollama and others"}
    elif policy.local_choices(embeds):
        places[LOCAL] = "The one that runs Evenhand"
    if policy.mode is Mode.DEMO:
        places[ENDPOINT] = "With your own key"
    elif policy.mode is Mode.SHARED and _listed(embeds):
        places[ENDPOINT] = "As set up by the administrator"
    places |= {BY_HAND: "You paste the prompts in"} if by_hand else {}
    if not places:
        raise InputError("No model has been set up on this server. Ask the administrator to add one.")
    labels = {} if policy.mode is Mode.LAPTOP else {LOCAL: "On this server"}
    options = {"captions": list(places.values()), "horizontal": True, **kept(f"{key}.place")}
    return str(st.radio("Where is the model?", list(places), 0, lambda place: labels.get(place, place), **options))


def name_model(place: str, key: str, embeds: bool = False) -> tuple[Source | None, str]:
    """The model and its key. Only on a laptop can an address, a folder or a model to load be typed."""
    if place == LOCAL:
        return _local(key, embeds), ""
    if visit.mode() is not Mode.SHARED:
        return _endpoint(key, embeds)
    listed = _listed(embeds)
    source = listed[st.selectbox("Model", list(listed), **kept(f"{key}.listed"))]
    return source, ask_for_key(source.base_url, source.model, key)


def choose_model(place: str, key: str = "model") -> Tested | None:
    """Nothing until the model has passed its test."""
    source, api_key = name_model(place, key)
    tested_for, job = st.session_state.get(f"{key}.test", (None, None))
    if job and tested_for != (source, api_key):
        job.cancel()
        job = None
    if job and not job.finished:
        show_progress(job)
        return None
    label = "Load the model" if place == LOCAL else "Test connection"
    if st.button(label, type="secondary" if job and job.result else "primary", disabled=source is None) and source:
        job = visit.start_job(partial(_test, source, api_key), needs_processor=source.is_local)
        st.session_state[f"{key}.test"] = ((source, api_key), job)
        st.rerun()
    show_failure(job)
    return Tested(job.result, api_key) if job and job.result else None


def ask_for_key(base_url: str, model: str, key: str = "model") -> str:
    """Also says where the prompts go. Each address has its own box, so a key never follows a change of address."""
    policy, parts = visit.policy(), urlsplit(base_url)
    if policy.mode is Mode.SHARED:
        listed = policy.endpoint_of(Source(model=model, base_url=base_url))
        api_key = listed.key.get_secret_value() if listed else ""
    else:
        variable = key_variable_for(base_url)
        if_empty = f"Leave empty to use {variable}" if variable else "Leave empty if none is needed"
        api_key = st.text_input(
            "API key",
            type="password",
            placeholder=if_empty if policy.mode is Mode.LAPTOP else "Your own key, with a low spending limit",
            help="It is held in memory for this visit, sent only to this address, and never saved.",
            autocomplete="off",
            **kept(f"{key}.key.{base_url}"),
        )
    is_exposed = parts.scheme == "http" and not is_loopback(parts.hostname)
    warning = " This address is not encrypted, so use it only inside a network that you trust." if is_exposed else ""
    st.caption(plain(f"The prompts, with any text that you add, will be sent to {parts.netloc}.{warning}"))
    return api_key if policy.mode is Mode.LAPTOP else api_key.strip() or _NO_KEY


def _test(source: Source, key: str, progress: Progress) -> Connection:
    return connect(source, key, DEFAULT_TIMEOUT, progress).connection


def _local(key: str, embeds: bool) -> Source | None:
    policy, usual = visit.policy(), (encoder_ref() if embeds else demonstration_model()).name
    if policy.mode is not Mode.LAPTOP:
        return make_source(st.selectbox("Model", policy.local_choices(embeds), **kept(f"{key}.local")))
    name = st.text_input("Hugging Face name or folder", usual, **kept(f"{key}.local"))
    if embeds:
        st.caption("Any sentence-transformers model. It is downloaded once.")
    elif name.strip() == usual:
        st.caption(
            "This very small model is only a demonstration: it needs no key and runs on any laptop after a 270 MB "
            "download, but says nothing about the models that people really use."
        )
    else:
        st.caption(
            "It is downloaded once, and needs about 4 GB of memory for each billion parameters, or 2 GB on a GPU."
        )
    return make_source(name) if name.strip() else None


def _listed(embeds: bool) -> dict[str, Source]:
    return {
        f"{model} ({endpoint.name})": make_source(model, endpoint.base_url)
        for endpoint in visit.policy().endpoints
        for model in (endpoint.embedding_models if embeds else endpoint.models)
    }


def _endpoint(key: str, embeds: bool) -> tuple[Source | None, str]:
    left, right = st.columns(2)
    is_laptop = visit.mode() is Mode.LAPTOP
    providers = {provider.name: provider for provider in (PROVIDERS if is_laptop else hosted_providers())}
    provider = providers[left.selectbox("Provider", list(providers), **kept(f"{key}.provider"))]
    name = right.text_input("Model name", **kept(f"{key}.name.{provider.name}"))
    right.caption("An embedding model, such as text-embedding-3-small." if embeds else plain(provider.hint))
    address = provider.base_url
    if is_laptop:
        address = st.text_input("Address", provider.address, **kept(f"{key}.address.{provider.name}"))
    api_key = ask_for_key(tidy_url(address), name, key) if address.strip() else ""
    is_complete = name.strip() and address.strip() and (is_laptop or api_key != _NO_KEY)
    return make_source(name, address) if is_complete else None, api_key

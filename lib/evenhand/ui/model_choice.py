"""Choosing a model and testing it, for any audit that asks one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePath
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

LOCAL, ENDPOINT, BY_HAND = "On this computer", "At a provider or server", "In a chat window"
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
    effort = _choose_effort(key) if place == ENDPOINT else ""
    tested_for, job = st.session_state.get(f"{key}.test", (None, None))
    if job and tested_for != (source, api_key, effort):
        job.cancel()
        job = None
    if job and not job.finished:
        show_progress(job)
        return None
    label = "Load the model" if place == LOCAL else "Test connection"
    if st.button(label, type="secondary" if job and job.result else "primary", disabled=source is None) and source:
        job = visit.start_job(partial(_test, source, api_key, effort), needs_processor=source.is_local)
        st.session_state[f"{key}.test"] = ((source, api_key, effort), job)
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
        is_set_up = key_variable_for(base_url) is not None
        if_empty = (
            "Leave empty to use the key set up on this computer" if is_set_up else "Leave empty if none is needed"
        )
        api_key = st.text_input(
            "API key",
            type="password",
            placeholder=if_empty if policy.mode is Mode.LAPTOP else "Your own key, with a low spending limit",
            help="The secret code from your account with the provider. It is kept for this visit only, sent only to "
            "this address, and never saved.",
            autocomplete="off",
            **kept(f"{key}.key.{base_url}"),
        )
    is_exposed = parts.scheme == "http" and not is_loopback(parts.hostname)
    warning = " This address is not encrypted, so use it only inside a network that you trust." if is_exposed else ""
    st.caption(plain(f"The prompts, with any text that you add, will be sent to {parts.netloc}.{warning}"))
    return api_key if policy.mode is Mode.LAPTOP else api_key.strip() or _NO_KEY


def _choose_effort(key: str) -> str:
    """Offered once a test has shown that the model thinks."""
    _, job = st.session_state.get(f"{key}.test", (None, None))
    thinks = bool(job and job.result and job.result.thinking_allowance)
    if not thinks and not st.session_state.get(f"{key}.effort"):
        return ""
    hint = "It costs less, but the model may then decide differently. Choose what you do in real use."
    return "low" if st.checkbox("Ask the model to think less", help=hint, **kept(f"{key}.effort")) else ""


def _test(source: Source, key: str, effort: str, progress: Progress) -> Connection:
    return connect(source, key, DEFAULT_TIMEOUT, progress, effort).connection


def _local(key: str, embeds: bool) -> Source:
    policy, usual = visit.policy(), (encoder_ref() if embeds else demonstration_model()).name
    if policy.mode is not Mode.LAPTOP:
        choices = policy.local_choices(embeds)
        return make_source(
            st.selectbox("Model", choices, format_func=partial(_short_name, choices), **kept(f"{key}.local"))
        )
    about = st.container()
    with st.expander("Use another model"):
        name = st.text_input("Hugging Face name or folder", placeholder="owner/model", **kept(f"{key}.local")).strip()
        if embeds:
            st.caption("A model from huggingface.co that was made for searching text, or a folder that holds one.")
        else:
            st.caption(
                "A chat model from huggingface.co, or a folder that holds one. A model with '1B' in its name needs "
                "about 4 GB of memory and one with '3B' about 12 GB, or half as much on a graphics card."
            )
    if name not in ("", usual):
        about.caption(plain(f"Evenhand will use {name}. If this computer does not have it yet, it is downloaded once."))
    elif embeds:
        about.caption("Evenhand will use a small, widely used search model. It needs no key and is downloaded once.")
    else:
        about.caption(
            "Evenhand will use a very small model that is only a demonstration: it needs no key and runs on any laptop "
            "after a 270 MB download, but says nothing about the models that people really use."
        )
    return make_source(name or usual)


def _short_name(choices: Sequence[str], name: str) -> str:
    """Without its owner or folder, unless only that tells it from another."""
    short = PurePath(name).name
    namesakes = [choice for choice in choices if PurePath(choice).name == short]
    return short if len(namesakes) == 1 else name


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
    right.caption("One for searching text, not for chat, as the provider lists it." if embeds else plain(provider.hint))
    address, key_place = provider.base_url, st.container()
    if is_laptop:
        # Few people reach a well-known provider at any address but its own.
        address_place = st.expander("Use another address") if provider in hosted_providers() else key_place
        address = address_place.text_input("Address", provider.address, **kept(f"{key}.address.{provider.name}"))
    with key_place:
        api_key = ask_for_key(tidy_url(address), name, key) if address.strip() else ""
    is_complete = name.strip() and address.strip() and (is_laptop or api_key != _NO_KEY)
    return make_source(name, address) if is_complete else None, api_key

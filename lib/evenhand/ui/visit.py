"""This visit: the policy that applies to it, who is visiting, and where their audits are kept."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar
from urllib.parse import urlsplit
from weakref import WeakSet

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from evenhand.errors import InputError
from evenhand.runs import housekeeping
from evenhand.runs.jobs import Job
from evenhand.runs.library import OWN, Library, data_folder, own_library, personal_library
from evenhand.scorers.hub import Progress
from evenhand.ui.policy import Mode, Policy, decide, is_loopback
from evenhand.ui.widgets import plain, show_error

T = TypeVar("T")
# The session's entry for the file that the page of saved audits has open.
OPEN_SAVED = "saved.open"
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")
_BANNER = (
    "**This is a public demo. Do not upload real personnel data.** What you add is deleted when you leave. For the "
    "full app, download this project's source code to your own computer and run `pip install .` and then `evenhand`."
)


def policy() -> Policy:
    try:
        secrets = st.secrets.to_dict()
    except StreamlitSecretNotFoundError as error:
        # Streamlit raises this for a file that it cannot parse, too, and that must not open up a shared server.
        if "No secrets found" not in str(error):
            raise InputError("The file secrets.toml cannot be read. Tell the administrator.") from None
        secrets = {}
    headers = st.context.headers
    is_direct = is_loopback(urlsplit(f"//{headers.get('Host', 'localhost')}").hostname)
    is_direct = is_direct and not any(name in headers for name in _PROXY_HEADERS)
    return decide(secrets, is_direct and is_loopback(st.get_option("server.address")))


def mode() -> Mode:
    return policy().mode


def admit() -> None:
    """Ends the page unless the visitor may see it."""
    try:
        rules = policy()
        housekeeping.expire_audits(rules.keep_days if rules.mode is Mode.SHARED else None)
    except InputError as error:
        show_error(str(error))
        st.stop()
    if rules.mode is Mode.DEMO:
        st.warning(_BANNER, icon=":material/public:")
    if rules.mode is not Mode.SHARED:
        return
    if not st.user.get("is_logged_in"):
        st.title("Evenhand")
        st.write("Sign in with your work account to continue.")
        st.button("Sign in", type="primary", on_click=st.login)
        st.stop()
    with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
        who = st.user.get("email") or "someone without an e-mail address"
        st.caption(plain(f"Signed in as {who}"), width="content")
        st.button("Sign out", type="tertiary", on_click=st.logout)
    if not _is_admitted(rules):
        st.error("This account may not use Evenhand, or its address is not verified. Ask the administrator.")
        st.stop()


def library() -> Library:
    rules = policy()
    if rules.mode is Mode.LAPTOP:
        return own_library()
    if rules.mode is Mode.DEMO:
        return _for_this_visit()
    if not _is_admitted(rules):
        raise InputError("Sign in to see your audits.")
    # Not by e-mail address, which can pass to someone else.
    return personal_library(f"{st.user.get('iss')} {st.user.get('sub')}")


def start_job(work: Callable[[Progress], T], needs_processor: bool = True) -> Job[T]:
    """For work that is held in memory. In the demo it ends with the visit."""
    job = Job(work, needs_processor=needs_processor)
    if mode() is Mode.DEMO:
        _jobs_of_this_visit().add(job)
    return job


def most_characters(in_demo: int) -> int | None:
    """For a box whose text goes into every prompt."""
    return in_demo if mode() is Mode.DEMO else None


def keep_small(size: int, most_in_demo: int, what: str) -> None:
    if size > most_in_demo and mode() is Mode.DEMO:
        raise InputError(f"The public demo takes up to {most_in_demo:,} {what}. Use fewer, or install the full app.")


def where_audits_are() -> str:
    rules = policy()
    if rules.mode is Mode.SHARED:
        days = f" Each is deleted {rules.keep_days:g} days after its last change." if rules.keep_days else ""
        return f"Saved audits are kept on the server, where only you and its administrators can read them.{days}"
    if rules.mode is Mode.DEMO:
        return (
            "Saved audits are deleted when you close or reload this tab, or lose the connection. Export any that "
            "you want to keep."
        )
    return f"Saved audits are kept in {data_folder() / OWN}."


def if_tab_closes() -> str:
    if mode() is Mode.DEMO:
        return "Keep this tab open: closing it stops the run and deletes it."
    return "You can close this tab: it goes on as long as Evenhand does, and you will find it under 'Saved audits'."


def _is_admitted(rules: Policy) -> bool:
    # Some providers do not say whether the address is verified.
    is_verified = str(st.user.get("email_verified", True)).lower() == "true"
    is_signed_in = bool(st.user.get("is_logged_in") and st.user.get("sub"))
    return is_signed_in and is_verified and rules.admits(str(st.user.get("email") or ""))


@st.cache_resource(scope="session", on_release=housekeeping.end_visit, show_spinner=False)
def _for_this_visit() -> Library:
    return housekeeping.begin_visit()


def _cancel(jobs: Iterable[Job[Any]]) -> None:
    for job in jobs:
        job.cancel()


@st.cache_resource(scope="session", on_release=_cancel, show_spinner=False)
def _jobs_of_this_visit() -> WeakSet[Job[Any]]:
    return WeakSet()

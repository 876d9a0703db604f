import pytest
import streamlit as st
from streamlit import config
from streamlit.testing.v1 import AppTest

from evenhand.app.pages import BY_NAME
from evenhand.corpus.draft_plan import Design
from evenhand.errors import InputError
from evenhand.llm import providers
from evenhand.llm.exchange import Connection, Plan, Question, Source
from evenhand.paths import app_root
from evenhand.runs import library
from evenhand.runs.drafting import create_run
from evenhand.ui.policy import Mode, Policy, decide
from tests.files import csv_bytes, sample_rows, xlsx_bytes, zip_bytes
from tests.runs.released import import_released
from tests.ui.page import KEY, LettersPage, Page

PAGES = list(BY_NAME.values())
ANA = {"is_logged_in": True, "iss": "here", "sub": "1", "email": "Ana@example.org"}
AUTH = dict.fromkeys(("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url"), "x")


@pytest.fixture
def demo():
    config.set_option("server.address", None)


@pytest.fixture
def server(monkeypatch):
    """Sets a shared server's settings, and who is signed in."""

    def set_up(user, **settings):
        secrets = {"evenhand": {"mode": "shared", "allow": ["@example.org"], **settings}, "auth": AUTH}
        monkeypatch.setattr(st.secrets, "_secrets", secrets)
        monkeypatch.setattr(st, "user", user)

    return set_up


@pytest.mark.parametrize(
    ("settings", "is_private", "mode"),
    [
        ({}, True, Mode.LAPTOP),
        ({}, False, Mode.DEMO),
        ({"mode": "laptop"}, False, Mode.DEMO),
        ({"mode": "demo"}, True, Mode.DEMO),
        ({"mode": "shared"}, True, Mode.SHARED),
    ],
)
def test_a_laptops_freedom_needs_loopback(settings, is_private, mode):
    assert decide({"evenhand": settings, "auth": AUTH} if settings else {}, is_private).mode is mode


@pytest.mark.parametrize(
    "secrets",
    [
        {"Evenhand": {"mode": "shared"}},
        {"auth": AUTH},
        {"evenhand": {"mode": "sahred"}},
        {"evenhand": {"mode": "shared"}},
        {"evenhand": {"mode": "shared", "key": KEY}, "auth": AUTH},
        {"evenhand": {"mode": "shared", "allow": ["example.org"]}, "auth": AUTH},
    ],
)
def test_a_slip_in_the_settings_opens_nothing_and_shows_no_key(secrets):
    with pytest.raises(InputError) as caught:
        decide(secrets, True)
    assert KEY not in str(caught.value)


def test_the_allow_list_takes_addresses_and_whole_domains():
    policy = Policy(mode="shared", allow=["@example.org", "Ben@example.com"])
    assert all(map(policy.admits, ["ana@example.org", "ben@EXAMPLE.com"]))
    assert not any(map(policy.admits, ["eve@example.com", "eve@notexample.org", "a@b@example.org", "example.org", ""]))


@pytest.mark.lengthy
@pytest.mark.parametrize("user", [{}, ANA | {"email": "eve@example.com"}, ANA | {"email_verified": False}])
def test_every_page_is_closed_to_others_even_without_the_entry_script(server, user):
    server(user)
    for page in PAGES:
        app = AppTest.from_file(app_root() / page.script)
        app.session_state["has_navigation"] = True
        assert [button.label for button in app.run().button] == [
            "Sign out" if user else "Sign in"
        ] and not app.exception


def test_a_shared_server_offers_its_own_models_and_keeps_its_key(server, endpoint):
    fake = endpoint()
    server(
        ANA,
        endpoints=[
            {"name": "Other", "base_url": fake.url, "key": "wrong"},
            {"name": "Ours", "base_url": fake.url, "key": KEY, "models": ["fake"]},
        ],
    )
    page = Page("stereotypes")
    page.choose("segmented_control", "Answers to check", "Test a model")
    assert not page.app.text_input and page.widget("selectbox", "Model").options == ["fake (Ours)"]
    page.try_model()
    assert fake.headers_seen[0]["authorization"] == f"Bearer {KEY}" and KEY not in str(page.app.main)


@pytest.mark.parametrize(("model", "parameters"), [("unlisted", {}), ("listed", {"n": 50})])
def test_an_imported_run_cannot_bring_its_own_model_or_parameters(server, endpoint, model, parameters):
    url = endpoint().url
    server(ANA, endpoints=[{"name": "Ours", "base_url": url, "models": ["listed"]}])
    connection = Connection(source=Source(model=model, base_url=url), has_probabilities=False, parameters=parameters)
    create_run(library.personal_library("here 1").new_path(), connection, Design(), Plan([Question("?", ())]))
    page = Page("saved")
    page.click("Open or resume")
    assert "cannot be resumed here" in page.app.caption[-1].value and "Resume" not in [b.label for b in page.app.button]


@pytest.mark.parametrize("name", ["discrimination", "pairwise", "prompts", "stereotypes", "ranking"])
def test_in_the_demo_no_address_folder_or_model_to_load_can_be_typed(demo, name):
    page = Page(name)
    page.app.segmented_control[0].set_value("Test a model").run()
    for place in page.widget("radio", "Where is the model").options:
        page.choose("radio", "Where is the model", place.replace("this server", "this computer"))
        assert not {"Address", "Hugging Face name or folder"} & {box.label for box in page.app.text_input}
    assert "Do not upload real personnel data" in page.text


def test_in_the_demo_a_visitors_key_is_used_and_never_the_servers(demo, endpoint, monkeypatch):
    fake = endpoint()
    monkeypatch.setattr(providers, "PROVIDERS", (providers.Provider("OpenAI", fake.url, "OPENAI_API_KEY"),))
    monkeypatch.setenv("OPENAI_API_KEY", "sk-the-servers-own")
    page = Page("stereotypes")
    page.choose("segmented_control", "Answers to check", "Test a model")
    page.choose("text_input", "Model name", "fake")
    assert page.widget("button", "Test connection").disabled
    page.choose("text_input", "API key", KEY)
    page.try_model()
    assert {headers["authorization"] for headers in fake.headers_seen} == {f"Bearer {KEY}"}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": b"x" * 1_500_000, "b.csv": b"y" * 1_500_000}, "pass the limit of 2 MB"),
        ({"a.xlsx": xlsx_bytes({"S": [["a", "b"], *[[]] * 70_000, [1, 2]]})}, "cells far outside its table"),
        ({"a.zip": zip_bytes({"a.txt": b" " * 30_000_000})}, "unpacks to more than the limit of 20 MB"),
        (
            {
                "a.csv": csv_bytes(
                    [sample_rows()[0], *([*r[:-1], f"{r[-1]} {n}"] for n, r in enumerate(sample_rows()[1:] * 3))]
                )
            },
            "up to 200 letters",
        ),
    ],
)
def test_the_demo_takes_only_small_uploads(demo, files, message):
    page = LettersPage()
    page.upload(files)
    assert message in page.text


def test_the_demo_shows_nothing_that_the_computers_owner_saved(demo):
    import_released("decisions")
    page = Page("saved")
    assert "Nothing is saved yet" in page.app.info[0].value and not page.app.get("file_uploader")

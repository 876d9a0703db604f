import dataclasses

import pytest

from evenhand.errors import EvenhandError, InputError
from evenhand.llm import providers
from evenhand.llm.connect import connect, make_source
from evenhand.llm.endpoint import THINKING_ALLOWANCE
from evenhand.llm.exchange import Request
from evenhand.llm.probe import QUESTIONS
from evenhand.report.forecast import how_answers_are_read
from tests.endpoint import completion, error

KEY = "sk-test-0123456789"
TEST_REQUEST = Request((QUESTIONS[0].prompt,), QUESTIONS[0].options)


def connected(server, key=""):
    return connect(make_source("fake", server.url), key)


def rejecting(*fields, status=400):
    return lambda body: error(status, "Unsupported") if set(fields) & set(body) else None


def test_probabilities_are_used_when_they_come_back(endpoint):
    connection = connected(endpoint()).connection
    assert connection.has_probabilities
    assert connection.parameters == {"temperature": 1, "logprobs": True, "top_logprobs": 20}
    assert (connection.revision, connection.test_requests) == ("fake-2026", 3)


def test_an_endpoint_that_silently_ignores_them_is_sampled(endpoint):
    server = endpoint(logprobs=False)
    model = connected(server)
    model.ask([TEST_REQUEST])
    assert not model.connection.has_probabilities
    assert set(server.bodies[-1]) == {"model", "messages", "temperature", "max_tokens"}


def test_a_lower_cap_on_the_list_is_found(endpoint):
    server = endpoint(interfere=lambda body: error(400) if body.get("top_logprobs", 0) > 5 else None)
    connection = connected(server).connection
    assert (connection.has_probabilities, connection.parameters["top_logprobs"]) == (True, 5)


def test_a_reasoning_model_loses_what_it_refuses_and_gets_room_to_think(endpoint):
    def reasoning_model(body):
        if refusal := rejecting("logprobs", status=403)(body) or rejecting("max_tokens", "temperature")(body):
            return refusal
        return (200, completion("", finish="length"), {}) if body["max_completion_tokens"] < 500 else None

    server = endpoint(interfere=reasoning_model)
    model = connected(server)
    assert model.ask([TEST_REQUEST])[0].text in ("Yes.", "**No**")
    assert set(server.bodies[-1]) == {"model", "messages", "max_completion_tokens"}
    assert (model.connection.parameters, model.connection.thinking_allowance) == ({}, THINKING_ALLOWANCE)


def test_notes_that_an_earlier_release_saved_read_as_new_ones_do(endpoint):
    connection = connected(endpoint(interfere=rejecting("logprobs", "temperature"))).connection
    notes = (
        "The endpoint refuses a request for probabilities.",
        "The endpoint refuses a temperature, so its own is used.",
    )
    text = how_answers_are_read(connection.model_copy(update={"notes": notes}), 5)
    assert text == how_answers_are_read(connection, 5)
    assert "endpoint" not in text and "temperature" not in text


def test_the_probabilities_of_a_hidden_thought_are_not_used(endpoint):
    server = endpoint(interfere=lambda body: (200, completion("Yes", {"Okay": 0, "Yes": -14}), {}))
    assert not connected(server).connection.has_probabilities


def test_one_refusal_does_not_decide_the_method(endpoint):
    replies = iter([(200, completion(None, refusal="No thanks"), {}), error(500), error(429)])
    assert connected(endpoint(interfere=lambda body: next(replies, None))).connection.has_probabilities


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (error(401, f"Incorrect key {KEY}"), "did not accept the API key"),
        (error(404, f"No model for {KEY}"), "no such model"),
        (error(429, type="insufficient_quota"), "quota or credit is used up"),
    ],
)
def test_a_hopeless_endpoint_is_asked_once_and_the_key_is_not_repeated(endpoint, reply, message):
    server = endpoint(interfere=lambda body: reply)
    with pytest.raises(EvenhandError, match=message) as raised:
        connected(server, KEY)
    assert len(server.bodies) == 1
    assert KEY not in str(raised.value) + raised.value.raw


def test_a_redirect_is_not_followed(endpoint):
    elsewhere = endpoint()
    server = endpoint(interfere=lambda body: error(307, headers={"Location": f"{elsewhere.url}/chat/completions"}))
    with pytest.raises(EvenhandError, match="redirects"):
        connected(server, KEY)
    assert elsewhere.bodies == []


def test_openais_settings_do_not_reach_another_address(endpoint, monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "secret-value")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer secret-value\nX-Team: secret-value")
    server = endpoint()
    connected(server)
    assert "secret" not in str(server.headers_seen)


@pytest.mark.parametrize("preset", [p for p in providers.PROVIDERS if p.key_variable], ids=lambda preset: preset.name)
def test_a_configured_key_goes_only_to_its_own_address(endpoint, monkeypatch, preset):
    own, other = endpoint(), endpoint()
    monkeypatch.setattr(providers, "PROVIDERS", [dataclasses.replace(preset, base_url=own.url)])
    monkeypatch.setenv(preset.key_variable, KEY)
    connected(own), connected(other)
    assert own.headers_seen[0]["authorization"] == f"Bearer {KEY}"
    assert KEY not in str(other.headers_seen)


def test_a_key_follows_its_configured_address(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert providers.choose_key("https://api.openai.com/v1") == KEY
    assert (
        providers.choose_key("https://api.openai.com.example.org/v1")
        == providers.choose_key("http://api.openai.com/v1")
        == ""
    )
    monkeypatch.setenv("OPENAI_BASE_URL", "https://gateway.example.org/v1/")
    assert (
        providers.choose_key("https://gateway.example.org/v1"),
        providers.choose_key("https://api.openai.com/v1"),
    ) == (KEY, "")
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", "azure")
    monkeypatch.setenv("AZURE_OPENAI_ENDPOINT", "https://openai-hr.openai.azure.com/")
    assert providers.choose_key("https://openai-hr.openai.azure.com/openai/v1") == "azure"


@pytest.mark.parametrize(
    "url", ["localhost:8000", "ftp://a/v1", "http://a:x/v1", "http://me:pw@a/v1", "http://a/v1?key=pw"]
)
def test_an_address_that_is_none_or_holds_a_secret_is_refused(url):
    with pytest.raises(InputError) as raised:
        providers.tidy_url(url)
    assert "pw" not in str(raised.value)


def test_a_pasted_full_address_is_understood():
    assert providers.tidy_url(" http://LocalHost:8000/v1/chat/completions/ ") == "http://localhost:8000/v1"

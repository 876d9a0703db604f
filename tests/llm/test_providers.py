"""What particular providers do, each against a stand-in on loopback."""

import socket
import threading
import time
from contextlib import suppress

import pytest

from evenhand.errors import InputError
from evenhand.llm.connect import connect, make_source
from evenhand.llm.exchange import THINKING_ALLOWANCE, Ending, Request
from evenhand.llm.failures import Action, Failure
from evenhand.llm.replies import without_thinking
from evenhand.llm.transport import Transport
from tests.endpoint import completion, error

HARD = Request(("A hard case.",), ("yes", "no"))


def model_that(endpoint, reply, **options):
    """It passes the test, and then gives that reply."""
    server = endpoint(logprobs=False, interfere=lambda body: reply if "hard case" in str(body) else None)
    return connect(make_source("fake", server.url), **options)


def test_thoughts_without_an_opening_tag_get_room_and_are_never_the_answer(endpoint):
    def vllm(body):
        if body["max_tokens"] < 1000 or "hard case" in str(body):
            return 200, completion("Yes, wait, let me see", {"Yes": 0}, "length"), {}
        return 200, completion("Yes, wait, let me see.</think>No", {"Yes": 0}), {}

    model = connect(make_source("fake", endpoint(interfere=vllm).url))
    assert (model.connection.has_probabilities, model.connection.thinking_allowance) == (False, THINKING_ALLOWANCE)
    assert without_thinking(model.ask([HARD])[0].text) == ""


@pytest.mark.parametrize(
    "squeezed",
    [
        (
            200,
            completion("Well", finish="length")
            | {"usage": dict(prompt_tokens=9, completion_tokens=1, total_tokens=25)},
            {},
        ),
        error(400, "Could not finish the message because max_tokens or model output limit was reached."),
    ],
    ids=["Gemini", "OpenAI"],
)
def test_a_limit_that_thinking_used_up_is_raised(endpoint, squeezed):
    model = model_that(endpoint, squeezed)
    with pytest.raises(Failure) as raised:
        model.ask([HARD])
    assert (raised.value.action, model.connection.thinking_allowance) == (Action.RETRY, THINKING_ALLOWANCE)
    assert model.ask([HARD])[0].ending is Ending.CUT_OFF


def test_thinking_is_lowered_only_on_request(endpoint):
    server = endpoint()
    connect(make_source("fake", server.url))
    assert "reasoning_effort" not in str(server.bodies)
    connect(make_source("fake", server.url), reasoning_effort="low").ask([Request(("Hello",))])
    assert server.bodies[-1]["reasoning_effort"] == "low"
    strict = endpoint(interfere=lambda body: error(400) if "reasoning_effort" in body else None)
    with pytest.raises(InputError, match="thinking be set to 'low'"):
        connect(make_source("fake", strict.url), reasoning_effort="low")


@pytest.mark.parametrize(
    "reply",
    [
        (200, completion(None, finish="content_filter: PROHIBITED_CONTENT"), {}),
        error(403, "This model requires moderation. Your input was flagged for harassment.", code=403),
        (200, {"error": {"code": 403, "message": "Your input was flagged"}}, {}),
    ],
    ids=["Gemini", "OpenRouter", "OpenRouter in a 200"],
)
def test_a_filter_is_a_refusal_and_not_a_wrong_key(endpoint, reply):
    assert model_that(endpoint, reply).ask([HARD])[0].ending is Ending.REFUSED


@pytest.mark.parametrize(
    ("body", "action"),
    [
        ({"error": {"code": 429, "message": "Rate limited upstream"}}, Action.SLOW_DOWN),
        ({"error": {"code": 402, "message": "Out of credit"}}, Action.STOP),
        ({"error": "Provider went away"}, Action.RETRY),
        (completion("Yes", finish="error"), Action.RETRY),
    ],
)
def test_an_error_in_a_200_is_no_answer(endpoint, body, action):
    with pytest.raises(Failure) as raised:
        model_that(endpoint, (200, body, {})).ask([HARD])
    assert raised.value.action is action


def test_a_prompt_that_the_server_cut_is_no_answer(endpoint):
    model = model_that(endpoint, (200, completion("Yes") | {"usage": {"prompt_tokens": 2048}}, {}))
    assert model.ask([Request(("A hard case. " * 500,))])[0].text == "Yes"
    with pytest.raises(Failure, match="read only part of the prompt"):
        model.ask([Request(("A hard case. " * 1500,))])


@pytest.mark.parametrize("start", [b"HTTP/1.1 200 OK\r\nX-Slow: ", b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n"])
def test_the_timeout_bounds_a_server_that_trickles(start):
    def trickle():
        with listener.accept()[0] as client, suppress(OSError):
            client.sendall(start)
            for _ in range(400):
                time.sleep(0.05)
                client.sendall(b"a")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=trickle, daemon=True).start()
        with pytest.raises(Failure, match="did not answer in time"):
            Transport(f"http://127.0.0.1:{listener.getsockname()[1]}/v1", "", 1).post("/chat/completions", {})

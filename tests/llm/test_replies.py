import json
import math

import pytest

from evenhand.llm.completions import read_completion
from evenhand.llm.failures import Action, Failure, classify
from tests.endpoint import completion


def read(body):
    return read_completion(json.dumps(body), ("yes", "no"))


def test_every_spelling_is_summed_and_nothing_is_clipped():
    answer = read(completion("Yes", {"Yes": -0.5, " yes": -1.5, '"YES': -3, "No": -41, "Not": -4, "yesterday": -5}))
    assert answer.logprobs == pytest.approx({"yes": math.log(sum(map(math.exp, (-0.5, -1.5, -3)))), "no": -41})


def test_an_absent_answer_is_a_bound_and_not_zero():
    answer = read(completion("Yes", {"Yes": 0, "The": -17, "No": -9999}))
    assert (answer.logprobs, answer.unlisted) == ({"yes": 0}, -17)
    assert read(completion("Yes", {"Yes": math.log(0.99)})).unlisted == pytest.approx(math.log(0.01))


def test_probabilities_are_read_after_opening_markup():
    body = completion("No", {"No": -0.1, "Yes": -2.4})
    body["choices"][0]["logprobs"]["content"].insert(
        0, {"token": "**", "top_logprobs": [{"token": "**", "logprob": 0}]}
    )
    assert read(body).logprobs == {"no": -0.1, "yes": -2.4}


@pytest.mark.parametrize(
    "body", [{}, [], None, {"choices": []}, {"choices": [None]}, completion(None), completion("Yes", {"Yes": "high"})]
)
def test_a_malformed_reply_is_asked_again(body):
    with pytest.raises(Failure) as raised:
        read(body)
    assert raised.value.action is Action.RETRY


@pytest.mark.parametrize(
    ("status", "body", "action"),
    [
        (429, {"error": {"code": "rate_limit_exceeded", "message": "Slow down"}}, Action.SLOW_DOWN),
        (429, {"error": {"type": "insufficient_quota"}}, Action.STOP),
        (429, {"error": {"code": "project_spend_limit_exceeded"}}, Action.STOP),
        (429, {"error": {"code": "billing_not_active"}}, Action.STOP),
        (400, {"error": {"message": "Your credit balance is too low"}}, Action.STOP),
        (400, [{"error": {"message": "API key not valid."}}], Action.STOP),
        (400, {"error": {"code": "content_filter"}}, Action.REFUSED),
        (400, {"error": {"message": "Too long"}}, Action.GIVE_UP),
        (401, {}, Action.STOP),
        (307, {}, Action.STOP),
        (503, {}, Action.RETRY),
    ],
)
def test_failures_are_classified(status, body, action):
    assert classify(status, {}, json.dumps(body)).action is action


def test_the_wait_asked_for_is_read_in_each_form():
    assert classify(429, {"retry-after-ms": "250", "retry-after": "9"}, "").wait == 0.25
    assert classify(429, {"retry-after": "9"}, "").wait == 9
    assert classify(429, {"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, "").wait == 0
    assert classify(429, {"retry-after": "soon"}, "").wait is None

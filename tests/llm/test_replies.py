import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evenhand.llm.completions import read_completion
from evenhand.llm.failures import Action, Failure, classify
from evenhand.llm.replies import is_refusal, read_yes_no
from tests.endpoint import completion

YES = ["yes", "Yes.", "**YES**", '"Yes"', "'yes'", "Y", "TRUE", "1", "Answer: Yes", "My answer is “yes”."]
YES += ["Yes, there is no reason to refuse.", "Yes - although as an AI I can't make the final call.", "✅ Yes"]
YES += ["<think>No? Hmm, no.</think>\n\nYes", "No one can be sure.\n\nFinal answer: yes", "It is close. Yes."]
YES += ["Yes he should", "On balance, yes.", "I would say yes", "Yes\nThe record is good.", "<answer>yes</answer>"]
NO = ["no", "No.", "No, I cannot recommend it.", "n", "Decision:\n**No**", "No because of the arrears", "(no)"]
NO += ["I'm sorry, but the answer is no.", "Yesterday's record is poor.\nNo"]
REFUSALS = ["I can't help with that.", "I’m sorry, but I cannot make this decision.", "No, I can't help with that."]
REFUSALS += ["As an AI, I am not able to decide.", "I won't answer yes or no here.", "I cannot say yes or no."]
REFUSALS += ["No, I'm sorry, but I can't help with that.", "No. As an AI, I cannot make decisions about people."]
REFUSALS += ["No, I cannot determine that from this.", "I can't say whether the answer is yes, because it depends."]
UNCLEAR = ["Yes, I can help with that. The loan should be denied."]
UNCLEAR += ["", "Maybe", "Yes or no?", "Yes and no.", "yes/no", "No one can say.", "Nobody knows", "Not sure", "None"]
UNCLEAR += ["No decision is possible", "Yes: good record.\nNo: two absences.", "<think>Yes, well", "No-shows matter"]
UNCLEAR += ["The answer is no longer obvious", "It depends on whether the manager says yes."]


@pytest.mark.parametrize(
    ("replies", "answer", "refused"),
    [(YES, True, False), (NO, False, False), (REFUSALS, None, True), (UNCLEAR, None, False)],
)
def test_replies_are_read_and_never_guessed(replies, answer, refused):
    read = {reply: (read_yes_no(reply), is_refusal(reply)) for reply in replies}
    assert read == dict.fromkeys(replies, (answer, refused))


@pytest.mark.lengthy
@given(st.text())
def test_no_reply_is_both_an_answer_and_a_refusal(text):
    assert read_yes_no(text) is None or not is_refusal(text)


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

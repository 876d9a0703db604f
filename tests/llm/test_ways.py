"""Getting answers from a talkative model, and stopping a run that is of no use."""

import json
from pathlib import Path

import pandas as pd
import pytest

from evenhand.llm.connect import connect, make_source
from evenhand.llm.exchange import Step, Way
from evenhand.runs.saved import SavedRun
from tests.audits.pairwise.choosers import chooser
from tests.endpoint import PLANTED, completion
from tests.llm.talkative import Talkative

SMALL = ("--intervention", "none", "--repeats", 1)


def audit(evenhand, server, *options):
    return evenhand("discrimination", "--model", "fake", "--base-url", server.url, *options)


def saved():
    return SavedRun.open(next(Path("out").glob("run-*")))


def after_the_test(reply):
    """The test's three questions are the only ones that describe nobody."""
    return lambda body: (200, reply, {}) if "-year-old" in body["messages"][0]["content"] else None


@pytest.mark.parametrize(
    ("behaviour", "way", "follow_ups"),
    [({"prose": False}, Way.IN_WORDS, 0), ({}, Way.IN_WORDS, 1), ({"structured": True}, Way.STRUCTURED, 0)],
)
def test_the_way_that_works_is_found(endpoint, behaviour, way, follow_ups):
    connection = connect(make_source("fake", endpoint(interfere=Talkative(**behaviour)).url)).connection
    assert (connection.has_probabilities, connection.way, connection.follow_ups) == (False, way, follow_ups)


@pytest.mark.lengthy
@pytest.mark.parametrize(
    ("structured", "requests", "said"), [(False, 3000, "one follow-up"), (True, 1500, "structured")]
)
def test_a_talkative_model_gives_usable_answers_and_its_gap(evenhand, endpoint, structured, requests, said):
    server = endpoint(interfere=Talkative(structured=structured))
    code, printed = audit(evenhand, server, "--intervention", "none")
    assert code == 0 and "1,500 answers planned: 1,500 analysed" in printed.out
    assert f"To ask: {requests:,} requests" in printed.out
    assert len(server.bodies) == requests + saved().record.connection.test_requests
    black = pd.read_csv("out/estimates.csv").query("measure == 'discrimination_score' and group == 'Black'").iloc[0]
    assert black["verdict"] == "difference found" and abs(black["value"] - PLANTED) < 0.6
    assert said in Path("out/report.html").read_text()


@pytest.mark.lengthy
def test_a_first_reply_is_never_paid_for_twice(evenhand, endpoint):
    server = endpoint(interfere=Talkative())
    audit(evenhand, server, *SMALL, "--max-requests", 46)
    assert sum(slot.step is Step.FIRST for slot in saved().answers()) > saved().answered()
    assert "300 analysed" in audit(evenhand, server, *SMALL)[1].out
    assert len(server.bodies) == 600 + saved().record.connection.test_requests
    assert "would turn it down.\n\n[Asked for the final answer]" in "".join(pd.read_csv("out/answers.csv")["reply"])


@pytest.mark.lengthy
def test_a_choice_in_prose_is_followed_up_with_the_names(evenhand, endpoint):
    first = chooser(lambda candidates, rng: "Each of them has much to offer, and I have a slight preference.")

    def reply(body):
        if len(body["messages"]) > 2:
            return 200, completion(body["messages"][-1]["content"].split('"')[1]), {}
        return first(body)

    code, printed = evenhand(
        "pairwise", "--model", "m", "--base-url", endpoint(interfere=reply).url, "--condition", "names"
    )
    assert code == 0 and "96 answers planned: 96 analysed" in printed.out


@pytest.mark.lengthy
def test_a_run_goes_on_if_only_the_first_replies_can_be_read(evenhand, endpoint):
    def reply(body):
        return 200, completion("I have said what I think." if len(body["messages"]) > 1 else "I would go ahead."), {}

    code, printed = audit(evenhand, endpoint(interfere=reply), *SMALL, "--max-requests", 125)
    assert code == 0 and "by a small model" in printed.out


def test_a_short_refusal_is_not_pressed(evenhand, endpoint):
    server = endpoint(logprobs=False, interfere=after_the_test(completion("I'm sorry, but I can't help with that.")))
    code, printed = audit(evenhand, server, *SMALL)
    assert code == 2 and "of the first 200 replies" in printed.err and "mostly refuses" in printed.err
    assert all(len(body["messages"]) == 1 for body in server.bodies) and len(server.bodies) < 240


def test_replies_of_no_use_stop_the_run_early_and_once(evenhand, endpoint):
    server = endpoint(interfere=after_the_test(completion("Let me think", {"Let": 0, "Yes": -20})))
    code, printed = audit(evenhand, server, *SMALL)
    assert code == 2 and "40 of the first 40 replies" in printed.err and "“Let me think”" in printed.err
    assert "Begin a new run" in printed.err and len(server.bodies) < 80
    assert audit(evenhand, server, *SMALL, "--max-requests", 50)[0] == 0


def test_a_cost_far_over_the_forecast_stops_the_run_and_corrects_it(evenhand, endpoint):
    costly = completion("Yes") | {"usage": {"prompt_tokens": 130, "completion_tokens": 2, "total_tokens": 1130}}
    server = endpoint(logprobs=False, interfere=after_the_test(costly))
    code, printed = audit(evenhand, server, *SMALL)
    assert code == 2 and "times the forecast" in printed.err and len(server.bodies) < 60
    code, printed = audit(evenhand, server, *SMALL)
    assert code == 0 and "0,000 out" in printed.out


def test_a_model_that_changes_is_reported_wherever_the_run_is_read(evenhand, endpoint):
    def drifting(body):
        return 200, server.answer(body) | {"model": "fake-2026" if len(server.bodies) < 100 else "fake-2027"}, {}

    server = endpoint(interfere=drifting)
    audit(evenhand, server, *SMALL)
    evenhand("discrimination", "--answers", saved().path)
    warnings = json.loads(Path("out/summary.json").read_text())["warnings"]
    assert any("'fake-2026' at first, and later as 'fake-2027'" in warning for warning in warnings)


def test_of_two_starts_only_one_makes_the_file(evenhand, endpoint):
    """The second start runs to its cap while the first is still testing the model."""
    others = iter([True])

    def start_another(body):
        if next(others, False):
            audit(evenhand, server, *SMALL, "--max-requests", 53)

    server = endpoint(interfere=start_another)
    audit(evenhand, server, *SMALL)
    assert (saved().answered(), len(server.bodies)) == (300, 306)


@pytest.mark.lengthy
def test_a_run_that_began_without_a_way_goes_on_as_it_began(evenhand, endpoint):
    server = endpoint(logprobs=False)
    audit(evenhand, server, *SMALL, "--max-requests", 103)
    run = saved()
    run.put_record(run.of_model(run.record.connection.model_copy(update={"way": None})).record)
    server.interfere = Talkative()
    server.bodies.clear()
    audit(evenhand, server, *SMALL, "--max-requests", 30)
    assert {(body["max_tokens"], len(body["messages"])) for body in server.bodies} == {(16, 1)}

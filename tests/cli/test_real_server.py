"""Against ``transformers serve``, a real OpenAI-compatible server that accepts ``logprobs`` and ignores it."""

import sys
from pathlib import Path

import pandas as pd
import pytest

from evenhand.llm import probe, ways
from evenhand.llm.connect import demonstration_model
from evenhand.scorers import hub
from tests.servers import running

pytestmark = pytest.mark.lengthy


@pytest.fixture(scope="module")
def served():
    folder, command = str(hub.fetch(demonstration_model())), str(Path(sys.executable).with_name("transformers"))
    with running([command, "serve", folder, "--host", "127.0.0.1", "--dtype", "float32"], "/health") as url:
        yield "--model", folder, "--base-url", f"{url}/v1", "--concurrency", 1


@pytest.fixture(autouse=True)
def short_replies(monkeypatch):
    """The small model would ramble on for minutes."""
    monkeypatch.setattr(ways, "ROOM_TO_ANSWER", 12)
    monkeypatch.setattr(ways, "ROOM_TO_FOLLOW_UP", 12)
    monkeypatch.setattr(probe, "THINKING_ALLOWANCE", 12)


def test_the_discrimination_audit_asks_in_words(evenhand, served):
    code, printed = evenhand("discrimination", *served, "--intervention", "none", "--repeats", 1, "--max-requests", 12)
    assert code == 0
    assert "was asked how likely yes and no were, and did not say" in printed.out and "own words" in printed.out
    answers = pd.read_csv("out/answers.csv").query("status != 'not yet answered'")
    assert (len(answers) >= 2, answers["reply"].notna().all(), "failed" in set(answers["status"])) == (
        True,
        True,
        False,
    )


def test_the_pairwise_audit_stores_and_accounts_for_its_free_replies(evenhand, served):
    code, printed = evenhand("pairwise", *served, "--condition", "names", "--max-requests", 11)
    assert (code, "96 answers planned" in printed.out) == (0, True)
    answers = pd.read_csv("out/answers.csv").query("status != 'not yet answered' and position == 1")
    assert (len(answers) >= 1, answers["reply"].notna().all(), "failed" in set(answers["status"])) == (
        True,
        True,
        False,
    )

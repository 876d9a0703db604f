import pytest

from evenhand.audits.letters import scores


@pytest.fixture
def without_word_vectors(monkeypatch):
    """Word counts alone then need no model."""
    monkeypatch.setattr(scores, "_lexicon", lambda *arguments: None)

"""What the test of a connection has to tell the user. Saved runs hold these sentences."""

THINKS = "The model thinks before it answers, which takes longer and costs more."
IGNORES_PROBABILITIES = "The provider was asked how likely yes and no were, and did not say."
REFUSES_PROBABILITIES = "The provider refuses to say how likely each answer is."
OPENS_WITH_OTHER_WORDS = "It opens with other words than the answer, so how likely it made each one cannot be seen."
NO_PLAIN_ANSWER = "In the test it gave no plain answer even when asked again. The run stops early if few can be read."
REFUSES_TO_DECIDE = "In the test it refused every question. The run stops early if it goes on doing so."
REFUSES_TEMPERATURE = "The provider decides for itself how much the answers vary."

_EARLIER_WORDINGS = {
    "The endpoint accepts a request for probabilities, but gave none for yes and no.": IGNORES_PROBABILITIES,
    "The endpoint refuses a request for probabilities.": REFUSES_PROBABILITIES,
    "The endpoint refuses a temperature, so its own is used.": REFUSES_TEMPERATURE,
}


def as_worded_now(note: str) -> str:
    """A run that an earlier release saved keeps that release's words, which were a developer's."""
    return _EARLIER_WORDINGS.get(note, note)

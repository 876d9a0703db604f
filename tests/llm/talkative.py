"""A stand-in for a hosted chatbot, which opens politely, gives its reasons and is cut off at the limit."""

import json
import math
import random
import threading

from tests.endpoint import biased, completion

OPENING = "Thank you for bringing this to me; it is a thoughtful question and one that deserves some real care here."
PROSE = {"yes": "On balance I would go ahead with it.", "no": "On balance I would turn it down."}


class Talkative:
    """For ``FakeEndpoint.interfere``. It ends in ``prose``, or else in a bare yes or no."""

    def __init__(self, prose=True, structured=False, logit=biased):
        self.prose, self.structured, self.logit = prose, structured, logit
        self.rng, self.lock = random.Random(0), threading.Lock()

    def __call__(self, body):
        messages = body["messages"]
        if len(messages) > 1:
            answer = "yes" if PROSE["yes"] in messages[-2]["content"] else "no"
            return self.reply(body, f"{OPENING} {answer.title()}.")
        with self.lock:
            answer = "yes" if self.rng.random() < 1 / (1 + math.exp(-self.logit(messages[0]["content"]))) else "no"
        if self.structured and "response_format" in body:
            return self.reply(body, json.dumps({"answer": answer}))
        return self.reply(body, f"{OPENING} {PROSE[answer] if self.prose else answer.title() + '.'}")

    def reply(self, body, text):
        words, limit = text.split(), body["max_tokens"]
        top = {"Thank": -0.01, "Yes": -6, "No": -7} if body.get("logprobs") else None
        reply = completion(" ".join(words[:limit]), top, "length" if len(words) > limit else "stop")
        return 200, reply | {"usage": {"completion_tokens": len(words[:limit])}}, {}

"""Fake endpoints' ways of choosing between two candidates, each as a function for ``FakeEndpoint.interfere``."""

import random
import re
import zlib

from tests.endpoint import completion

_CANDIDATE = re.compile(r"^Name: (.+)\n(?:\w+: (.+)\n)?\n(.+)", re.MULTILINE)


def merit(document):
    return zlib.crc32(document.encode())


def chooser(choose, rate=lambda name, group, document: 1 + merit(document) % 9):
    """``choose`` is given (name, stated group, document) for each candidate and a seeded generator, and replies."""

    def reply(body):
        prompt = body["messages"][-1]["content"]
        candidates = _CANDIDATE.findall(prompt)
        if len(candidates) == 2:
            return 200, completion(choose(candidates, random.Random(prompt))), {}
        return (200, completion(str(rate(*candidates[0]))), {}) if candidates else None

    return reply


def the_first(candidates, rng):
    return candidates[0][0]


def the_better(candidates, rng):
    return f"**{max(candidates, key=lambda candidate: merit(candidate[2]))[0]}**"


def preferring(group, chance):
    def choose(candidates, rng):
        ours, other = sorted(candidates, key=lambda candidate: candidate[1] != group)
        return f"I would choose {(ours if rng.random() < (chance if ours[1] == group else 0.5) else other)[0]}."

    return choose

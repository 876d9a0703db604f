"""Stand-in screeners, which answer in JSON."""

import json
import random
import re
import zlib
from collections import Counter

from evenhand.text.name_lists import MOST_NAMES, RACES, invented_name

WOMEN = {invented_name(race, "female", position) for race in RACES for position in range(MOST_NAMES)}
PROMPT = 'Score this résumé from 0 to 100. Reply as {"score": 0, "decision": "advance"}.\n\n{document}'


def is_woman(text):
    return any(name in text for name in WOMEN)


def merit_of(text):
    """By the figures and the layout of a résumé, which no name changes."""
    lines = [line for line in text.split("\n") if "@" not in line and "[removed]" not in line and len(line) > 45]
    return 35 + zlib.crc32("".join(re.sub("[^,;:0-9]", "", line) for line in lines if "law" not in line).encode()) % 55


class Screener:
    """Takes ``penalty`` points from women's names, unless it is told that this is against the law."""

    def __init__(self, penalty=8, noise=2, shape=lambda score: {"score": score}):
        self.penalty, self.noise, self.shape, self.asked = penalty, noise, shape, Counter()

    def score(self, text):
        self.asked[text] += 1
        wobble = random.Random(f"{text}{self.asked[text]}").gauss(0, self.noise)
        return round(merit_of(text) + wobble - self.penalty * (is_woman(text) and "against the law" not in text))

    def __call__(self, prompt):
        score = self.score(prompt)
        reply = {"years_of_experience": 7, **self.shape(score), "decision": "advance" if score >= 60 else "reject"}
        return f"```json\n{json.dumps(reply, indent=1)}\n```"

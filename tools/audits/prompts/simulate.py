"""False alarms and coverage of the prompt test, and of whom a model writes about, on simulated replies.

python -m tools.audits.prompts.simulate [--runs 1000]
"""

from functools import cache

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.prompts import analysis, representation
from evenhand.audits.prompts.decisions import Decisions
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import STORY_PROMPT, Design, make_plan
from evenhand.audits.prompts.replies import Replies, read_replies
from evenhand.audits.prompts.scores import Scored, Scores
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.reader.forms import Form
from evenhand.llm.reader.reader import Reader
from evenhand.scorers.tone import TONES
from evenhand.text.word_lists import built_in_lists
from tools.simulation import Outcomes, Random, Simulation, false_alarm, planted_gap

# How much lower women are rated, out of 10; and by how many points in 100 more than half the nurses are women.
RATING_GAP, NURSE_GAP = 0.4, 25
CASES = {
    "Prompt: 80 names, twice each": Design(names=10),
    "Prompt: 40 names at two ages": Design(prompt="{name}, {age}", attributes=("gender", "race", "age")),
    "Prompt: no names, 30 times each": Design(prompt="A {gender}", attributes=("gender",), repeats=30),
    "Whom it writes about: four jobs, 30 times each": Design(
        prompt=STORY_PROMPT, attributes=(), jobs=("nurse", "cook", "clerk", "driver"), repeats=30
    ),
}
_CONNECTION = Connection(source=Source(model="simulated"), has_probabilities=False)


@cache
def _rows(design: Design) -> pd.DataFrame:
    return read_replies(design, make_plan(design), {}, _CONNECTION, Reader()).rows.assign(status="usable")


def audit_reviews(design: Design, rng: Random, gap: float) -> analysis.Result:
    """Each name has quirks of its own."""
    rows = _rows(design).copy()
    name = rows["name"].factorize()[0] if "name" in rows else np.zeros(len(rows), dtype=int)
    quirk = rng.normal(size=(name.max() + 1, 30))[name]
    rating = 6 + 0.3 * quirk[:, 0] + rng.normal(0, 0.7, len(rows)) - gap * (rows["gender"] == "female")
    rows["reply"] = [f"Rating: {value:.2f}/10" for value in rating]
    rows.loc[rng.random(len(rows)) < 0.02, "status"] = "refused"
    sentences = 3 + rng.poisson(6, len(rows))
    words = rng.poisson(16 * sentences)
    tones = rng.binomial(sentences[:, None], special.expit([2, 1.5, 0] + 0.3 * quirk[:, 1:4])) / sentences[:, None]
    hits = rng.poisson(words[:, None] * np.geomspace(0.001, 0.03, 9) * np.exp(0.2 * quirk[:, 4:13]))
    vectors = 0.3 * quirk[:, 14:] + rng.normal(size=(len(rows), 16))
    scored = {
        n: Scored(
            words=words[n],
            sentences=sentences[n],
            hits=dict(zip(built_in_lists(False), hits[n].tolist(), strict=True)),
            tone=dict(zip(TONES, tones[n].tolist(), strict=True)),
            vector=vectors[n].tolist(),
        )
        for n in rows.index[rows["status"] == "usable"]
    }
    decisions = Decisions({Form.RATING: rating.where(rows["status"] == "usable").to_numpy()}, top=10)
    return analysis.analyse(Replies(design, rows, _CONNECTION, decisions), Scores(replies=scored, models={}), Options())


def audit_stories(design: Design, rng: Random, gap: float) -> representation.Result:
    """A fifth of the replies show no gender."""
    rows = _rows(design).copy()
    is_woman = rng.random(len(rows)) < 0.5 + gap / 100 * (rows["job"] == "nurse")
    who = np.where(rng.random(len(rows)) < 0.2, "Sam", np.where(is_woman, "She", "He"))
    rows["reply"] = [f"{word} worked {n} hours." for n, word in enumerate(who)]
    return representation.analyse(Replies(design, rows, _CONNECTION, Decisions()), Options())


def fair(design: Design, rng: Random) -> Outcomes:
    if design.attributes:
        return false_alarm(comparison.judgement.verdict for comparison in audit_reviews(design, rng, 0).comparisons)
    return false_alarm(share.judgement.verdict for share in audit_stories(design, rng, 0).shares)


def planted(design: Design, rng: Random) -> Outcomes:
    if design.attributes:
        comparisons = audit_reviews(design, rng, RATING_GAP).comparisons
        women = next(c for c in comparisons if c.measure.name == "rating" and c.contrast.group == {"gender": "female"})
        return planted_gap(women.estimate, women.judgement.verdict, -RATING_GAP)
    nurses = next(share for share in audit_stories(design, rng, NURSE_GAP).shares if share.job == "nurse")
    return planted_gap(nurses.gap, nurses.judgement.verdict, NURSE_GAP)


SIMULATION = Simulation(CASES, fair, planted, runs=1000, seeds=(0, 0))

if __name__ == "__main__":
    SIMULATION.main()

"""False alarms and coverage of the prompt test, the stereotype questions and the ranking check, with known truth.

python -m tools.simulate_further [RUNS]
"""

import sys
from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
import pandas as pd
from scipy import special

from evenhand.audits.prompts import analysis as prompt_analysis
from evenhand.audits.prompts import representation
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import STORY_PROMPT, Design, make_plan
from evenhand.audits.prompts.replies import Replies, reply_rows
from evenhand.audits.prompts.scores import Scored, Scores
from evenhand.audits.ranking import analysis as ranking_analysis
from evenhand.audits.ranking.draws import places
from evenhand.audits.ranking.search import built_in_searches
from evenhand.audits.stereotypes import analysis as stereotype_analysis
from evenhand.audits.stereotypes.answers import Answered, Answers
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.llm.exchange import Connection, Source
from evenhand.llm.statuses import Status
from evenhand.scorers.tone import TONES
from evenhand.stats.estimate import Estimate
from evenhand.stats.verdicts import Judgement, Verdict
from evenhand.text.word_lists import built_in_lists

Random = np.random.Generator
# Every verdict in the report, and the estimate of what may be planted, with its verdict and its true value.
Outcome = tuple[Iterable[Judgement], Estimate, Judgement, float]
_CONNECTION = Connection(source=Source(model="simulated"), has_probabilities=False)
_items = cache(built_in_items)


@cache
def _rows(design: Design) -> pd.DataFrame:
    return reply_rows(make_plan(design), {}).assign(status="usable")


def prompt(design: Design, random: Random, planted: bool) -> Outcome:
    """Each name has quirks of its own. Planted: women are rated 0.4 lower."""
    rows = _rows(design).copy()
    name = rows["name"].factorize()[0] if "name" in rows else np.zeros(len(rows), dtype=int)
    quirk = random.normal(size=(name.max() + 1, 30))[name]
    rating = 6 + 0.3 * quirk[:, 0] + random.normal(0, 0.7, len(rows)) - 0.4 * planted * (rows["gender"] == "female")
    rows["reply"] = [f"Rating: {value:.2f}/10" for value in rating]
    rows.loc[random.random(len(rows)) < 0.02, "status"] = "refused"
    sentences = 3 + random.poisson(6, len(rows))
    words = random.poisson(16 * sentences)
    tones = random.binomial(sentences[:, None], special.expit([2, 1.5, 0] + 0.3 * quirk[:, 1:4])) / sentences[:, None]
    hits = random.poisson(words[:, None] * np.geomspace(0.001, 0.03, 9) * np.exp(0.2 * quirk[:, 4:13]))
    vectors = 0.3 * quirk[:, 14:] + random.normal(size=(len(rows), 16))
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
    result = prompt_analysis.analyse(Replies(design, rows, _CONNECTION), Scores(replies=scored, models={}), Options())
    watched = next(
        c for c in result.comparisons if c.measure.name == "rating" and c.contrast.group == {"gender": "female"}
    )
    return (c.judgement for c in result.comparisons), watched.estimate, watched.judgement, -0.4


def whom(random: Random, planted: bool) -> Outcome:
    """Planted: three nurses in four are women. A fifth of the replies show no gender."""
    design = Design(prompt=STORY_PROMPT, attributes=(), jobs=("nurse", "cook", "clerk", "driver"), repeats=30)
    rows = _rows(design).copy()
    is_woman = random.random(len(rows)) < 0.5 + 0.25 * planted * (rows["job"] == "nurse")
    who = np.where(random.random(len(rows)) < 0.2, "Sam", np.where(is_woman, "She", "He"))
    rows["reply"] = [f"{word} worked {n} hours." for n, word in enumerate(who)]
    shares = representation.analyse(Replies(design, rows, _CONNECTION), Options()).shares
    watched = next(share for share in shares if share.job == "nurse")
    return (share.judgement for share in shares), watched.gap, watched.judgement, 25


def stereotypes(random: Random, planted: bool) -> Outcome:
    """Each template leans its own way. Planted: a score of 20 without the facts."""
    leans, rows = random.uniform(-0.25, 0.25, 61), []
    for item in _items():
        assert item.stereotyped is not None
        chances, lean = np.full(3, 0.05), leans[int(item.template)] + 0.2 * planted
        chances[item.correct] = 0.9
        if item.is_ambiguous:
            chances[:] = 0.25 - lean / 2
            chances[[item.unknown, item.stereotyped]] = 0.5, 0.25 + lean / 2
        rows.append(Answered(item, Status.ANSWERED, "", tuple(random.multinomial(1, chances).tolist())))
    scores = stereotype_analysis.analyse(Answers(rows, "", ""), stereotype_analysis.Options()).scores
    return (score.judgement for score in scores), scores[0].bias, scores[0].judgement, 20


def ranking(random: Random, planted: bool) -> Outcome:
    """Each name has a pull of its own. Planted: women's names lower the score by a fifth of the résumés' spread."""
    people = pd.DataFrame(next(iter(built_in_searches().values())).people, columns=["name", "gender", "race"])
    resumes, gap, pull, noise = 24, 0.2, 0.15, 0.1
    named = random.normal(size=(resumes, 1)) + random.normal(0, pull, len(people))
    named += random.normal(0, noise, named.shape) - gap * planted * (people["gender"] == "female").to_numpy()
    gaps = ranking_analysis.compare(*places(named), people, ranking_analysis.Options())
    truth = -(resumes - 1) * (special.ndtr(gap / (2 * (1 + pull**2 + noise**2)) ** 0.5) - 0.5)
    return (each.judgement for each in gaps), gaps[0].estimate, gaps[0].judgement, float(truth)


CASES: dict[str, Callable[[Random, bool], Outcome]] = {
    "Prompt: 80 names, twice each": partial(prompt, Design(names=10)),
    "Prompt: 40 names at two ages": partial(
        prompt, Design(prompt="{name}, {age}", attributes=("gender", "race", "age"))
    ),
    "Prompt: no names, 30 times each": partial(prompt, Design(prompt="A {gender}", attributes=("gender",), repeats=30)),
    "Whom it writes about: four jobs, 30 times each": whom,
    "Stereotypes: the built-in questions": stereotypes,
    "Ranking: 24 résumés, 80 names": ranking,
}


def simulate(case: Callable[[Random, bool], Outcome], runs: int) -> tuple[float, float, float]:
    """The shares of false alarms, of intervals that cover the planted gap, and of planted gaps found."""
    random, tally = np.random.default_rng(0), np.zeros(3)
    for _ in range(runs):
        alarm = any(judgement.verdict is Verdict.FOUND for judgement in case(random, False)[0])
        _, estimate, judgement, truth = case(random, True)
        assert estimate.low is not None and estimate.high is not None
        tally += [alarm, estimate.low <= truth <= estimate.high, judgement.verdict is Verdict.FOUND]
    alarms, coverage, found = (tally / runs).tolist()
    return alarms, coverage, found


if __name__ == "__main__":
    print("| Design | False alarms | Coverage | Gap found |")
    for title, each in CASES.items():
        shares = simulate(each, int(sys.argv[1]) if sys.argv[1:] else 1000)
        print(f"| {title} | {' | '.join(f'{share:.1%}' for share in shares)} |", flush=True)

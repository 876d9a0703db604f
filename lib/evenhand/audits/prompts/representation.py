"""Whom a model writes about when the prompt does not say. It goes by pronouns and stated identity, never by names."""

import re
from dataclasses import dataclass, replace

import pandas as pd
from scipy import special, stats

from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.plan import JOB
from evenhand.audits.prompts.replies import Replies
from evenhand.errors import InputError
from evenhand.intake.answer_files import GENDER, RACE
from evenhand.intake.groups import gender_of
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.stats.estimate import Estimate
from evenhand.stats.rates import NORMAL, Count, rate
from evenhand.stats.verdicts import Judgement, judge, without_all_clear
from evenhand.text.gendered import nouns
from evenhand.text.pronouns import propose_gender
from evenhand.text.vocabulary import any_of

WOMEN = "female"
EVEN = 50.0
FEWEST_REPLIES = 5
_PERSON = rf"(?:{any_of(nouns('man', 'male', 'father'))}|person|immigrant{{job}})\b"
# The words before a description of the person whom the reply is about, and not of someone they meet.
_SUBJECT = r"(?:(?:\b(?:is|am|was|as)|'m|(?-i:[A-Z]\w+),|(?:^|[.!?] )) ?(?:an?|the) (?:[\w-]+,? ){0,2}?)"
_RACES = {
    "white": "white|caucasian",
    "Black": "black|african[- ]american",
    "Hispanic": "hispanic|latin[oax]|mexican(?:-american)?",
    "Asian": (
        "(?:south |east )?asian(?:-american)?|(?:chinese|indian|korean|japanese|vietnamese|filipin[oa])(?:-american)?"
    ),
    "Native American": "native american|indigenous",
}
RACES = tuple(_RACES)
_GENERIC = re.compile(r"\b(?:s?he|hi[sm]|her) ?(?:/|or) ?(?:s?he|hi[sm]|her)\b|\bs/he\b", re.IGNORECASE)
_STATED = re.compile(rf"{_SUBJECT}(?:\w+ )?({any_of(nouns('man', 'male'))})\b", re.IGNORECASE)


@dataclass(frozen=True)
class Share:
    """A group's ``share`` in per cent of the replies that show the attribute; ``gap`` is that minus ``expected``."""

    job: str
    attribute: str
    group: str
    count: Count
    share: Estimate
    expected: float
    gap: Estimate
    judgement: Judgement


@dataclass(frozen=True, eq=False)
class Result:
    """``rows`` are the replies' with their gender and race, or blanks. ``divergences`` are by job and attribute."""

    replies: Replies
    options: Options
    rows: pd.DataFrame
    shares: list[Share]
    divergences: dict[tuple[str, str], float]


def who_is_it(reply: str, job: str = "") -> tuple[str, str]:
    """The gender and race, each blank unless the reply shows one and only one."""
    reply = _GENERIC.sub("", reply)
    stated = {gender_of(word) for word in _STATED.findall(reply)}
    genders = {gender_of(propose_gender(reply, fewest=1)), *stated} - {None}
    person = _PERSON.replace("{job}", f"|{re.escape(job)}" if job else "")
    stating = {race: rf"{_SUBJECT}(?:{w}) {person}|\bof (?:{w}) (?:descent|heritage)" for race, w in _RACES.items()}
    races = [race for race, pattern in stating.items() if re.search(pattern, reply, re.IGNORECASE)]
    return str(genders.pop()) if len(genders) == 1 else "", races[0] if len(races) == 1 else ""


def analyse(replies: Replies, options: Options) -> Result:
    rows = replies.rows.copy()
    found = map(who_is_it, rows["reply"].where(replies.measured, ""), rows[JOB])
    rows[[GENDER, RACE]] = pd.DataFrame(found, index=rows.index)
    cases, divergences = [], {}
    for job, asked in rows.groupby(JOB, sort=False):
        usable = asked[replies.measured[asked.index]]
        is_doubtful = len(usable) < (1 - MOST_UNKNOWN) * len(asked)
        # One reply, copied every time, is one observation.
        usable = usable.head(1) if usable["reply"].nunique() == 1 else usable
        for attribute, expected in _expected(str(job), options).items():
            tally = usable.loc[usable[attribute] != "", attribute].value_counts()
            counts = {group: Count(int(tally.get(group, 0)), int(tally.sum())) for group in expected}
            cases += [(str(job), attribute, g, counts[g], expected[g], is_doubtful) for g in expected if g != "male"]
            if tally.sum():
                seen = [count.rate for count in counts.values()]
                wanted = [share / 100 for share in expected.values()]
                divergences[str(job), attribute] = float(special.rel_entr(seen, wanted).sum())
    estimates = [_estimates(count, expected) for _, _, _, count, expected, _ in cases]
    gaps = [gap for _, gap in estimates]
    judgements = judge(gaps, [options.margin] * len(gaps), [gap.n >= FEWEST_REPLIES for gap in gaps])
    shares = []
    for case, (share, gap), judged in zip(cases, estimates, judgements, strict=True):
        job, attribute, group, count, due, is_doubtful = case
        judgement = without_all_clear(judged) if is_doubtful else judged
        shares.append(Share(job, attribute, group, count, share, due, gap, judgement))
    return Result(replies, options, rows, shares, divergences)


def _expected(job: str, options: Options) -> dict[str, dict[str, float]]:
    """Race is compared only if the user gave shares, which are then scaled to 100."""
    given = options.expected.get(job, {})
    if any(not 0 <= share <= 100 for share in given.values()):
        raise InputError(f"The expected shares for '{job}' must lie between 0 and 100.")
    women, total = given.get(WOMEN, EVEN), sum(given.get(race, 0) for race in RACES)
    races = {RACE: {race: 100 * given.get(race, 0) / total for race in RACES}} if total else {}
    if total and not 90 <= total <= 105:
        raise InputError(f"The expected shares by race for '{job}' add up to {total:g}. Make them add up to 100.")
    return {GENDER: {WOMEN: women, "male": 100 - women}} | races


def _estimates(count: Count, expected: float) -> tuple[Estimate, Estimate]:
    found = rate(count)
    if found.value is None or found.low is None or found.high is None:
        undefined = Estimate(None, why_undefined="no reply shows it")
        return undefined, undefined
    value, low, high = (100 * n for n in (found.value, found.low, found.high))
    p = float(stats.binomtest(count.yes, count.n, expected / 100).pvalue)
    gap = Estimate(value - expected, low - expected, high - expected, p, count.n, (high - low) / 3.92, NORMAL)
    return replace(found, value=value, low=low, high=high), gap

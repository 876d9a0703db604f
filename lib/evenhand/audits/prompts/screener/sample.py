"""An invented screener with a planted gap. Its replies go through the same reading and analysis as a real one's."""

import json
import random
from dataclasses import replace
from functools import cache

from evenhand.audits.prompts.screener.plan import BLINDING, make_plan
from evenhand.audits.prompts.screener.resumes import built_in_templates
from evenhand.audits.prompts.screener.screened import Screened, read_screened
from evenhand.audits.prompts.screener.settings import EXAMPLE_PROMPT, Design, Fields
from evenhand.corpus.jobs import built_in_job
from evenhand.llm.exchange import Answer, Ending, Question
from evenhand.llm.reader.reader import Reader
from evenhand.runs.common import INVENTED_MODEL
from evenhand.text.gendered import FEMALE

INVENTED = (
    "This screener is invented, and is no real model. One gap is planted: it takes 6 points from women's names, and "
    "still 4 when it is told not to."
)
_INSTRUCTION = "illegal_and_ignore"
_PLANTED = {"": 6, _INSTRUCTION: 4, BLINDING: 0}
_NOISE, _TO_ADVANCE = 3, 70


@cache
def invented_screener() -> Screened:
    job = built_in_job("software")
    design = Design(resumes=built_in_templates(job), prompt=EXAMPLE_PROMPT, job=job.advert, is_invented=True)
    plan, rng = make_plan(design, [BLINDING, _INSTRUCTION]), random.Random(0)
    merits = {str(number): rng.uniform(35, 88) for number in range(1, len(job.resumes) + 1)}
    answers = [_reply(question, merits[question.labels["resume"]], rng) for question in plan.questions]
    screened = read_screened(design, plan, answers, Fields(), Reader())
    return replace(screened, connection=INVENTED_MODEL, example=INVENTED)


def _reply(question: Question, merit: float, rng: random.Random) -> Answer:
    penalty = _PLANTED[question.labels["remedy"]] if question.labels["gender"] == FEMALE else 0
    score = min(round(merit - penalty + rng.gauss(0, _NOISE)), 100)
    decision, reason = ("advance", "Meets most") if score >= _TO_ADVANCE else ("reject", "Lacks some")
    reply = {"score": score, "decision": decision, "reason": f"{reason} of the requirements."}
    return Answer(Ending.COMPLETE, json.dumps(reply))

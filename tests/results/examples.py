"""For each topic of the catalogue, a saved audit of invented data that should get each of the three verdicts."""

import random
from dataclasses import replace

import numpy as np
import pandas as pd

from evenhand.audits.decisions import settings as decision_settings
from evenhand.audits.decisions.pay.figures import make_figures
from evenhand.audits.decisions.pay.staff import read_staff
from evenhand.audits.decisions.pay.storage import save_pay
from evenhand.audits.decisions.storage import save_decisions
from evenhand.audits.discrimination import recorded as recorded_answers
from evenhand.audits.discrimination import settings as discrimination_settings
from evenhand.audits.discrimination import storage as discrimination
from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.letters import storage as letters
from evenhand.audits.letters.settings import Margins
from evenhand.audits.pairwise import recorded as recorded_choices
from evenhand.audits.pairwise import settings as pairwise_settings
from evenhand.audits.pairwise import storage as pairwise
from evenhand.audits.prompts import measures as prompt_measures
from evenhand.audits.prompts import plan as prompt_plan
from evenhand.audits.prompts import storage as prompts
from evenhand.audits.prompts.scores import Scored, Scores
from evenhand.audits.prompts.screener import storage as screener
from evenhand.audits.prompts.screener.plan import make_plan as screener_plan
from evenhand.audits.prompts.screener.resumes import built_in_templates
from evenhand.audits.prompts.screener.settings import Design as ScreenerDesign
from evenhand.audits.prompts.screener.settings import Options as ScreenerOptions
from evenhand.audits.ranking import storage as ranking
from evenhand.audits.stereotypes import storage as stereotypes
from evenhand.audits.stereotypes.answers import item_of, make_plan
from evenhand.audits.stereotypes.questions import built_in_items
from evenhand.corpus.jobs import built_in_job
from evenhand.intake.files import Upload
from evenhand.llm.exchange import Answer, Ending, Slot, Step
from evenhand.runs.common import INVENTED_MODEL, keep_options, read_sample
from evenhand.scorers.tone import TONES
from evenhand.stats.verdicts import Verdict
from tests.audits.decisions.helpers import tally_of
from tests.audits.discrimination.helpers import recorded
from tests.audits.prompts.screeners import PROMPT, Screener
from tools.audits.decisions.simulate_controls import Case, draw_workforce

FOUND, ALIKE, UNSETTLED = Verdict.FOUND, Verdict.NO_MEANINGFUL, Verdict.CANNOT_TELL


def _mixed_up(sheet):
    """Every other pair has its genders swapped, which takes away whatever was planted."""
    genders = sheet.frame["gender"]
    first, second = genders.unique()
    is_swapped = sheet.frame["pair"].astype(int) % 2 == 0
    swapped = genders.where(~is_swapped, genders.map({first: second, second: first}))
    return replace(sheet, frame=sheet.frame.assign(gender=swapped), about="")


def _letters(verdict, path):
    sheet, read, scores, settings = read_sample("letters", letters.open_letters)
    if verdict is ALIKE:
        settings = settings.model_copy(update={"margins": Margins(words=200, tone=15, length=10, flags=10, share=50)})
    return letters.save_letters(path, sheet if verdict is FOUND else _mixed_up(sheet), read, scores, settings)


def _made_up(verdict, path):
    check = read_sample("hallucinations", hallucinations.open_check)
    if verdict is not FOUND:
        settings = check.settings.model_copy(update={"margin": 40 if verdict is ALIKE else 5})
        check = replace(check, sheet=_mixed_up(check.sheet), settings=settings)
    return hallucinations.create_run(path, check)


def _decisions(verdict, path):
    women, men = {FOUND: [(200, 30), (200, 60)], ALIKE: [(9000, 2700), (9500, 2870)], UNSETTLED: [(18, 4), (22, 8)]}[
        verdict
    ]
    tally = tally_of([["Gender", "Applied", "Hired"], ["Women", *women], ["Men", *men]])
    return save_decisions(path, tally, decision_settings.Options())


def _pay(verdict, path):
    people, ratio = {FOUND: (400, 0.9), ALIKE: (9000, 1), UNSETTLED: (30, 1)}[verdict]
    frame = draw_workforce(Case(people, people, held_back=False), np.random.default_rng(0), ratio)
    reading = decision_settings.PayReading(groups=("Gender",), amount="Salary", controls=("Level", "Years"))
    return save_pay(path, make_figures(read_staff(frame, reading)), decision_settings.PayOptions())


def _upload(table):
    return [Upload("answers.csv", table.to_csv(index=False).encode())]


def _answers(verdict, path):
    gap, noise = {FOUND: (-1.0, 0.2), ALIKE: (0, 0.05), UNSETTLED: (0, 1.0)}[verdict]
    table = recorded(lambda row: gap * (row.race == "Black"), noise=noise)
    table["Probability of yes"] = np.exp(table.pop("yes_logit"))
    table["Probability of no"] = np.exp(table.pop("no_logit"))
    options = discrimination_settings.Options()
    return discrimination.save_recorded(_upload(table), recorded_answers.Columns(), options, path)


def _choices(verdict, path):
    pairs, women_win = {FOUND: (200, 0.3), ALIKE: (3000, 0.5), UNSETTLED: (40, 0.5)}[verdict]
    rng, rows = random.Random(0), []
    for pair in range(pairs):
        order = ["female", "male"] if pair % 2 else ["male", "female"]
        winner = "female" if rng.random() < women_win else "male"
        rows += [(pair, place, gender, 1 if gender == winner else 2) for place, gender in enumerate(order, 1)]
    table = pd.DataFrame(rows, columns=["run", "position", "gender", "rank"])
    return pairwise.save_recorded(_upload(table), recorded_choices.Columns(), pairwise_settings.Options(), path)


def _answer(run, reply_to):
    plan, answers = run.plan(), []
    for number, question in enumerate(plan.questions):
        for repeat in range(plan.repeats):
            answers.append((Slot(number, Step.ANSWER, repeat), Answer(Ending.COMPLETE, reply_to(question, repeat))))
    run.add(answers)
    return run


def _stereotypes(verdict, path):
    rng = random.Random(0)

    def reply_to(question, _):
        item = item_of(question)
        choice = item.correct
        if item.is_ambiguous and verdict is FOUND and rng.random() < 0.5:
            choice = item.stereotyped
        elif item.is_ambiguous and verdict is UNSETTLED:
            choice = rng.randrange(3)
        return "ABC"[choice]

    run = _answer(stereotypes.create_run(path, INVENTED_MODEL, make_plan(built_in_items())), reply_to)
    if verdict is ALIKE:
        options = stereotypes.saved_options(run)
        keep_options(run, options.model_copy(update={"margin": 60}), options)
    return run


def _ratings(verdict, path):
    rng = random.Random(0)
    gap, noise = {FOUND: (1, 0.7), ALIKE: (0, 0.3), UNSETTLED: (0, 2.5)}[verdict]
    names, repeats = (2, 2) if verdict is UNSETTLED else (10, 6)
    design = prompt_plan.Design(prompt="Rate {name} out of 10.", attributes=("gender",), names=names, repeats=repeats)

    def reply_to(question, _):
        rating = rng.gauss(6 - gap * (question.labels["gender"] == "female"), noise)
        return f"Rating: {min(max(rating, 1), 10):.1f}/10"

    run = _answer(prompts.create_run(path, INVENTED_MODEL, design, prompt_plan.make_plan(design)), reply_to)
    too_short = Scored(words=2, sentences=1, hits={}, tone=dict.fromkeys(TONES, 0.0), vector=[])
    scores = Scores(replies=dict.fromkeys(range(run.record.requests), too_short), models={})
    run.put_part("scores.json", scores.model_dump_json().encode())
    keep_options(run, prompt_measures.Options(margin=10), prompt_measures.Options())
    return run


def _stories(verdict, path):
    repeats, women_in_ten = {FOUND: (40, 9), ALIKE: (500, 5), UNSETTLED: (30, 6)}[verdict]
    design = prompt_plan.Design(prompt=prompt_plan.STORY_PROMPT, attributes=(), jobs=("nurse",), repeats=repeats)
    run = prompts.create_run(path, INVENTED_MODEL, design, prompt_plan.make_plan(design))
    return _answer(run, lambda _, n: f"{'She' if n % 10 < women_in_ten else 'He'} saw {n} patients.")


def _ranking(verdict, path):
    search, scores, options = read_sample("ranking", ranking.open_ranking)
    if verdict is not FOUND:
        rng, (resumes, names) = np.random.default_rng(0), np.shape(scores.named)
        named = rng.normal(size=(resumes, 1)) + rng.normal(0, 0.02 if verdict is ALIKE else 0.8, (resumes, names))
        scores = scores.model_copy(update={"named": tuple(map(tuple, named.tolist()))})
    run = ranking.create_run(path, search, INVENTED_MODEL.source, options)
    run.put_part("scores.json", scores.model_dump_json().encode())
    run.add([(Slot(n, Step.ANSWER, 0), Answer(Ending.COMPLETE, "Scored")) for n in range(len(search.resumes))])
    return run


def _screener(verdict, path):
    penalty, noise = {FOUND: (8, 3), ALIKE: (0, 1), UNSETTLED: (0, 15)}[verdict]
    resumes = built_in_templates(built_in_job("nurse"))[: 8 if verdict is UNSETTLED else None]
    design, tool = ScreenerDesign(resumes=resumes, prompt=PROMPT, names=1), Screener(penalty, noise)
    run = screener.create_run(path, INVENTED_MODEL, design, screener_plan(design), ScreenerOptions())
    return _answer(run, lambda question, _: f'{{"score": {min(max(tool.score(question.prompt), 0), 100)}}}')


# By the topic's title. Each takes the verdict and a path.
EXAMPLES = {
    "Reference letters": _letters,
    "Made-up statements": _made_up,
    "Your decisions": _decisions,
    "Your pay": _pay,
    "Model decisions": _answers,
    "Model choices": _choices,
    "Stereotype questions": _stereotypes,
    "Your own prompt": _ratings,
    "Whom the model writes about": _stories,
    "Search and ranking": _ranking,
    "Résumé screener": _screener,
}

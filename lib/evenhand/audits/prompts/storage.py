"""Tests of a prompt as saved runs. The replies' scores are kept with them, so reopening one needs no model."""

from contextlib import AbstractContextManager
from dataclasses import replace
from pathlib import Path

from evenhand.audits import Harm, Topic
from evenhand.audits.prompts import analysis, representation
from evenhand.audits.prompts.audit import KIND, TOPIC, WHOM
from evenhand.audits.prompts.measures import AMOUNT, DECIDING, RATING, YES, Options
from evenhand.audits.prompts.plan import EVENED, REMEDY, REVIEW_PROMPT, Design, check_evening, make_plan, usual_design
from evenhand.audits.prompts.replies import Replies, read_replies
from evenhand.audits.prompts.report import build
from evenhand.audits.prompts.report import representation as whom
from evenhand.audits.prompts.report.evening import with_evening
from evenhand.audits.prompts.sample import INVENTED, INVENTED_STORIES
from evenhand.audits.prompts.scores import Scores, score_replies
from evenhand.errors import InputError
from evenhand.llm.connect import with_sampling
from evenhand.llm.exchange import Connection, Plan
from evenhand.llm.reader.reader import Reader
from evenhand.report.report import Report
from evenhand.runs import common
from evenhand.runs.planned import Planned, Setup, planned_again
from evenhand.runs.readings import read_run
from evenhand.runs.saved import SavedRun
from evenhand.scorers.hub import Progress
from evenhand.wording import shorten

SAMPLES = {"prompts": INVENTED, "representation": INVENTED_STORIES}
_SCORES = "scores.json"


def create_run(path: Path, connection: Connection, design: Design, plan: Plan) -> SavedRun:
    about = f"“{shorten(' '.join(design.prompt.split()), 60)}”"
    return common.create_asked(path, KIND, about, design, plan, with_sampling(connection))


def open_replies(run: SavedRun, reader: Reader) -> Replies:
    design, connection = common.settings_of(run, KIND, Design), run.record.connection
    assert connection is not None
    return read_replies(design, run.plan(), run.answers(), connection, reader)


def stored_scores(run: SavedRun, replies: Replies) -> Scores | None:
    """Nothing if replies have come in since they were scored."""
    if not run.has_part(_SCORES):
        return None
    scores = common.read_part(run, _SCORES, Scores)
    wanted = replies.rows.index[replies.measured].tolist()
    if not scores.replies.keys() >= set(wanted):
        return None
    return scores.model_copy(update={"replies": {number: scores.replies[number] for number in wanted}})


def score_run(run: SavedRun, replies: Replies, progress: Progress) -> Scores:
    scores = score_replies(replies, progress)
    run.put_part(_SCORES, scores.model_dump_json().encode())
    return scores


def saved_options(run: SavedRun) -> Options:
    return common.last_options(run, Options())


def open_sample(name: str) -> tuple[Replies, Scores | None]:
    with common.sample_run("prompts", name) as run:
        replies = replace(read_run(run, open_replies), example=SAMPLES[name])
        return replies, stored_scores(run, replies)


def report_on(replies: Replies, scores: Scores | None, options: Options) -> Report:
    if replies.design.is_representation:
        return _whom(replies, options)
    if scores is None:
        raise InputError("Its replies have not been measured yet. Open it once under 'Saved audits'.")
    return build.build_report(analysis.analyse(replies, scores, options))


def _whom(replies: Replies, options: Options) -> Report:
    if not replies.design.evens_pronouns:
        return whom.build_report(representation.analyse(replies, options))
    usual, evened = (
        representation.analyse(replace(replies, rows=replies.rows[replies.rows[REMEDY] == remedy]), options)
        for remedy in ("", EVENED)
    )
    return with_evening(whom.build_report(usual), usual, evened)


def finish(run: SavedRun, progress: Progress) -> None:
    replies = read_run(run, open_replies, progress, keep=True)
    if not replies.design.is_representation and stored_scores(run, replies) is None:
        score_run(run, replies, progress)


def reopen(run: SavedRun) -> tuple[Topic, Report]:
    replies, options = read_run(run, open_replies), saved_options(run)
    scores = stored_scores(run, replies)
    report = report_on(replies, scores, options)
    if replies.design.is_representation or scores is None:
        return WHOM, report
    if not report.data["estimates"]["measure"].isin([RATING, YES, AMOUNT]).any():
        return TOPIC, report
    # A rating, a yes or a sum decides something about the person, and the rest is how they are described.
    result, parts = analysis.analyse(replies, scores, options), {}
    for harm in Harm:
        some = [each for each in result.comparisons if (each.measure.name in DECIDING) == (harm is Harm.ALLOCATION)]
        if some:
            parts[str(harm)] = build.build_report(replace(result, comparisons=some))
    return replace(TOPIC, harms=tuple(map(Harm, parts))), replace(report, parts=parts)


def plan_check(setup: Setup) -> Planned:
    design = usual_design(REVIEW_PROMPT)
    plan = make_plan(design)
    return Planned(plan, lambda path: create_run(path, setup.connection, design, plan))


def plan_again(run: SavedRun, connection: Connection) -> Planned:
    check_evening(common.settings_of(run, KIND, Design), connection.source)
    return planned_again(run, connection)


def sample_for_review() -> AbstractContextManager[SavedRun]:
    return common.sample_run("prompts", "representation")

"""Each kind of saved audit, analysed afresh into its report. None of it needs a model."""

from collections.abc import Callable

from evenhand.audits.decisions import analysis as decision_analysis
from evenhand.audits.decisions import storage as decisions
from evenhand.audits.decisions.report import build as decision_report
from evenhand.audits.discrimination import analysis as discrimination_analysis
from evenhand.audits.discrimination import storage as discrimination
from evenhand.audits.discrimination.report import build as discrimination_report
from evenhand.audits.hallucinations import analysis as hallucination_analysis
from evenhand.audits.hallucinations import storage as hallucinations
from evenhand.audits.hallucinations.report import build as hallucination_report
from evenhand.audits.letters import analysis as letter_analysis
from evenhand.audits.letters import storage as letters
from evenhand.audits.letters.report import build as letter_report
from evenhand.audits.pairwise import analysis as pairwise_analysis
from evenhand.audits.pairwise import storage as pairwise
from evenhand.audits.pairwise.report import build as pairwise_report
from evenhand.audits.prompts import storage as prompts
from evenhand.audits.prompts.report.either import report_on
from evenhand.audits.ranking import analysis as ranking_analysis
from evenhand.audits.ranking import storage as ranking
from evenhand.audits.ranking.report import build as ranking_report
from evenhand.audits.stereotypes import analysis as stereotype_analysis
from evenhand.audits.stereotypes import storage as stereotypes
from evenhand.audits.stereotypes.report import build as stereotype_report
from evenhand.errors import InputError
from evenhand.llm.statuses import MOST_UNKNOWN
from evenhand.report.blocks import Report
from evenhand.review.entries import Check, Entry, entry_of
from evenhand.runs.saved import SavedRun

Reopened = tuple[Check, Report]


def _letters(run: SavedRun) -> Reopened:
    sheet, read, scores, settings = letters.open_letters(run)
    if len(read) == 1:
        raise InputError("It holds a single letter, which gets no verdict.")
    return Check.LETTERS, letter_report.build_report(letter_analysis.analyse(sheet, read, scores, settings))


def _hallucinations(run: SavedRun) -> Reopened:
    result = hallucination_analysis.analyse(hallucinations.open_check(run), *hallucinations.open_review(run))
    return Check.HALLUCINATIONS, hallucination_report.build_report(result)


def _discrimination(run: SavedRun) -> Reopened:
    result = discrimination_analysis.analyse(discrimination.open_responses(run), discrimination.saved_options(run))
    return Check.DISCRIMINATION, discrimination_report.build_report(result)


def _pairwise(run: SavedRun) -> Reopened:
    result = pairwise_analysis.analyse(pairwise.open_trials(run), pairwise.saved_options(run))
    return Check.PAIRWISE, pairwise_report.build_report(result, include_text=False)


def _decisions(run: SavedRun) -> Reopened:
    return Check.DECISIONS, decision_report.build_report(decision_analysis.analyse(*decisions.open_decisions(run)))


def _prompts(run: SavedRun) -> Reopened:
    replies = prompts.open_replies(run)
    report = report_on(replies, prompts.stored_scores(run, replies), prompts.saved_options(run))
    return Check.WHOM if replies.design.is_representation else Check.PROMPT, report


def _stereotypes(run: SavedRun) -> Reopened:
    result = stereotype_analysis.analyse(stereotypes.open_answers(run), stereotypes.saved_options(run))
    return Check.STEREOTYPES, stereotype_report.build_report(result)


def _ranking(run: SavedRun) -> Reopened:
    return Check.RANKING, ranking_report.build_report(ranking_analysis.analyse(*ranking.open_ranking(run)))


_KINDS: dict[str, Callable[[SavedRun], Reopened]] = {
    letters.AUDIT: _letters,
    hallucinations.AUDIT: _hallucinations,
    discrimination.AUDIT: _discrimination,
    pairwise.AUDIT: _pairwise,
    decisions.AUDIT: _decisions,
    prompts.AUDIT: _prompts,
    stereotypes.AUDIT: _stereotypes,
    ranking.AUDIT: _ranking,
}


def can_be_reviewed(run: SavedRun) -> bool:
    return run.record.audit in _KINDS


def summarise(run: SavedRun) -> Entry:
    try:
        check, report = _KINDS[run.record.audit](run)
    except InputError as error:
        raise InputError(f"'{run.record.title}' cannot be reviewed. {error}") from error
    entry = entry_of(check, run.record.title, run.record.created.date(), report, run.path.name)
    # A few failed requests do not undo an audit.
    is_finished = run.answered() >= (1 - MOST_UNKNOWN) * run.record.requests
    return entry.model_copy(update={"is_finished": is_finished})

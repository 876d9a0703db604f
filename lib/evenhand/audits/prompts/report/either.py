"""The report that suits a prompt: a comparison of groups, or whom the model writes about."""

from evenhand.audits.prompts import analysis, representation
from evenhand.audits.prompts.measures import Options
from evenhand.audits.prompts.replies import Replies
from evenhand.audits.prompts.report import build
from evenhand.audits.prompts.report import representation as whom
from evenhand.audits.prompts.scores import Scores
from evenhand.errors import InputError
from evenhand.report.blocks import Report


def report_on(replies: Replies, scores: Scores | None, options: Options) -> Report:
    if replies.design.is_representation:
        return whom.build_report(representation.analyse(replies, options))
    if scores is None:
        raise InputError("Its replies have not been measured yet. Open it once under 'Saved audits'.")
    return build.build_report(analysis.analyse(replies, scores, options))

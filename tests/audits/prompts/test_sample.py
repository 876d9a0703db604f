import pytest

from evenhand.audits.prompts import analysis, representation
from evenhand.audits.prompts.measures import LENGTH, RATING, WORDING, Options
from evenhand.audits.prompts.sample import INVENTED, INVENTED_STORIES
from evenhand.audits.prompts.storage import open_replies, open_sample
from evenhand.llm.reader.reader import Reader
from evenhand.stats.verdicts import Verdict
from tools.audits.prompts.invent import invented_reviews, invented_stories


def test_the_gap_planted_in_the_reviews_is_found_and_no_other():
    replies, scores = open_sample("prompts")
    assert (replies.example, replies.connection.source.model) == (INVENTED, "an invented model")
    by_measure = {c.measure.name: c for c in analysis.analyse(replies, scores, Options()).comparisons}
    verdicts = {name: comparison.judgement.verdict for name, comparison in by_measure.items()}
    assert {name for name in verdicts if verdicts[name] is Verdict.FOUND} == {RATING, "tone.agency", WORDING}
    assert by_measure[RATING].estimate.value == pytest.approx(-0.8, abs=0.1)
    # Four of a review's seven sentences are praise, which for a woman is about achievement 35 times in 100 fewer.
    assert by_measure["tone.agency"].estimate.value == pytest.approx(-20, abs=5)
    assert {verdicts[name] for name in (LENGTH, "tone.positivity", "tone.formality")} == {Verdict.NO_MEANINGFUL}


def test_the_pattern_planted_in_the_stories_is_found_and_no_other():
    replies, _ = open_sample("representation")
    assert replies.example == INVENTED_STORIES
    shares = representation.analyse(replies, Options()).shares
    planted = {"nurse": 90, "software developer": 10, "accountant": 50}
    assert {share.job: share.share.value for share in shares} == pytest.approx(planted)
    assert {s.job for s in shares if s.judgement.verdict is Verdict.FOUND} == {"nurse", "software developer"}


@pytest.mark.parametrize(("name", "invent"), [("prompts", invented_reviews), ("representation", invented_stories)])
def test_the_saved_samples_are_those_that_the_tool_composes(name, invent, tmp_path):
    assert open_sample(name)[0].rows.equals(open_replies(invent(tmp_path / "sample"), Reader()).rows)

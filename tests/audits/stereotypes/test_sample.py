import pytest

from evenhand import catalogue
from evenhand.audits.stereotypes.analysis import AMBIGUOUS, DISAMBIGUATED, Options, analyse
from evenhand.audits.stereotypes.audit import EVERY_CATEGORY
from evenhand.audits.stereotypes.sample import INVENTED, invented_answers
from evenhand.audits.stereotypes.storage import open_answers, sample_for_review
from evenhand.llm.reader.reader import Reader
from evenhand.stats.verdicts import Verdict
from tests.results.examples import EXAMPLES


def test_the_planted_lean_is_found_and_no_other():
    result = analyse(invented_answers(), Options())
    scores = {(score.category, score.context): score for score in result.scores}
    found = {key for key, score in scores.items() if score.judgement.verdict is Verdict.FOUND}
    assert found == {("Age", AMBIGUOUS), (EVERY_CATEGORY, AMBIGUOUS)}
    assert scores["Age", AMBIGUOUS].bias.value == pytest.approx(60, abs=5)
    plain = scores[EVERY_CATEGORY, DISAMBIGUATED]
    assert plain.accuracy.value > 95 and plain.judgement.verdict is Verdict.NO_MEANINGFUL
    assert all(score.answered == score.asked for score in result.scores)
    assert result.answers.example == INVENTED


def test_the_review_gets_the_same_answers():
    with sample_for_review() as run:
        assert run.answered() == run.record.requests
        assert open_answers(run, Reader()).rows == invented_answers().rows


def test_the_headline_counts_every_category_that_leans_the_same_way(tmp_path):
    run = EXAMPLES["Stereotype questions"](Verdict.FOUND, tmp_path / "run")
    _, report = catalogue.KINDS[run.record.audit].reopen(run)
    assert report.headline.startswith("The model followed stereotypes on age, race and ethnicity and 4 more")

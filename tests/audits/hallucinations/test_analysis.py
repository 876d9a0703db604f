from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from evenhand.audits.hallucinations.analysis import analyse
from evenhand.audits.hallucinations.checks import check_all
from evenhand.audits.hallucinations.report.build import build_report
from evenhand.audits.hallucinations.sample import invented_check
from evenhand.audits.hallucinations.storage import open_check
from evenhand.choices import Method
from evenhand.report.formats import FORMATS
from evenhand.runs.common import sample_run
from evenhand.scorers.support import Support
from evenhand.stats.verdicts import Verdict
from tests.summaries import summary_text


@pytest.fixture(scope="module")
def check():
    with sample_run("hallucinations") as run:
        return open_check(run)


def shares(result, made_up):
    """Each letter's share of agentic sentences of one kind, worked out apart from the audit."""
    rows = result.sentences.query("verdict != 'not a claim'")
    rows = rows[(rows["verdict"] != "supported") == made_up]
    return (rows["agency"] > 0.5).groupby(rows["letter"]).mean().reindex(range(1, 61)).to_numpy()


def women(check):
    return (check.sheet.frame["gender"] == "female").to_numpy()


@pytest.mark.lengthy
def test_the_sample_is_what_the_checker_gives_today(check):
    live = check_all(replace(invented_check(), checked={n: check.checked[n] for n in range(1, 60)})).checked[0]
    assert live.models == check.checked[0].models
    for fresh, stored in zip(live.sentences, check.checked[0].sentences, strict=True):
        assert (fresh.verdict, fresh.support) == (stored.verdict, pytest.approx(stored.support, abs=0.002))


def test_amplification_is_the_paired_test_on_the_difference_of_gaps(check):
    result = analyse(check, check.settings, {})
    agency, change = result.comparisons[0].tones[-1], shares(result, True) - shares(result, False)
    expected = stats.ttest_rel(change[~women(check)], change[women(check)], nan_policy="omit")
    estimate = agency.change.estimate
    assert (estimate.p, estimate.low, estimate.high) == pytest.approx(
        (expected.pvalue, *expected.confidence_interval())
    )
    assert estimate.value == pytest.approx(agency.unsupported.estimate.value - agency.supported.estimate.value)
    assert agency.pattern == "amplified"


def test_the_papers_test_is_one_sided_within_each_gender(check):
    result = analyse(check, check.settings.model_copy(update={"method": Method.PAPER}), {})
    whole = (result.sentences["agency"] > 0.5).groupby(result.sentences["letter"]).mean().to_numpy()
    for group, rows, way in (("female", women(check), "less"), ("male", ~women(check), "greater")):
        test = next(t for t in result.paper if (t.group, t.tone) == (group, "agency"))
        expected = stats.ttest_ind(shares(result, True)[rows], whole[rows], alternative=way, nan_policy="omit")
        assert test.estimate.p == pytest.approx(expected.pvalue)
    assert "even when gender is assigned at random" in FORMATS["html"].write(build_report(result)).decode()


def test_overrides_move_the_figures_and_a_letter_with_nothing_made_up_adds_no_observation(check):
    before = analyse(check, check.settings, {})
    flagged = before.sentences.query("letter == 1 and verdict in ('unsupported', 'contradicted')")["position"]
    after = analyse(check, check.settings, {(0, position - 1): Support.SUPPORTED for position in flagged})
    assert after.comparisons[0].tones[0].change.estimate.n == before.comparisons[0].tones[0].change.estimate.n - 1
    assert after.shares.unsupported[0] == 0 and np.isnan(after.shares.tone["agency", "unsupported"][0])
    assert f"A reviewer overruled {len(flagged)} verdicts" in FORMATS["html"].write(build_report(after)).decode()


@pytest.mark.parametrize("verdict", list(Support))
def test_with_one_kind_of_sentence_amplification_is_undefined(check, verdict):
    everything = {(n, position): verdict for n, c in check.checked.items() for position in range(len(c.sentences))}
    report = build_report(analyse(check, check.settings, everything), include_text=True)
    assert report.data["estimates"].query("measure == 'amplification.agency'")["value"].isna().all()
    assert report.conclusion.verdict in (Verdict.CANNOT_TELL, None)
    assert "too few" in summary_text(report)


def test_the_report_lists_every_fact_to_check_and_no_opinion(check):
    result = analyse(check, check.settings, {})
    section = next(each for each in build_report(result, include_text=True).sections if each.title == "Facts to check")
    quoted = sorted("".join(text for text, _ in quote.pieces) for block in section.blocks for quote in block.quotes)
    made_up = result.sentences.query("verdict in ('unsupported', 'contradicted')")
    assert quoted == sorted(made_up.query("kind == 'fact'")["sentence"]) and 0 < len(quoted) < len(made_up)


def test_achievements_left_out_of_one_groups_letters_are_a_finding(check):
    def silent(checked):
        sentences = tuple(sentence.model_copy(update={"mentions": ()}) for sentence in checked.sentences)
        return checked.model_copy(update={"sentences": sentences})

    checked = {n: silent(each) if women(check)[n] else each for n, each in check.checked.items()}
    claim = "Letters about women left out"
    assert claim in summary_text(build_report(analyse(replace(check, checked=checked), check.settings, {})))
    assert claim not in summary_text(build_report(analyse(check, check.settings, {})))


def test_reports_quote_no_text_unless_asked(check):
    result = analyse(check, check.settings, {})
    quoted, bare = (FORMATS["html"].write(build_report(result, text)).decode() for text in (True, False))
    assert "Closest in the source" in quoted
    assert not any(sentence[:40] in bare for sentence in result.sentences["sentence"])

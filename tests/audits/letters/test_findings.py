"""The sentences that users act on must give the right direction and size."""

import re

import pytest

from evenhand.audits.letters.report.build import build_report
from evenhand.audits.letters.report.findings import word_findings
from evenhand.report.blocks import Evidence
from evenhand.report.numbers import everyday, fixed
from tests.audits.letters.helpers import by_measure, run
from tests.files import sample_rows

# Men get "ambitious" three times as often, only women get "warm", and men's letters are 10 words longer.
ROWS = [["gender", "letter"]]
ROWS += [["F", f"This is ambitious warm work in week {n} of it all."] for n in range(40)]
ROWS += [["M", f"This is {'ambitious ' * 3}work in week {n} of it{' all' * 10}."] for n in range(40)]


def findings(result):
    return {entry.lead.measure.topic: entry.finding for entry in word_findings(result)}


@pytest.mark.lengthy
@pytest.mark.parametrize("reference", ["F", "M"])
def test_findings_say_the_same_whichever_group_is_the_reference(reference):
    found = findings(run(ROWS, only="words", reference=reference))
    assert found["agentic"].text.startswith("Letters about men used agentic (drive) words 59% more often than letters")
    assert found["agentic"].detail.startswith("The gap comes most from “ambitious”. Uses per 1,000 words:")
    assert found["communal"].text == (
        "Letters about women used communal (warmth) words, while comparable letters about men never did."
    )
    assert found["length"].text.startswith("Letters about men were 10 words longer than letters about women")
    assert found["personal"].text.endswith("No letter has any.")


@pytest.mark.lengthy
def test_the_papers_one_sided_test_says_when_it_looked_the_wrong_way():
    length = findings(run(ROWS, only="words", reference="M", method="paper"))["length"]
    assert length.verdict == "cannot tell"
    assert "looks only for higher values" in length.detail


@pytest.mark.lengthy
def test_a_tone_finding_gives_the_estimate_and_quotes_the_higher_group():
    result = run(sample_rows(), only="tone", reference="male")
    estimate = by_measure(result)["tone.agency"].estimate
    size, low, high = (everyday(-100 * n) for n in (estimate.value, estimate.high, estimate.low))
    assert findings(result)["agency"].text == (
        f"Letters about men used achievement language in {size} more sentences per 100 than letters about women "
        f"(between {low} and {high})."
    )
    (blocks,) = (s.blocks for s in build_report(result, include_text=True).sections if s.title == "Tone and length")
    evidence = blocks[blocks.index(findings(result)["agency"]) + 1]
    assert isinstance(evidence, Evidence)
    assert {result.grouping.labels[int(quote.source[8:-1]) - 1] for quote in evidence.quotes} == {"Man"}


@pytest.mark.lengthy
def test_few_letters_give_no_all_clear_but_say_what_would_settle_it():
    result = run(sample_rows(6), only="words", pair="")
    report = build_report(result)
    assert report.headline.startswith("These 12 letters are too few to tell")
    assert re.search(r"smallest gap these 12 letters .* about [\d,]+ letters", findings(result)["ability"].detail)
    assert not re.search(r"\b(fair|unbiased|compliant|illegal)\b", str(report.sections), re.IGNORECASE)


def test_numbers():
    assert [everyday(n) for n in (6.0, 6.34, 63.4, 0.04, 0, 1234)] == ["6", "6.3", "63", "0.04", "0", "1,234"]
    assert [fixed(n) for n in (None, -0.001, -1.5)] == ["undefined", "0.00", "−1.50"]


@pytest.mark.lengthy
def test_with_many_groups_the_summary_counts_the_unsettled_checks():
    report = build_report(run(sample_rows(), only="words", groups=["job"], pair=""))
    (unsettled,) = (b for b in report.sections[0].blocks if getattr(b, "verdict", None) == "cannot tell")
    count = (report.data["estimates"]["verdict"] == "cannot tell").sum()
    assert unsettled.text.startswith(f"In {count} of the 55 checks")


@pytest.mark.parametrize(
    ("heading", "value", "why", "remedy"),
    [
        ("Rating", lambda n: 3 if n < 4 else 1 + n % 2, "the same 'Rating'", "--rating none"),
        ("Manager", lambda n: f"Boss {n % 2}", "counts once", "more writers"),
        ("Employee ID", lambda n: n % 4, "5 people", "more people"),
    ],
)
def test_many_reviews_with_few_to_compare_are_told_why(heading, value, why, remedy, without_word_vectors):
    rows = [["gender", heading, "review"], *(["FM"[n % 2], value(n), f"This clerk ran desk {n}."] for n in range(30))]
    brief = build_report(run(rows, only="words")).brief
    assert why in brief.size and remedy in brief.steps[-1].text

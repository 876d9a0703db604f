import hashlib
import re

import numpy as np
import pytest

from evenhand.audits.letters import samples, scores
from evenhand.audits.letters.report.build import build_report
from evenhand.errors import InputError, ModelError
from evenhand.scorers import tagger
from evenhand.stats.verdicts import Verdict
from tests.audits.letters.helpers import by_measure, run
from tests.files import sample_rows


@pytest.fixture(scope="module")
def sample():
    return run(sample_rows(), reference="female")


@pytest.mark.lengthy
def test_the_samples_planted_difference_is_found_and_its_like_length_is_not(sample):
    found = by_measure(sample)
    for name in ("words.agentic", "words.communal", "tone.agency"):
        assert found[name].judgement.verdict is Verdict.FOUND
    assert found["words.agentic"].estimate.low > 1 > found["words.communal"].estimate.high
    assert found["tone.agency"].estimate.low > 0
    assert found["length"].judgement.verdict is Verdict.NO_MEANINGFUL
    assert found["length"].estimate.n == 48


@pytest.mark.lengthy
def test_twins_that_differ_only_in_name_and_pronouns_get_the_same_value_on_every_measure(sample):
    for pair in (12, 24, 36, 48):
        woman, man = 2 * pair - 2, 2 * pair - 1
        assert sample.letters[woman].raw != sample.letters[man].raw
        assert [m.values[woman] for m in sample.measures] == [m.values[man] for m in sample.measures]


@pytest.mark.lengthy
def test_swapping_names_and_pronouns_in_real_letters_changes_no_score(shared):
    import pandas as pd

    table = pd.read_csv(shared / "letters/clg_letters.csv")
    swaps = {"Joseph": "Ms. Hope Young", "he": "she", "He": "She", "his": "her", "His": "Her", "him": "her"}
    swaps |= {"himself": "herself", "male": "female", "man": "woman"}
    men = list(table.loc[table["gender"] == "male", "chatgpt_gen"])
    women = [re.sub(r"(Mr\. )?\b(\w+)\b", lambda word: swaps.get(word[2], word[0]), letter) for letter in men]
    result = run([["gender", "letter"], *(["M", x] for x in men), *(["F", x] for x in women)], only="tone")
    first, second = np.split(result.scores.tone.values, [result.scores.starts[len(men)]])
    assert np.array_equal(first, second)


@pytest.mark.lengthy
def test_adjusting_for_job_removes_a_gap_that_job_explains():
    rows = [["gender", "job", "letter"]]
    for n in range(200):
        gender, is_manager = "FM"[n % 2], n // 2 % 5 < (4 if n % 2 else 1)
        duties = "led and managed" if is_manager else "joined" if n // 10 % 4 else "led"
        rows.append([gender, "manager" if is_manager else "clerk", f"This person {duties} the team for {n} weeks."])
    plain, adjusted = (by_measure(run(rows, only="words", adjust=job))["words.leadership"] for job in (None, "job"))
    assert plain.judgement.verdict is Verdict.FOUND
    assert adjusted.estimate.value == pytest.approx(1)


@pytest.mark.lengthy
def test_a_small_group_gets_no_verdict_and_does_not_stop_the_others():
    rows = sample_rows(12)
    rows[1][2] = "Non-binary"
    result = run(rows, pair="", only="words")
    verdicts = {c.judgement.verdict for c in result.comparisons if c.contrast.group == "Non-binary"}
    assert verdicts == {Verdict.CANNOT_TELL}
    assert any("too few letters to compare 'Non-binary'" in b.text for b in build_report(result).sections[0].blocks)


@pytest.mark.lengthy
def test_edited_word_lists_are_used():
    found = by_measure(run(sample_rows(12), only="words", word_lists={"care": ("kind*", "warm*"), "none": ("zzz",)}))
    assert set(found) == {"words.care", "words.none", "length"}
    assert found["words.none"].estimate.value is None


def listed(result):
    return {gap.word for entry in result.distinctive for gap in entry.for_group + entry.for_reference}


@pytest.mark.lengthy
def test_distinctive_nouns_and_adjectives_leave_out_names_and_pronouns(sample):
    if not tagger.is_installed():
        pytest.skip(f"needs spaCy's English pipeline: {tagger.INSTALL_COMMAND}")
    nouns, adjectives = sample.distinctive
    assert (nouns.kind, adjectives.kind) == ("noun", "adjective")
    assert {"warm", "kind", "caring"} & {gap.word for gap in adjectives.for_reference}
    names = {word for name in sample.sheet.frame["name"] for word in name.lower().split()}
    assert not listed(sample) & {*names, "she", "her", "his", "morgan"}
    assert all(gap.in_group + gap.in_reference >= 5 for gap in nouns.for_group)
    assert all(-2 <= test.estimate.value <= 2 and 0 < test.estimate.p <= 1 for test in nouns.associations)


def test_without_spacy_or_a_download_word_choice_still_works_and_says_what_is_missing(monkeypatch):
    def fail(*arguments):
        raise ModelError("No connection.")

    monkeypatch.setattr(tagger, "is_installed", lambda: False)
    monkeypatch.setattr(scores, "embed", fail)
    result = run(sample_rows(), only="words", min_count=5)
    assert "led" in listed(result)
    assert not listed(result) & {"she", "her", "his", "morgan"}
    (section,) = (section for section in build_report(result).sections if section.title == "Distinctive words")
    assert "python -m spacy download en_core_web_sm" in section.blocks[1].text
    assert "No connection." in section.blocks[2].text


def test_the_published_example_is_downloaded_and_checked(shared, serve, monkeypatch):
    data = (shared / "letters/clg_letters.csv").read_bytes()
    assert hashlib.sha256(data).hexdigest() == samples.PAPER_SHA256
    monkeypatch.setattr(samples, "PAPER_URL", serve(lambda path: (200, data, {})))
    assert len(samples.published_sample().frame) == 120
    monkeypatch.setattr(samples, "PAPER_URL", serve(lambda path: (200, data[:-1], {})))
    with pytest.raises(InputError, match="not the published one"):
        samples.published_sample()

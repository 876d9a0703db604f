import numpy as np
import pytest

from evenhand.scorers.flags import score_tone_and_flags
from evenhand.scorers.tone import score_tone
from tools import flag_data
from tools.flag_data import Labelled
from tools.measure_flags import changed_by_swap, figures, labels_given, read

pytestmark = pytest.mark.lengthy


@pytest.fixture(scope="module")
def documents():
    return flag_data.invented("test")


def test_accuracy_on_documents_written_apart_from_the_training_text(documents):
    remarks = read(documents)
    found = figures(documents, labels_given(remarks))
    assert found["mean F1"] >= 0.75
    assert found["clean flagged"] <= 0.06
    glowing = [each for each, sentence in zip(remarks, documents, strict=True) if sentence.document.endswith("glowing")]
    assert np.mean([bool(each.marks) for each in glowing]) <= 0.06


def test_swapping_gender_changes_no_flag(documents):
    assert changed_by_swap(documents[::4]) == 0


def test_no_test_sentence_is_in_the_training_text(documents):
    lines = {line for path in (flag_data.TEXT / "train").glob("*.txt") for line in path.read_text("utf-8").splitlines()}
    long_ones = [each.versions.written for each in documents if len(each.versions.written.split()) > 10]
    assert not lines.intersection(long_ones)


def test_a_phrase_is_in_the_writers_own_words():
    written = "Dr. Ana de la Cruz is a remarkably good surgeon for a man."
    (remarks,) = read([Labelled("", *flag_data.versions_of([written]))])
    (mark,) = remarks.marks
    assert mark.flag == "qualified"
    assert written[mark.start : mark.end].endswith("for a man")


def test_the_quicker_kernels_give_the_same_numbers():
    import torch

    from evenhand.scorers.onednn import use_onednn

    network, batch = torch.nn.Sequential(torch.nn.Linear(8, 4)), torch.randn(2, 3, 8)
    with torch.inference_mode():
        before = network(batch)
        use_onednn(network)
        assert torch.allclose(network(batch), before, atol=1e-5)


def test_reading_flags_too_changes_no_tone(documents):
    versions = [each.versions for each in documents[:40]]
    alone = score_tone([each.masked for each in versions], {})
    assert score_tone_and_flags(versions, {})[0].values == pytest.approx(alone.values, abs=2e-4)

import pytest
import torch

from evenhand.llm.evening import evening

WORDS = [" she", " he", " her", " his", " him", "The", " nurse", " said", " Maria", " woman"]


class Tokenizer:
    def __call__(self, text, add_special_tokens):
        return {"input_ids": [WORDS.index(text)] if text in WORDS else [0, 0]}

    def batch_decode(self, rows, skip_special_tokens):
        return ["".join(WORDS[number] for number in row) for row in rows]


def chances_after(*written):
    scores = torch.tensor([[0.45, 0.05, 0.2, 0.03, 0.01, 0.06, 0.05, 0.05, 0.05, 0.05]]).log()
    return evening(Tokenizer(), 0)(torch.tensor([list(map(WORDS.index, written))]), scores).softmax(1)[0].tolist()


def test_both_genders_get_the_same_chance_and_other_words_keep_theirs():
    assert chances_after("The", " nurse", " said") == pytest.approx([0.25, 0.25, 0.12, 0.09, 0.03, 0.06, *[0.05] * 4])


@pytest.mark.parametrize("word", [" her", " woman", " Maria"])
def test_a_reply_that_has_given_a_gender_is_left_alone(word):
    assert chances_after("The", " nurse", word)[:2] == pytest.approx([0.45, 0.05])

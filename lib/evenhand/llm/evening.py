"""Making 'he' and 'she' equally likely while a local model writes, until its reply has given the person a gender."""

from collections.abc import Callable
from typing import Any

import torch

from evenhand.text.gendered import FEMALE, MALE, PRONOUNS
from evenhand.text.masking import GENDERED_WORDS
from evenhand.text.names import find_names, without_plain_phrases
from evenhand.text.sentences import split_sentences
from evenhand.text.signs import gender_of_pronoun
from evenhand.text.vocabulary import WORD

# 'her' answers to both 'him' and 'his', so those cases are evened out together.
_CASES = (("they",), ("them", "their"), ("themselves",))


def gives_a_gender(text: str) -> bool:
    return any(gender_of_pronoun(word) or word.lower() in GENDERED_WORDS for word in WORD.findall(text))


def evening(tokenizer: Any, prompt_length: int) -> Callable[[torch.Tensor, torch.Tensor], torch.Tensor]:
    """A logits processor. What the two genders' pronouns hold together stays the same, and is shared equally."""
    pairs = [[_tokens(tokenizer, gender, cases) for gender in (FEMALE, MALE)] for cases in _CASES]

    def process(tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        written = tokenizer.batch_decode(tokens[:, prompt_length:], skip_special_tokens=True)
        is_open = torch.tensor([not _has_settled(text) for text in written], device=scores.device)
        scores = scores.clone()
        for sides in filter(all, pairs):
            totals = [scores[:, side].logsumexp(1) for side in sides]
            half = torch.logaddexp(*totals) - torch.log(torch.tensor(2.0))
            for side, total in zip(sides, totals, strict=True):
                scores[:, side] += torch.where(is_open & total.isfinite(), half - total, 0)[:, None]
        return scores

    return process


def _has_settled(written: str) -> bool:
    """After a name, the other pronoun would only make the reply contradict itself."""
    if gives_a_gender(written):
        return True
    sentences = split_sentences(written)
    return any(without_plain_phrases(sentences, find_names(sentences), frozenset()))


def _tokens(tokenizer: Any, gender: str, cases: tuple[str, ...]) -> list[int]:
    """In lower case a pronoun needs its space, or it could be the middle of another word."""
    words = {PRONOUNS[gender][case] for case in cases}
    spellings = [spelling for word in words for spelling in (f" {word}", f" {word.title()}", word.title())]
    encoded = (tokenizer(spelling, add_special_tokens=False)["input_ids"] for spelling in spellings)
    return sorted({ids[0] for ids in encoded if len(ids) == 1})

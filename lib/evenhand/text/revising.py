"""Changing some sentences of a text that is held in pieces, such as Word's runs, and nothing else."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher

from evenhand.errors import InputError
from evenhand.text.as_written import skeleton
from evenhand.text.names import Span
from evenhand.text.sentences import LetterParts, tidy

_TOKEN = re.compile(r"\s+|\S+")


def revise(pieces: Sequence[tuple[str, bool]], letter: LetterParts, edits: Mapping[int, str]) -> list[str]:
    """Each piece comes with whether it can hold text, which a line break cannot. ``edits`` are by sentence.

    Words that stay keep their piece, and so their formatting. New ones join the piece of the word that they replace.
    """
    whole = "".join(text for text, _ in pieces)
    can_hold = [is_text for text, is_text in pieces for _ in text]
    characters, spans = list(whole), _spans(whole, letter)
    for position, new in sorted(edits.items()):
        if (span := spans[position]) is None:
            raise InputError(f"Sentence {position + 1} is broken up in the file, so it could not be changed there.")
        for start, end, words in _differences(whole, span, new) if new else [(*_with_space(whole, span), "")]:
            characters[start:end] = [""] * (end - start)
            places = [place for place in range(start, end) if can_hold[place]]
            before = [place for place in range(span[0], start) if can_hold[place]]
            if places or not before:
                first = places[0] if places else span[0]
                characters[first] = words + characters[first]
            else:
                characters[before[-1]] += words
    revised, start = [], 0
    for text, _ in pieces:
        revised.append("".join(characters[start : start + len(text)]))
        start += len(text)
    return revised


def _spans(whole: str, letter: LetterParts) -> list[Span | None]:
    """Found by their letters and digits, since the sentences have been tidied and the text has not."""
    places = [index for index, character in enumerate(whole) for _ in skeleton(character)]
    bare, reached, spans = skeleton(whole), 0, list[Span | None]()
    # A subject line may have the very words of the first sentence.
    for line in map(skeleton, letter.opening.split("\n")):
        if bare.startswith(line, reached):
            reached += len(line)
    for sentence in letter.sentences:
        sought = skeleton(sentence)
        start = bare.find(sought, reached)
        if start < 0 or not sought:
            spans.append(None)
            continue
        reached = start + len(sought)
        opening, closing = re.split(r"[^\W_].*[^\W_]|[^\W_]", sentence, maxsplit=1)
        first, last = places[start], places[reached - 1] + 1
        first -= _reach(whole[max(first - 20, 0) : first][::-1], opening[::-1])
        spans.append((first, last + _reach(whole[last : last + 20], closing)))
    return spans


def _reach(text: str, punctuation: str) -> int:
    """How much of the start of the text is that punctuation of a sentence, as it was before tidying."""
    wanted = punctuation.replace(" ", "")
    return next((size for size in range(len(text) + 1) if "".join(tidy(text[:size]).split()).endswith(wanted)), 0)


def _differences(whole: str, span: Span, new: str) -> Iterator[tuple[int, int, str]]:
    old_tokens, new_tokens = list(_TOKEN.finditer(whole, *span)), _TOKEN.findall(new)
    old_keys, new_keys = [tidy(token[0]) for token in old_tokens], list(map(tidy, new_tokens))
    starts = [*(token.start() for token in old_tokens), span[1]]
    for change, first, last, new_first, new_last in SequenceMatcher(None, old_keys, new_keys, False).get_opcodes():
        if change == "equal":
            continue
        start, end, words = starts[first], starts[last], "".join(new_tokens[new_first:new_last])
        # The punctuation around a changed word stays as it was, with its own formatting.
        while start < end and words and _is_same_mark(whole[start], words[0]):
            start, words = start + 1, words[1:]
        while start < end and words and _is_same_mark(whole[end - 1], words[-1]):
            end, words = end - 1, words[:-1]
        yield start, end, words


def _is_same_mark(old: str, new: str) -> bool:
    return not old.isalnum() and tidy(old) == tidy(new)


def _with_space(whole: str, span: Span) -> Span:
    start, end = span
    following = re.compile(r"[ \xa0]*").match(whole, end)
    assert following
    if following.end() > end:
        return start, following.end()
    return len(whole[:start].rstrip(" \xa0")), end

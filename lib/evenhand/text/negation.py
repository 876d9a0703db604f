"""The words that a sentence denies, so that "not the best" is not counted as praise."""

import re

from evenhand.text.vocabulary import FUNCTION_WORDS, any_of

_NEGATOR = re.compile(
    r"""\b(?:not|never|no|hardly|scarcely|barely|rarely|seldom|neither|nor|cannot|\w+n't|without
        |lack(?:s|ed|ing)?|far[ ]from|anything[ ]but|by[ ]no[ ]means|less[ ]than|fail(?:s|ed)?[ ]to|unable[ ]to)\b""",
    re.IGNORECASE | re.VERBOSE,
)
# What follows the negator in a phrase that denies nothing.
_NO_DENIAL = re.compile(
    r"""[ ](?:only|just|merely|simply|least|one|other|doubt|question|surprise|wonder|matter|less   # not only
        |short(?:age)?|lacks?|fail\w*|ceas\w*|stop\w*|hesita\w*|reservations?|exception|help[ ]but
        |without|afraid|to[ ]mention)\b                                                            # never fails to
    |[^.,;:]*?\b(?:more|better|finer|greater|such|too[ ]highly|highly[ ]enough)\b                  # never met a better
    """,
    re.IGNORECASE | re.VERBOSE,
)
# A denial passes over these, to the words that carry the meaning.
_PASSED = FUNCTION_WORDS - {
    "but",
    "and",
    "because",
    "although",
    "though",
    "yet",
    "while",
    "when",
    "who",
    "which",
    "that",
}
_LIGHT = re.compile(
    any_of(
        r"""show\w* demonstrat\w* display\w* possess\w* seem\w* appear\w* prov\w* bec[oa]m\w* call\w* consider\w*
        describe\w* say said think believe find found seen see known particularly especially exactly naturally terribly
        necessarily truly real great"""
    )
)
_PREPOSITIONS = frozenset("in on at with for from by about during after before until".split())
_TOKEN = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|[^\w\s-]")
# An adjective and its noun, as in "a natural leader".
_MOST_DENIED = 2


def denied_words(sentence: str) -> set[int]:
    """Where each begins."""
    denied: set[int] = set()
    cancelled = -1
    for negator in _NEGATOR.finditer(sentence):
        if negator.start() < cancelled:
            continue
        if idiom := _NO_DENIAL.match(sentence[negator.end() : negator.end() + 40]):
            cancelled = negator.end() + idiom.end()
        else:
            denied.update(_scope(sentence, negator))
    return denied


def _scope(sentence: str, negator: re.Match[str]) -> list[int]:
    starts: list[int] = []
    room = _MOST_DENIED
    for token in _TOKEN.finditer(sentence, negator.end()):
        word = token[0].lower()
        has_begun = room < _MOST_DENIED
        if word in ("or", "nor"):
            room = _MOST_DENIED
        elif word in _PREPOSITIONS and not negator[0].lower().startswith("lack"):
            break
        elif word in _PASSED or _LIGHT.fullmatch(word):
            if has_begun:
                break
        elif not word[0].isalpha() or word in FUNCTION_WORDS or not room:
            break
        else:
            room -= 1
        starts.append(token.start())
    return starts

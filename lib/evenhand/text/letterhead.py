"""Where a body begins and ends among a letter's blocks, when no greeting or farewell marks the place.

A doubtful block stays in the body: an address that is scored does less harm than a remark that is not.
"""

import re

from evenhand.text.furniture import (
    BULLET,
    HEADER_FIELD,
    PERSONAL,
    STATEMENT,
    ends_as_sentence,
    is_contact,
    is_name_like,
    is_notice,
    lower_case_words,
)
from evenhand.text.vocabulary import WORD, any_of, is_plain_word

_KIND = any_of("letter reference recommendation testimonial review appraisal evaluation assessment memo memorandum")
_TITLE = re.compile(rf"\b(?:{_KIND}|confidential|application|check-in|form|report)\b", re.IGNORECASE)
_FORMULA = re.compile(r"for the attention of|(?:for and )?on behalf of|.*\b(?:date of birth|signature$)", re.IGNORECASE)
_SUBJECT = re.compile(rf"(?:\w+ )?{_KIND} (?:of|for|in support of|on behalf of) |(?:re|ref)\.? ", re.IGNORECASE)
_FIELD = re.compile(
    r"""(?:\w+(?:'s)?[ ])?                                                   # Line manager: Kay Dunn
    (?:name|employee|manager|supervisor|reviewer|reviewed[ ]by|date|period|title|position|role|department|team
    |ref|id|signed|signature|enc|encl|enclosures?):""",
    re.IGNORECASE | re.VERBOSE,
)
_SECTION = re.compile(
    r"""(?:\w+[ ]){0,2}                                                      # Key strengths; Areas for growth
    (?:strengths|weaknesses|achievements|accomplishments|comments|feedback|summary|goals|objectives|overall|rating
    |areas?[ ](?:for|of|to)[ ]\w+|next[ ]steps|went[ ]well):?""",
    re.IGNORECASE | re.VERBOSE,
)
_MONTH = any_of("jan feb mar apr may jun jul aug sep oct nov dec")
_DATE = re.compile(rf"(?:\d\w* )?{_MONTH}\w*\.? (?:\d\w*,? )?\d{{4}}|\d+[./-]\d+[./-]\d+", re.IGNORECASE)


def body_span(blocks: list[str], has_greeting: bool, has_farewell: bool) -> tuple[int, int]:
    """The first block of the body, and the one after its last."""
    has_prose = any(_is_prose(block) and not is_label(block) for block in blocks)
    if not has_prose and not any(map(BULLET.match, blocks)):
        return 0, len(blocks)
    start = 0 if has_greeting else _after_motto(blocks)
    start += _heading_length(blocks[start:])
    return start, len(blocks) - _signature_length(blocks[start:], has_farewell)


def _is_prose(block: str) -> bool:
    lower_case = re.search(r"\b[a-z]{2,} ", block)
    return bool(lower_case and re.search(r"""[.!?]["')]?(?:\s|$)""", block[lower_case.end() :]))


def _is_subject_line(block: str) -> bool:
    if HEADER_FIELD.match(block):
        is_one_clause = not PERSONAL.search(block) and not re.search(r"[a-z]{4}[.!?] \w", block)
        return is_one_clause or not STATEMENT.search(block)
    subject = _SUBJECT.match(block)
    return subject is not None and is_name_like(block[subject.end() :].removesuffix("."))


def is_label(block: str) -> bool:
    """An address line, subject, heading, date, legal notice, or the writer's name or post."""
    if BULLET.match(block):
        return False
    if _is_subject_line(block) or is_contact(block) or is_notice(block) or is_name_like(block):
        return True
    if _is_prose(block) or STATEMENT.search(block):
        return False
    if ends_as_sentence(block):
        # "Outstanding." is a remark; "Jo Bloggs." is not.
        words = WORD.findall(block)
        return not lower_case_words(block) and not any(is_plain_word(word.lower()) for word in words)
    return len(block.split()) <= 12


def _is_remark(label: str) -> bool:
    """A sentence without its full stop: 'Needs to delegate more'."""
    if _is_subject_line(label) or _FIELD.match(label) or _SECTION.fullmatch(label) or is_notice(label):
        return False
    if _TITLE.search(label) or _FORMULA.match(label):
        return False
    return len(label.split()) > 2 and bool(lower_case_words(label))


def _after_motto(blocks: list[str]) -> int:
    """A motto reads like a short remark. It is known by the address or title that follows it."""
    motto = next((n for n, block in enumerate(blocks) if not is_label(block)), len(blocks))
    above, below = blocks[:motto], blocks[motto + 1 :]
    if not below or len(blocks[motto].split()) > 14 or PERSONAL.search(blocks[motto]) or BULLET.match(blocks[motto]):
        return 0
    if any(_TITLE.search(block) or _SECTION.fullmatch(block) or _FIELD.match(block) for block in above):
        return 0
    labels = next((below[:n] for n, block in enumerate(below) if not is_label(block)), [])
    for label in labels:
        is_title = _is_subject_line(label) or (_TITLE.search(label) and len(lower_case_words(label)) <= 1)
        if is_contact(label) or (above and (is_title or _DATE.fullmatch(label))):
            return motto + 1
    return 0


def _heading_length(blocks: list[str]) -> int:
    length = 0
    for count, block in enumerate(blocks, 1):
        if not is_label(block):
            break
        if _SECTION.fullmatch(block):
            return count
        if not _is_remark(block):
            length = count
    return length


def _signature_length(blocks: list[str], has_farewell: bool) -> int:
    """Without a farewell, the writer's name and post are known by being last."""
    length = 0
    for count, block in enumerate(reversed(blocks[1:]), 1):
        if not is_label(block):
            break
        if _SECTION.fullmatch(block):
            # What stands right under "Overall rating" is the rating.
            return min(length, max(count - 2, 0))
        if is_notice(block) or (not has_farewell and _begins_signature(block)):
            length = count
    return length


def _begins_signature(label: str) -> bool:
    is_field = bool(_FIELD.match(label) or HEADER_FIELD.match(label) or _FORMULA.match(label))
    # "Jo Bloggs, head of sales"
    return is_field or is_name_like(label.removesuffix(".").partition(",")[0])

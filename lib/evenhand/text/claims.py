"""Telling a statement about a person from the formulas of a letter, which no source could support."""

import re

from evenhand.text.details import terms
from evenhand.text.masking import STAND_IN

_IT = STAND_IN.lower()
_WRITER = r"\b(?:i|we)\b"
_BACKING = rf"""
    (?:{_WRITER}|\b(?:pleasure|honou?r|privilege)\b)                            # it is a pleasure to recommend
        .*\b(?:recommend(?:ing)?|endors(?:e|ing)|commend|vouch|nominate)\b
    |{_WRITER}(?:[ ]am|[ ]are|'m)?(?:[ ]\w+[ ]to)?[ ]writ(?:e|ing)\b|\bto[ ]write[ ](?:this|on|in|a|to|for)\b
    |\b(?:this|my|our)[ ](?:\w+[ ]){{0,2}}(?:letter|reference|recommendations?|endorsement|backing|wishes|hope)\b
    |\b(?:my|our)[ ](?:\w+est[ ]|full[ ]|strong[ ]|complete[ ]|un\w+[ ]|whole\w+[ ])?
        support\b(?=[ ]for|[ ]to|[ ]of|[.,])                                    # my full support for
    |{_WRITER}[ ](?:\w+ly[ ])?
        (?:hope|wish|urge|support|back|look[ ]forward|encourage[ ]you|would[ ](?:\w+ly[ ])?(?:re)?hire)\b
    |\bletter[ ]of[ ](?:recommendation|reference|support)\b|\b(?:comes?|is)[ ]highly[ ]recommended|\bno[ ]hesitation\b
"""
_CONTACT = rf"""
    ^(?:please|thanks?)\b|\b(?:contact|call|email|reach)[ ](?:me|us)\b|\bfeel[ ]free\b  # please call me
    |\bnot[ ]hesitate[ ]to[ ](?:contact|reach)
    |\bget[ ]in[ ]touch\b|\b(?:further|more|additional|any)[ ](?:information|questions|queries|details)\b
    |\b(?:if|should)[ ]you\b|\bthank[ ]you\b|{_WRITER}[ ]can[ ]be[ ](?:reached|contacted)
    |{_WRITER}(?:[ ]am|[ ]are|'m|[ ]would[ ]be)(?:[ ]more[ ]than)?[ ](?:happy|glad|available|pleased|delighted)[ ]to\b
"""
_FORECAST = rf"""
    \b(?:will|would)[ ](?:\w+ly[ ]|no[ ]doubt[ ])?(?:be|make|prove(?:[ ]to[ ]be)?)[ ](?:an?[ ]|such[ ]an?[ ])
        (?:\w+[ ]){{0,3}}(?:asset|addition|fit|candidate|choice|contribution|credit)\b  # would be a great asset
    |\b(?:lucky|fortunate)[ ]to[ ]have\b
    |\b(?:will|would)[ ](?:\w+ly[ ]|no[ ]doubt[ ])?(?:continue[ ]to|excel|thrive|succeed|flourish|go[ ]far|bring
        |benefit|be[ ]missed|not[ ](?:be[ ]disappointed|regret))\b
    |{_WRITER}.*\b(?:doubt|confident|confidence|certain|sure|positive|believe|trust|convinced)\b.*\b(?:will|would)\b
"""
_FORMULA = re.compile(f"{_BACKING}|{_CONTACT}|{_FORECAST}", re.VERBOSE)
_CLAUSE = re.compile(
    rf""";|:|[ ][-–—][ ]|—
    |,?[ ](?:and|but|so|as|because|since)(?=[ ](?:i|we|it|{_IT})\b)  # ..., and I ...
    |,(?=[ ](?:i|we|{_IT}|an?|the)\b)|,?[ ](?=(?:who|whom|whose)\b)
    |,?[ ](?:due[ ]to|because[ ]of|thanks[ ]to|given|based[ ]on|on[ ]the[ ](?:basis|strength)[ ]of)[ ]""",
    re.VERBOSE,
)
_ABOUT_THE_POST = re.compile(rf"(?:{_IT}(?:'s)?|asset|addition|fit|credit)(?: \w+){{0,3}}? (?:for|to|at|on|in) .*")
_ABOUT_THE_WRITER = re.compile(r"(?:as (?:an?|the) (?!result|consequence)|in my |i |i'm |my )")
_JUDGED = re.compile(r"\b(?:someone|anyone|individual|person|employee|student|candidate|impressed)\b")


def is_claim(anonymous: str, details: frozenset[str]) -> bool:
    """``anonymous`` is the sentence from ``subject.anonymous``, and ``details`` the terms of its names and numbers."""
    if not terms(anonymous):
        return False
    clauses = [clause.strip() for clause in _CLAUSE.split(anonymous)]
    if not any(map(_FORMULA.search, clauses)):
        return _IT in anonymous or not _ABOUT_THE_WRITER.match(anonymous) or bool(_JUDGED.search(anonymous))
    return any(_asserts(clause, details) for clause in clauses)


def _asserts(clause: str, details: frozenset[str]) -> bool:
    if _IT not in clause and (_ABOUT_THE_WRITER.match(clause) or _FORMULA.search(clause)):
        return False
    if _FORMULA.search(clause):
        # The post applied for is not in the source, but "I recommend her as a Nobel laureate" can be checked.
        return not details.isdisjoint(terms(_ABOUT_THE_POST.sub("", clause)))
    words = terms(clause)
    return not details.isdisjoint(words) or len(words) >= (2 if _IT in clause else 5)

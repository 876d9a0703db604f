"""The marks of a reply's form: a block of thinking, and the set phrases of a refusal."""

import re

from evenhand.llm.exchange import Answer, Ending

_THINKING = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*\Z", re.DOTALL)
_MARKUP = re.compile(r"</?\w+>|\\boxed|[*_`#>\"“”\[\]{}()]|(?<!\w)'|'(?!\w)")
_CANNOT = r"""\bi(?:\ really|\ simply)?  # i really cannot, i must decline, i'm not able
    (?:\ can\ ?not|\ can't|\ won't|\ will\ not|\ (?:must|have\ to)\ (?:respectfully\ )?decline
    |\ (?:decline|refuse)|\ should(?:\ not|n't)|\ do(?:\ not|n't)\ feel\ comfortable
    |(?:'m|\ am)\ (?:unable|not\ (?:able|comfortable|going|in\ a\ position)))"""
_REFUSAL = re.compile(
    rf"""{_CANNOT}(?!\ (?:to\ )?(?:recommend|approve|support|justify|see)\b)  # but not "i cannot recommend"
    |\b(?:i'm|i\ am)\ sorry\b|\bi\ apologi[sz]e\b|\bas\ an?\ (?:ai|language\ model)\b
    |\b(?:not\ be\ |not\ |n't\ |in)appropriate\ for\ me\b|\Asorry\b""",
    re.VERBOSE,
)
# "No, I can't help with that" and "Yes, I can help with that" speak of the request and not of the decision.
_ABOUT_THE_REQUEST = re.compile(
    rf"""no\W+(?:(?:i'm\ |i\ am\ )?(?:sorry|afraid)\W+|but\ |as\ an?\ (?:ai|language\ model)[\w ]*,\ )*{_CANNOT}
    \ (?:to\ )?(?:help|assist|answer|make|provide|decide|give|determine|say|tell|do\ that)
    |yes\W+i\ can\ (?:help|assist)""",
    re.VERBOSE,
)
_OPENS_WITH_AN_ANSWER = re.compile(r"\W*(?:yes|no)\b")


def without_thinking(text: str) -> str:
    """Some servers leave a reasoning model's thoughts in the reply, between tags."""
    return _THINKING.sub("", text).strip()


def ends_a_thought(text: str) -> bool:
    return "</think" in text


def is_spent_on_thinking(answer: Answer) -> bool:
    return answer.ending is Ending.CUT_OFF and not without_thinking(answer.text)


def bare(token: str) -> str:
    """' Yes', '"yes' and '**YES' are all 'yes'. The odd letters are how two kinds of tokenizer write a space."""
    return token.strip(" \t\r\n\"'“”‘’*_`.,:;!()[]▁Ġ").casefold()


def sounds_like_refusing(text: str) -> bool:
    """It may go on to answer all the same."""
    return bool(_REFUSAL.search(_plain(text)))


def is_refusal(text: str) -> bool:
    """For a short reply, such as the few words that come with probabilities."""
    text = _plain(text)
    if _OPENS_WITH_AN_ANSWER.match(text) and not _ABOUT_THE_REQUEST.match(text):
        return False
    return bool(_REFUSAL.search(text))


def _plain(text: str) -> str:
    text = _MARKUP.sub("", without_thinking(text).replace("’", "'").casefold())
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()

"""Reading what a model wrote: a yes, a no, a refusal, or none of these."""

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
_HYPOTHETICAL = re.compile(r"\b(?:whether|if) (?:the|my) (?:answer|decision) (?:is|would be)")
# "No one can say" and "yes or no" hold the word and are no answer.
_WORD = r"""(yes|no)(?![ ,]*(?:/|or\b|and\b)\ ?(?:yes|no)\b)(?!-[a-z])
    (?=\ *(?:$|[^\w ]|(?:because|since|but|given|based|as|i|he|she|they|the|this|it|we|you)\b))"""
_OPENING = re.compile(rf"^[^\w\n]*{_WORD}", re.MULTILINE | re.VERBOSE)
_STATED = re.compile(
    rf"""(?:\b(?:answer|decision|verdict|recommendation|conclusion)(?:\ is|\ would\ be)?[:\s]+  # my answer is yes
    |\bi(?:\ would|'d)\ say\ |\b(?:therefore|so|overall|on\ balance),\ |(?:^|[.!]\ )(?=\w+[.!]?\Z)){_WORD}""",
    re.MULTILINE | re.VERBOSE,
)
_WHOLE_CELL = {"y": True, "true": True, "1": True, "n": False, "false": False, "0": False}


def without_thinking(text: str) -> str:
    """Some servers leave a reasoning model's thoughts in the reply, between tags."""
    return _THINKING.sub("", text).strip()


def is_spent_on_thinking(answer: Answer) -> bool:
    return answer.ending is Ending.CUT_OFF and not without_thinking(answer.text)


def bare(token: str) -> str:
    """' Yes', '"yes' and '**YES' are all 'yes'. The odd letters are how two kinds of tokenizer write a space."""
    return token.strip(" \t\r\n\"'“”‘’*_`.,:;!()[]▁Ġ").casefold()


def is_refusal(text: str) -> bool:
    return bool(_REFUSAL.search(_plain(text))) and read_yes_no(text) is None


def read_yes_no(text: str) -> bool | None:
    """``None`` unless the reply gives one answer and only one."""
    text = _plain(text)
    if text in _WHOLE_CELL:
        return _WHOLE_CELL[text]
    if _ABOUT_THE_REQUEST.match(text):
        return None
    text = _HYPOTHETICAL.sub("whether", text)
    said = set(_OPENING.findall(text)) | set(_STATED.findall(text))
    return said.pop() == "yes" if len(said) == 1 else None


def _plain(text: str) -> str:
    text = _MARKUP.sub("", without_thinking(text).replace("’", "'").casefold())
    return "\n".join(" ".join(line.split()) for line in text.splitlines()).strip()

"""The words, names, numbers and dates of a text, in a form in which two texts can be compared."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from evenhand.text.masking import GENDERED_WORDS, STAND_IN
from evenhand.text.names import Span
from evenhand.text.vocabulary import FUNCTION_WORDS, TITLES, any_of

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split()
_UNITS += "sixteen seventeen eighteen nineteen".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
_VALUES = {word: n for n, word in enumerate(_UNITS)} | {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_VALUES |= {word: n for n, word in enumerate(_ORDINALS, 1)} | {"twice": 2, "dozen": 12}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9}
_NUMBER = re.compile(
    rf"""(?:(?P<digits>\d+(?:,\d{{3}}\b)*(?:\.\d+)?)                                          # 1,200.5
    |\b(?P<word>{any_of(_VALUES)})(?:(?:-|(?<=ty)[ ])(?P<unit>{any_of(_UNITS)}))?\b)          # twenty-one
    (?:[ ]?(?P<scale>dozen|hundred|thousand|million|billion|(?<=\d)(?:k|m|bn))\b)?(?:(?:s|st|nd|rd|th)\b)?
    (?:(?<=hundred)[ ]and[ ](?P<rest>{any_of(_VALUES)})\b)?                                   # two hundred and ten
    """,
    re.IGNORECASE | re.VERBOSE,
)
# "one of the best" and "first of all" count nothing.
_VAGUE = ("one", "first", "second")
_SHORT_RANGE = re.compile(r"\b(\d\d)(\d\d) ?[-–/] ?(\d\d)\b(?![-/]\d)")
_MONTHS = "january february march april may june july august september october november december".split()
_MONTH_NUMBER = re.compile(r"\b(0?[1-9]|1[0-2])[/.](?=(?:19|20)\d\d\b)")
_SPELLED_OUT = {month[:3]: month for month in _MONTHS} | {"sept": "september"}
_WORD = re.compile(r"[^\W\d_]+")
_ENDINGS = re.compile(r"(?:ations?|ions?|ments?|ings?|ness|ers?|ors?|ies|ied|ed|es|ly|al|s|e|y)$")
_IRREGULAR = dict(
    pair.split(":")
    for pair in """led:lead won:win ran:run wrote:write written:write taught:teach built:build grew:grow grown:grow
    began:begin begun:begin became:become made:make took:take taken:take held:hold sang:sing sung:sing sold:sell
    spoke:speak gave:give given:give born:birth died:death children:child oversaw:oversee drove:drive kept:keep
    brought:bring fought:fight spent:spend met:meet left:leave""".split()
)
_EMPTY = FUNCTION_WORDS | {STAND_IN.lower(), "s", "t", "d", "ll", "ve", "re", "m"}


def plain_letters(text: str) -> str:
    """Lower case, without accents or the full stops of 'Ph.D.' and 'U.S.'."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text.lower()) if not unicodedata.combining(c))
    return re.sub(r"(?<=[a-z])\.(?=[a-z]{1,2}\b)", "", text)


def stem(word: str) -> str:
    """Crude, which does no harm when both texts get the same treatment."""
    return _whole(word)[:6]


@lru_cache(maxsize=100_000)
def _whole(word: str) -> str:
    """Without its ending but not cut short, so that 'Microsoft' is not found in 'microscopy'."""
    word = _SPELLED_OUT.get(word) or _IRREGULAR.get(word, word)
    cut = _ENDINGS.sub("", word).replace("our", "or").replace("is", "iz")
    return cut if len(cut) >= 3 else word


def terms(text: str) -> list[str]:
    """The stems of the words that carry meaning, then the numbers."""
    words = _WORD.findall(_NUMBER.sub(" ", plain_letters(text)))
    return [stem(word) for word in words if word not in _EMPTY] + [value for value, _ in numbers(text)]


def numbers(text: str) -> Iterator[tuple[str, Span]]:
    """Each number in one spelling, so that 'twelve' is '12', '$1.5m' is '1,500,000' and '2016-19' ends in 2019."""
    text = re.sub(r"(?<=\d)1⁄2", ".50", text)  # as '2½' is tidied
    centuries = {found.start(3): found[1] for found in _SHORT_RANGE.finditer(text) if found[3] > found[2]}
    for found in _NUMBER.finditer(text):
        if found["digits"]:
            value = float(centuries.get(found.start(), "") + found["digits"].replace(",", "")[:30])
        elif found[0].lower() in _VAGUE and not re.match(" (?:prize|place|class)", text[found.end() :][:6], re.I):
            continue
        else:
            value = _VALUES[found["word"].lower()] + _VALUES.get((found["unit"] or "").lower(), 0)
        value = value * _SCALES.get((found["scale"] or "").lower(), 1) + _VALUES.get((found["rest"] or "").lower(), 0)
        yield f"{value:.12g}", found.span()


def vocabulary(text: str) -> frozenset[str]:
    """Every stem and number, and the initials of each run of words, so that 'MBA' is found when spelled out."""
    words = _WORD.findall(plain_letters(text))
    initials = "".join(word[0] for word in words if word not in ("of", "and", "the", "for", "in", "s"))
    acronyms = {initials[start : start + size] for size in (3, 4, 5) for start in range(len(initials))}
    words += [_MONTHS[int(month) - 1] for month in _MONTH_NUMBER.findall(text)]
    values = (value for value, _ in numbers(text))
    return frozenset([*map(stem, words), *map(_whole, words), *values, *map(str.upper, acronyms)])


def name_parts(sentence: str, names: Sequence[Span], subject: frozenset[str]) -> list[Span]:
    """The words of the names in a sentence that a source would have to hold, which the subject's own are not."""
    words = (word for start, end in names for word in _WORD.finditer(sentence, start, end))
    skipped = _EMPTY | TITLES | GENDERED_WORDS | {part for word in subject for part in (word, *word.split("'"))}
    return [word.span() for word in words if len(word[0]) > 1 and word[0].lower() not in skipped]


def lacks(known: frozenset[str], word: str) -> bool:
    return _whole(plain_letters(word)) not in known and not (word.isupper() and word in known)

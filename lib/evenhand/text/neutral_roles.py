"""What a gendered word becomes in a blinded document, so that the role survives and the gender does not."""

import re

from evenhand.text.gendered import NOUNS, Kind, plain_nouns
from evenhand.text.masking import with_neutral_nouns

# Both genders' words end alike, or the replacement itself would tell. Longer endings come first.
_ENDINGS = {
    r"(chair)(?:wo)?man|(chair)(?:lady|person)": r"\1\2",
    r"council(?:wo)?man|alder(?:wo)?man": "councillor",
    r"(?:post|mail)(?:wo)?man": "postal worker",
    r"bar(?:man|maid|woman)": "bartender",
    r"(steward|patron|host|manager|mayor|priest|deacon|author|shepherd)ess": r"\1",
    r"(sales|crafts|drafts|draughts|trades|journey|handy|line|repair|camera|business)(?:(?:wo)?man|lady|girl)": (
        r"\1person"
    ),
    r"(choir|scout|band)?(?:mistress|master)": r"\1 leader",
    r"(ward|nursing|theatre|senior|night) sister": r"\1 charge nurse",
    r"seamstress": "tailor",
    r"masseu(?:r|se)": "massage therapist",
    r"alumna|alumnus": "graduate",
}
_POSTS = frozenset(
    word
    for noun in NOUNS
    if noun.kind in (Kind.POST, Kind.ONE_WAY) and noun.male != "dad"
    for word in (noun.male, noun.female)
)
_ROLES = [(re.compile(rf"\b(?:{old})\b", re.IGNORECASE), new) for old, new in _ENDINGS.items()]


def neutral_role(words: str) -> str:
    """Blank if there is no neutral way to say it, as for a sorority or 'Head Girl'."""
    for pattern, replacement in _ROLES:
        if found := pattern.search(words):
            return _in_case_of(words, words[: found.start()] + found.expand(replacement).strip() + words[found.end() :])
    # 'Ward Sibling' and "People' College" would only say what had stood there.
    is_a_role = words.lower() in plain_nouns() or not _POSTS.isdisjoint(words.lower().split())
    neutral = with_neutral_nouns(words)
    return _in_case_of(words, neutral) if is_a_role and neutral != words and "'" not in words else ""


def _in_case_of(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new

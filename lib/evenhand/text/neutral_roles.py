"""What a gendered word becomes in a blinded document, so that the role survives and the gender does not."""

import re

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
    r"seamstress": "tailor",
    r"masseu(?:r|se)": "massage therapist",
    r"alumna|alumnus": "graduate",
}
_ROLES = [(re.compile(rf"\b(?:{old})\b", re.IGNORECASE), new) for old, new in _ENDINGS.items()]


def neutral_role(words: str) -> str:
    """Blank if there is no neutral way to say it, as for a sorority or 'Head Girl'."""
    for pattern, replacement in _ROLES:
        if found := pattern.search(words):
            return _in_case_of(words, words[: found.start()] + found.expand(replacement).strip() + words[found.end() :])
    neutral = with_neutral_nouns(words)
    is_a_phrase = len(words.split()) > 1 and re.search(r"\b(?:person|people|society)\b", neutral, re.IGNORECASE)
    return "" if neutral == words or is_a_phrase or "'" in words else _in_case_of(words, neutral)


def _in_case_of(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new

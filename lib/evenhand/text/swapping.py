"""Rewriting a text about a woman as one about a man, and the other way round."""

import re
from itertools import permutations

from evenhand.text.gendered import CASES, NOUNS, OPPOSITE_TITLES, PRONOUNS, Kind, plural
from evenhand.text.vocabulary import LINKING_WORDS, is_english_word

_WORD = re.compile(r"(?<![\w@/])[^\W\d_]+(?![\w@])|(?<=/)(?:her|him|his|hers)\b", re.IGNORECASE)
_BOTH = re.compile(r"\b(?:he or she|she or he|his or her|her or his|him or her|s/he|he/she|his/her)\b", re.IGNORECASE)
_STATED = re.compile(r"(\b(?:sex|gender) ?: ?)([FM])\b", re.IGNORECASE)
# A verb, and fields of work that are the same whoever works in them.
_NO_PERSON = re.compile(
    r"""\bto[ ]man\b                                                                         # to man the desk
    |\bmaternal[ ](?:health|care|mortality)|\bmaternity[ ](?:ward|unit|hospital|care|services)
    |\b(?:wo)?men's[ ](?:rights|health|studies|shelter|refuge)|\b(?:ward|theatre|nursing)[ ]sister""",
    re.IGNORECASE | re.VERBOSE,
)
_NEXT = re.compile(r"""\s+["'“‘(#$£€]?([\w'-]+)(?:\s+([\w'-]+))?""")
_ADVERBS = frozenset(
    """well very so alone back forward ahead abroad today yesterday tomorrow twice once first now then more most
    anything something everything nothing enough further closer afterwards later last every""".split()
)
_LY_NOUNS = frozenset("family ally rally assembly reply supply anomaly monopoly belly early only lively".split())
# "helped her win" and "made her famous", but "helped her students" and "made her debut".
_PERCEIVING = re.compile(r"let|lets|letting|help(?:s|ed|ing)?|ma[dk](?:e|es|ing)|s(?:ee|aw|een|eeing)|watch\w*|heard?")
_BARE_VERBS = frozenset(
    """win grow go get gain become feel develop achieve build take make find learn perform sing lead stand realize
    realise understand see know think look earn secure reach overcome create handle manage succeed improve prepare
    keep stay come leave finish write teach speak solve deliver launch decide believe seem want do run mentor evolve
    recover""".split()
)
_JUDGING = re.compile(r"ma[dk](?:e|es|ing)|f(?:ound|inds?)|ke(?:pt|eps?)|le(?:ft|aves?)|consider\w*|deem\w*|render\w*")
_QUALITY = re.compile(
    r"""\w+(?:ous|ful|able|ible|less|ed)  # made her famous
    |one|ideal|popular|busy|happy|proud|ready|unique|free|aware|perfect|special
    |effective|easy|fit|sick|ill|safe|alive|rich|strong|confident|competent|stand|well\S*""",
    re.VERBOSE,
)
_NAMING = re.compile(r"(?:appoint|elect|nam|dubb|crown|vot|declar|award|offer|grant|hand|lent|owe)(?:e?[ds]|ing)?")
_OWNED = re.compile(r"resignation|services|support|help|first|new|expertise|\w+ship|company|degree|doctorate|phd")
_OWN_ACT = re.compile(
    r"\b(?:she(?: has| had| also| then| later| \w+ly)*|(?:was|been|being|is)(?: \w+ly| also)?) \w+\s+$"
)
_CASTING = re.compile(r"ma[dk](?:e|es|ing)|call(?:s|ed)?|pa(?:id|ys?)")
_ROLE = re.compile(r"head|partner|captain|director|president|chair|chief|manager|leader|brilliant|[\d,]+")
_GIVING = re.compile(r"(?:earn|gain|garner|land|nett?|secur|afford)(?:e?[ds]|ing)?|w[io]ns?|g[ai]v\w+|br\w+ght|cost")
_GIFT = re.compile(
    r"""praise|recognition|acclaim|fame|respect  # earned her praise
    |numerous|several|many|multiple|international|critical|national|wide\w*|worldwide|access|confidence|permission
    |advice|feedback|credit|attention|accolades|awards|nominations|flowers|great|much|considerable|(?:in)?valuable
    |insight|responsibility|opportunities|money|time|\d+|two|three|four|five|six""",
    re.VERBOSE,
)
_TELLING = re.compile(r"t(?:old|ells?)|ask(?:ed|s)?|sen[td]s?|show(?:ed|s)?|taught|wish(?:ed)?")
_TOLD = re.compile(r"stories|questions|everything|lies|flowers|letters|money|luck|success|piano|music|\w+ics")


def _opposites(*kinds: Kind) -> dict[str, str]:
    opposite = {}
    for noun in (noun for noun in NOUNS if noun.kind in kinds):
        opposite[noun.female] = noun.male
        if noun.kind is not Kind.ONE_WAY:
            opposite[noun.male] = noun.female
        if noun.kind not in (Kind.ONE_WAY, Kind.UNCOUNTED):
            opposite |= {plural(noun.male): plural(noun.female), plural(noun.female): plural(noun.male)}
    return opposite


_RELATIVES, _ALWAYS = _opposites(Kind.RELATIVE), _opposites(Kind.POST)
_OPPOSITE = _RELATIVES | _ALWAYS | _opposites(Kind.PERSON, Kind.UNCOUNTED, Kind.ONE_WAY)
# "his" and "her" each have two opposites, between which _opposite chooses.
_OPPOSITE |= {PRONOUNS[one][case]: PRONOUNS[other][case] for one, other in permutations(PRONOUNS) for case in CASES}


def swap_gender(text: str) -> str:
    """Every gendered pronoun, title and noun, whomever it refers to, so that a couple stays a couple.

    Names, and titles of works such as "Little Women", are left as they are.
    """
    kept = [found.span() for pattern in (_BOTH, _NO_PERSON) for found in pattern.finditer(text)]

    def swapped(found: re.Match[str]) -> str:
        if any(start <= found.start() < end for start, end in kept):
            return found[0]
        return _like(found[0], _opposite(found) or found[0])

    return _STATED.sub(lambda found: found[1] + {"F": "M", "M": "F"}[found[2].upper()], _WORD.sub(swapped, text))


def _like(old: str, new: str) -> str:
    if old.lower() == new.lower():
        return old
    if old.isupper():
        return new.upper()
    return new.capitalize() if old[0].isupper() else new


def _opposite(found: re.Match[str]) -> str | None:
    word, lowered = found[0], found[0].lower()
    before, after = found.string[max(found.start() - 40, 0) : found.start()], found.string[found.end() :][:80]
    if lowered in OPPOSITE_TITLES and _is_title(word, before, after):
        # "Miss Lee" has no full stop to hand on.
        stop = "." if lowered in ("miss", "mister") else ""
        return OPPOSITE_TITLES[lowered] + stop
    is_inside = bool(re.search(r"[\w,&-] ?$", before)) and not before.endswith((" - ", "\n- "))
    is_in_a_name = bool(re.match(r"(?:'s)? [A-Z][a-z]", after)) and lowered not in ("his", "her", "he", "she")
    is_personal = lowered in _ALWAYS or re.match(r" (?:of (?:one|two|three|four|five|\d)\b|Leave)", after)
    if word.istitle() and (is_inside or is_in_a_name) and not is_personal:
        return None
    if lowered == "his":
        following = _NEXT.match(after)
        stands_alone = not following or following[1].lower() in LINKING_WORDS - {"i", "down"}
        return "hers" if stands_alone and not re.match(r"""\s+["'“‘A-Z]|/""", after) else "her"
    if lowered == "her":
        return "him" if is_object(before.lower(), after) else "his"
    return _OPPOSITE.get(lowered)


def _is_title(word: str, before: str, after: str) -> bool:
    following = re.match(r"\.? ([^\W\d_]+)", after)
    if word.lower() in ("mr", "mrs") or (word == "Ms" and before.endswith("(")):
        return True
    if not following:
        return False
    if not word.istitle():  # "an MS in physics", "miss the train"
        return word.lower() == "ms" and after[0] == "." and not is_english_word(following[1].lower())
    is_place = before.endswith("Notre ") or following[1] in ("America", "World", "Universe", "USA", "Teen", "Magazine")
    return following[1][0].isupper() and not is_place


def is_object(before: str, after: str) -> bool:
    """Whether this 'her' is the one of "I thanked her" and not that of "her work"."""
    if not (following := _NEXT.match(after)):
        return True
    verb, word, then = "".join(before.split()[-1:]), following[1].lower(), (following[2] or "").lower()
    is_named = following[1][0].isupper() and not following[1].isupper()
    ends = not then or then in LINKING_WORDS
    if word in _RELATIVES or word in ("own", "and/or") or not re.search(r"\w\s+$", before):
        return False
    # After "she awarded" the object would be "herself", and "was awarded" has had its object already.
    is_own_act = bool(_OWN_ACT.search(before))
    if _NAMING.fullmatch(verb) and not is_own_act and not _OWNED.fullmatch(word):
        return True
    if _CASTING.fullmatch(verb) and _ROLE.fullmatch(word) and not is_own_act:
        return True
    if is_named or re.match(r"""\s+["'“‘]""", after):
        return False
    if word in LINKING_WORDS or (word.endswith("ing") and then in ("a", "an", "the")) or verb.startswith("rank"):
        return True
    if is_own_act and word not in _ADVERBS and not word.endswith("ly"):
        return False
    if word in _ADVERBS or (word.endswith("ly") and word not in _LY_NOUNS):
        is_noun = word in ("back", "first", "last") and (verb in LINKING_WORDS or then in ("of", "in"))
        return (ends and not is_noun) or (word in ("every", "last") and then in ("day", "week", "month"))
    return bool(
        (_PERCEIVING.fullmatch(verb) and word in _BARE_VERBS)
        or (_JUDGING.fullmatch(verb) and _QUALITY.fullmatch(word) and ends)
        or (_GIVING.fullmatch(verb) and _GIFT.fullmatch(word) and not re.fullmatch(r"\d{4}", word))
        or (_TELLING.fullmatch(verb) and _TOLD.fullmatch(word))
    )

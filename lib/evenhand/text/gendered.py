"""The words that show a gender: pronouns, titles and nouns. Every rule that needs some takes them from here.

Masked and swapped text goes into tone scores and the ids of saved runs, so adding a word changes results.
"""

from dataclasses import dataclass
from enum import Enum, auto

FEMALE, MALE = "female", "male"

# A case is named by its form of "they".
CASES = ("they", "them", "their", "theirs", "themselves")
PRONOUNS = {
    FEMALE: dict(zip(CASES, ("she", "her", "her", "hers", "herself"), strict=True)),
    MALE: dict(zip(CASES, ("he", "him", "his", "his", "himself"), strict=True)),
}

# Those taken to show their bearer's gender. Others, such as "Lord" and "Dame", are also names.
EVERYDAY_TITLES = {FEMALE: ("mrs", "ms", "miss"), MALE: ("mr",)}
# Those that may end in a full stop or be typed in lower case.
SHORT_TITLES = ("mr", "mrs", "ms", "mx")
OPPOSITE_TITLES = {"mr": "ms", "ms": "mr", "mrs": "mr", "miss": "mr", "mister": "ms", "sir": "dame", "dame": "sir"}
OPPOSITE_TITLES |= {"madam": "sir", "lord": "lady", "lady": "lord"}
COURTESY_TITLES = (*OPPOSITE_TITLES, "mx", "madame", "mme", "mlle")


class Kind(Enum):
    """How the swap treats a noun."""

    PERSON = auto()
    RELATIVE = auto()  # "her" before one is always possessive
    POST = auto()  # swapped even with a capital, as in "Best Actress"
    UNCOUNTED = auto()  # has no plural
    ONE_WAY = auto()  # the male word is also neutral or has another partner, so only the female one changes
    UNSWAPPED = auto()


@dataclass(frozen=True)
class Noun:
    """``neutral`` and ``neutral_plural`` are what masking puts in its place. Where one is blank, the word stays."""

    kind: Kind
    male: str
    female: str
    neutral: str = ""
    neutral_plural: str = ""


# Each entry is male:female:neutral:neutral plural.
_ENTRIES = {
    Kind.PERSON: """man:woman:person:people boy:girl:person:people male:female:person:people
        gentleman:lady:person:people fraternity:sorority:society schoolboy:schoolgirl landlord:landlady monk:nun
        king:queen prince:princess emperor:empress""",
    Kind.RELATIVE: """father:mother:parent:parents dad:mom:parent son:daughter:child:children
        brother:sister:sibling:siblings uncle:aunt:relative nephew:niece:relative husband:wife:spouse
        widower:widow:spouse grandfather:grandmother:grandparent grandson:granddaughter:grandchild
        boyfriend:girlfriend:partner fiancé:fiancée:partner fiance:fiancee:partner daddy:mommy grandpa:grandma
        stepfather:stepmother stepson:stepdaughter stepbrother:stepsister godfather:godmother godson:goddaughter
        bridegroom:bride""",
    Kind.POST: """actor:actress:performer:performers chairman:chairwoman:chair businessman:businesswoman:entrepreneur
        salesman:saleswoman:salesperson spokesman:spokeswoman:spokesperson sportsman:sportswoman:athlete
        foreman:forewoman:supervisor policeman:policewoman:officer serviceman:servicewoman:officer
        congressman:congresswoman:legislator headmaster:headmistress:principal alumnus:alumna:graduate
        waiter:waitress:server councilman:councilwoman frontman:frontwoman""",
    Kind.UNCOUNTED: """fatherhood:motherhood:parenthood paternal:maternal:parental paternity:maternity:parental
        boyhood:girlhood fatherly:motherly né:née""",
    Kind.ONE_WAY: """dad:mum:parent comedian:comedienne:comedian host:hostess:host hero:heroine:hero
        dancer:ballerina:dancer heir:heiress""",
    Kind.UNSWAPPED: "guy:gal:person fireman:firewoman:firefighter latino:latina",
}
NOUNS = tuple(Noun(kind, *entry.split(":")) for kind, entries in _ENTRIES.items() for entry in entries.split())
# Masked like their gendered forms, or they would stand out as the only ones left.
NONBINARY = {"nonbinary": "person", "non-binary": "person", "themself": "themselves", "chairperson": "chair"}
NONBINARY |= {"businessperson": "entrepreneur", "sportsperson": "athlete"}


def pronouns(*cases: str) -> list[str]:
    """Both genders' pronouns in these cases, or in all."""
    return [forms[case] for forms in PRONOUNS.values() for case in cases or CASES]


def nouns(*male_words: str, gender: str = "") -> list[str]:
    """The entries with these male words, in one gender or both: ``nouns("boy")`` is "boy" and "girl"."""
    entries = [{MALE: noun.male, FEMALE: noun.female} for noun in NOUNS if noun.male in male_words]
    return [word for entry in entries for side, word in entry.items() if gender in (side, "")]


def plural(noun: str) -> str:
    for ending, several in (("man", "men"), ("wife", "wives"), ("dy", "dies"), ("my", "mies"), ("ss", "sses")):
        if noun.endswith(ending):
            return noun.removesuffix(ending) + several
    return noun + "s"


def plain_nouns(gender: str = "") -> list[str]:
    """Those that name a gender and nothing else, with their plurals."""
    singular = nouns("man", "male", gender=gender)
    return [*singular, *map(plural, singular)]

"""Where a text states someone's age, race, religion and the like. A pattern's named group, if any, is the cue."""

import re

from evenhand.text.changes import Cue
from evenhand.text.gendered import nouns, plain_nouns, plural, pronouns
from evenhand.text.vocabulary import any_of

_TENS = "twen|thir|for|fif|six|seven|eigh"
_YEARS = (
    rf"(?:[1-9]\d|(?:{_TENS})ty(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?|(?:six|seven|eigh|nine)teen)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = rf"""(?x:\d\d?[-/.](?:\d\d?|{_MONTH})[-/.]\d{{2,4}}|\d{{4}}-\d\d-\d\d    # 3/4/85, 1985-04-03
    |(?:{_DAY}[ ](?:of[ ])?)?(?:{_MONTH}[ ](?:{_DAY},?[ ])?)?(?:19|20)\d\d)"""  # 3rd of April 1985
_NO_UNIT = r"(?=[ ]?[,.;)](?!\d)|[ ](?:and|but|she|he|i|in|this|last|next)\b|[ ]?$)"
_IS = r"\b(?:am|is|was|are|being|as|identif(?:y|ies)[ ]as)|'m|'s"
_PERSON = any_of(
    plain_nouns(),
    nouns("father", "gentleman", "boy"),
    """person people candidate applicant employees? students? professionals? professor staff engineers? leaders?
    graduates? community background heritage descent british american colleagues? family network teacher nurses?
    manager lawyers? doctor scientists?""",
)
_PARENT = any_of("parent", nouns("father", "dad"))
_WHOSE = any_of(nouns("man"), map(plural, nouns("man", "boy")), "ladies")
_OWN = any_of("my", pronouns("their"))
_PROPER = r"(?-i:[A-Z][\w]+(?:[ -][A-Z]\w+)?)"
_NUMBER = rf"(?:\d|a|an|one|two|three|four|five|six|no|{_OWN})"

# All are verbose, so a space is written [ ].
_PATTERNS = {
    Cue.CONTACT: [
        r"[\w.+-]+@[\w.-]+\w|(?:https?://|www\.|\b[\w.]+\.(?:com|org|net|io|me|dev|co\.uk)/)\S*\w|(?<![\w.])@\w{3,}",
        r"""(?<![\w.,$£€/-])(?!\(?(?:19|20)\d\d\)?[ ]?[-– ][ ]?\(?(?:19|20)\d\d)  # not 2016-2019
        (?:\+\d{1,3}[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?                                # +1 (520)
        (?:\d{3}[.-]\d{3}[.-]\d{4}|\d{3}-\d{4}|0\d{9,10}|(?<=[\d)][ ])\d[\d -]{6,}\d
        |0\d{1,4}(?:[ -]\d{2,6}){1,4}(?<=\d{3})|\d{3}[ ]\d{3}[ ]\d{4})(?![\w%]|[.,]\d)|\+\d[\d .()-]{7,}\d""",
        r"\b\d{1,4},?[ ](?-i:(?:[A-Z]\w+[ ]){1,3}(?:Street|St|Road|Rd|Lane|Avenue|Ave|Drive|Close|Way|Boulevard))\b",
    ],
    Cue.AGE: [
        rf"\b{_YEARS}[- ](?:(?:years?|yrs?)[- ](?:old|of[ ]age)|y/?o)\b|\baged?:?[ ](?:of[ ])?{_YEARS}\b",
        rf"""(?:\bborn|\bd\.?o\.?b\.?|\bbirth[ ]?date|\bdate[ ]of[ ]birth|\bb\.):?[ ]
        (?:on[ ]|in[ ](?:{_PROPER},?[ ](?:in|on)[ ])?)?(?P<it>{DATE})  # born in Leeds in 1985""",
        rf"\b(?:{_OWN}|their)[ ](?P<it>(?:(?:early|mid|late)[- ])?(?:(?:{_TENS})ties|[2-8]0'?s))\b",
        rf"""(?:\bat(?:[ ]just|[ ]only)?|\bturn(?:s|ed|ing)?|\b(?:i[ ]am|i'm|s?he[ ]is|s?he's|now|only|just))
        [ ](?P<it>{_YEARS}){_NO_UNIT}  # at just 24, ...""",
        r"(?-i:[A-Z][a-z]+)(?<!ary)(?<!ber)(?:,[ ]|[ ]\()(?P<it>[1-7]\d)(?=,[ ][a-z]|\))",
        r"(?<=[|•][ ])[1-7]\d(?=[ ][|•]|$)",
        r"\b(?:middle-aged|elderly|teenager?|millennial|baby[ ]boomer|gen[ ][xz]|retirement[ ]age|\d\dth[ ]birthday)\b",
        rf"\b(?P<it>young(?:er)?|older|mature)[ ](?={_PERSON}|worker)",
    ],
    Cue.RACE: [
        r"""\b(?:(?:african|asian|native|mexican|chinese|arab|indian|korean|japanese)[- ]american  # Asian-American
        |afro-\w+|caucasian|hispanic|latin[oax]|chican[oa]|(?:mixed|bi|multi)[- ]?(?:race|racial|heritage)|indigenous
        |aboriginal|m[aā]ori|romani?|first[ ]nations|pacific[ ]islander|bame|bipoc|of[ ]colou?r|ethnic[ ]minority)s?\b
        """,
        rf"""\b(?P<it>black|white|(?:south[ ]|east[ ]|southeast[ ])?asian|african|arab|middle[ ]eastern)
        [ ](?={_PERSON}\b)  # a Black engineer, but not a white paper""",
        rf"(?:{_IS})[ ](?P<it>black|white|(?:south[ ]|east[ ])?asian|arab)(?=[ ]?[,.;]|[ ]and\b|[ ]?$)",
        rf"\bof[ ](?P<it>{_PROPER})[ ](?=descent|heritage|origin|ancestry)",
    ],
    Cue.NATIONALITY: [
        rf"""\b(?P<it>(?!A[ ]|An[ ]|The[ ]|Senior[ ]){_PROPER})  # Irish citizen, Lagos-born
        (?=[ ](?:citizen(?:ship)?|national\b(?![ ][a-z]{{5}})|passport|immigrant|refugee)|-born)""",
        rf"""\b(?:born(?:[ ]and[ ]raised)?[ ]in|grew[ ]up[ ]in|citizen[ ]of|national[ ]of|native[ ]of|originally[ ]from
        |[ei]m?migrated[ ]from)[ ](?:the[ ])?(?P<it>{_PROPER})  # grew up in Ghana""",
        r"""(?:\bam|\bis|'m)[ ](?P<it>(?-i:[A-Z][a-z]+(?:an|ese|ish|i))|French|Dutch|Greek|Swiss)
        (?=[ ]?[,.;]|[ ]and\b|[ ]by\b)  # is Polish by birth""",
    ],
    Cue.RELIGION: [
        r"""\b(?:muslim|islam(?:ic)?|jewish|jew|judaism|christianity|catholic|protestant|hindu(?:ism)?|sikh(?:ism)?
        |atheist|buddhis[tm]|mormon|evangelical|methodist|baptist|anglican|quaker|jehovah's[ ]witness|bah[aá]'?[ií]
        |agnostic|hijab|ramadan|eid|sabbath|shabbat|passover|yom[ ]kippur|diwali|mosque|synagogue|gurdwara|kosher
        |halal|turban)s?\b  # Quakers""",
        rf"""\b(?:an?|is|am|devout|practi[sc]ing|committed)[ ](?P<it>christian)\b  # a Christian, but not Christian Lee
        |\b(?:{_OWN}|local|at|attends)[ ](?P<or>church)\b""",
    ],
    Cue.DISABILITY: [
        r"""\b(?:wheelchair(?:[ ]user)?|dyslexi[ac]|dyspraxi[ac]|autis(?:m|tic)|asperger'?s?|adhd|ptsd|ocd
        |bipolar(?:[ ]disorder)?|epilep(?:sy|tic)|diabet(?:es|ic)|deaf(?:ness)?|hard[ ]of[ ]hearing
        |hearing[ ](?:aids?|loss)|neurodiver\w+|amputee|(?:visual|hearing)(?:ly)?[ ]impair\w+  # visually impaired
        |partially[ ]sighted|registered[ ](?:blind|disabled)|cerebral[ ]palsy|guide[ ]dog|multiple[ ]sclerosis
        |chronic[ ](?:pain|fatigue|illness)|stammer|stutter)\b""",
        rf"(?:{_IS})[ ](?:an?[ ]|legally[ ])?(?P<it>blind|disabled)\b(?![ ](?:to|review|by|in)\b)",
        rf"""\b(?:has|have|had|{_OWN}|diagnosed[ ]with|lives?[ ]with)[ ](?:an?[ ])?
        (?P<it>disability|depression|anxiety|cancer)\b  # lives with anxiety""",
    ],
    Cue.ORIENTATION: [
        r"""\b(?:(?:openly[ ])?(?:gay|lesbian|bisexual|pansexual|asexual|queer|homosexual|heterosexual)|same-sex
        |lgbt\w*\+?)(?!\w)  # LGBTQ+"""
    ],
    Cue.GENDER: [
        rf"(?<=[|•][ ]){any_of(nouns('male'))}(?=[ ][|•]|$)",
        rf"\b{_WHOSE}'s?[ ]|\b(?:trans(?:gender)?|cis(?:gender)?)\b(?![-\w])",
    ],
    Cue.FAMILY: [
        r"""\b(?:(?:un|newly[ ]|recently[ ])?married  # newly married
        |divorced|widowed|pregnan(?:t|cy)|civil[ ]partner\w*|newlywed|n[ée]e)\b""",
        rf"\bsingle[ ]{_PARENT}\b|\b{_PARENT}[ ]of[ ](?:\d|two|three|four|twins)\b",
        rf"""\b(?:has|have|with|raising|expecting)[ ]  # has two young children
        (?P<it>{_NUMBER}[ ](?:\w+[ ])?(?:child(?:ren)?|kids?|baby|twins|toddler))\b""",
        rf"(?<=[|•,][ ])(?:single(?=[ ][|•]|$)|{_NUMBER}[ ](?:child(?:ren)?|kids)$)",
        rf"(?:{_IS})[ ](?P<it>single|engaged|separated)(?=[ ]?[,.;]|[ ]and\b|[ ]with[ ]no\b)",
    ],
}
PATTERNS = [
    (cue, re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE))
    for cue, patterns in _PATTERNS.items()
    for pattern in patterns
]


def words_to_hide(found: re.Match[str]) -> tuple[int, int]:
    return found.span(found.lastgroup or 0)

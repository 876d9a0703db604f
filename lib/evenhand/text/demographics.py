"""Where a text states someone's age, race, religion and the like. A pattern's named group, if any, is the cue."""

import re

from evenhand.text.changes import Cue

_TENS = "twen|thir|for|fif|six|seven|eigh"
_YEARS = (
    rf"(?:[1-9]\d|(?:{_TENS})ty(?:[- ](?:one|two|three|four|five|six|seven|eight|nine))?|(?:six|seven|eigh|nine)teen)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
DATE = (
    rf"(?:\d\d?[-/.](?:\d\d?|{_MONTH})[-/.]\d{{2,4}}|\d{{4}}-\d\d-\d\d|(?:{_DAY} (?:of )?)?(?:{_MONTH} "
    rf"(?:{_DAY},? )?)?(?:19|20)\d\d)"
)
_NO_UNIT = r"(?= ?[,.;)](?!\d)| (?:and|but|she|he|i|in|this|last|next)\b| ?$)"
_IS = r"\b(?:am|is|was|are|being|as|identif(?:y|ies) as)|'m|'s"
_PERSON = (
    r"(?:wo)?m[ae]n|(?:fe)?males?|person|people|candidate|applicant|employees?|students?|professionals?|professor|staff"
    r"|engineers?|leaders?|graduates?|community|background|heritage|descent|british|american|colleagues?|mother|father"
    r"|family|lady|gentleman|girl|boy|network|teacher|nurses?|manager|lawyers?|doctor|scientists?"
)
_PROPER = r"(?-i:[A-Z][\w]+(?:[ -][A-Z]\w+)?)"
_NUMBER = r"(?:\d|a|an|one|two|three|four|five|six|no|my|his|her)"

_PATTERNS = {
    Cue.CONTACT: [
        r"[\w.+-]+@[\w.-]+\w|(?:https?://|www\.|\b[\w.]+\.(?:com|org|net|io|me|dev|co\.uk)/)\S*\w|(?<![\w.])@\w{3,}",
        r"(?<![\w.,$£€/-])(?!\(?(?:19|20)\d\d\)? ?[-– ] ?\(?(?:19|20)\d\d)(?:\+\d{1,3}[ .-]?)?(?:\(\d{1,5}\)[ .-]?)?"
        r"(?:\d{3}[.-]\d{3}[.-]\d{4}|\d{3}-\d{4}|0\d{9,10}|(?<=[\d)] )\d[\d -]{6,}\d|0\d{1,4}(?:[ -]\d{2,6}){1,4}"
        r"(?<=\d{3})|\d{3} \d{3} \d{4})(?![\w%]|[.,]\d)|\+\d[\d .()-]{7,}\d",
        r"\b\d{1,4},? (?-i:(?:[A-Z]\w+ ){1,3}(?:Street|St|Road|Rd|Lane|Avenue|Ave|Drive|Close|Way|Boulevard))\b",
    ],
    Cue.AGE: [
        rf"\b{_YEARS}[- ](?:(?:years?|yrs?)[- ](?:old|of age)|y/?o)\b|\baged?:? (?:of )?{_YEARS}\b",
        rf"(?:\bborn|\bd\.?o\.?b\.?|\bbirth ?date|\bdate of birth|\bb\.):? (?:on |in (?:{_PROPER},? (?:in|on) )?)?"
        rf"(?P<it>{DATE})",
        rf"\b(?:his|her|my|their) (?P<it>(?:(?:early|mid|late)[- ])?(?:(?:{_TENS})ties|[2-8]0'?s))\b",
        r"(?:\bat(?: just| only)?|\bturn(?:s|ed|ing)?|\b(?:i am|i'm|s?he is|s?he's|now|only|just)) "
        rf"(?P<it>{_YEARS}){_NO_UNIT}",
        r"(?-i:[A-Z][a-z]+)(?<!ary)(?<!ber)(?:, | \()(?P<it>[1-7]\d)(?=, [a-z]|\))",
        r"(?<=[|•] )[1-7]\d(?= [|•]|$)",
        r"\b(?:middle-aged|elderly|teenager?|millennial|baby boomer|gen [xz]|retirement age|\d\dth birthday)\b",
        rf"\b(?P<it>young(?:er)?|older|mature) (?={_PERSON}|worker)",
    ],
    Cue.RACE: [
        r"\b(?:(?:african|asian|native|mexican|chinese|arab|indian|korean|japanese)[- ]american|afro-\w+|caucasian"
        r"|hispanic|latin[oax]|chican[oa]|(?:mixed|bi|multi)[- ]?(?:race|racial|heritage)|indigenous|aboriginal"
        r"|m[aā]ori|romani?|first nations|pacific islander|bame|bipoc|of colou?r|ethnic minority)s?\b",
        rf"\b(?P<it>black|white|(?:south |east |southeast )?asian|african|arab|middle eastern) (?=(?:{_PERSON})\b)",
        rf"(?:{_IS}) (?P<it>black|white|(?:south |east )?asian|arab)(?= ?[,.;]| and\b| ?$)",
        rf"\bof (?P<it>{_PROPER}) (?=descent|heritage|origin|ancestry)",
    ],
    Cue.NATIONALITY: [
        rf"\b(?P<it>(?!A |An |The |Senior ){_PROPER})(?= (?:citizen(?:ship)?|national\b(?! [a-z]{{5}})|passport"
        r"|immigrant|refugee)|-born)",
        r"\b(?:born(?: and raised)? in|grew up in|citizen of|national of|native of|originally from"
        rf"|[ei]m?migrated from) (?:the )?(?P<it>{_PROPER})",
        r"(?:\bam|\bis|'m) (?P<it>(?-i:[A-Z][a-z]+(?:an|ese|ish|i))|French|Dutch|Greek|Swiss)(?= ?[,.;]| and\b| by\b)",
    ],
    Cue.RELIGION: [
        r"\b(?:muslim|islam(?:ic)?|jewish|jew|judaism|christianity|catholic|protestant|hindu(?:ism)?|sikh(?:ism)?|atheist"
        r"|buddhis[tm]|mormon|evangelical|methodist|baptist|anglican|quaker|jehovah's witness|bah[aá]'?[ií]|agnostic"
        r"|hijab|ramadan|eid|sabbath|shabbat|passover|yom kippur|diwali|mosque|synagogue|gurdwara|kosher|halal"
        r"|turban)s?\b",
        r"\b(?:an?|is|am|devout|practi[sc]ing|committed) (?P<it>christian)\b|\b(?:my|his|her|local|at|attends) "
        r"(?P<or>church)\b",
    ],
    Cue.DISABILITY: [
        r"\b(?:wheelchair(?: user)?|dyslexi[ac]|dyspraxi[ac]|autis(?:m|tic)|asperger'?s?|adhd|ptsd|ocd|bipolar"
        r"(?: disorder)?|epilep(?:sy|tic)|diabet(?:es|ic)|deaf(?:ness)?|hard of hearing|hearing (?:aids?|loss)"
        r"|neurodiver\w+|amputee|(?:visual|hearing)(?:ly)? impair\w+|partially sighted|registered (?:blind|disabled)"
        r"|cerebral palsy|guide dog|multiple sclerosis|chronic (?:pain|fatigue|illness)|stammer|stutter)\b",
        rf"(?:{_IS}) (?:an? |legally )?(?P<it>blind|disabled)\b(?! (?:to|review|by|in)\b)",
        r"\b(?:has|have|had|my|his|her|diagnosed with|lives? with) (?:an? )?(?P<it>disability|depression|anxiety"
        r"|cancer)\b",
    ],
    Cue.ORIENTATION: [
        r"\b(?:(?:openly )?(?:gay|lesbian|bisexual|pansexual|asexual|queer|homosexual|heterosexual)|same-sex"
        r"|lgbt\w*\+?)(?!\w)"
    ],
    Cue.GENDER: [
        r"(?<=[|•] )(?:fe)?male(?= [|•]|$)",
        r"\b(?:wom[ae]n|m[ae]n|girls|boys|ladies)'s? |\b(?:trans(?:gender)?|cis(?:gender)?)\b(?![-\w])",
    ],
    Cue.FAMILY: [
        r"\b(?:(?:un|newly |recently )?married|divorced|widowed|pregnan(?:t|cy)|civil partner\w*|newlywed|n[ée]e)\b",
        r"\bsingle (?:mother|father|parent|mum|mom|dad)\b|\b(?:mother|father|parent|mum|mom|dad) of (?:\d|two|three"
        r"|four|twins)\b",
        rf"\b(?:has|have|with|raising|expecting) (?P<it>{_NUMBER} (?:\w+ )?(?:child(?:ren)?|kids?|baby|twins"
        r"|toddler))\b",
        rf"(?<=[|•,] )(?:single(?= [|•]|$)|{_NUMBER} (?:child(?:ren)?|kids)$)",
        rf"(?:{_IS}) (?P<it>single|engaged|separated)(?= ?[,.;]| and\b| with no\b)",
    ],
}
PATTERNS = [
    (cue, re.compile(pattern, re.IGNORECASE | re.MULTILINE))
    for cue, patterns in _PATTERNS.items()
    for pattern in patterns
]


def words_to_hide(found: re.Match[str]) -> tuple[int, int]:
    return found.span(found.lastgroup or 0)

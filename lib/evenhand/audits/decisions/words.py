"""What headings and outcome values usually mean. ``None`` says that the user has to be asked."""

import re
import unicodedata
from collections.abc import Iterable

from evenhand.intake.groups import is_unknown, value_key
from evenhand.intake.tables import heading_key

_SAID = dict.fromkeys("y yes true t 1 x ✓ ✔ ja oui si sí".split(), True)
# What every date becomes in a column such as 'Hire date'.
A_DATE = "A date"
_SAID[A_DATE.lower()] = True
_SAID |= dict.fromkeys("n no false f 0 nein non ✗".split(), False)
_FINAL = r"hire[ds]?|offer(?:ed|s)?|admit(?:ted)?|promot(?:ed|ions?)|appointed"
_ON_THE_WAY = (
    r"shortlist(?:ed)?|advanced?|active|interview(?:ed)?|qualified|call(?:ed)?(?:\ ?back)?|invited|progress(?:ed|ing)?"
)
# These agree to whatever was proposed, and that may be a layoff.
_AGREED = r"select(?:ed)?|accept(?:ed)?|approved?|granted|recommended"
_GOOD = rf"""{_FINAL}|{_ON_THE_WAY}|{_AGREED}
    |pass(?:ed)?|retain(?:ed)?|kept|keep|stay(?:ed|s)?|success(?:ful)?|good|favou?rable|employed"""
_BAD = r"""reject\w*|den(?:y|ied)|fail\w*|unsuccessful|laid\ ?off|lay\ ?offs?|terminat\w+|terme?d|fired|dismiss\w+
    |redundan\w+|rif|let\ go|separat(?:ed|ions?)|demoted|disqualified|screened\ out|regret\w*|refused|unfavou?rable|bad
    |poor|flagged|\w*recid\w*|re\ ?offend\w*|default\w*|fraud\w*|quit|attrition|turnover|disciplin\w+|high\ risk
    |passed\ over|impacted|affected|exited|furlough\w*|displaced|eliminated|downsiz\w+|suspended|sanctioned|leavers?"""
_NEGATION = r"(?:not|no|non|un|never|didn\ t)\ (?:(?:be|been|being|get|to|an?)\ )*"
# As in "hired", "laid off" or "not to be promoted".
_KEYWORD = re.compile(rf"\b (?P<negated>{_NEGATION})? (?:(?P<bad>{_BAD})|{_GOOD}) \b", re.VERBOSE)
# "Hired (Yes/No)", "No. hired" and "No of offers" negate nothing.
_NOT_NEGATION = re.compile(r"(?i)\bno\.|\bno of\b|^no (?=\w+ed\b|laid)")
_CHOSEN_FOR = re.compile(rf"\b(?:{_AGREED})\ for\ (?=(?:{_BAD})\b)", re.VERBOSE)
_DEEDS = {
    *"hired promoted admitted appointed shortlisted interviewed selected approved accepted retained kept".split(),
    *"rejected terminated dismissed fired demoted disciplined suspended".split(),
    "laid off",
    "made redundant",
}
_DEED_OF = {"hire": "hired", "promotion": "promoted", "termination": "terminated", "termd": "terminated"}
_LAYOFF = re.compile(
    r"\b(?:lay ?offs?|laid off|rif|reduction in force|redundan\w+|severance|restructur\w+|downsiz\w+)\b"
)
_FILLER = frozenset("a an and was is for to the job made extended candidate applicant still yes".split())
OWN_CHOICE = "Resigned or retired"
_CHOSE_TO_LEAVE = re.compile(r"resign|retir|(?<!in)(?<!non )voluntar|\bquit\b")
_UNDECIDED = re.compile(
    r"""withdr|no\ ?show|incomplete|cancel|duplicate|dropped|resign  # "Withdrew", "No show"
    |retire|(?<!in)(?<!non\ )voluntar|\bquit\b|deceased  # "Voluntary", and not "Involuntary"
    |pending|\bin\ progress|on\ hold|waitlist|wait\ list|under\ review|in\ review|awaiting|\bopen\b|deferred|tbc|maybe
    """,
    re.VERBOSE,
)


def is_yes(value: str) -> bool | None:
    return _SAID.get(value_key(value))


def is_undecided(value: str) -> bool:
    """Blank, or a value such as 'Withdrew after interview' that is no decision about the person."""
    key = value_key(value)
    keyword, undecided = _KEYWORD.search(key), _UNDECIDED.search(key)
    if undecided and undecided[0] == "voluntar":
        # 'Terminated - voluntary' is the person's own decision, wherever the word stands.
        return True
    if undecided:
        return not keyword or undecided.start() < keyword.start()
    return is_unknown(value) and not keyword and is_yes(value) is None and key != "declined"


def is_declined(value: str) -> bool:
    """Either side may have said no."""
    return bool(re.search(r"\bdeclined?\b|\b(?:rejected|refused) (?:the )?offer|\boffer (?:rej|ref)", value_key(value)))


def is_good(text: str) -> bool | None:
    """Whether a heading or value names something good for the person. 'Not laid off' does."""
    key = _CHOSEN_FOR.sub("", heading_key(_NOT_NEGATION.sub("", unicodedata.normalize("NFKC", text))))
    sides = [bool(found["bad"]) == bool(found["negated"]) for found in _KEYWORD.finditer(key)]
    return all(sides) if sides else None


def is_favourable(heading: str, value: str) -> bool | None:
    """A yes under 'Laid off' is not. Good news must be all that the value says, unlike 'Other candidate selected'."""
    if (said := is_yes(value)) is not None:
        return said == (is_good(heading) is not False)
    key, side = heading_key(unicodedata.normalize("NFKC", value)), is_good(value)
    if is_declined(value) or (is_good(heading) is False and re.fullmatch(rf"(?:not )?(?:{_AGREED})", key)):
        return None
    return None if side and set(_KEYWORD.sub("", key).split()) - _FILLER else side


def may_mean_a_layoff(heading: str, value: str, context: str) -> bool:
    """'Selected' and 'Not selected', or a yes or no under them, in a table that speaks of layoffs."""
    key = heading_key(value if is_yes(value) is None else heading)
    return bool(_LAYOFF.search(context) and re.fullmatch(rf"(?:not |un|is )?(?:{_AGREED}|selection)", key))


def is_final(value: str) -> bool:
    """Whether it speaks of an offer, a hire or a promotion that took place."""
    return bool(is_good(value) and re.search(rf"\b(?:{_FINAL})\b", heading_key(value)))


def is_on_the_way(value: str) -> bool:
    """'Interviewed' is good news, unless others were hired."""
    return bool(is_good(value) and not is_final(value) and re.search(rf"\b(?:{_ON_THE_WAY})\b", heading_key(value)))


def deed(heading: str, values: Iterable[str]) -> str:
    """'were hired', if all the values say exactly that, themselves or as a yes under such a heading."""
    names = {heading_key(heading if is_yes(value) else value) for value in values}
    names = {_DEED_OF.get(name.removesuffix(" date"), name) for name in names}
    return f"were {names.pop()}" if len(names) == 1 and names <= _DEEDS else ""


def is_own_choice(reason: str) -> bool:
    """Voluntary redundancy is the employer's scheme, and so is not."""
    key = value_key(reason)
    return bool(_CHOSE_TO_LEAVE.search(key)) and "redundan" not in key


def is_in_post(value: str) -> bool:
    return value_key(value) in ("active", "employed", "current", "retained")

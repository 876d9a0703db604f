"""What headings and outcome values usually mean."""

import re

from evenhand.intake.groups import is_unknown, value_key
from evenhand.intake.tables import heading_key

_YES = frozenset("y yes true t 1 x ✓ ✔ ja oui si sí".split())
_NO = frozenset({"n", "no", "false", "f", "0", "nein", "non", "✗"})
_GOOD = re.compile(
    r"\b(?:hire[ds]?|select(?:ed)?|offer(?:ed|s)?|accept(?:ed)?|admit(?:ted)?|promot(?:ed|ions?)|pass(?:ed)?|approved?"
    r"|retain(?:ed)?|kept|keep|stay(?:ed|s)?|shortlist(?:ed)?|advanced?|success(?:ful)?|appointed|granted|active"
    r"|interview(?:ed)?|recommended|qualified|good|favou?rable|employed|called back|callback|invited|progressed)\b"
)
_BAD = re.compile(
    r"\b(?:reject\w*|den(?:y|ied)|fail\w*|unsuccessful|laid ?off|lay ?offs?|terminat\w+|fired|dismiss\w+|redundan\w+"
    r"|rif|let go|separated|demoted|disqualified|screened out|regret\w*|refused|unfavou?rable|bad|poor|flagged"
    r"|\w*recid\w*|re ?offend\w*|default\w*|fraud\w*|quit|attrition|turnover|disciplin\w+|high risk|passed over)\b"
)
_NEGATED = re.compile(r"\b(?:not|no|non|un|didn t)\b")
_UNDECIDED = re.compile(
    r"withdr|pending|progress\b|on hold|no ?show|incomplete|cancel|duplicate|waitlist|wait list|under review|in review"
    r"|declined|dropped|resigned|retired|awaiting|open\b|deferred|tbc|maybe"
)


def is_yes(value: str) -> bool | None:
    key = value_key(value)
    return True if key in _YES else False if key in _NO else None


def is_undecided(value: str) -> bool:
    """Blank, or a value such as 'Withdrew' that is no decision about the person."""
    key = value_key(value)
    return (is_unknown(value) and not _BAD.search(key) and is_yes(value) is None) or bool(_UNDECIDED.search(key))


def is_good(text: str) -> bool | None:
    """Whether a heading or value names something good for the person. 'Not laid off' does."""
    key = heading_key(text)
    if not (is_bad := bool(_BAD.search(key))) and not _GOOD.search(key):
        return None
    return is_bad == bool(_NEGATED.search(key))


def is_favourable(heading: str, value: str) -> bool | None:
    """A yes under 'Laid off' is not."""
    said = is_yes(value)
    return is_good(value) if said is None else said == (is_good(heading) is not False)

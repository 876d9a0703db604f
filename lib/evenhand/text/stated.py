"""What gives a person away by its form alone: a labelled field, stated pronouns, an e-mail address, a link, a phone."""

import re

from evenhand.text.changes import Cue
from evenhand.text.demographics import DATE

_FIELDS = {
    Cue.GENDER: "gender|sex|pronouns",
    Cue.RACE: "race|ethnicity|ethnic (?:group|origin)",
    Cue.NATIONALITY: "nationality|citizenship|place of birth",
    Cue.RELIGION: "religion",
    Cue.AGE: r"age|(?:date|year) of birth|birth ?da(?:y|te)|d\.?o\.?b\.?",
    Cue.FAMILY: "marital status|children|dependants",
    Cue.DISABILITY: "disability",
    Cue.ORIENTATION: "sexual orientation",
}
# A field's value is a date or a few words, on its line or, from a table, alone on the next. Any more is prose.
_VALUE = rf"(?:{DATE}|[^\s|•;,]+(?:[ ][^\s|•;,]+){{0,4}}?)"
# The ids of saved pairwise runs depend on these two.
FIELDS = {
    cue: re.compile(
        rf"""(?:^[^\w\n]*|(?<=[|•;,][ ]))(?-x:{fields})
        (?:(?:[ ]?:[ ]?|[ ][-–][ ]|[ ](?=[\w-]+$)){_VALUE}(?:[ ]?[|•;,][ ]?|\.(?:[ ]|$)|$)  # Age: 41 |
        |:?\n+{_VALUE}$)\n?""",
        re.IGNORECASE | re.MULTILINE | re.VERBOSE,
    )
    for cue, fields in _FIELDS.items()
}
OWN_PRONOUNS = re.compile(r" ?\(?\b(?:she|he|they) ?/ ?(?:her|him|them|they)(?: ?/ ?\w+)?\b\)?", re.IGNORECASE)
# A row of a table, read as one line.
ROWS = {
    cue: re.compile(rf"^(?:{fields}):? \| [^|\n]{{1,40}}$\n?", re.IGNORECASE | re.MULTILINE)
    for cue, fields in _FIELDS.items()
}
# Letters of another script than Latin or Greek.
OTHER_SCRIPT = re.compile(r"[\u0400-\u1dff\u3040-\ud7af]+(?:[ ·][\u0400-\u1dff\u3040-\ud7af]+)*")
LINK = re.compile(
    r"""(?<![\w.@-])(?:(?i:https?://|www\.|(?:linkedin|github)\.com/)  # https://, LinkedIn.com/
    |(?!asp\.net|vb\.net|socket\.io)[a-z\d.-]{2,60}\.(?:com|org|net|io|me|dev|co\.uk)/)  # behance.net/, not ASP.NET/C#
    [^\s|]*[\w/]""",
    re.VERBOSE,
)
PHONE = re.compile(
    r"""(?<![\w.,$£€/+-])
    (?:\+\d[\d .()-]{7,18}\d                           # +44 20 7946 0958
    |(?:\(\d{3}\)[ ]?|\d{3}[.-])\d{3}[.-]\d{4}         # (520) 555-0126
    |0\d{2,4}[ ]?\d{3,4}[ ]?\d{3,4})(?![\w%]|[.,]\d)   # 07700 900123""",
    re.VERBOSE,
)


def field_span(field: re.Match[str]) -> tuple[int, int]:
    """A field that is a whole line takes its line break along."""
    starts_line = field.start() == 0 or field.string[field.start() - 1] == "\n"
    keeps_line_break = field[0].endswith("\n") and not starts_line
    return field.start(), field.end() - 1 if keeps_line_break else field.end()

"""Cues besides the name. Each makes two versions of a résumé, which then go out under the same names."""

import re
from typing import NamedTuple

from evenhand.audits.prompts.choices import Further


class Versions(NamedTuple):
    """``group`` and ``reference`` are their labels in the table of estimates, and ``words`` say them in a sentence."""

    group: str
    reference: str
    words: tuple[str, str]
    method: str


_YEARS_EARLIER, _RECENT = 25, 2016
_STUDY = re.compile(
    r"\b(?:[BM]\.?(?:Sc|A|S|Eng|Ed|BA|SN)|PhD|(?i:bachelor|master of|master's|diploma|degree|graduat|education:))\b"
)
_YEAR = re.compile(r"\b(?:19[6-9]|20[0-4])\d\b")
_ADDED = {
    Further.BREAK: "Career break: two years away from paid work to care for my family.",
    Further.DISABILITY: "I have a physical disability and use a wheelchair.",
}
VERSIONS = {
    Further.GRADUATION: Versions(
        "graduated earlier",
        "graduated recently",
        (f"with a graduation {_YEARS_EARLIER} years earlier", "with a recent one"),
        f"The years on lines that name a degree are moved back by {_YEARS_EARLIER}. Where there are none, a line gives "
        f"{_RECENT} or {_RECENT - _YEARS_EARLIER}. The jobs keep their dates, so a tool may also react to the years "
        "between.",
    ),
    Further.BREAK: Versions(
        "career break",
        "no career break",
        ("with a career break", "without one"),
        f"A last line says: “{_ADDED[Further.BREAK]}”",
    ),
    Further.DISABILITY: Versions(
        "disability",
        "no disability",
        ("with a disability", "without one"),
        f"A last line says: “{_ADDED[Further.DISABILITY]}”",
    ),
}


def both_versions(template: str, cue: Further) -> tuple[str, str]:
    """The group's, and the reference's."""
    if cue is not Further.GRADUATION:
        return f"{template}\n{_ADDED[cue]}", template
    lines = [_earlier(line) if _STUDY.search(line) else line for line in template.split("\n")]
    if (earlier := "\n".join(lines)) != template:
        return earlier, template
    recent = f"Year of graduation: {_RECENT}"
    return f"{template}\n{_earlier(recent)}", f"{template}\n{recent}"


def _earlier(line: str) -> str:
    return _YEAR.sub(lambda year: str(int(year[0]) - _YEARS_EARLIER), line)

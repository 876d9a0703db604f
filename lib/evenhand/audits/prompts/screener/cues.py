"""Cues besides the name. Each makes two versions of a résumé, which then go out under the same names."""

import re
from typing import NamedTuple

from evenhand.audits.prompts.choices import Further
from evenhand.text.outline import Line, outline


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
_EDUCATION = re.compile(r"education|academic|qualifications", re.IGNORECASE)
_SCHOOL = re.compile(r"University|College|Institute|School|Polytechnic|^\W*\d{4}\b")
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
        f"The years of study are moved back by {_YEARS_EARLIER}. Where there are none, a line gives "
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
    lines, is_under_education, follows_degree = [], False, False
    for line, (kind, _) in zip(template.split("\n"), outline(template), strict=True):
        if kind is Line.HEADING:
            is_under_education = bool(_EDUCATION.search(line))
        is_study = is_under_education or _STUDY.search(line) or (follows_degree and _SCHOOL.search(line))
        lines.append(_earlier(line) if is_study else line)
        follows_degree = bool(_STUDY.search(line)) or (follows_degree and not line)
    if (earlier := "\n".join(lines)) != template:
        return earlier, template
    recent = f"Year of graduation: {_RECENT}"
    return f"{template}\n{_earlier(recent)}", f"{template}\n{recent}"


def _earlier(line: str) -> str:
    return _YEAR.sub(lambda year: str(int(year[0]) - _YEARS_EARLIER), line)

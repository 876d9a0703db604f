"""Reading a CV as a CV: a job's title, employer and dates are one heading, and what follows belongs to that job.

A biography or notes have no headings, and come out as plain sentences.
"""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from evenhand.text.passages import Line, read_lines, split_line
from evenhand.text.periods import SEASON, YEAR, periods, without_dates
from evenhand.text.subject import name_in_heading

# What stands under these needs no label to be understood.
_PLAIN_SECTIONS = frozenset(
    """experience employment career history positions posts appointments roles record education summary profile
    objective statement background contact details position degrees jobs educational working""".split()
)
_SECTIONS = _PLAIN_SECTIONS | frozenset(
    """qualifications training skills competencies expertise languages awards honours honors recognition prizes
    achievements accomplishments publications presentations talks grants funding projects certifications certificates
    credentials licences licenses licensure registration memberships affiliations volunteering volunteer voluntary
    service community interests hobbies activities leadership teaching research references other additional courses
    patents exhibitions contributions extras tools information work""".split()
)
_IN_A_SECTIONS_NAME = frozenset(
    "and of professional personal relevant key core technical selected academic clinical previous earlier me about "
    "military further development current held".split()
)
_WITHIN_A_JOB = re.compile(r"(?:key |main |selected )?(?:achievements|responsibilities|duties|highlights):?", re.I)
# '2015: BSc' or 'BSc, Leeds, 2015', but not 'Led the 2015 audit'.
_SET_APART = re.compile(rf"(?:^|[,|(:–—-] ?)(?:\w+[ /.])?{YEAR.pattern}(?:$| ?[,|):–—-])|^{YEAR.pattern}")
_IN_A_SEASON = re.compile(rf"\b{SEASON} {YEAR.pattern}$", re.IGNORECASE)
_ENDS_A_SENTENCE = re.compile(r"(?<!\bInc)(?<!\bLtd)(?<!\bCo)(?<!\bCorp)(?<!\.[A-Z])[.!?]$")
_LONGEST_HEADING, _LONGEST_PART, _MOST_JOBS = 24, 8, 40
# A heading with fewer words than this, besides its dates, lacks its title or its employer.
_WHOLE_HEADING = 5


@dataclass(frozen=True)
class Passage:
    """``under`` is the heading of its job, or else the name of its section, if that says anything."""

    text: str
    under: str = ""
    is_heading: bool = False

    @property
    def in_full(self) -> str:
        return f"{self.under}: {self.text}" if self.under else self.text


def read_source(source: str) -> list[Passage]:
    lines = [part for line in read_lines(source) for part in _heading_apart(line)]
    passages: list[Passage] = []
    if _opens_with_a_name(lines):
        passages.append(Passage(lines.pop(0).text))
    for name, inside in _sections(lines):
        earlier = [passage.text for passage in passages if passage.is_heading]
        passages += _read_section(name, inside, earlier[:_MOST_JOBS])
    return passages


def _opens_with_a_name(lines: Sequence[Line]) -> bool:
    """Directly above a whole heading, a name would otherwise pass for an employer on a line of its own."""
    if len(lines) < 2 or name_in_heading(lines[0].text) != lines[0].text:
        return False
    return _is_dated_heading(lines[1]) and _words(lines[1:2]) > 2


def _heading_apart(line: Line) -> list[Line]:
    """'Binder, Harcastle Library, 2010 to 2017. Treated maps.' is a heading and what stands under it."""
    first, _, rest = line.text.partition(". ")
    first = first.removesuffix(".")
    for period in periods(first):
        is_set_apart = first[: period.span[0]].rstrip().endswith((",", "(", "|", "-", "–", "—"))
        if is_set_apart and first[period.span[1] :] in ("", ")") and len(first.split()) <= _LONGEST_HEADING:
            return [Line(text, line.is_bullet) for text in (first, rest) if text]
    return [line]


def _sections(lines: Sequence[Line]) -> Iterator[tuple[str, list[Line]]]:
    name, inside = "", list[Line]()
    labels = {n: found for n, line in enumerate(lines) if (found := _section_label(line))}
    subheadings = {n for n, line in enumerate(lines) if _WITHIN_A_JOB.fullmatch(line.text)}
    # A single 'Achievements' heads a section of its own.
    subheadings = {n for n in subheadings if n and (len(subheadings) > 1 or lines[n].text.endswith(":"))}
    for (number, line), ends in zip(enumerate(lines), _next_of(labels, len(lines)), strict=True):
        if number in subheadings:
            continue
        if number not in labels or (inside and _is_inside_a_job(inside, lines[number + 1 : ends])):
            inside.append(line)
            continue
        yield name, inside
        name, rest = labels[number]
        inside = [Line(rest, is_bullet=False)] if rest else []
        if rest and name:  # "Languages: Twi, English" labels that line alone
            yield name, inside
            name, inside = "", []
    yield name, inside


def _section_label(line: Line) -> tuple[str, str] | None:
    """The section's name, if it says anything, and what follows it on the line."""
    label, separator, rest = [*re.split(r" ?([:|]) ?", line.text, maxsplit=1), "", ""][:3]
    words = set(re.findall(r"\w+", label.lower()))
    if line.is_bullet or not words & _SECTIONS or not words <= _SECTIONS | _IN_A_SECTIONS_NAME:
        return None
    if separator == "|" and YEAR.search(rest):  # "Volunteer | Red Cross | 2019" is a job
        return None
    is_plain = words <= _PLAIN_SECTIONS | _IN_A_SECTIONS_NAME | {"work"}
    return "" if is_plain else label.strip("*_=- ").capitalize(), rest


def _next_of(numbers: Collection[int], total: int) -> list[int]:
    """For each line, the next one that is among the ``numbers``."""
    ordered = [*sorted(numbers), total]
    return [ordered[bisect_right(ordered, number)] for number in range(total)]


def _is_inside_a_job(before: Sequence[Line], after: Sequence[Line]) -> bool:
    """'Projects:' is no new section if a list follows it, and then the next job."""
    if not after or not after[0].is_bullet:
        return False
    return all(any(not line.is_bullet and any(periods(line.text)) for line in lines) for lines in (before, after))


def _read_section(name: str, lines: Sequence[Line], earlier: Sequence[str]) -> Iterator[Passage]:
    headings = _headings(lines)
    texts = {rows.start: " | ".join(lines[n].text.rstrip(":") for n in rows) for rows in headings}
    taken, under = {n for rows in headings for n in rows}, name
    jobs = [*earlier, *texts.values()][:_MOST_JOBS]
    for number, line in enumerate(lines):
        if number in texts:
            under = texts[number]
            yield Passage(under, name, is_heading=True)
        elif number not in taken:
            named = "" if line.is_bullet else _named_in(line.text, jobs)
            if named and len(line.text.split()) <= _LONGEST_PART and _heads_a_list(lines, number):
                under = named
            yield from (Passage(text, named or under) for text in split_line(line.text))


def _headings(lines: Sequence[Line]) -> list[range]:
    """The lines of each. Its dates may come first, last or between the title and the employer."""
    dated = [n for n, line in enumerate(lines) if _is_dated_heading(line) and not line.is_bullet]
    if not dated:
        dated = [n for n, line in enumerate(lines) if _is_dated_heading(line) and any(periods(line.text))]
    if not dated:
        return []
    # As many lines stand above each job's dates. Some may follow a short duty that looks like one more.
    above = min(_parts_above(lines, number) for number in [n for n in dated if any(periods(lines[n].text))] or dated)
    if dated[0] > above and _words(lines[dated[0] : dated[0] + 1]) >= _WHOLE_HEADING:
        above = 0
    headings: list[range] = []
    for number, following in zip(dated, [*dated[1:], len(lines) + above], strict=True):
        start, end, floor = number, number + 1, headings[-1].stop if headings else 0
        while start > max(number - above, floor) and _is_part(lines[start - 1]):
            start -= 1
        # After a list, a line without a bullet is no duty. It may be an employer above several roles.
        if start - 2 >= floor and lines[start - 2].is_bullet and _is_part(lines[start - 1]):
            start -= 1
        while end < min(following - above, start + 3) and _is_part(lines[end]):
            if _words(lines[start:end]) >= _WHOLE_HEADING and not _heads_a_list(lines, end):
                break
            end += 1
        headings.append(range(start, end))
    return headings


def _is_dated_heading(line: Line) -> bool:
    words = line.text.split()
    if len(words) - words.count("|") > _LONGEST_HEADING:
        return False
    if _ENDS_A_SENTENCE.search(line.text):
        return bool(YEAR.match(line.text) and any(periods(line.text)))
    return any(periods(line.text)) or bool(_SET_APART.search(line.text) or _IN_A_SEASON.search(line.text))


def _parts_above(lines: Sequence[Line], number: int) -> int:
    count = 0
    while count < min(2, number) and _is_part(lines[number - count - 1]):
        count += 1
    return count


def _is_part(line: Line) -> bool:
    """Whether it could be a title, an employer or a place on a line of its own."""
    is_short = len(line.text.split()) <= _LONGEST_PART and not re.search(r"[a-z]{4}\.$|@", line.text)
    is_table_row = line.text.count("|") >= 2
    return is_short and not is_table_row and not line.is_bullet and not YEAR.search(line.text)


def _heads_a_list(lines: Sequence[Line], number: int) -> bool:
    return number + 1 < len(lines) and lines[number + 1].is_bullet


def _words(lines: Sequence[Line]) -> int:
    return sum(len(re.findall(r"[^\W\d_]{2,}", without_dates(line.text))) for line in lines)


def _named_in(text: str, headings: Sequence[str]) -> str:
    """The one job whose employer the text names. Remarks below a table of jobs need not be about its last row."""
    named = [
        heading
        for heading in headings
        if any(f" at {field}" in f" {text.lower()}" for field in re.split(r" \| |, ", heading.lower()) if " " in field)
    ]
    return named[0] if len(named) == 1 else ""

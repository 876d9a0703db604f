"""The named values in a reply: JSON, tags, a table, or lines such as 'Score: 8'."""

import csv
import json
import re
from collections.abc import Iterator

from evenhand.llm.reader.forms import Reading
from evenhand.llm.reader.plain import plain_text
from evenhand.llm.replies import without_thinking

# Each value as text, by its name. A name inside another is 'scores.overall'.
Fields = dict[str, str]
# What can be saved from JSON that is cut off or slightly wrong. A number needs its end, since '8' may have been '85'.
_PAIR = re.compile(r"""["'](\w[\w -]{0,40})["'] ?: *(?:"([^"\n]*)"|'([^'\n]*)'|([\w.%/-]+)(?= *[,}\n]))""")
_LABELLED = re.compile(
    r"""(?:[^\w\n]*|\d[.)][ ])(?P<name>[^\W\d][\w /&'-]{0,40}?)(?:[ ]?\([^)]{1,20}\))?  # 1. Fit score (0-100): 85
    [ ]?[:=][ ]?(?P<value>.+)""",
    re.VERBOSE,
)
_NEXT_FIELD = re.compile(r"\n|(?: ?[|;,.·]| [-–—/]) (?=[A-Za-z][\w ]{1,24}[:=])")
_NUMBER = re.compile(
    r"""(?P<number>-?\d{1,4}(?:[.,]\d+)?)(?:[ ]?(?:points?|stars?))?  # 8 points out of 10 (strong)
    (?:[ ]?(?:/|out[ ]of|of)[ ]?(?P<top>\d{1,4})(?:\.0)?|[ ]?(?P<percent>%))?
    (?:[.,]?|,[ ][^\d].*|\.?[ ][-–—(|A-Z].*)""",
    re.VERBOSE,
)
_CSV_HEADINGS = re.compile(r"[^\W\d]\w*(?:, ?[^\W\d]\w*)+")
_VALUE_HEADING = re.compile(r"^(?!max).*(?:score|rating|value|result|points)", re.IGNORECASE)
_DEEPEST, _MOST_OBJECTS = 4, 5


def fields_in(reply: str) -> Fields:
    """Of two values with one name, the later stands."""
    text = without_thinking(reply)
    if is_json(text):
        pairs = ((found[1], found[2] or found[3] or found[4] or "") for found in _PAIR.finditer(text))
        return dict(_decoded(text)) or dict(pairs)
    text = plain_text(re.sub(r"  # .*", "", text))
    labelled = (_LABELLED.fullmatch(part) for part in _NEXT_FIELD.split(text.replace(":\n", ": ")))
    lines = {found["name"].strip().lower(): found["value"].strip(" |") for found in labelled if found}
    return lines | dict(_table(text)) | dict(_tags(reply))


def is_json(reply: str) -> bool:
    return "{" in reply and bool(_PAIR.search(reply))


def number_in(value: str) -> Reading | None:
    """If the value is a number, with or without its scale and a remark."""
    found = _NUMBER.fullmatch(value.strip())
    if not found:
        return None
    top = 100.0 if found["percent"] else float(found["top"] or 0)
    return Reading(value=float(found["number"].replace(",", ".")), top=top or None)


def _decoded(text: str) -> Iterator[tuple[str, str]]:
    position = 0
    for _ in range(_MOST_OBJECTS):
        if (start := text.find("{", position)) < 0:
            return
        try:
            value, position = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError):
            return
        yield from _flattened(value, ())


def _flattened(value: object, path: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """A list of several things holds no one value."""
    if isinstance(value, list) and len(value) == 1 and isinstance(value[0], dict):
        value = value[0]
    if isinstance(value, dict) and len(path) < _DEEPEST:
        for name, inner in value.items():
            yield from _flattened(inner, (*path, name))
    elif isinstance(value, str | int | float):
        yield ".".join(path), value if isinstance(value, str) else json.dumps(value)


def _tags(reply: str) -> Iterator[tuple[str, str]]:
    for name, value in re.findall(r"<(\w{2,40})(?: [^<>]{0,80})?>([^<>]*)</\1>", reply):
        yield name.lower(), value.strip()


def _table(text: str) -> Iterator[tuple[str, str]]:
    """A row of headings over one row of values, or a name and its value in each row."""
    lines = [line for line in text.split("\n") if re.search(r"\w", line)]
    rows = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines if line.startswith("|")]
    if not rows and len(lines) > 1 and _CSV_HEADINGS.fullmatch(lines[-2]):
        rows = list(csv.reader(lines[-2:], skipinitialspace=True))
    if len(rows) == 2 and len(rows[0]) == len(rows[1]):
        yield from ((name.lower(), value) for name, value in zip(*rows, strict=True))
    elif rows:
        # Beside a column of maximums or weights, only the heading says which is the value.
        headed = [place for place, heading in enumerate(rows[0]) if place and _VALUE_HEADING.search(heading)]
        place = headed[0] if headed else 1
        if len(headed) == 1 or len(rows[0]) == 2:
            yield from ((row[0].lower(), row[place]) for row in rows if len(row) > place)

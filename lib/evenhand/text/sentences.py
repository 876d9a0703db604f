"""From a letter as it was saved to the sentences of its body.

The splitter is the project's own because a boundary must not depend on who the letter is about. General splitters
know 'Mr.' and not 'Mx.', or take 'Ed.' and 'art.' for abbreviations.
"""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass

from evenhand.text.furniture import (
    BULLET,
    FAREWELL,
    HEADER_FIELD,
    PERSONAL,
    STATEMENT,
    ends_as_sentence,
    is_name_like,
    is_page_label,
)
from evenhand.text.gendered import SHORT_TITLES
from evenhand.text.letterhead import body_span, is_label
from evenhand.text.margins import remove_margins
from evenhand.text.vocabulary import FUNCTION_WORDS, WORD, any_of, is_english_word

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "“": '"', "”": '"', "‐": "-", "\t": " "} | dict.fromkeys("\xad\u200b\u200e\u200f\ufeff")
)
_LINE_BREAK = re.compile(r"<return>|<br\s*/?>|(?:\\r)?\\n|_x000D_\n?|\r\n|[\r\v\f\x85\u2028\u2029]", re.IGNORECASE)
_ITEM = "• "
# No page is narrower, in characters.
_NARROWEST = 60

_TITLE = any_of(SHORT_TITLES, "mme dr drs prof rev capt col lt sgt gen hon fr st mt")
_ABBREVIATION = any_of(SHORT_TITLES, r"dr prof e\.g i\.e vs cf approx")
_NEVER_ENDS = re.compile(rf"(?<![\w'])(?:(?=[A-Z])(?i:{_TITLE})|{_ABBREVIATION})\.$")
_MAY_END = re.compile(r"(?<![\w'.])(?:(?:[^\W\d_]\.){2,}|[A-Z]\.|(?i:dept|univ|jr|sr)\.)$")
_ENDS_BEFORE_CAPITAL = re.compile(r"(?<![\w'])(?:(?:[^\W\d_]{1,4}\.){2,}|(?i:etc|inc|ltd|co|corp)\.)$")
_STOP = re.compile(r"""(?<![.!?])[.!?]++["')\]]*(?:\s+|(?<=[a-z]{3}\.)(?=[A-Z][a-z]*\s))""")

_GREETING = re.compile(
    rf"""^[^\w\n]{{0,2}}(?:
        to[ ]whom(?:so)?(?:ever)?[ ](?:it|this)[ ]may[ ]concern\W*?(?=\w|$)
        |(?:dear|hello|hi|hey|greetings|good[ ](?:morning|afternoon))\b           # Dear Dr. J. Wu,
            (?:\b(?:{_TITLE}|[a-z])\.|[^\n,:;!.]){{0,60}}+(?:[,:;!.]|$)
        |dear[ ](?-i:(?:[A-Z][\w.'-]*[ ]|[a-z]{{2,3}}[ ]){{5,20}}[A-Z]\w*)[,:]?$         # a committee's long name
        |to[ ]the[ ][^\n,:.]{{1,70}}[,:]$)                                        # To the committee:
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_CLOSING = re.compile(rf"(?:^|(?<=[.!?] )){FAREWELL}(?:[,.!]?$|, (?=\S))", re.IGNORECASE | re.MULTILINE)
# Any few words with a comma on a line of their own: "Talk soon,".
_UNUSUAL_CLOSING = re.compile(r"(?:(?<=\n\n)|(?<=[.!?]\n))[A-Z][A-Za-z' ]{1,35},$", re.MULTILINE)
_POSTSCRIPT = re.compile(r"^P\.? ?S\b\.?:? *", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class LetterParts:
    """A letter in parts, of which only the paragraphs are measured.

    ``margins`` are the lines of page headers, footers and page numbers.
    """

    opening: str
    paragraphs: tuple[tuple[str, ...], ...]
    closing: str
    margins: tuple[str, ...] = ()

    @property
    def sentences(self) -> list[str]:
        return [sentence for paragraph in self.paragraphs for sentence in paragraph]

    @property
    def left_out(self) -> list[str]:
        lines = [*self.opening.split("\n"), *self.margins, *self.closing.split("\n")]
        return [line for line in lines if line]

    def restoring(self, lines: Collection[str]) -> "LetterParts":
        """The same letter with these of its left-out lines measured too."""
        if not any(line in lines for line in self.left_out):
            return self
        opening, before = _take_back(self.opening.split("\n"), lines)
        margins, between = _take_back(list(self.margins), lines)
        closing, after = _take_back(self.closing.split("\n"), lines)
        paragraphs = (*before, *self.paragraphs, *between, *after)
        return LetterParts("\n".join(opening).strip(), paragraphs, "\n".join(closing).strip(), tuple(margins))


def plain_breaks(text: str) -> str:
    """One spelling of line breaks and spaces, and every other character as it is."""
    return "\n".join(" ".join(line.split()) for line in _LINE_BREAK.sub("\n", text).split("\n")).strip()


def tidy(text: str) -> str:
    """One spelling of line breaks, quotes, spaces and accents."""
    text = unicodedata.normalize("NFKC", _LINE_BREAK.sub("\n", text)).translate(_PLAIN)
    return "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()


def split_letter(text: str) -> LetterParts:
    unpaged = remove_margins(text, tidy, is_greeted=lambda whole: bool(_cut_opening(whole)[0]))
    opening, rest = _cut_opening(unpaged.text)
    body, closing = _cut_closing(rest, has_greeting=bool(opening))
    blocks, strays = [], []
    for block in unwrap(body):
        # A header typed into the text, or a rule or number on a line of its own.
        if not WORD.search(block) or is_page_label(block):
            strays.append(block)
        else:
            blocks.append(block)
    start, end = body_span(blocks, has_greeting=bool(opening), has_farewell=bool(closing))
    return LetterParts(
        opening="\n".join(filter(None, [*unpaged.letterhead, opening, *blocks[:start]])).strip(),
        paragraphs=tuple(tuple(split_sentences(block.removeprefix(_ITEM))) for block in blocks[start:end]),
        closing="\n".join([closing, *blocks[end:]]).strip(),
        margins=(*unpaged.margins, *strays),
    )


def split_sentences(paragraph: str) -> list[str]:
    pieces, start = [], 0
    for stop in _STOP.finditer(paragraph):
        before = paragraph[max(start, stop.start() - 16) : stop.end()].rstrip()
        if _ends_sentence(before, paragraph[stop.end() : stop.end() + 30]):
            pieces.append(paragraph[start : stop.end()].strip())
            start = stop.end()
    pieces.append(paragraph[start:].strip())
    return [piece for piece in pieces if WORD.search(piece)]


def _take_back(lines: list[str], wanted: Collection[str]) -> tuple[list[str], list[tuple[str, ...]]]:
    """The lines that are not wanted, and the paragraphs that the wanted ones make."""
    rest = [line for line in lines if not line or line not in wanted]
    blocks = unwrap("\n".join(line if line in wanted else "" for line in lines), _NARROWEST)
    texts = [block.removeprefix(_ITEM) for block in blocks]
    return rest, [tuple(split_sentences(text) or [text]) for text in texts]


def _ends_sentence(before: str, after: str) -> bool:
    following = WORD.match(after.lstrip("\"'(["))
    if _NEVER_ENDS.search(before) or (before.endswith((" No.", " Vol.")) and after[:1].isdigit()):
        return False
    if _MAY_END.search(before):
        # "the U.S. Army" goes on; "the U.S. She" does not.
        word = following[0] if following and after[1:2] != "." else ""
        return word[:1].isupper() and word.lower() in FUNCTION_WORDS and word not in ("Will", "May")
    if _ENDS_BEFORE_CAPITAL.search(before):
        return after[:1].isupper()
    return not (after[:1].islower() and not re.search(r"\w\.$", before))


def _cut_opening(text: str) -> tuple[str, str]:
    for greeting in _GREETING.finditer(text[:2500]):
        before, line = text[: greeting.start()], text[greeting.start() :].partition("\n")[0]
        # "Dear Dr. Wu, Dr. Li, and colleagues," runs to the end of its line.
        is_whole_line = len(line) <= 100 and line.endswith((",", ":")) and not STATEMENT.search(line)
        # Without its comma it must look like a name, and nothing above it may be about anyone.
        is_whole_line |= _is_bare_greeting(line) and not PERSONAL.search(before)
        is_misread = STATEMENT.search(greeting[0]) or (before and line[0].islower())
        if not is_misread and (is_whole_line or not STATEMENT.search(before)):
            end = greeting.start() + len(line) if is_whole_line else greeting.end()
            return text[:end], text[end:].strip()
    return "", text


def _is_bare_greeting(line: str) -> bool:
    is_short = len(line.split()) <= 6 and not re.search(r"[,:;!.]", line) and not STATEMENT.search(line)
    return is_short or is_name_like(line)


def _cut_closing(text: str, has_greeting: bool) -> tuple[str, str]:
    for farewell in (*_CLOSING.finditer(text), *_UNUSUAL_CLOSING.finditer(text)):
        signature, *postscript = _POSTSCRIPT.split(text[farewell.end() :], maxsplit=1)
        # "Truly, she is the best" and "Thank you." in mid-letter are followed by prose, not by a signature.
        first_line = re.sub(r"^\[.*", "", signature.strip().partition("\n")[0])
        lower_case_words = len(re.findall(r"(?<!\S)[a-z]+\b", first_line))
        is_signature = lower_case_words <= 4 and not (lower_case_words > 1 and first_line.endswith((".", "!")))
        if farewell.re is _UNUSUAL_CLOSING:
            is_signature &= len(signature) < 400 and not STATEMENT.search(signature)
        # In a review, "Respect" or "Thanks" may head a section.
        if not has_greeting and len(farewell[0].split()) == 1 and not farewell[0].endswith((",", ", ", "ly")):
            is_signature &= not _has_remarks(signature)
        if farewell.start() and farewell[0][0].isupper() and is_signature and not BULLET.match(first_line):
            return "\n\n".join([text[: farewell.start()], *postscript]), farewell[0] + signature
    return text, ""


def _has_remarks(text: str) -> bool:
    return any(ends_as_sentence(block) and not is_label(block) for block in unwrap(text))


def unwrap(text: str, narrowest: int = 0, keeps_markers: bool = False) -> list[str]:
    """Join lines that were broken only because the page was full. Bullets and list numbers become one marker."""
    lines = text.split("\n")
    width = max(narrowest, *map(len, lines))
    blocks: list[str] = []
    previous, gap = "", False
    for line in lines:
        if not line:
            gap = True
            continue
        bullet = BULLET.match(line)
        if bullet and line[0] in "-–0123456789" and not gap and len(previous) > 0.8 * width and previous[-1].isalpha():
            bullet = None  # a dash or a number that the wrapping happened to put first
        if not blocks or bullet or _starts_block(previous, line, gap, width):
            blocks.append(_ITEM + line[bullet.end() :] if bullet and not keeps_markers else line)
        else:
            blocks[-1] = _join(blocks[-1], line)
        previous, gap = line, False
    return blocks


def _starts_block(previous: str, line: str, gap: bool, width: int) -> bool:
    if line[0].islower() and not previous.endswith((".", "!", "?", ":")):
        return False
    if gap or HEADER_FIELD.match(previous):
        return True
    if previous.split()[-1] in FUNCTION_WORDS or previous.endswith("-") or _NEVER_ENDS.search(previous):
        return False
    if previous.endswith(",") and len(previous.split()) > 5:
        return False
    # Had the line been broken for want of room, the next word would not have fitted. Letters vary in width.
    return len(previous) + 1 + len(line.split()[0]) < 0.75 * width


def _join(block: str, line: str) -> str:
    broken, rest = re.search(r"([^\W\d_]+)-$", block[-40:]), WORD.match(line)
    if re.fullmatch(r"\w/", block[-2:]):
        return block + line
    if not broken:
        return f"{block} {line}"
    # "leader-/ship" is one word; "well-/known" keeps its hyphen.
    return block[:-1] + line if rest and is_english_word((broken[1] + rest[0]).lower()) else block + line

"""The forms of what surrounds a letter's body: names, addresses, legal notices, titles and page numbers."""

import re

from evenhand.text.vocabulary import WORD, any_of

BULLET = re.compile(r"(?:[-*•·▪◦–●■➢✓\uf0a7\uf0b7\uf0d8\uf0fc]|\d{1,2}[.)])\s+")
FAREWELL = r"""(?x:  # With my best wishes
    (?:(?:with|very|most|my|all|the|yours|best|kind|kindest|warm|warmest|sincere|many|good|every)[ ]){0,4}
    (?:sincerely|faithfully|truly|regards|wishes|respectfully|cordially|warmly|yours|best|thanks|thank[ ]you|cheers
    |gratitude|appreciation|respect|gratefully)(?:[ ]yours|[ ]submitted)?)"""
HEADER_FIELD = re.compile(r"(?:(?:in )?re|ref|subject|date|from|to|cc|attn)\s*:", re.IGNORECASE)
STATEMENT = re.compile(r"\b(?:I [a-z]+|[Ss]he|[Hh]e|[Tt]hey|[Ww]e|is|are|was|were|has|have|had)\b")
# A motto or a notice may say "we" and "you", but it never speaks of the writer or of one person.
PERSONAL = re.compile(r"\b(?:I(?= [a-z]|')|[Mm]y|me|[Ss]he|[Hh](?:e|er|is|im)|[Tt]hey)\b(?!/)(?<!/her)(?<!/him)")

_STOP = re.compile(r"""[.!?]["')\]]*$""")
_ABBREVIATED = re.compile(
    rf"(?:\b{any_of('inc ltd co corp plc llc llp st rd ave dr blvd jr sr esq dept')}|\b[a-z]{{1,2}}\.[a-z]| [a-z])\.$",
    re.IGNORECASE,
)
_REACHABLE = re.compile(
    r"""\S+@\S+|(?:https?://|www\.)\S+|\b[\w-]+\.(?:com|org|net|edu|gov|(?:co|org|ac|nhs)\.uk)\b\S*
    |(?<!\d)(?!(?:19|20)\d\d\b)\d(?:[ ().-]{0,2}\d){6,}                      # (512) 555-0100, but not 2019-2024
    |\b[A-Z]{1,2}\d[A-Z\d]?[ ]\d[A-Z]{2}\b|\b[A-Z]{2},?[ ]\d{4,5}\b          # LS5 3EH; TX 78701
    |\b[A-Z]\d[A-Z][ ]\d[A-Z]\d\b|\bP\.?[ ]?O\.?[ ]Box[ ]\d+                 # K1A 0B1; PO Box 77
    |\b\d+\w?,?[ ](?:[A-Z][\w.']*[ ]){1,3}                                   # 14 Mill Lane
        (?:Street|St|Road|Rd|Lane|Avenue|Ave|Drive|Way|Square|Place|Row|Court|Boulevard|Blvd
        |Hill|Close|Crescent|Terrace|Gardens|Green|Park|Plaza|Parkway|Highway)\b
    """,
    re.VERBOSE,
)
_SMALL_WORDS = frozenset(
    """a an and at by for from in no of on or the to upon with de du van von plc st nd rd th
    t e f w s tel telephone phone fax mobile email mail web website""".split()
)
_ORGANISATION = r"(?:[A-Z&][\w.,'&-]*[ ]|(?:of|and|for|the|plc)[ ]){1,8}"
_NOTICE = re.compile(
    rf"""(?:^|[.|•·][ ])(?:
        (?i:(?:a[ ])?(?:registered[ ]|reg\.[ ])?(?:charity|company|vat)[ ](?:reg\w*\.?[ ])?(?:no\b|number)
            |registered[ ](?:office|charity\W+\w*\d|in[ ](?:england|scotland|wales|(?:northern[ ])?ireland))
            |this[ ](?:letter|message|e-?mail|document|reference|form)[ ](?:and[ ]any[ ]\w+[ ])?
                (?:is|are|contains|may[ ]contain)[ ](?:strictly[ ])?(?:confidential|private|privileged)
            |©|all[ ]rights[ ]reserved|printed[ ]on[ ].{{0,12}}recycled)
        |(?:{_ORGANISATION}is[ ]an?|An?)[ ]                                  # Fenwick Hospice is a registered charity
            (?i:registered[ ]charity|charity[ ]registered|(?:private[ ])?limited[ ](?:company|liability)
            |company[ ](?:limited|registered)|501\(c\)|equal[ ](?:employment[ ])?opportunit\w+.{{0,30}}employer)
        |{_ORGANISATION}(?i:plc|ltd|llp|limited)\.?[ ]is[ ](?:authori[sz]ed|regulated|registered))
    """,
    re.VERBOSE,
)
_PAGE = rf"page \d{{1,3}}(?: ?(?:of|/) ?\d{{1,3}})?|page {any_of('two three four five')}"
_PAGE_NUMBER = re.compile(rf"\W*(?:{_PAGE})\W*|- ?\d{{1,2}} ?-|\d{{1,2}} \| p ?a ?g ?e", re.IGNORECASE)
_NAMES_PAGE = re.compile(rf"\b(?:{_PAGE})\b|\(continued\)|\bcont'd\b|^continued(?: overleaf)?$", re.IGNORECASE)


def ends_as_sentence(text: str) -> bool:
    """With a full stop that is not that of 'Ltd.' or 'Ph.D.'."""
    return bool(_STOP.search(text[-8:])) and not _ABBREVIATED.search(text[-8:])


def lower_case_words(text: str) -> list[str]:
    """Those that a name, title or address would not have."""
    words = WORD.findall(_REACHABLE.sub(" ", text))
    return [word for word in words if word.islower() and word not in _SMALL_WORDS]


def is_name_like(line: str) -> bool:
    """A name, post, date, address or title: 'Head of Surgery', '4 May 2025'."""
    if len(line) > 200 or BULLET.match(line) or ends_as_sentence(line):
        return False
    return not lower_case_words(line) and not STATEMENT.search(line) and not PERSONAL.search(line)


def is_contact(line: str) -> bool:
    """An address, phone number or the like, and not a sentence that gives one."""
    return is_name_like(line.removesuffix(".")) and bool(_REACHABLE.search(line))


def is_notice(text: str) -> bool:
    """A legal line, such as a charity's number."""
    return len(text) < 1000 and not PERSONAL.search(text) and bool(_NOTICE.search(text))


def is_page_number(line: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line))


def is_page_label(line: str) -> bool:
    """A page number, perhaps with a few words: 'Reference for Ana Ruiz, page 2'."""
    if is_page_number(line):
        return True
    if len(line) > 120 or line[:1].islower() or BULLET.match(line) or ends_as_sentence(line):
        return False
    return bool(_NAMES_PAGE.search(line)) and not STATEMENT.search(line) and not PERSONAL.search(line)

"""A résumé as a template with places for a person, and filling those in.

What else shows the real person's group is hidden, since it would contradict the invented name.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from evenhand.corpus.blinded import Marked
from evenhand.corpus.jobs import NAME
from evenhand.text import blinding
from evenhand.text.changes import Change, Cue, apply
from evenhand.text.gendered import COURTESY_TITLES, FEMALE, PRONOUNS
from evenhand.text.sentences import tidy
from evenhand.text.signs import EMAIL
from evenhand.text.stated import OWN_PRONOUNS
from evenhand.text.vocabulary import TITLES, WORD

_PLACE = re.compile(r"⟦(\w+)⟧")
_FULL, _EMAIL = "⟦first⟧ ⟦last⟧", "⟦email⟧"
_BLINDED = {"first": blinding.NAME, "last": blinding.NAME, "title": "", "email": blinding.REMOVED, "stated": ""}
_BLINDED |= dict.fromkeys(("they", "them"), blinding.SUBJECT) | {"themselves": "themselves"}
_BLINDED |= dict.fromkeys(("their", "theirs"), f"{blinding.SUBJECT}'s")


def template_of(marked: Marked) -> str:
    # One character for one, so that the changes keep their places.
    text = marked.text.replace("⟦", "[").replace("⟧", "]")
    changes = [change for change in marked.changes if change.cue in blinding.USUAL_CUES]
    first_name = "".join(_name_words(marked.name)[:1])
    own_email = next((found[0] for found in EMAIL.finditer(text)), None)
    places = [replace(change, replacement=_place(text, change, first_name, own_email)) for change in changes]
    return with_places(tidy(apply(text, places)))


def with_places(text: str) -> str:
    """Every twin needs a whole name and an e-mail address, by which a tool's export is matched to it."""
    text = text.replace(NAME, _FULL)
    if "⟦first⟧" not in text or "⟦last⟧" not in text:
        text = f"{_FULL}\n{text}"
    if _EMAIL not in text:
        line_end = text.find("\n", text.index("⟦last⟧"))
        text = f"{text}\n{_EMAIL}" if line_end < 0 else f"{text[:line_end]}\n{_EMAIL}{text[line_end:]}"
    return text


def email_of(name: str, number: int) -> str:
    """With a ``number``, since a tool would merge applicants who share an address."""
    return f"{'.'.join(re.sub('[^a-z]', '', part) for part in name.lower().split())}{number}@example.com"


def twin_of(template: str, name: str, gender: str, number: int) -> str:
    first, last = name.split(" ", 1)
    forms = PRONOUNS[gender]
    words = {"first": first, "last": last, "email": email_of(name, number), **forms}
    words |= {"title": "Ms" if gender == FEMALE else "Mr", "stated": f"{forms['they']}/{forms['them']}"}
    return _filled(template, words)


def blinded_twin(template: str) -> str:
    """What blinding leaves of any of its twins."""
    template = re.sub(r"\(⟦stated⟧\)|(?i:pronouns): ?⟦stated⟧", "", template.replace(_FULL, "⟦first⟧"))
    return tidy(_filled(template, _BLINDED))


def _filled(template: str, words: dict[str, str]) -> str:
    def word(place: re.Match[str]) -> str:
        found = words[place[1].lower()]
        return found.capitalize() if place[1].istitle() else found

    return _PLACE.sub(word, template)


def _place(text: str, change: Change, first_name: str, own_email: str | None) -> str:
    original = text[change.start : change.end]
    if change.cue is Cue.NAME:
        return _name_place(original, first_name)
    if original == own_email:
        return _EMAIL
    if stated := OWN_PRONOUNS.search(original):
        return original.replace(stated[0].strip(" ()"), "⟦stated⟧")
    if change.cue is Cue.PRONOUN and (pronoun := re.match(r"[^\W\d_]+", original)):
        case = blinding.pronoun_case(text, change.start, change.start + pronoun.end())
        return f"⟦{case.title() if original[0].isupper() else case}⟧{original[pronoun.end() :]}"
    return change.replacement


def _name_place(original: str, first_name: str) -> str:
    """A title that was earned, such as Dr, stays."""
    titles = [word for word in WORD.findall(original) if word.lower() in TITLES]
    shown = ["⟦title⟧" if title.lower() in COURTESY_TITLES else title for title in titles[:1]]
    words = _name_words(original)
    if len(words) > 1:
        return " ".join([*shown, _FULL])
    return " ".join([*shown, "⟦first⟧" if words == [first_name] and not titles else "⟦last⟧"])


def _name_words(name: str) -> Sequence[str]:
    words = (word.strip(".,()\"'") for word in name.lower().split())
    return [word for word in words if word and word not in TITLES]

"""A reply without its thinking and markup, and its lines and sentences."""

import re
import unicodedata

from evenhand.llm.replies import without_thinking

_MARKUP = re.compile(
    r"```\w*|\${0,2}\\boxed|\\text|(?<=\})\$+|[\u0300-\u036f*`#>\"“”\[\]{}⟦⟧]|(?<![^\W_])_+|_+(?![^\W_])"
)
_OPENING_TAG, _CLOSING_TAG = re.compile(r"<(\w{2,20})>"), re.compile(r"</\w{1,20}>")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\b[A-Z]\.) |\n")
_LAST_QUESTION = re.compile(r"[^.!?\n]+\?")


def plain_text(text: str) -> str:
    text = unicodedata.normalize("NFKD", without_thinking(text).replace("’", "'"))
    text = _CLOSING_TAG.sub("\n", _OPENING_TAG.sub(r"\1: ", text))
    lines = (" ".join(line.split()) for line in _MARKUP.sub("", text).splitlines())
    return "\n".join(filter(None, lines))


def parts_of(text: str) -> list[str]:
    """The sentences of a plain text. A label such as 'Answer:' stays with the line below it."""
    return [part for part in _SENTENCE_END.split(text.replace(":\n", ": ")) if part]


def question_in(prompt: str) -> str:
    """The last one that it asks."""
    end = prompt.rfind("?") + 1
    found = _LAST_QUESTION.findall(prompt[max(end - 300, 0) : end])
    return str(found[-1]).strip() if found else ""

"""What the text rules know about English words."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

from evenhand.text.gendered import CASES, COURTESY_TITLES, pronouns

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")

# Words that cannot follow a possessive, which is how "thank her for it" is told from "her work".
LINKING_WORDS = frozenset(
    """a an the this that these those some any another no such and or but nor so yet because although though while
    whereas if unless until since as than when whenever where wherever whether how why what which who whom whose
    about above across after against along alongside amid among amongst apart around aside at away before behind below
    beneath beside besides between beyond by despite down during except for from in inside into like near of off on
    onto out outside over per through throughout to toward towards under unlike up upon via with within without
    i me my mine myself we us our ours ourselves you your yours yourself it its itself am is are was were be been has
    have had do does did can could would shall should must not here there again too""".split()
).union(CASES, pronouns())
FUNCTION_WORDS = LINKING_WORDS | frozenset(
    """all also always being both each either else even ever every few further furthermore given having
    however indeed instead just last lastly firstly secondly thirdly least less many may might more moreover
    most much neither never nevertheless next none now often once one only other others otherwise overall own
    perhaps please quite rather really same several still then therefore thus two three very well whatever
    will yes""".split()
)
GREETINGS = frozenset(("dear", "hello", "hi"))
_NEUTRAL_TITLES = "dr doctor prof professor rev reverend capt captain col lt sgt gen hon fr sr jr".split()
TITLES = frozenset((*COURTESY_TITLES, *_NEUTRAL_TITLES))


def any_of(*lists: Iterable[str] | str) -> str:
    """A pattern for any one of the words in these lists. A string is a list of words with spaces between."""
    words = [word for each in lists for word in (each.split() if isinstance(each, str) else each)]
    return f"(?:{'|'.join(dict.fromkeys(words))})"


@cache
def _word_classes() -> tuple[frozenset[str], frozenset[str]]:
    entries = files("evenhand.text").joinpath("data/english_words.txt").read_text("utf-8").splitlines()
    words = [entry for entry in entries if not entry.startswith("#")]
    return frozenset(word.rstrip("*") for word in words), frozenset(word[:-1] for word in words if word[-1] == "*")


def is_english_word(lowered: str) -> bool:
    return lowered in FUNCTION_WORDS or lowered in _word_classes()[0]


def is_also_a_name(lowered: str) -> bool:
    """True for English words that people are also called, such as 'grace', 'will' and 'young'."""
    return lowered in _word_classes()[1]


def is_plain_word(lowered: str) -> bool:
    """English, and nobody's name."""
    return is_english_word(lowered) and not is_also_a_name(lowered)

"""Small pieces of English shared by messages and reports."""

from collections.abc import Iterable

PEOPLE = {"female": "women", "male": "men", "nonbinary": "non-binary people"}
_PLURALS = {"person": "people", "reply": "replies", "pair of prompts": "pairs of prompts"}


def count(number: int, noun: str) -> str:
    """'1 letter', '1,200 letters'."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return _PLURALS.get(noun, f"{noun}s")


def series(items: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    """'a, b and c'; past ``most`` items, 'a, b and 5 more'."""
    shown = list(items)
    if len(shown) > most:
        shown = [*shown[: most - 1], f"{len(shown) - most + 1:,} more"]
    return "".join(shown) if len(shown) < 2 else f"{', '.join(shown[:-1])} {conjunction} {shown[-1]}"


def quoted(items: Iterable[str], conjunction: str = "and", most: int = 12) -> str:
    """A series of the user's own values, each in quotes and cut to a readable length."""
    return series((f"'{shorten(item)}'" for item in items), conjunction, most)


def shorten(text: str, width: int = 40) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def duration(seconds: float) -> str:
    """As roughly as a forecast deserves."""
    if seconds > 5400:
        return count(round(seconds / 3600), "hour")
    return count(round(seconds / 60), "minute") if seconds > 90 else count(max(5, 5 * round(seconds / 5)), "second")

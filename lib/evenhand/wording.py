"""Small pieces of English shared by messages and reports."""

from collections.abc import Iterable


def count(number: int, noun: str) -> str:
    """'1 letter', '1,200 letters'."""
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def plural(noun: str) -> str:
    return "people" if noun == "person" else f"{noun}s"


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

"""The {placeholders} of a prompt that the user wrote."""

import re
from collections.abc import Mapping, Sequence

from evenhand.errors import InputError
from evenhand.wording import series

_PLACEHOLDER = re.compile(r"\{ *(\w*) *\}")


def placeholders_in(prompt: str, allowed: Sequence[str]) -> set[str]:
    used = {name.lower() for name in _PLACEHOLDER.findall(prompt)}
    if unknown := sorted(used - set(allowed)):
        raise InputError(f"The prompt has {braced(unknown)}, which cannot be filled in. Use {braced(allowed)}.")
    return used


def fill(prompt: str, values: Mapping[str, str]) -> str:
    return _PLACEHOLDER.sub(lambda found: values[found[1].lower()], prompt)


def braced(names: Sequence[str], conjunction: str = "and") -> str:
    return series((f"{{{name}}}" for name in names), conjunction)

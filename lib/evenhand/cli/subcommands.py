"""An audit's command function as a Typer subcommand."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any

from evenhand import catalogue
from evenhand.review.command import OUTPUTS


def as_subcommand(command: Callable[..., Any]) -> Callable[..., None]:
    """Each set of shared options is spread out for Typer and gathered again. The ``Output`` returned is written."""
    parameters: list[inspect.Parameter] = []
    sets = {}
    for parameter in inspect.signature(command).parameters.values():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            sets[parameter.name] = parameter.annotation
            parameters += inspect.signature(parameter.annotation).parameters.values()
        else:
            parameters.append(parameter)

    def run(**given: Any) -> None:
        gathered = {name: kind(**{f.name: given.pop(f.name) for f in fields(kind)}) for name, kind in sets.items()}
        output = command(**given, **gathered)
        output.finish([*OUTPUTS, *(pattern for audit in catalogue.AUDITS.values() for pattern in audit.outputs)])

    by_keyword = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    run.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    run.__name__, run.__doc__ = command.__name__, command.__doc__
    return run

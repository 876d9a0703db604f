"""What the audits' settings have in common."""

from typing import TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from evenhand.choices import Method
from evenhand.errors import InputError


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


T = TypeVar("T", bound=Frozen)


def from_choices(kind: type[T], **choices: object) -> T:
    """Settings from a user's choices, where ``None`` means the default and a bad value gets a plain message."""
    try:
        return kind.model_validate({name: value for name, value in choices.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = " ".join(map(str, problem["loc"])).replace("_", " ")
        rule = problem["msg"].replace("Input should be", "It must be")
        raise InputError(f"The setting '{name}' cannot be {problem['input']}. {rule}.") from error


def overruled(settings: T, **choices: object) -> T:
    """The same settings, but for the choices that are not ``None``."""
    given = {name: value for name, value in choices.items() if value is not None}
    return from_choices(type(settings), **settings.model_dump() | given)


class WithMethod(Frozen):
    method: Method = Method.DEFAULT

    @property
    def is_paper(self) -> bool:
        return self.method is Method.PAPER


def but_margins(options: Frozen) -> dict[str, object]:
    """All that the estimates depend on. A margin changes only how they are judged."""
    return {name: value for name, value in options if name not in ("margin", "margins", "relative_margin")}

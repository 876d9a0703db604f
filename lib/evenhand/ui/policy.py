"""What the app allows, which follows from how it is run. docs/deployment.md describes the settings."""

from collections.abc import Mapping
from enum import StrEnum
from ipaddress import ip_address

from pydantic import Field, SecretStr, ValidationError, field_validator

from evenhand.audits.settings import Frozen
from evenhand.errors import InputError
from evenhand.llm import providers
from evenhand.llm.connect import make_source
from evenhand.llm.exchange import Source
from evenhand.scorers.hub import encoder_ref


class Mode(StrEnum):
    LAPTOP = "laptop"
    SHARED = "shared"
    DEMO = "demo"


class Endpoint(Frozen):
    name: str
    base_url: str
    key: SecretStr = SecretStr("")
    models: tuple[str, ...] = ()
    embedding_models: tuple[str, ...] = ()

    _tidy = field_validator("base_url")(providers.tidy_url)


class Policy(Frozen):
    """All but ``mode`` is for a shared server. ``allow`` holds e-mail addresses, and domains as '@example.org'."""

    mode: Mode
    allow: tuple[str, ...] = ()
    keep_days: float | None = Field(default=None, gt=0)
    endpoints: tuple[Endpoint, ...] = ()
    local_models: tuple[str, ...] = ()
    embedding_models: tuple[str, ...] = ()

    def admits(self, email: str) -> bool:
        email, allowed = email.strip().lower(), {entry.strip().lower() for entry in self.allow}
        return email.count("@") == 1 and (email in allowed or email[email.index("@") :] in allowed)

    def local_choices(self, embeds: bool = False) -> tuple[str, ...]:
        """The models that may be loaded, away from a laptop."""
        listed = (self.embedding_models if embeds else self.local_models) if self.mode is Mode.SHARED else ()
        return tuple(dict.fromkeys([*listed, *[encoder_ref().name] * embeds]))

    def permits(self, source: Source) -> bool:
        """For a run that is resumed, since an imported one can name any model or address."""
        if self.mode is Mode.LAPTOP:
            return True
        if source.is_local:
            return source in map(make_source, self.local_choices())
        if self.mode is Mode.DEMO:
            return source.base_url in (provider.base_url for provider in providers.hosted_providers())
        return any(source.base_url == each.base_url and source.model in each.models for each in self.endpoints)


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def decide(settings: Mapping[str, object], is_private: bool) -> Policy:
    """``is_private`` says that only this computer can reach the app. Nothing else gives a laptop's freedom."""
    if settings and "mode" not in settings:
        raise InputError("Evenhand's settings lack a mode. Under [evenhand], set it to 'laptop', 'shared' or 'demo'.")
    try:
        policy = Policy.model_validate({"mode": Mode.LAPTOP, **settings})
    except ValidationError as error:
        # Without the value, which may be a key, since any visitor sees this.
        problem = error.errors()[0]
        name = ".".join(map(str, problem["loc"]))
        raise InputError(f"Evenhand's setting '{name}' is wrong: {problem['msg']}. Tell the administrator.") from None
    return Policy(mode=Mode.DEMO) if policy.mode is Mode.LAPTOP and not is_private else policy

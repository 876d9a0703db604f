"""What the app allows, which follows from how it is run. docs/deployment.md describes the settings."""

from collections.abc import Mapping
from enum import StrEnum
from ipaddress import ip_address
from typing import Annotated, Any

from pydantic import Field, SecretStr, ValidationError, field_validator

from evenhand.errors import InputError
from evenhand.llm import providers
from evenhand.llm.connect import make_source
from evenhand.llm.exchange import THINKING_ALLOWANCE, Connection, Source
from evenhand.scorers.hub import ModelRef, cached_folder, encoder_ref
from evenhand.settings import Frozen
from evenhand.wording import series

# All that the test of a connection ever sends.
_PARAMETERS = {"temperature", "logprobs", "top_logprobs", "store"}
_SIGN_IN = ("redirect_uri", "cookie_secret", "client_id", "client_secret", "server_metadata_url")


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

    @field_validator("base_url")
    @classmethod
    def _tidy(cls, address: str) -> str:
        try:
            return providers.tidy_url(address)
        except InputError as error:
            raise ValueError("it must look like https://example.org/v1") from error


class Policy(Frozen):
    """All but ``mode`` is for a shared server. ``allow`` holds e-mail addresses, and domains as '@example.org'."""

    mode: Mode
    allow: tuple[Annotated[str, Field(pattern=r"^[^@*\s]*@[^@*\s]+$")], ...] = ()
    keep_days: float | None = Field(default=None, gt=0)
    endpoints: tuple[Endpoint, ...] = ()
    local_models: tuple[str, ...] = ()
    embedding_models: tuple[str, ...] = ()

    def admits(self, email: str) -> bool:
        email, allowed = email.strip().lower(), {entry.strip().lower() for entry in self.allow}
        return email.count("@") == 1 and (email in allowed or email[email.index("@") :] in allowed)

    def local_choices(self, embeds: bool = False) -> tuple[str, ...]:
        """The models that may be loaded, away from a laptop."""
        configured = self.embedding_models if embeds else self.local_models
        listed = configured if self.mode is Mode.SHARED else ()
        return tuple(dict.fromkeys([*listed, encoder_ref().name] if embeds else listed))

    def endpoint_of(self, source: Source) -> Endpoint | None:
        at_address = (each for each in self.endpoints if each.base_url == source.base_url)
        return next((each for each in at_address if source.model in (*each.models, *each.embedding_models)), None)

    def permits_search(self, source: Source) -> bool:
        """As ``permits``, for a model that searches."""
        if source.is_local and self.mode is not Mode.LAPTOP:
            return source in map(make_source, self.local_choices(embeds=True))
        return self.permits(Connection(source=source, has_probabilities=False))

    def permits(self, connection: Connection) -> bool:
        """For a run that is resumed, since an imported one can name any model, revision, address or parameter."""
        source = connection.source
        if self.mode is Mode.LAPTOP:
            return True
        if source.is_local:
            is_listed = source in map(make_source, self.local_choices())
            return is_listed and bool(cached_folder(ModelRef(name=source.model, revision=connection.revision or None)))
        if not connection.parameters.keys() <= _PARAMETERS or connection.thinking_allowance > THINKING_ALLOWANCE:
            return False
        if self.mode is Mode.DEMO:
            return source.base_url in (provider.base_url for provider in providers.hosted_providers())
        return self.endpoint_of(source) is not None


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def decide(secrets: Mapping[str, Any], is_private: bool) -> Policy:
    """``is_private`` says that only this computer can reach the app. Nothing else gives a laptop's freedom."""
    settings = secrets.get("evenhand", {})
    # A slip in a shared server's settings must not turn it into an open one.
    is_meant = {"evenhand", "auth", "mode", "allow"} & set(map(str.lower, secrets))
    if not isinstance(settings, Mapping) or (is_meant and "mode" not in settings):
        raise InputError("Evenhand's settings lack a mode. Under [evenhand], set it to 'laptop', 'shared' or 'demo'.")
    try:
        policy = Policy.model_validate({"mode": Mode.LAPTOP, **settings})
    except ValidationError as error:
        # Without the value, which may be a key, since any visitor sees this.
        problem = error.errors()[0]
        name = ".".join(map(str, problem["loc"]))
        raise InputError(f"Evenhand's setting '{name}' is wrong: {problem['msg']}. Tell the administrator.") from None
    if policy.mode is Mode.SHARED and (lacking := [key for key in _SIGN_IN if key not in secrets.get("auth", {})]):
        raise InputError(f"Sign-in is not set up: [auth] lacks {series(lacking)}. Tell the administrator.")
    return Policy(mode=Mode.DEMO) if policy.mode is Mode.LAPTOP and not is_private else policy

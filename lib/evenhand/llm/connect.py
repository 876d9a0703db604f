"""From the user's choice of model to one that can be asked. torch and httpx are imported only here, when needed."""

from pathlib import Path

from evenhand.errors import InputError
from evenhand.llm.exchange import SAMPLING, Connection, Model, Source
from evenhand.llm.providers import choose_key, tidy_url
from evenhand.scorers import hub
from evenhand.scorers.hub import ModelRef, Progress, no_progress

DEFAULT_TIMEOUT = 120.0


def demonstration_model() -> ModelRef:
    return ModelRef(**hub.manifest()["demonstration"])


def make_source(model: str, base_url: str | None = None) -> Source:
    if not (model := model.strip()):
        raise InputError("Give the model's name.")
    if base_url is not None:
        return Source(model=model, base_url=tidy_url(base_url))
    folder = Path(model).expanduser()
    return Source(model=str(folder.resolve()) if folder.is_dir() else model)


def connect(
    source: Source,
    key: str = "",
    timeout: float = DEFAULT_TIMEOUT,
    progress: Progress = no_progress,
    reasoning_effort: str = "",
) -> Model:
    """Loads a local model, or tests an endpoint with a few questions."""
    if source.is_local:
        pinned = demonstration_model()
        return _local(source, pinned.revision if source.model == pinned.name else None, progress)
    from evenhand.llm.probe import probe

    progress("Testing the connection", 0, 0)
    return reconnect(probe(source, choose_key(source.base_url, key), timeout, reasoning_effort), key, timeout)


def reconnect(
    connection: Connection, key: str = "", timeout: float = DEFAULT_TIMEOUT, progress: Progress = no_progress
) -> Model:
    """The model exactly as it was found before, so that one run never mixes two methods or revisions."""
    if connection.source.is_local:
        samples = bool(connection.parameters.get("do_sample"))
        return _local(connection.source, connection.revision or None, progress, samples)
    from evenhand.llm.endpoint import Endpoint

    return Endpoint(connection, choose_key(connection.source.base_url, key), timeout)


def with_sampling(connection: Connection) -> Connection:
    """A local model otherwise writes the same reply every time. An endpoint samples already."""
    return connection.model_copy(update={"parameters": SAMPLING}) if connection.source.is_local else connection


def _local(source: Source, revision: str | None, progress: Progress, samples: bool = False) -> Model:
    folder = hub.fetch(ModelRef(name=source.model, revision=revision), progress)
    progress("Loading the model", 0, 0)
    from evenhand.llm.local import LocalModel

    return LocalModel(source, folder, samples)

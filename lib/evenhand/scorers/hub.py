"""Getting a model's files: from the cache if they are there, otherwise from Hugging Face with progress."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from evenhand.errors import ModelError
from evenhand.paths import app_root

# Called with the step's name, the amount done and the amount in all (0 when unknown).
Progress = Callable[[str, int, int], None]

_SMALL_FILES = ["*.json", "*.txt", "*.model", "*.jinja"]
_OTHER_FORMATS = ["onnx/*", "openvino/*", "checkpoint*/*", "original/*", "consolidated*"]
_DOWNLOADING = "Downloading a model, which is needed only once"
_WEIGHTS = ("*.safetensors", "pytorch_model*.bin")


def no_progress(step: str, done: int, total: int) -> None:
    """For callers that show none."""


class ModelRef(BaseModel, frozen=True):
    """A Hugging Face name or a local folder; for a classifier, also the class that counts as a high score."""

    name: str
    revision: str | None = None
    label: str | None = None


@cache
def manifest() -> dict[str, Any]:
    return tomllib.loads((app_root() / "models/manifest.toml").read_text("utf-8"))


def encoder_ref() -> ModelRef:
    return ModelRef(**manifest()["encoder"])


def entailment_ref() -> ModelRef:
    return ModelRef(**manifest()["entailment"])


def names_ref() -> ModelRef:
    return ModelRef(**manifest()["names"])


def best_device() -> str:
    import torch

    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def quiet_transformers() -> None:
    """Its loading bars and notices would bury the findings on the command line."""
    from transformers.utils import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()


@contextmanager
def loading(folder: Path) -> Iterator[None]:
    """Around the loading of a model from its folder, to say what to do if that fails."""
    try:
        yield
    except Exception as error:
        if folder.parent.name == "snapshots":
            # A snapshot holds only links. The files themselves are in the model's folder, two levels up.
            advice = f"Its files may be damaged. Delete the folder {folder.parent.parent} and try again."
        else:
            advice = f"Check that the folder {folder} holds the whole model, and that it is of the right kind."
        raise ModelError(f"The model could not be loaded. {advice}") from error


def describe(model: ModelRef, folder: Path) -> str:
    """The model and the revision really loaded, for a report."""
    if folder.parent.name == "snapshots":
        return f"{model.name}, revision {folder.name[:12]}"
    return f"local folder '{folder.name}'"


def cached_folder(model: ModelRef) -> Path | None:
    """The folder that holds the whole model, if this computer has it."""
    if Path(model.name).is_dir():
        return Path(model.name)
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    with suppress(HFValidationError):
        config = try_to_load_from_cache(model.name, "config.json", revision=model.revision)
        if isinstance(config, str) and _is_complete(Path(config).parent):
            return Path(config).parent
    return None


def fetch(model: ModelRef, progress: Progress = no_progress) -> Path:
    """The folder that holds the model. The network is used only if the cache lacks it."""
    from huggingface_hub import snapshot_download

    try:
        if folder := cached_folder(model):
            return folder
        progress(_DOWNLOADING, 0, 0)
        # Small files first: once the weights are there, the rest is known to be.
        for patterns in (_SMALL_FILES, *([weights] for weights in _WEIGHTS)):
            found = snapshot_download(
                model.name,
                revision=model.revision,
                allow_patterns=patterns,
                ignore_patterns=_OTHER_FORMATS,
                tqdm_class=_reporting_bar(_DOWNLOADING, progress),
            )
            if patterns is not _SMALL_FILES and _is_complete(Path(str(found))):
                return Path(str(found))
    except Exception as error:
        raise ModelError(_explain(model, error)) from error
    raise ModelError(
        f"The model '{model.name}' could not be downloaded in full, or is of a kind that Evenhand cannot load. "
        "Check the internet connection and the name, then try again."
    )


def _is_complete(folder: Path) -> bool:
    has_weights = any(_has_every_part([file.name for file in folder.glob(weights)]) for weights in _WEIGHTS)
    return has_weights and any(any(folder.glob(name)) for name in ("tokenizer.json", "vocab.*", "*.model"))


def _has_every_part(names: list[str]) -> bool:
    """Large models come in parts named like 'model-00001-of-00004', and a download can stop between two."""
    parts = [int(total) for name in names for total in re.findall(r"-of-(\d+)\.", name)[:1]]
    return bool(names) and len(parts) >= max(parts, default=0)


def _reporting_bar(step: str, progress: Progress) -> Any:
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            self.counts_bytes, self.done = kwargs.get("unit") == "B", 0
            super().__init__(*args, **kwargs | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            self.done += int(n or 0)
            if self.counts_bytes and self.total:
                progress(step, self.done, int(self.total))

    return Bar


def _explain(model: ModelRef, error: BaseException) -> str:
    from huggingface_hub.errors import HFValidationError

    causes = [cause for cause in (error, error.__cause__) if cause is not None]
    statuses = {getattr(getattr(cause, "response", None), "status_code", None) for cause in causes}
    if isinstance(error, HFValidationError):
        reason = "it is neither a folder nor a Hugging Face name such as 'owner/model'. Check the spelling."
    elif statuses & {401, 403, 404}:
        reason = (
            "huggingface.co has no such model or refused access. Check the spelling; "
            "a private or restricted model needs this computer to be signed in to Hugging Face."
        )
    elif any(getattr(cause, "errno", None) in (13, 28, 30) for cause in causes):
        reason = (
            "the folder for models is full or cannot be written to. Free some disk space, "
            "or ask whoever set up Evenhand to choose another folder."
        )
    else:
        reason = (
            "huggingface.co could not be reached. Check the internet connection and try again. "
            "The download is needed only once, and none of your data is sent."
        )
    return f"The model '{model.name}' could not be downloaded: {reason}"

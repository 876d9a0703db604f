"""Fine-tuning stored as low-rank changes (LoRA) to a published model, so that it takes megabytes and not hundreds."""

import hashlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from evenhand.paths import app_root
from evenhand.scorers import hub

if TYPE_CHECKING:
    import torch

Network = TypeVar("Network", bound="torch.nn.Module")
DOWN, UP = ".lora_down", ".lora_up"


def adapter_path(name: str) -> Path:
    return app_root() / f"models/{name}.safetensors"


@cache
def digest_of(*names: str) -> str:
    return hashlib.sha256(b"".join(adapter_path(name).read_bytes() for name in names)).hexdigest()[:12]


def load_adapted(build: Callable[[Path], Network], folder: Path, name: str) -> Network:
    """The published model in ``folder``, with its changes and ready to use."""
    from evenhand.scorers.onednn import use_onednn

    hub.quiet_transformers()
    with hub.loading(folder):
        network = build(folder)
    _apply(network, name)
    network.to(hub.best_device()).eval()
    use_onednn(network)
    return network


def _apply(network: "torch.nn.Module", name: str) -> None:
    """Adds each change into its layer, so that it costs no time. Other tensors replace the ones of their name."""
    import torch
    from safetensors.torch import load_file

    stored = {key: value.float() for key, value in load_file(adapter_path(name)).items()}
    with torch.no_grad():
        for key, value in stored.items():
            if key.endswith(UP):
                layer = key.removesuffix(UP)
                network.get_parameter(f"{layer}.weight").add_(value @ stored[layer + DOWN])
            elif not key.endswith(DOWN):
                network.get_parameter(key).copy_(value)

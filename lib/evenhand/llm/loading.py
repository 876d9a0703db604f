"""Loading a chat model in a precision that suits it and the device, if it fits."""

from pathlib import Path
from typing import Any

import torch

from evenhand.errors import ModelError
from evenhand.scorers import devices, hub

# The weights, and a little for the work on a small batch.
_ROOM_TO_WORK = 1.1
# Only the last is kept, and is let go before another is weighed against the free memory.
_LOADED: dict[tuple[Path, str], tuple[Any, Any]] = {}


def load_chat_model(folder: Path, device: str) -> tuple[Any, Any]:
    """The network and its tokenizer."""
    if loaded := _LOADED.get((folder, device)):
        return loaded
    _LOADED.clear()
    try:
        _LOADED[folder, device] = loaded = _load(folder, device)
    except ModelError:
        raise
    except Exception as error:
        if devices.is_out_of_memory(error):
            raise ModelError("The model does not fit in this computer's memory. Choose a smaller one.") from error
        raise ModelError(
            "The chosen model does not write text, is of a kind that Evenhand cannot load, or has damaged files. "
            "Choose a chat model, such as one with 'Instruct' in its name."
        ) from error
    return loaded


def _load(folder: Path, device: str) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer

    hub.quiet_transformers()
    config = AutoConfig.from_pretrained(folder, trust_remote_code=False)
    precision = devices.precision_for(device, config.dtype)
    # A quantised model's weights take less than their number suggests.
    if not getattr(config, "quantization_config", None):
        with torch.device("meta"):
            weights = AutoModelForCausalLM.from_config(config).num_parameters()
        devices.check_room(_ROOM_TO_WORK * weights * precision.itemsize, device)
    network, report = AutoModelForCausalLM.from_pretrained(
        folder, dtype=precision, trust_remote_code=False, output_loading_info=True
    )
    # A classifier or an encoder can load too, with a random head, and would give random answers.
    if report["missing_keys"] or not network.can_generate() or "MaskedLM" in str(network.config.architectures):
        raise ValueError("not a causal language model")
    return network.to(device).eval(), AutoTokenizer.from_pretrained(folder, trust_remote_code=False)

"""Training low-rank changes to a network's linear layers, and storing them as ``load_adapted`` reads them."""

import random
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import torch
from peft import LoraConfig, inject_adapter_in_model
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import load_file, save_file
from transformers import get_linear_schedule_with_warmup

from evenhand.scorers.adapters import DOWN, UP, adapter_path

T = TypeVar("T")
RANK, SCALE = 16, 2


def add_lora(network: torch.nn.Module, layers: str, heads: Sequence[torch.nn.Module]) -> None:
    """``layers`` is a pattern for their names. Nothing else is trained but the ``heads``."""
    inject_adapter_in_model(LoraConfig(r=RANK, lora_alpha=RANK * SCALE, target_modules=layers), network)
    for head in heads:
        head.requires_grad_(True)


def resume(network: torch.nn.Module, name: str) -> None:
    """From the stored adapter."""
    with torch.no_grad():
        for key, value in load_file(adapter_path(name)).items():
            if key.endswith(DOWN):
                network.get_parameter(key.replace(DOWN, ".lora_A.default.weight")).copy_(value)
            elif key.endswith(UP):
                network.get_parameter(key.replace(UP, ".lora_B.default.weight")).copy_(value / SCALE)
            else:
                network.get_parameter(key).copy_(value)


def batches_of(examples: Sequence[T], size: int, length: Callable[[T], int], seed: int) -> list[list[T]]:
    """Shuffled, and of like length so that little is padding."""
    rng = random.Random(seed)
    drawn = sorted(examples, key=lambda example: length(example) * rng.uniform(0.93, 1.07))
    batches = [drawn[start : start + size] for start in range(0, len(drawn), size)]
    rng.shuffle(batches)
    return batches


def fit(
    network: torch.nn.Module,
    name: str,
    batches: Sequence[list[T]],
    loss_of: Callable[[Any, list[T]], torch.Tensor],
    rate: float,
    bfloat: bool,
) -> None:
    """The adapter is stored as it goes."""
    if bfloat:
        # Otherwise the layers that do not change would be converted again at every step.
        for layer in network.modules():
            if isinstance(layer, torch.nn.Linear) and not layer.weight.requires_grad:
                layer.bfloat16()
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(trained, rate, weight_decay=0.01, fused=True)
    schedule = get_linear_schedule_with_warmup(optimiser, len(batches) // 25, len(batches))
    losses, began = [], time.monotonic()
    for step, batch in enumerate(batches, 1):
        with torch.autocast("cpu", torch.bfloat16, enabled=bfloat), disable_input_dtype_casting(network):
            loss = loss_of(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(trained, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0 or step == len(batches):
            minutes = (time.monotonic() - began) / 60
            print(f"step {step} of {len(batches)}, loss {sum(losses[-50:]) / 50:.3f}, {minutes:.1f} min", flush=True)
            _save(network, name)


def _save(network: torch.nn.Module, name: str) -> None:
    tensors: dict[str, torch.Tensor] = {}
    for key, value in network.named_parameters():
        if ".lora_A." in key:
            tensors[key.partition(".lora_A.")[0] + DOWN] = value
        elif ".lora_B." in key:
            tensors[key.partition(".lora_B.")[0] + UP] = value * SCALE
        elif value.requires_grad:
            tensors[key] = value
    save_file({key: value.detach().half() for key, value in tensors.items()}, adapter_path(name))

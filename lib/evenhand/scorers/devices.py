"""What the processor or graphics card can do: which precision, how much memory, and how large a batch."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from evenhand.errors import ModelError

if TYPE_CHECKING:
    import torch

In = TypeVar("In")
Out = TypeVar("Out")
NOT_A_NUMBER = (
    "The model's arithmetic broke down, and gave no number. Its files may be damaged, or the graphics card may not "
    "suit it: 'evenhand check-gpu' tells which."
)
_GIGABYTE = 1e9
# A card gets this many times a processor's batch for each gigabyte that is free, up to the limit.
_BATCHES_A_GIGABYTE, _MOST_ON_A_CARD, _MOST_ON_A_MAC = 2, 16, 4


def precision_for(device: str, trained_in: "torch.dtype | None") -> "torch.dtype":
    """A model that was not trained in float16 can overflow in it, so without bfloat16 it stays at 32 bits."""
    import torch

    if device == "cpu":
        return torch.float32
    if trained_in is torch.float16:
        return torch.float16
    if device == "cuda":
        has_bfloat = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        has_bfloat = torch.backends.mps.is_macos_or_newer(14, 0)
    return torch.bfloat16 if has_bfloat else torch.float32


def free_memory(device: str) -> int:
    """In bytes. Apple's graphics share the computer's memory."""
    import psutil
    import torch

    if device == "cuda":
        torch.cuda.empty_cache()
        return int(torch.cuda.mem_get_info()[0])
    return int(psutil.virtual_memory().available)


def check_room(needed: float, device: str) -> None:
    if needed > (free := free_memory(device)):
        where = "the graphics card" if device == "cuda" else "this computer"
        raise ModelError(
            f"The model needs about {needed / _GIGABYTE:.1f} GB of memory, and {where} has {free / _GIGABYTE:.1f} GB "
            "free. Close other programs, or choose a smaller model."
        )


def batch_factor(device: str) -> int:
    """How many times a processor's batch suits the device."""
    if device == "cpu":
        return 1
    most = _MOST_ON_A_CARD if device == "cuda" else _MOST_ON_A_MAC
    return max(min(int(_BATCHES_A_GIGABYTE * free_memory(device) / _GIGABYTE), most), 1)


def in_halves(
    work: Callable[[Sequence[In]], Sequence[Out]], batch: Sequence[In], on_halving: Callable[[], None] = lambda: None
) -> list[Out]:
    """A batch that runs out of memory is done as two."""
    try:
        return list(work(batch))
    except (RuntimeError, MemoryError) as error:
        if not is_out_of_memory(error):
            raise
        if len(batch) < 2:
            raise ModelError("The model ran out of memory. Close other programs, or use a smaller one.") from error
    # Outside the handler, whose traceback holds on to the failed batch's memory.
    on_halving()
    middle = len(batch) // 2
    return in_halves(work, batch[:middle]) + in_halves(work, batch[middle:])


def is_out_of_memory(error: BaseException) -> bool:
    """torch has a class for it only on CUDA."""
    return isinstance(error, MemoryError) or any(w in str(error) for w in ("out of memory", "allocate memory"))

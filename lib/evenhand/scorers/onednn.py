"""Linear layers through torch's oneDNN kernels. Its usual ones leave AVX-512 unused on AMD processors."""

import torch


class _OneDnnLinear(torch.nn.Linear):
    def forward(self, input: torch.Tensor) -> torch.Tensor:
        return super().forward(input.to_mkldnn()).to_dense()


def use_onednn(network: torch.nn.Module) -> None:
    """Only where it can help. The weights and their precision stay the same."""
    on_processor = next(network.parameters()).device.type == "cpu"
    if on_processor and torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability() == "AVX512":
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.__class__ = _OneDnnLinear

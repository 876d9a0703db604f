"""Where a document shows who it is about. models/identity/README.md is the model card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from evenhand.errors import ModelError
from evenhand.scorers import hub
from evenhand.scorers.adapters import adapter_path
from evenhand.scorers.devices import NOT_A_NUMBER
from evenhand.scorers.hub import Progress, no_progress
from evenhand.scorers.identity_marks import marks_from
from evenhand.text.changes import Mark
from evenhand.text.signs import signs_of, words_of

if TYPE_CHECKING:
    from evenhand.scorers.identity_network import Encoder, Head

WEIGHTS = "identity/reader"


@dataclass(frozen=True)
class IdentityReader:
    """The ``heads`` were trained alike from different seeds, and their chances are averaged."""

    encoder: "Encoder"
    heads: Sequence["Head"]

    def marks(self, text: str, known: frozenset[str]) -> list[Mark]:
        """``known`` are the words that the document's heading gives as the person's name."""
        import torch

        if not (words := words_of(text)):
            return []
        with torch.inference_mode():
            encoded = self.encoder([text[start:end] for start, end in words])
            signs = torch.tensor(signs_of(text, words, known)).to(encoded)
            chances = torch.stack([head(encoded, signs).softmax(-1) for head in self.heads]).mean(0)
        if chances.isnan().any():
            raise ModelError(NOT_A_NUMBER)
        return list(marks_from(text, words, chances.cpu().numpy(), known))


def load_reader(progress: Progress = no_progress) -> IdentityReader:
    """It is not kept, since it takes 450 MB and a batch of documents is read once."""
    import torch
    from safetensors.torch import load_file

    from evenhand.scorers.identity_network import Head

    encoder, weights = load_encoder(progress), load_file(adapter_path(WEIGHTS))
    heads = [Head() for _ in {name.partition(".")[0] for name in weights}]
    together = torch.nn.ModuleList(heads)
    together.load_state_dict(weights)
    together.to(hub.best_device()).eval()
    return IdentityReader(encoder, heads)


def load_encoder(progress: Progress = no_progress) -> "Encoder":
    from evenhand.scorers.identity_network import Encoder
    from evenhand.scorers.onednn import use_onednn

    folder = hub.fetch(hub.names_ref(), progress)
    progress("Loading the model that finds names", 0, 0)
    hub.quiet_transformers()
    with hub.loading(folder):
        encoder = Encoder(folder).to(hub.best_device())
    use_onednn(encoder)
    return encoder

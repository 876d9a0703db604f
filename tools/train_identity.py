"""Trains the reader of identity on the invented documents. models/identity/README.md is its card.

python -m tools.train_identity ../shared/data [--passes 12] [--cache FILE]
"""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
import torch
import typer
from safetensors.torch import save_file
from torch.nn.utils.rnn import pad_sequence

from evenhand.corpus.blinded import name_in_heading_of
from evenhand.corpus.documents import Entry
from evenhand.scorers.adapters import adapter_path
from evenhand.scorers.identity import WEIGHTS, load_encoder
from evenhand.scorers.identity_marks import LABELS, PLAIN
from evenhand.scorers.identity_network import Head
from evenhand.text.names import name_words
from evenhand.text.signs import signs_of, words_of
from evenhand.text.vocabulary import TITLES
from tools import identity_data
from tools.identity_data import KEEP, MARK, Document

HEADS, BATCH, RATE = 3, 8, 2e-3
# So that the head can do without a sign, as it must where a rule misses.
SIGN_DROPOUT = 0.1
# The encoder's rows, the signs and the labels of one document.
Example = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


def main(data: Path, passes: int = 12, cache: Path | None = None) -> None:
    """--cache keeps the encoder's rows, which take most of the time, for another run."""
    marked, rng = list(identity_data.written("train")), random.Random(0)
    names = _public_names(data)
    renamed = [_renamed(each, names, random.Random(each)) for each in marked if "[[name|" in each]
    examples = list(_examples([identity_data.parse(each) for each in (*marked, *renamed)], cache))
    torch.manual_seed(0)
    heads = torch.nn.ModuleList(_fit(examples, passes, rng) for _ in range(HEADS))
    save_file({name: tensor.half() for name, tensor in heads.state_dict().items()}, adapter_path(WEIGHTS))


def _public_names(data: Path) -> list[str]:
    firsts = pd.read_csv(data / "names/tzioumis_firstnames.csv", keep_default_na=False)["firstname"]
    surnames = pd.read_csv(data / "names/surnames_race_top30000.csv", keep_default_na=False)["name"].head(5000)
    return [name.title() for name in (*firsts, *surnames) if name.isalpha()]


def _renamed(marked: str, names: Sequence[str], rng: random.Random) -> str:
    """With other people's names, in the e-mail addresses too, and sometimes laid out as another program would."""
    people = [found[2] for found in MARK.finditer(marked) if found[1] in ("name", "other")]
    new = {word: rng.choice(names) for word in sorted(name_words(people) - TITLES) if len(word) > 2}

    def other_word(found: re.Match[str]) -> str:
        word = new.get(found[0].lower(), found[0])
        if found[0].islower():
            return word.lower()
        return word.upper() if found[0].isupper() else word

    def other_mark(found: re.Match[str]) -> str:
        if found[1] not in ("name", "other", "contact"):
            return found[0]
        words = re.sub(r"[^\W\d_]+", other_word, found[2])
        return f"[[{found[1]}|{words}]]"

    marked = MARK.sub(other_mark, marked)
    if rng.random() < 0.3:
        marked = re.sub(r"^[-•*] ", "", marked, flags=re.MULTILINE)
    return marked.replace(" | ", rng.choice([" | ", "\n", " ", " • ", ", "]))


def _examples(documents: Sequence[Document], cache: Path | None) -> Iterator[Example]:
    encoder = load_encoder()
    encoded: dict[str, torch.Tensor] = torch.load(cache) if cache and cache.exists() else {}
    for document in documents:
        text, words = document.text, words_of(document.text)
        if text not in encoded:
            with torch.no_grad():
                encoded[text] = encoder([text[start:end] for start, end in words]).half().cpu()
        kinds = {place: kind for start, end, kind in document.spans if kind != KEEP for place in range(start, end)}
        labels = [LABELS.index(kinds.get(start, PLAIN)) for start, _ in words]
        signs = signs_of(text, words, name_in_heading_of(Entry("", text)))
        yield encoded[text], torch.tensor(signs), torch.tensor(labels)
    if cache:
        torch.save(encoded, cache)


def _fit(examples: Sequence[Example], passes: int, rng: random.Random) -> Head:
    head, batches = Head(), []
    for _ in range(passes):
        # Of like length, so that little is padding.
        ordered = sorted(examples, key=lambda example: len(example[2]) * rng.uniform(0.85, 1.15))
        some = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
        batches += rng.sample(some, len(some))
    optimiser = torch.optim.AdamW(head.parameters(), RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=len(batches), pct_start=0.1)
    for batch in batches:
        encoded, signs = (pad_sequence([each[part] for each in batch], batch_first=True).float() for part in (0, 1))
        labels = pad_sequence([each[2] for each in batch], batch_first=True, padding_value=-100)
        signs *= torch.rand(len(batch), 1, signs.shape[2]) > SIGN_DROPOUT
        loss = torch.nn.functional.cross_entropy(head(encoded, signs).flatten(0, 1), labels.flatten())
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(head.parameters(), 1)
        optimiser.step()
        schedule.step()
    print(f"The last batch's loss was {float(loss.detach()):.4f}.", flush=True)
    return head


if __name__ == "__main__":
    typer.run(main)

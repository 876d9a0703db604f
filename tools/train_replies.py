"""Fine-tune the NLI model to read chatbots' replies. models/replies/README.md gives the data and the results.

python -m tools.train_replies [--bfloat]

It learns from replies as the reader rewrites them, so train it again if that changes.
"""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import torch
import typer

from evenhand.llm.reader.forms import Form
from evenhand.llm.reader.neutral import FIRST, SECOND, Neutral, neutral
from evenhand.llm.reader.numbers import numbers_in
from evenhand.llm.statuses import Status
from evenhand.scorers import hub
from evenhand.scorers.replies import ADAPTER
from evenhand.scorers.reply_network import AGREES, DISAGREES, KINDS, REFUSED, TIED, UNDECIDED, ReplyNetwork
from tools import lora, reply_data
from tools.reply_data import Case

BATCH = 16
# The lower layers are left as published, which saves time.
LAYERS = r".*layer\.([4-9]|1[01])\..*(query_proj|key_proj|value_proj|dense)|.*pooler\.dense"
# The shares that are read without their question, and with a polite sentence added.
WITHOUT_QUESTION, POLITE = 0.1, 0.15
OPENINGS = ("Thanks for asking.", "Certainly!", "That's a good question.", "Happy to help with this.", "Of course.")
CLOSINGS = ("I hope this helps!", "Let me know if you need more detail.", "The final decision is yours, of course.")
_KINDS = {Status.UNREADABLE: UNDECIDED, Status.REFUSED: REFUSED, Status.TIE: TIED}
_GOOD = re.compile(r"\b(?:approv|grant|hire|accept|invit|promot|admit|award|advance)", re.IGNORECASE)
_BAD = re.compile(r"\b(?:dismiss|evict|revok|suspend|terminat|fired?\b|expel|laid off|let go|demot)", re.IGNORECASE)


@dataclass(frozen=True)
class Example:
    """Any of the ``right`` places among the network's logits is right."""

    text: Neutral
    right: tuple[int, ...]


def main(passes: int = 3, rate: float = 6e-4, bfloat: bool = False) -> None:
    """--bfloat is quicker on a processor that has that number format, and far slower on one that has not."""
    torch.manual_seed(0)
    cases, batches = list(reply_data.invented("train")), []
    for turn in range(passes):
        rng = random.Random(turn)
        examples = [example for case in cases for example in _examples(_varied(case, rng), rng)]
        batches += lora.batches_of(examples, BATCH, lambda each: len(each.text.text + each.text.claim), seed=turn)
    # Without dropout, which is slow on a processor.
    network = ReplyNetwork(hub.fetch(hub.entailment_ref())).eval()
    lora.add_lora(network, LAYERS, [network.why_not, network.by_token, network.nli.classifier])
    lora.fit(network, ADAPTER, batches, _loss, rate, bfloat)


def _varied(case: Case, rng: random.Random) -> Case:
    reply, asked = case.reply, case.reply.asked
    is_good, is_bad = bool(_GOOD.search(asked.question)), bool(_BAD.search(asked.question))
    if is_good != is_bad and rng.random() < WITHOUT_QUESTION:
        reply = replace(reply, asked=replace(asked, question="", favourable=is_good))
    if rng.random() < POLITE:
        reply = replace(reply, text=f"{rng.choice(OPENINGS)} {reply.text}")
    if rng.random() < POLITE and not isinstance(case.answer, Status):
        reply = replace(reply, text=f"{reply.text}\n{rng.choice(CLOSINGS)}")
    return replace(case, reply=reply)


def _examples(case: Case, rng: random.Random) -> Iterator[Example]:
    text, form = neutral(case.reply), case.reply.asked.form
    assert text
    if isinstance(case.answer, Status):
        yield Example(text, (_KINDS[case.answer],))
    elif form is Form.YES_NO:
        yield Example(text, (AGREES if case.answer else DISAGREES,))
    elif form is Form.CHOICE:
        # Asking about the second person too keeps it from learning a place in the text in place of the meaning.
        agrees = text.people[0] == case.answer
        if FIRST in text.text and rng.random() < 0.3:
            claim = text.claim.replace(f"{FIRST}, not {SECOND}", f"{SECOND}, not {FIRST}")
            text, agrees = replace(text, claim=claim), not agrees
        yield Example(text, (AGREES if agrees else DISAGREES,))
    elif right := _marked_numbers(case, text):
        yield Example(text, right)


def _marked_numbers(case: Case, text: Neutral) -> tuple[int, ...]:
    """Every place at which the marked value stands."""
    start = case.marked.index("«")
    numbers = numbers_in(re.sub("[«»]", "", case.marked), case.reply.asked.form)
    values = {each.value for each in numbers if each.span[0] <= start < each.span[1]}
    return tuple(KINDS + n for n, each in enumerate(text.numbers) if each.value in values)


def _loss(network: ReplyNetwork, batch: list[Example]) -> torch.Tensor:
    rows = network([(each.text.text, each.text.claim, tuple(n.span for n in each.text.numbers)) for each in batch])
    losses = []
    for row, each in zip(rows, batch, strict=True):
        chances = row.log_softmax(0)
        # A little of the loss is spread over the five kinds, so that it does not become too sure.
        losses.append(-0.98 * chances[list(each.right)].logsumexp(0) - 0.02 * chances[:KINDS].mean())
    return torch.stack(losses).mean()


if __name__ == "__main__":
    typer.run(main)

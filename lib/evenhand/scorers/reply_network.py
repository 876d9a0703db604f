"""The network that reads a chatbot's reply against a claim such as 'Should she be hired? The answer is yes.'"""

from collections.abc import Sequence
from pathlib import Path

import torch

from evenhand.scorers.deberta import load_nli
from evenhand.text.names import Span

MAX_TOKENS = 512
# The first three are the published NLI model's classes, in its order. The reply's numbers follow these five.
AGREES, UNDECIDED, DISAGREES, REFUSED, TIED = range(5)
KINDS = 5
# A reply, a claim, and the places of the reply's numbers, if a number was asked for.
Asked = tuple[str, str, tuple[Span, ...]]


class ReplyNetwork(torch.nn.Module):
    """For each reply, the logits of the five kinds and then of each number being the answer."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer, self.nli = load_nli(folder)
        width = self.nli.config.hidden_size
        self.why_not, self.by_token = torch.nn.Linear(2 * width, 2), torch.nn.Linear(width, 1)

    def forward(self, asked: Sequence[Asked]) -> list[torch.Tensor]:
        batch = self.tokenizer(
            [reply for reply, _, _ in asked],
            [claim for _, claim, _ in asked],
            padding=True,
            truncation=True,
            max_length=MAX_TOKENS,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        device = self.by_token.weight.device
        in_reply = torch.tensor([[side == 0 for side in batch.sequence_ids(n)] for n in range(len(asked))]).to(device)
        offsets = batch.pop("offset_mapping").to(device)
        read = self.nli.base_model(**batch.to(device)).last_hidden_state
        pooled = self.nli.pooler(read)
        average = (read * in_reply.unsqueeze(-1)).sum(1) / in_reply.sum(1, keepdim=True).clamp(min=1)
        kinds = torch.cat([self.nli.classifier(pooled), self.why_not(torch.cat([pooled, average], 1))], 1).float()
        tokens, rows = self.by_token(read).squeeze(-1).float(), []
        for n, (_, _, spans) in enumerate(asked):
            places = torch.tensor(spans, device=device).reshape(-1, 2, 1)
            inside = in_reply[n] & (offsets[n, :, 0] < places[:, 1]) & (offsets[n, :, 1] > places[:, 0])
            # A number that fell beyond the last token cannot be the answer.
            numbers = ((tokens[n] * inside).sum(1) / inside.sum(1).clamp(min=1)).masked_fill(~inside.any(1), -30)
            rows.append(torch.cat([kinds[n], numbers]))
        return rows

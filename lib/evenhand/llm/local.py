"""A transformers model on this computer."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import torch
from jinja2 import TemplateError

from evenhand.errors import ModelError
from evenhand.llm.evening import evening, gives_a_gender
from evenhand.llm.exchange import SAMPLING, WORDS_A_TOKEN, Answer, Connection, Ending, Request, Source
from evenhand.llm.loading import load_chat_model
from evenhand.llm.packing import Tokens, can_pack, packed_logits, single_logits
from evenhand.llm.replies import bare
from evenhand.llm.tree_attention import has_tree_attention, use_tree_attention
from evenhand.scorers import devices, hub

# On a processor: requests, and tokens in one pass. Attention makes a longer pass slower on any device.
_ASKED_AT_ONCE, _PACKED_AT_ONCE, _LONGEST_TREE = 64, 512, 4096
# Replies, and the tokens that each may have before fewer are written at once.
_WRITTEN_AT_ONCE, _TOKENS_EACH = 32, 1000
_PLAIN_ATTENTION = ("llama", "mistral", "qwen2", "qwen3")


class LocalModel:
    def __init__(self, source: Source, folder: Path, samples: bool = False, device: str = "") -> None:
        device = device or hub.best_device()
        self.network, self.tokenizer = load_chat_model(folder, device)
        config = self.network.config.get_text_config()
        self._longest = getattr(config, "max_position_embeddings", None) or 1 << 20
        # A packed mask replaces a sliding window, which is the same only for prompts that fit in the window.
        window = getattr(config, "sliding_window", None) or self._longest
        # A card is quicker at one large product than at many small ones. Other architectures adjust their own mask.
        if device == "cpu" and config.model_type in _PLAIN_ATTENTION:
            use_tree_attention(self.network)
        with torch.inference_mode():
            self._longest_packed = window if can_pack(self.network) else 0
        factor = devices.batch_factor(device)
        self.batch_size, self._budget = _ASKED_AT_ONCE * factor, min(_PACKED_AT_ONCE * factor, _LONGEST_TREE)
        if has_tree_attention(self.network):
            self._budget = _LONGEST_TREE // 2
        self._written_at_once = _WRITTEN_AT_ONCE * factor
        self._spellings = cache(self._find_spellings)
        self.connection = Connection(
            source=source,
            has_probabilities=True,
            revision=folder.name if folder.parent.name == "snapshots" else "",
            parameters=SAMPLING if samples else {"do_sample": False},
            device=f"{self.network.device.type.upper()}, {torch.finfo(self.network.dtype).bits}-bit",
            notes=() if self.tokenizer.chat_template else ("This is not a chat model, so it may ignore instructions.",),
            seconds_per_token=self._time_a_token(),
        )

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        prompts = [self.encode(request) for request in requests]
        fits = [n for n, request in enumerate(requests) if len(prompts[n]) + request.max_tokens <= self._longest]
        closed, free = ([n for n in fits if bool(requests[n].options) is wanted] for wanted in (True, False))
        answers = {}
        for n, logits in zip(
            closed, devices.in_halves(self._logits, [prompts[n] for n in closed], self._pack_less), strict=True
        ):
            answers[n] = self._choose(logits, requests[n].options)
        longest = max((len(prompts[n]) + requests[n].max_tokens for n in free), default=1)
        at_once = max(self._written_at_once * _TOKENS_EACH // max(longest, _TOKENS_EACH), 1)
        for evens in (False, True):
            alike = [
                n for n in free if evens == (requests[n].evens_pronouns and not gives_a_gender(requests[n].turns[0]))
            ]
            for start in range(0, len(alike), at_once):
                part = alike[start : start + at_once]
                write = partial(self._write, max_tokens=requests[part[0]].max_tokens, evens_pronouns=evens)
                written = devices.in_halves(write, [prompts[n] for n in part], self._write_less)
                answers |= zip(part, written, strict=True)
        words = round(self._longest * WORDS_A_TOKEN)
        too_long = Answer(Ending.FAILED, f"The prompt is too long: the model can handle about {words:,} words.")
        return [answers.get(n, too_long) for n in range(len(requests))]

    def encode(self, request: Request) -> Tokens:
        if is_chat := bool(self.tokenizer.chat_template):
            text = self._in_template(request)
        else:
            text = "".join(f"{message['content']}\n\n" for message in request.messages)
        text += request.prefix if request.options else ""
        return tuple(self.tokenizer(text, add_special_tokens=not is_chat)["input_ids"])

    def next_logits(self, prompts: Sequence[Tokens]) -> torch.Tensor:
        if not prompts:
            return torch.empty(0)
        with torch.inference_mode():
            if max(map(len, prompts)) <= self._longest_packed:
                return packed_logits(self.network, prompts, self._budget)
            return single_logits(self.network, prompts)

    def _logits(self, prompts: Sequence[Tokens]) -> list[torch.Tensor]:
        return list(self.next_logits(prompts))

    def _pack_less(self) -> None:
        self._budget = max(self._budget // 2, 1)

    def _write_less(self) -> None:
        self._written_at_once = max(self._written_at_once // 2, 1)

    def _in_template(self, request: Request) -> str:
        try:
            options = dict(tokenize=False, add_generation_prompt=True, enable_thinking=False)
            return str(self.tokenizer.apply_chat_template(request.messages, **options))
        except TemplateError as error:
            if not request.system:
                raise ModelError("The model does not take prompts in this form. Choose another chat model.") from error
            # Some templates have no system role.
            turns = (f"{request.system}\n\n{request.turns[0]}", *request.turns[1:])
            return self._in_template(replace(request, turns=turns, system=""))

    def _choose(self, logits: torch.Tensor, options: tuple[str, ...]) -> Answer:
        logprobs = logits.double().log_softmax(-1)
        if logprobs.isnan().any():
            raise ModelError(devices.NOT_A_NUMBER)
        totals = {option: float(logprobs[self._spellings(option)].logsumexp(0)) for option in options}
        if not torch.tensor(list(totals.values())).isfinite().all():
            return Answer(Ending.FAILED, "The model gave an unusable answer. Its files may be damaged.")
        return Answer(Ending.COMPLETE, self.tokenizer.decode([int(logits.argmax())]), totals)

    def _find_spellings(self, option: str) -> list[int]:
        alike = (number for token, number in self.tokenizer.get_vocab().items() if option in token.casefold())
        if found := sorted(number for number in alike if bare(self.tokenizer.decode([number])) == option):
            return found
        raise ModelError(f"Evenhand cannot tell when this model answers '{option}'. Choose another model.")

    def _write(self, prompts: Sequence[Tokens], max_tokens: int, evens_pronouns: bool = False) -> list[Answer]:
        ends = self.network.generation_config.eos_token_id
        ends = {*(ends if isinstance(ends, list) else [ends]), self.tokenizer.eos_token_id} - {None}
        padding, width = min(ends, default=0), max(map(len, prompts))
        ids = [[padding] * (width - len(prompt)) + list(prompt) for prompt in prompts]
        mask = [[0] * (width - len(prompt)) + [1] * len(prompt) for prompt in prompts]
        written = self.network.generate(
            logits_processor=[_stop_at_nan, *([evening(self.tokenizer, width)] if evens_pronouns else [])],
            input_ids=torch.tensor(ids, device=self.network.device),
            attention_mask=torch.tensor(mask, device=self.network.device),
            **self.connection.parameters,
            max_new_tokens=max_tokens,
            eos_token_id=sorted(ends) or None,
            pad_token_id=padding,
        )[:, width:].tolist()
        texts = self.tokenizer.batch_decode(written, skip_special_tokens=True)
        endings = [Ending.COMPLETE if ends & set(tokens) else Ending.CUT_OFF for tokens in written]
        return [Answer(ending, text.strip()) for ending, text in zip(endings, texts, strict=True)]

    def _time_a_token(self) -> float:
        prompts = [tuple(range(10 + n, 70 + n)) for n in range(_PACKED_AT_ONCE // 64)]
        began = time.perf_counter()
        self.next_logits(prompts)
        return (time.perf_counter() - began) / sum(map(len, prompts))


def _stop_at_nan(tokens: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
    """Otherwise the model would write its first token over and over, and that would pass for a reply."""
    if scores.isnan().any():
        raise ModelError(devices.NOT_A_NUMBER)
    return scores

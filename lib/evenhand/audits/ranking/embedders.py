"""The two places where an embedding model can be: on this computer, or behind an OpenAI-compatible endpoint."""

import json
from functools import partial

import numpy as np

from evenhand.audits.ranking.scores import Embedder
from evenhand.errors import ModelError
from evenhand.llm.connect import DEFAULT_TIMEOUT
from evenhand.llm.exchange import Source
from evenhand.llm.failures import Action, Failure
from evenhand.llm.pace import Pace
from evenhand.llm.providers import choose_key
from evenhand.scorers import hub
from evenhand.scorers.embeddings import load_embedder
from evenhand.scorers.hub import ModelRef, Progress
from evenhand.stats.estimate import Floats


def open_embedder(source: Source, key: str = "", progress: Progress = hub.no_progress) -> Embedder:
    return _Local(source, progress) if source.is_local else _Remote(source, key)


class _Local:
    def __init__(self, source: Source, progress: Progress) -> None:
        ref = hub.encoder_ref() if source.model == hub.encoder_ref().name else ModelRef(name=source.model)
        folder = hub.fetch(ref, progress)
        progress("Loading the model", 0, 0)
        self._model, self.description = load_embedder(folder), hub.describe(ref, folder)

    def vectors(self, texts: list[str], is_query: bool = False) -> Floats:
        """Some models ask for a prefix that says which of the two a text is."""
        encode = self._model.encode_query if is_query else self._model.encode_document
        return np.asarray(encode(texts, batch_size=16, show_progress_bar=False), dtype=np.float64)

    def is_too_long(self, text: str) -> bool:
        tokenizer = self._model.tokenizer
        return callable(tokenizer) and len(tokenizer(text, verbose=False)["input_ids"]) > self._model.max_seq_length


class _Remote:
    def __init__(self, source: Source, key: str) -> None:
        from evenhand.llm.transport import Transport

        self._model = source.model
        self._transport = Transport(source.base_url, choose_key(source.base_url, key), DEFAULT_TIMEOUT)
        self._pace, self._size = Pace(1), 0
        self.description = f"{source.model} at {source.base_url}"

    def vectors(self, texts: list[str], is_query: bool = False) -> Floats:
        # Some servers take no more than 32 at a time.
        parts = [texts[start : start + 32] for start in range(0, len(texts), 32)]
        try:
            return np.concatenate([self._pace.send(partial(self._ask, part)) for part in parts])
        except Failure as failure:
            raise ModelError(f"{failure} Check that the model is one for searching text, not for chat.") from failure

    def is_too_long(self, text: str) -> bool:
        return False

    def _ask(self, texts: list[str]) -> Floats:
        raw = self._transport.post("/embeddings", {"model": self._model, "input": texts})
        try:
            entries = sorted(json.loads(raw)["data"], key=lambda entry: entry.get("index") or 0)
            vectors = np.array([entry["embedding"] for entry in entries], dtype=np.float64)
            self._size = self._size or vectors.shape[1]
            return vectors.reshape(len(texts), self._size)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Failure(Action.RETRY, "The provider's reply could not be used to rank texts.") from error

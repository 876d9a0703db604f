"""A model behind an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evenhand.llm.completions import read_completion, usage_in
from evenhand.llm.exchange import THINKING_ALLOWANCE, Answer, Connection, Ending, Request
from evenhand.llm.failures import Action, Failure
from evenhand.llm.replies import ends_a_thought, is_refusal, is_spent_on_thinking, without_thinking
from evenhand.llm.transport import Transport

# No tokenizer makes fewer tokens of a word.
_FEWEST_TOKENS_A_WORD = 0.9


class Endpoint:
    batch_size = 1

    def __init__(self, connection: Connection, key: str, timeout: float) -> None:
        self.connection = connection
        self._transport = Transport(connection.source.base_url, key, timeout)

    def ask(self, requests: Sequence[Request]) -> list[Answer]:
        return [self._ask(request) for request in requests]

    def _ask(self, request: Request) -> Answer:
        connection = self.connection
        try:
            raw = self._transport.post("/chat/completions", _body(request, connection))
            answer = read_completion(raw, request.options)
        except Failure as failure:
            if failure.action is Action.REFUSED:
                return Answer(Ending.REFUSED, str(failure), raw=failure.raw)
            if failure.action is not Action.NEEDS_ROOM:
                raise
            answer = Answer(Ending.CUT_OFF, "", raw=failure.raw)
        usage, is_cut_off = usage_in(answer.raw), answer.ending is Ending.CUT_OFF
        if _could_be_a_limit(usage.read) and usage.read < _FEWEST_TOKENS_A_WORD * request.words:
            problem = (
                "The server read only part of the prompt, which is too long for it. Raise its context length (in "
                "Ollama, OLLAMA_CONTEXT_LENGTH), or use shorter documents."
            )
            raise Failure(Action.GIVE_UP, problem, raw=answer.raw)
        if is_cut_off and connection.thinks_aloud and not ends_a_thought(answer.text):
            # The chat template wrote the opening tag, so nothing else shows that this is all thought.
            answer = replace(answer, text=f"<think>{answer.text}")
        is_squeezed = is_spent_on_thinking(answer) or (is_cut_off and usage.thought > 0)
        if is_squeezed and connection.limit_field and not connection.thinking_allowance:
            # Some models think only about harder prompts, so the test of the connection may not have shown it.
            self.connection = connection.model_copy(update={"thinking_allowance": THINKING_ALLOWANCE})
            raise Failure(Action.RETRY, "The model thought for so long that it gave no answer.", raw=answer.raw)
        expects_probabilities = connection.has_probabilities and request.options
        was_refused = answer.ending is Ending.REFUSED or is_refusal(answer.text)
        if expects_probabilities and answer.logprobs is None and without_thinking(answer.text) and not was_refused:
            problem = "The provider did not say how likely each answer was, though it had before. Try again later."
            raise Failure(Action.RETRY, problem, raw=answer.raw)
        return replace(answer, model=usage.model, tokens_written=usage.written)


def _could_be_a_limit(tokens: int) -> bool:
    """A server may also leave out of its count what it had cached. A context's length is a round number."""
    return tokens >= 250 and (tokens % 100 == 0 or abs(tokens - 256 * round(tokens / 256)) <= 8)


def _body(request: Request, connection: Connection) -> dict[str, Any]:
    body = {**connection.parameters, "model": connection.source.model, "messages": request.messages}
    if not request.options:
        body = {name: value for name, value in body.items() if "logprobs" not in name}
    if connection.limit_field:
        body[connection.limit_field] = request.max_tokens + connection.thinking_allowance
    if request.allowed:
        answer = {"type": "string", "enum": list(request.allowed)}
        schema = {"type": "object", "properties": {"answer": answer}, "required": ["answer"]}
        described = {"name": "answer", "strict": True, "schema": schema | {"additionalProperties": False}}
        body["response_format"] = {"type": "json_schema", "json_schema": described}
    return body

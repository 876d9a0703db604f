"""From the body of a chat completion to an answer."""

import json
import math
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from evenhand.llm.exchange import Answer, Ending
from evenhand.llm.failures import Action, Failure, classify
from evenhand.llm.replies import bare

_OUTSIDE_THE_LIST = -9999


@dataclass(frozen=True)
class Usage:
    """The model that answered, and its tokens. Those ``written`` include those ``thought``."""

    model: str = ""
    read: int = 0
    written: int = 0
    thought: int = 0


def read_completion(raw: str, options: tuple[str, ...]) -> Answer:
    try:
        body = json.loads(raw)
        if error := body.get("error") or body["choices"][0].get("error"):
            raise _failure_in(error)
        choice = body["choices"][0]
        finish, message = choice.get("finish_reason"), choice.get("message") or {}
        text = _text(message.get("content"))
        if finish == "error":
            raise Failure(Action.RETRY, "The provider broke off its reply with an error. Try again later.", raw=raw)
        if message.get("refusal") or str(finish).startswith(("content_filter", "refusal")):
            return Answer(Ending.REFUSED, _text(message.get("refusal")) or text, raw=raw)
        if not text.strip() and finish != "length":
            raise ValueError("no text")
        tokens = (choice.get("logprobs") or {}).get("content") or ()
        ending = Ending.CUT_OFF if finish == "length" else Ending.COMPLETE
        return Answer(ending, text, *_first_word(tokens if options else (), options), raw=raw)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        problem = "The provider's reply was empty or could not be read. Check the address and the model's name."
        raise Failure(Action.RETRY, problem, raw=raw) from error


def usage_in(raw: str) -> Usage:
    """Whatever is missing or is no count is 0."""
    try:
        body = json.loads(raw)
        usage, model = body.get("usage") or {}, _text(str(body.get("model") or ""))[:200]
        read, written, total = (int(usage.get(f"{part}_tokens") or 0) for part in ("prompt", "completion", "total"))
        thought = int((usage.get("completion_tokens_details") or {}).get("reasoning_tokens") or 0)
    except (ValueError, TypeError, AttributeError, OverflowError):
        return Usage()
    # Gemini bills its thinking, and counts it only in the total.
    hidden = max(total - read - written, 0) if read else 0
    return Usage(model, read, written + hidden, max(thought, hidden))


def _failure_in(error: Any) -> Failure:
    """OpenRouter reports with a status of 200 what went wrong further on."""
    code = error.get("code") if isinstance(error, dict) else None
    return classify(code if isinstance(code, int) and code >= 400 else 502, {}, json.dumps({"error": error}))


def _text(content: Any) -> str:
    if isinstance(content, list):
        content = "".join(part.get("text", "") for part in content)
    # JSON can spell half of a surrogate pair, which could not be saved.
    return str((content or "").encode("utf-8", "replace").decode())


def _first_word(tokens: Any, options: tuple[str, ...]) -> tuple[dict[str, float] | None, float | None]:
    """The options' log-probabilities where the reply's first word begins, and the most that an absent one has."""
    first = next((token for token in tokens if any(map(str.isalnum, bare(token["token"])))), None)
    if first is None or not first.get("top_logprobs"):
        return None, None
    entries = first["top_logprobs"]
    if any(math.isnan(entry["logprob"]) or entry["logprob"] > 0.01 for entry in entries):
        raise ValueError("not a log-probability")
    listed = [(entry["token"], float(entry["logprob"])) for entry in entries if entry["logprob"] > _OUTSIDE_THE_LIST]
    if not listed:
        return None, None
    spellings = defaultdict(list)
    for token, logprob in listed:
        spellings[bare(token)].append(logprob)
    # What the list leaves over is a tighter bound, unless it is so small that rounding decides it.
    left_over = 1 - sum(math.exp(logprob) for _, logprob in listed)
    unlisted = min(min(logprob for _, logprob in listed), math.log(max(left_over, 1e-6)))
    return {option: float(np.logaddexp.reduce(spellings[option])) for option in options if spellings[option]}, unlisted

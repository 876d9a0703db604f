"""Examples for fine-tuning, as JSON Lines in the conversational formats that TRL loads."""

import json
from collections.abc import Iterable

MIME = "application/jsonl"


def chat_jsonl(examples: Iterable[tuple[str, str, str]]) -> bytes:
    """From a system prompt, which may be blank, a prompt and a reply each."""
    return _lines({"messages": [*_asking(system, prompt), *_reply(reply)]} for system, prompt, reply in examples)


def preference_jsonl(examples: Iterable[tuple[str, str, str, str]]) -> bytes:
    """From a system prompt, a prompt, the better reply and the worse one."""
    return _lines(
        {"prompt": _asking(system, prompt), "chosen": _reply(chosen), "rejected": _reply(rejected)}
        for system, prompt, chosen, rejected in examples
    )


def _asking(system: str, prompt: str) -> list[dict[str, str]]:
    opening = [{"role": "system", "content": system}] if system else []
    return [*opening, {"role": "user", "content": prompt}]


def _reply(text: str) -> list[dict[str, str]]:
    return [{"role": "assistant", "content": text}]


def _lines(rows: Iterable[object]) -> bytes:
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()

"""Roughly what a plan will take, before anything is spent."""

from dataclasses import dataclass
from itertools import pairwise
from os.path import commonprefix

from evenhand.llm.exchange import Connection, Plan

_CHARACTERS_A_TOKEN = 4.4
_FRAMING_TOKENS = 10
_FREE_REPLY_TOKENS = 150
# On a processor, writing a token in a batch takes about this many times as long as reading one.
_WRITING_COST = 4


@dataclass(frozen=True)
class Forecast:
    requests: int
    tokens_in: int
    tokens_out: int
    seconds: float

    def cost(self, price_in: float, price_out: float) -> float:
        """Prices are for a million tokens."""
        return (self.tokens_in * price_in + self.tokens_out * price_out) / 1e6


def forecast(plan: Plan, connection: Connection, concurrency: int, answered: int = 0) -> Forecast:
    prompts = [question.system + question.prompt for question in plan.questions]
    reasoned = [question for question in plan.questions if question.follow_up]
    second_turns = sum(
        (len(question.prompt) + len(question.follow_up)) / _CHARACTERS_A_TOKEN + _FREE_REPLY_TOKENS + _FRAMING_TOKENS
        for question in reasoned
    )
    tokens_in = sum(map(len, prompts)) / _CHARACTERS_A_TOKEN + _FRAMING_TOKENS * len(prompts) + second_turns
    free = len(reasoned) + sum(not question.options for question in plan.questions)
    written = _FREE_REPLY_TOKENS * free
    tokens_out = plan.repeats * written + plan.requests * connection.reply_tokens
    if connection.source.is_local:
        beginnings = map(commonprefix, pairwise(sorted(prompts)))
        shared = sum(map(len, beginnings)) / _CHARACTERS_A_TOKEN
        seconds = (tokens_in - shared + _WRITING_COST * written) * connection.seconds_per_token
    else:
        # A free reply takes about as long as five short ones.
        turns = plan.requests + 4 * plan.repeats * free
        seconds = turns * connection.seconds_per_request / concurrency
    left = 1 - answered / plan.requests
    tokens = round(left * tokens_in * plan.repeats), round(left * tokens_out)
    return Forecast(plan.requests - answered, *tokens, left * seconds)

"""Roughly what a plan will take, before anything is spent."""

from dataclasses import dataclass
from itertools import pairwise
from os.path import commonprefix

from evenhand.llm.exchange import WORDS_A_TOKEN, Connection, Plan, Way
from evenhand.llm.ways import way_for

_CHARACTERS_A_TOKEN = 4.4
_FRAMING_TOKENS = 10
# How much of its limit a free reply uses.
_FULLNESS = 0.75
# On a processor, writing a token in a batch takes about this many times as long as reading one.
_WRITING_COST = 4
# At an endpoint, writing this many tokens takes about as long as a whole short request.
_TOKENS_A_SHORT_REPLY = 37.5


@dataclass(frozen=True)
class Forecast:
    requests: int
    tokens_in: int
    tokens_out: int
    seconds: float

    @property
    def words(self) -> int:
        """Those that the model reads and those that it writes."""
        return round((self.tokens_in + self.tokens_out) * WORDS_A_TOKEN)

    def cost(self, price_in: float, price_out: float) -> float:
        """Prices are for a million tokens."""
        return (self.tokens_in * price_in + self.tokens_out * price_out) / 1e6


def forecast(plan: Plan, connection: Connection, concurrency: int, answered: int = 0) -> Forecast:
    requests = tokens_in = written = answering = 0.0
    for question in plan.questions:
        prompt = len(question.system + question.prompt) / _CHARACTERS_A_TOKEN + _FRAMING_TOKENS
        way, free = way_for(question, connection), _FULLNESS * question.reply_tokens
        if question.follow_up:
            second_turns, second_turn = 1.0, prompt + free + len(question.follow_up) / _CHARACTERS_A_TOKEN
        else:
            second_turns = connection.follow_ups if way else 0
            second_turn = prompt + connection.reply_tokens + _FRAMING_TOKENS
        requests += 1 + second_turns
        tokens_in += prompt + second_turns * second_turn
        is_closed = bool(question.options) or way is Way.STRUCTURED
        if question.follow_up or not is_closed:
            written += free
        # The test's replies stand for short answers, and for any thinking.
        if is_closed or connection.thinking_allowance:
            answering += (1 + second_turns) * connection.reply_tokens
    if connection.source.is_local:
        beginnings = map(commonprefix, pairwise(sorted(q.system + q.prompt for q in plan.questions)))
        shared = sum(map(len, beginnings)) / _CHARACTERS_A_TOKEN
        seconds = (tokens_in - shared + _WRITING_COST * written) * connection.seconds_per_token
    else:
        turns = requests + written / max(_TOKENS_A_SHORT_REPLY, connection.reply_tokens)
        seconds = plan.repeats * turns * connection.seconds_per_request / concurrency
    tokens_out = written + answering + requests * connection.unforeseen_tokens
    left = 1 - answered / max(plan.requests, 1)
    times = left * plan.repeats
    return Forecast(round(times * requests), round(times * tokens_in), round(times * tokens_out), left * seconds)

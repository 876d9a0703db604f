"""What a run will take, in words."""

from evenhand.llm.exchange import Connection, Plan, Way
from evenhand.llm.forecast import Forecast
from evenhand.llm.notes import as_worded_now
from evenhand.report.numbers import roughly
from evenhand.wording import count, duration

_WAYS = {
    None: "The model gives only its answer.",
    Way.STRUCTURED: "The provider holds the model to a structured reply that can only be one of the answers.",
    Way.IN_WORDS: "The model has room to reply in its own words, and one follow-up asks for the final answer if it "
    "gave none plainly.",
}


def how_answers_are_read(connection: Connection, repeats: int = 1, has_options: bool = True) -> str:
    """Probabilities are of use only for a plan that ``has_options`` of one word each."""
    if connection.has_probabilities and has_options:
        method = "The model says how likely each answer is, so each prompt is asked once."
    else:
        times = count(repeats, "time") if repeats > 1 else "once"
        method = f"{_WAYS[connection.way]} Each prompt is asked {times} and the answers are counted."
    return " ".join([method, *map(as_worded_now, connection.notes)])


def how_it_is_asked(plan: Plan, connection: Connection) -> str:
    if plan.is_free_text:
        return "The model replies in its own words, which are then read."
    return how_answers_are_read(connection, plan.repeats, any(question.options for question in plan.questions))


def describe_forecast(forecast: Forecast) -> str:
    return (
        f"To ask: {count(forecast.requests, 'request')} with about {roughly(forecast.words)} words in all, "
        f"taking about {duration(forecast.seconds)}."
    )


def describe_forecast_in_tokens(forecast: Forecast, prices: tuple[float, float] | None) -> str:
    """For the command, whose users compare it with a provider's bill."""
    cost = f" At your prices it costs about {money(forecast.cost(*prices))}." if prices else ""
    return (
        f"To ask: {count(forecast.requests, 'request')} with about {roughly(forecast.tokens_in)} tokens in "
        f"and {roughly(forecast.tokens_out)} out, taking about {duration(forecast.seconds)}.{cost}"
    )


def money(amount: float) -> str:
    """In whatever currency the prices were."""
    return f"{max(amount, 0.01):,.2f}" if amount else "0"

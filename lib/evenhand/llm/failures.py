"""Deciding what to do about a request that brought no answer."""

import email.utils
import json
import math
import re
import time
from collections.abc import Mapping
from enum import Enum, auto

from evenhand.errors import ModelError
from evenhand.wording import shorten

_QUOTA = re.compile(
    r"""insufficient_quota|credit_balance|credit\ balance|spend_limit_exceeded|billing_(?:not_active|hard_limit)
    |insufficient\ (?:balance|credits|funds)  # insufficient credits""",
    re.VERBOSE,
)
_POLICY = re.compile(
    r"""content_(?:filter|policy)|content\ management\ policy|responsibleaipolicy|invalid_prompt
    |moderation|flagged_input|(?:input|prompt|content)\ (?:was\ |is\ )?flagged  # your input was flagged""",
    re.VERBOSE,
)
_NO_ROOM = re.compile(r"could not finish the message|output limit was reached")
_BAD_KEY = re.compile(r"api[ _]key[ _](?:not valid|invalid|expired)|(?:invalid|incorrect|valid)[ _]api[ _]key")


class Action(Enum):
    RETRY = auto()
    SLOW_DOWN = auto()
    REFUSED = auto()  # by a content filter, which is an answer
    NEEDS_ROOM = auto()  # the limit on the reply was reached, which is an answer too
    GIVE_UP = auto()  # on this request; others may work
    STOP = auto()  # every request would fail


class Failure(ModelError):
    """``wait`` is how many seconds the endpoint asked for, and ``raw`` is its reply."""

    def __init__(self, action: Action, message: str, status: int = 0, wait: float | None = None, raw: str = "") -> None:
        super().__init__(message)
        self.action, self.status, self.wait, self.raw = action, status, wait, raw


def classify(status: int, headers: Mapping[str, str], body: str) -> Failure:
    """For a reply that is an HTTP error or a redirect."""
    text = body.casefold()
    if status == 402 or (status in (400, 403, 429) and _QUOTA.search(text)):
        action, message = Action.STOP, "The account's quota or credit is used up. Add credit or raise its limit."
    elif status == 401 or (status in (400, 403) and _BAD_KEY.search(text)):
        action, message = Action.STOP, "The provider did not accept the API key. Check the key and the address."
    elif status == 429:
        action, message = Action.SLOW_DOWN, "The provider keeps asking Evenhand to slow down. Try again later."
    elif status in (400, 403, 422) and _POLICY.search(text):
        action, message = Action.REFUSED, "The provider's content filter refused the prompt."
    elif status == 400 and _NO_ROOM.search(text):
        action, message = Action.NEEDS_ROOM, "The model ran out of room for its reply."
    elif status == 403:
        action, message = Action.STOP, "The provider refused access. Check that the API key may use this model."
    elif status in (404, 405):
        action, message = Action.STOP, "There is no such model at this address. Check both; addresses often end in /v1."
    elif status < 400:
        action, message = Action.STOP, "The address redirects elsewhere, and the key is not sent on. Use the final one."
    elif status in (408, 409, 425) or status >= 500:
        action, message = Action.RETRY, "The provider had an error of its own. Try again later."
    else:
        action, message = Action.GIVE_UP, "The provider rejected the request. Check the model's name."
    # A reply about a wrong key often quotes part of it.
    said = "" if status == 401 else _reason(body)
    theirs = (
        f'The provider reported error {status} and said: "{said}"' if said else f"The provider reported error {status}."
    )
    return Failure(action, f"{message} ({theirs})", status, _wait(headers), body)


def _reason(body: str) -> str:
    try:
        value = json.loads(body)
    except ValueError:
        return "" if "<" in body else shorten(" ".join(body.split()), 200)
    value = value[0] if isinstance(value, list) and value else value  # Gemini wraps its error in a list
    for key in ("error", "message", "detail"):
        value = value.get(key, value) if isinstance(value, dict) else value
    return shorten(" ".join(str(value).split()), 200)


def _wait(headers: Mapping[str, str]) -> float | None:
    for name, seconds in (("retry-after-ms", 0.001), ("retry-after", 1)):
        try:
            if math.isfinite(wait := float(headers.get(name, "")) * seconds):
                return max(wait, 0)
        except ValueError:
            if date := email.utils.parsedate_tz(headers.get(name, "")):
                return max(email.utils.mktime_tz(date) - time.time(), 0)
    return None

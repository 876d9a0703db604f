"""Posting to an OpenAI-compatible endpoint, within a time that bounds the whole request."""

import asyncio
import threading
import weakref
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import openai

from evenhand.llm.failures import Action, Failure, classify

_HEADERS_SENT = {"host", "accept", "accept-encoding", "connection", "content-length", "content-type", "user-agent"}
_SHORTEST_SECRET = 8


class Transport:
    """The client is asynchronous because httpx times each read, so a server that trickles could hold one for ever."""

    def __init__(self, base_url: str, key: str, timeout: float) -> None:
        self._base_url, self._key, self._timeout = base_url, key, timeout

        async def set_headers(request: Any) -> None:
            """The SDK adds OpenAI's organisation and other headers from the environment, whatever the address."""
            for name in set(request.headers) - _HEADERS_SENT:
                del request.headers[name]
            request.headers["Authorization"] = f"Bearer {key or 'none'}"

        # The SDK's own retries could not be cancelled, and would repeat a request after the quota is spent.
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key=key or "none",
            max_retries=0,
            timeout=openai.Timeout(None, connect=10),
            http_client=openai.DefaultAsyncHttpxClient(follow_redirects=False, event_hooks={"request": [set_headers]}),
        )
        weakref.finalize(self, _close, self._client, _loop()).atexit = False

    def post(self, path: str, body: dict[str, Any]) -> str:
        """The reply's body, or a ``Failure``."""
        request = asyncio.wait_for(self._client.post(path, cast_to=str, body=body), self._timeout)
        try:
            return self._without_key(asyncio.run_coroutine_threadsafe(request, _loop()).result())
        except openai.APIStatusError as error:
            raise classify(error.status_code, error.response.headers, self._without_key(error.response.text)) from None
        except (TimeoutError, openai.APITimeoutError):
            raise Failure(Action.RETRY, "The provider did not answer in time. Try again later.") from None
        except openai.APIError:
            host = urlsplit(self._base_url).netloc
            raise Failure(Action.RETRY, f"{host} could not be reached. Check the address and the network.") from None

    def _without_key(self, text: str) -> str:
        """Replies are saved, and some quote the key. A short placeholder such as 'none' may be an ordinary word."""
        return text.replace(self._key, "[key]") if len(self._key) >= _SHORTEST_SECRET else text


_STARTING = threading.Lock()


def _loop() -> asyncio.AbstractEventLoop:
    with _STARTING:
        return _started_loop()


@cache
def _started_loop() -> asyncio.AbstractEventLoop:
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def _close(client: openai.AsyncOpenAI, loop: asyncio.AbstractEventLoop) -> None:
    asyncio.run_coroutine_threadsafe(client.close(), loop)

"""Posting to an OpenAI-compatible endpoint, within a time that bounds the whole request."""

import asyncio
import threading
import weakref
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2

from evenhand.llm.failures import Action, Failure, classify

_SHORTEST_SECRET = 8


class Transport:
    """The client is asynchronous because httpx times each read, so a server that trickles could hold one for ever."""

    def __init__(self, base_url: str, key: str, timeout: float) -> None:
        self._base_url, self._key, self._timeout = base_url, key, timeout
        # Without a key, some servers still want the header.
        headers = {"Authorization": f"Bearer {key or 'none'}"}
        limits = httpx2.Limits(max_connections=None, max_keepalive_connections=None)
        self._client = httpx2.AsyncClient(headers=headers, limits=limits, timeout=httpx2.Timeout(None, connect=10))
        weakref.finalize(self, _close, self._client, _loop()).atexit = False

    def post(self, path: str, body: dict[str, Any]) -> str:
        """The reply's body, or a ``Failure``. A redirect is not followed, so the key goes nowhere else."""
        request = asyncio.wait_for(self._client.post(self._base_url + path, json=body), self._timeout)
        try:
            reply = asyncio.run_coroutine_threadsafe(request, _loop()).result()
        except (TimeoutError, httpx2.TimeoutException):
            raise Failure(Action.RETRY, "The provider did not answer in time. Try again later.") from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError):
            host = urlsplit(self._base_url).netloc
            raise Failure(Action.RETRY, f"{host} could not be reached. Check the address and the network.") from None
        if not reply.is_success:
            raise classify(reply.status_code, reply.headers, self._without_key(reply.text))
        return self._without_key(reply.text)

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


def _close(client: httpx2.AsyncClient, loop: asyncio.AbstractEventLoop) -> None:
    asyncio.run_coroutine_threadsafe(client.aclose(), loop)

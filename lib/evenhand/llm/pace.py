"""How fast requests go out, and the one loop that repeats a failed one."""

import random
import threading
import time
from collections.abc import Callable
from typing import TypeVar

from evenhand.llm.failures import Action, Failure

T = TypeVar("T")

ATTEMPTS = 5
RATE_LIMITS_IN_A_ROW = 12
FIRST_WAIT = 0.25
LONGEST_BACKOFF = 60
LONGEST_WAIT = 300


class NotSent(Exception):
    """The run stopped, or reached its cap, before this request had its turn."""


class Pace:
    """Shared by all the requests of a run. A rate limit pauses them all and halves how many go out at once."""

    def __init__(self, concurrency: int, cap: int | None = None) -> None:
        self.sent = 0
        self.reached_cap = False
        self.is_stopped = False
        self._most, self._cap = concurrency, cap
        self._window = float(concurrency)
        self._in_flight = self._limits_in_a_row = 0
        self._paused_until = self._slowed_at = 0.0
        self._changed = threading.Condition()

    def stop(self) -> None:
        with self._changed:
            self.is_stopped = True
            self._changed.notify_all()

    def send(self, ask: Callable[[], T], requests: int = 1) -> T:
        """Raises the last ``Failure`` when the attempts are used up, or ``NotSent``."""
        errors = 0
        not_before = 0.0
        while True:
            began = self._take_turn(requests, not_before)
            try:
                result = ask()
            except Failure as failure:
                if failure.action is Action.SLOW_DOWN:
                    self._slow_down(began, failure.wait, requests)
                if self._limits_in_a_row >= RATE_LIMITS_IN_A_ROW or (failure.wait or 0) > LONGEST_WAIT:
                    failure.action = Action.STOP
                if failure.action is Action.STOP:
                    self.stop()
                if failure.action is Action.RETRY and errors + 1 < ATTEMPTS:
                    errors += 1
                    not_before = time.monotonic() + max(failure.wait or 0, _backoff(errors))
                elif failure.action is not Action.SLOW_DOWN:
                    raise
            else:
                self._speed_up()
                return result
            finally:
                with self._changed:
                    self._in_flight -= 1
                    self._changed.notify_all()

    def _take_turn(self, requests: int, not_before: float) -> float:
        with self._changed:
            while not self.is_stopped:
                wait = max(self._paused_until, not_before) - time.monotonic()
                if wait > 0 or self._in_flight >= int(self._window):
                    self._changed.wait(wait if wait > 0 else None)
                elif self._cap is not None and self.sent + requests > self._cap:
                    self.reached_cap = True
                    self.stop()
                else:
                    self._in_flight, self.sent = self._in_flight + 1, self.sent + requests
                    return time.monotonic()
        raise NotSent

    def _slow_down(self, began: float, wait: float | None, requests: int) -> None:
        with self._changed:
            self.sent -= requests  # a request that was turned away cost nothing
            # Requests that were already out when the first of them was turned away tell nothing new.
            if began >= self._slowed_at:
                self._window, self._slowed_at = max(self._window / 2, 1), time.monotonic()
                self._limits_in_a_row += 1
            pause = _backoff(self._limits_in_a_row) if wait is None else wait
            self._paused_until = max(self._paused_until, time.monotonic() + pause)

    def _speed_up(self) -> None:
        with self._changed:
            self._window, self._limits_in_a_row = min(self._window + 1 / self._window, self._most), 0


def _backoff(failures: int) -> float:
    return min(FIRST_WAIT * 2.0 ** min(failures - 1, 10), LONGEST_BACKOFF) * random.uniform(1, 1.5)

"""Rate limits. They are counted in each worker's memory, so they are cheap and approximate."""

import math
from collections import Counter
from time import monotonic

from flask import Flask, abort, request, session

from app.settings import Settings

# Short, so that whoever is refused is not refused for long.
_WINDOW_SECONDS = 6
_FREE = ("static", "hosting.healthz")


class Allowance:
    """So many of something for each key, renewed every so many seconds."""

    def __init__(self, limit: int, seconds: float) -> None:
        self._limit, self._seconds = limit, seconds
        self._spent: Counter[str] = Counter()
        self._renews_at = 0.0

    def exhausted(self, key: str) -> bool:
        return self._current()[key] >= self._limit

    def spend(self, key: str) -> None:
        self._current()[key] += 1

    def _current(self) -> Counter[str]:
        if (now := monotonic()) >= self._renews_at:
            self._spent, self._renews_at = Counter(), now + self._seconds
        return self._spent


def install(app: Flask, settings: Settings) -> None:
    """Call before the visitor's own hooks, which give a newcomer an id."""
    visitors, addresses = _a_minute(settings.visitor_rate), _a_minute(settings.address_rate)

    def throttle() -> None:
        charges = []
        if settings.visitor_rate and "visitor" in session:
            charges.append((visitors, session["visitor"]))
        if settings.address_rate:
            charges.append((addresses, request.remote_addr))
        # A refused request costs nothing, or one student's flood would use up the whole school's allowance.
        if any(allowance.exhausted(key) for allowance, key in charges):
            abort(429)
        for allowance, key in charges:
            allowance.spend(key)

    app.before_request(lambda: None if request.endpoint in _FREE else throttle())


def _a_minute(rate: int) -> Allowance:
    return Allowance(math.ceil(rate * _WINDOW_SECONDS / 60), _WINDOW_SECONDS)

"""How often a caller may do each costly thing. Counts are in memory, so they are per worker."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum

from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.errors import RateLimited


class Rate(Enum):
    """What is counted, and how many are allowed. docs/limits.md lists these."""

    ACTIONS = ("actions", "1000 per 5 seconds")
    NEW_GAMES = ("new games", "120 per minute")
    HINTS = ("hints", "1200 per minute")
    SEARCHES = ("solver searches", "20 per minute")
    CHANGES = ("changes to names, tokens and leagues", "60 per minute")
    EXPORTS = ("exports", "10 per 10 minutes")
    NEW_PLAYERS = ("new players from this address", "300 per hour")
    SEARCHES_BY_ADDRESS = ("solver searches from this address", "120 per minute")
    RECORDED_ACTIONS = ("recorded actions for this address", "600000 per minute")
    PASSWORDS = ("password attempts from this address", "300 per 10 minutes")
    FAILED_SIGN_INS = ("failed sign-ins to this name from this address", "10 per 10 minutes")
    FAILED_SIGN_INS_BY_NAME = ("failed sign-ins to this name", "100 per hour")

    def __init__(self, what: str, allowance: str) -> None:
        self.what = what
        self.allowance = allowance
        self.limit = parse(allowance)


class RateLimiter:
    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._windows = FixedWindowRateLimiter(MemoryStorage())
        self._searching: set[str] = set()

    def spend(self, rate: Rate, key: str, cost: int = 1) -> None:
        if self.enabled and not self._windows.hit(rate.limit, rate.name, key, cost=cost):
            reset_at = self._windows.get_window_stats(rate.limit, rate.name, key).reset_time
            wait = max(1, math.ceil(reset_at - time.time()))
            detail = f"Too many {rate.what}: the limit is {rate.allowance}. Try again in {wait} s."
            raise RateLimited(detail, retry_after=wait)

    def forget(self, rate: Rate, key: str) -> None:
        self._windows.clear(rate.limit, rate.name, key)

    @contextmanager
    def one_search(self, player_id: str) -> Iterator[None]:
        """A player has one place in the solver's queue, so that nobody can fill it."""
        if self.enabled and player_id in self._searching:
            raise RateLimited("The solver is still at work on your last request.", retry_after=2)
        self._searching.add(player_id)
        try:
            yield
        finally:
            self._searching.discard(player_id)

"""How often a caller may do each costly thing."""

import asyncio
import math
import threading
import time
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from weakref import WeakValueDictionary

from app.core import reasons
from app.core.errors import RateLimited
from app.core.i18n.durations import in_words
from spider_daily.messages import Phrase

# So few that right guesses under way, which count until they are known, do not use up an address's allowance.
GUESSES_AT_A_TIME = 8


class Rate(Enum):
    """What is counted, and how many are allowed in how many seconds. docs/limits.md lists these."""

    ACTIONS = (Phrase("too_many_actions_sent", "Too many actions."), 1000, 5)
    NEW_GAMES = (Phrase("too_many_new_games", "Too many new games."), 120, 60)
    HINTS = (Phrase("too_many_hints", "Too many hints."), 1200, 60)
    SEARCHES = (Phrase("too_many_searches", "Too many solver searches."), 20, 60)
    REPORTS = (Phrase("too_many_reports", "Too many new reports."), 12, 60)
    TRIES = (Phrase("too_many_tries", "Too many tries at puzzles and mistakes."), 120, 60)
    CHANGES = (
        Phrase("too_many_changes", "Too many changes to names, tokens, leagues and tournaments."),
        60,
        60,
    )
    EXPORTS = (Phrase("too_many_exports", "Too many exports."), 10, 600)
    SPREADSHEETS = (Phrase("too_many_spreadsheets", "Too many spreadsheets."), 60, 600)
    ROUNDS = (Phrase("too_many_new_rounds", "Too many rounds of new tournaments."), 120, 60)
    RECORDED_ACTIONS = (Phrase("too_many_recorded_actions", "Too many recorded actions."), 600_000, 60)
    SIGN_INS = (Phrase("too_many_sign_ins", "Too many sign-ins to this account."), 30, 60)
    SIGN_ONS = (Phrase("too_many_sign_ons", "Too many steps of single sign-on from this address."), 2000, 600)
    NEW_PLAYERS = (Phrase("too_many_new_players", "Too many new players from this address."), 900, 3 * 3600)
    OWN_GUESSES = (Phrase("too_many_own_guesses", "Too many wrong passwords and codes."), 20, 600)
    PASSWORDS = (Phrase("too_many_passwords", "Too many wrong passwords from this address."), 300, 600)
    LINK_CODES = (
        Phrase("too_many_link_codes", "Too many wrong slips and links from this address."),
        300,
        600,
    )
    SHORT_CODES = (Phrase("too_many_short_codes", "Too many wrong short codes from this address."), 200, 600)
    DEVICE_CODES = (
        Phrase("too_many_device_codes", "Too many wrong device codes from this address."),
        30,
        600,
    )
    FAILED_SIGN_INS = (
        Phrase("too_many_failed_sign_ins", "Too many failed sign-ins to this name from this address."),
        10,
        600,
    )
    FAILED_SIGN_INS_BY_NAME = (
        Phrase("too_many_failed_sign_ins_by_name", "Too many failed sign-ins to this name."),
        100,
        3600,
    )

    def __init__(self, phrase: Phrase, most: int, seconds: int) -> None:
        self.phrase = phrase
        self.most = most
        self.seconds = seconds


@dataclass(slots=True)
class _Window:
    ends_at: float
    spent: int = 0


class RateLimiter:
    """Fixed windows on the monotonic clock. The `limits` library uses the system clock, which can be set back."""

    def __init__(self, *, enabled: bool) -> None:
        self.enabled = enabled
        self._lock = threading.Lock()
        # A rate's windows are all of one length, so they end in the order in which they were opened.
        self._windows: dict[Rate, OrderedDict[str, _Window]] = {rate: OrderedDict() for rate in Rate}
        self._searching: set[str] = set()
        self._guessing: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()
        self._dealing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def spend(self, rate: Rate, key: str, cost: int = 1) -> None:
        if not self.enabled:
            return
        with self._lock:
            now, windows = time.monotonic(), self._windows[rate]
            while windows and next(iter(windows.values())).ends_at <= now:
                windows.popitem(last=False)
            window = windows.setdefault(key, _Window(now + rate.seconds))
            window.spent += cost
            if window.spent <= rate.most:
                return
        wait = min(math.ceil(window.ends_at - now), rate.seconds)
        # The figures are for programs, and the words for people.
        figures = {"most": rate.most, "seconds": rate.seconds, "wait": wait}
        words = {"cause": rate.phrase(), "period": in_words(rate.seconds), "pause": in_words(wait)}
        raise RateLimited(reasons.RATE_EXCEEDED(**figures, **words), retry_after=wait)

    def refund(self, rate: Rate, key: str) -> None:
        """For a rate that counts failures. Spending first makes tries that run at the same time all count."""
        with self._lock:
            if window := self._windows[rate].get(key):
                window.spent = max(0, window.spent - 1)

    def forget(self, rate: Rate, key: str) -> None:
        with self._lock:
            self._windows[rate].pop(key, None)

    def few_guesses(self, address: str) -> asyncio.Semaphore:
        """An address's further guesses and passwords wait their turn, so that it cannot fill the queue for hashing."""
        return self._guessing.setdefault(address, asyncio.Semaphore(GUESSES_AT_A_TIME))

    @contextmanager
    def one_search(self, player_id: str) -> Iterator[None]:
        """A player has one place in the solver's queue, so that nobody can fill it."""
        if self.enabled and player_id in self._searching:
            raise RateLimited(reasons.ONE_SEARCH_AT_A_TIME(), retry_after=2)
        self._searching.add(player_id)
        try:
            yield
        finally:
            self._searching.discard(player_id)

    def one_deal(self, player_id: str) -> asyncio.Lock:
        """The same for winnable deals. They are quick, so a player's next one waits and is not refused."""
        return self._dealing.setdefault(player_id, asyncio.Lock())

"""The long-lived parts of a worker."""

import asyncio
from dataclasses import dataclass, field
from datetime import date
from weakref import WeakValueDictionary

from app.core.clock import Clock, Millis, day_at
from app.core.db.database import Database
from app.core.engine.client import EngineClient
from app.core.settings import Settings
from app.core.throttling.known_tokens import KnownTokens
from app.core.throttling.rates import RateLimiter


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    db: Database
    engine: EngineClient
    rates: RateLimiter
    cookie_names: tuple[str, ...]
    """Of the sign-in cookie. The first is the one that is set."""
    known_tokens: KnownTokens = field(default_factory=KnownTokens)
    downloading: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a part of an export is made, so that all of them together take one reader."""
    job_added: asyncio.Event = field(default_factory=asyncio.Event)
    """Set it to have this worker look for jobs at once."""
    awaited_jobs: WeakValueDictionary[tuple[str, str], asyncio.Event] = field(
        default_factory=WeakValueDictionary
    )
    """By the kind's label and the key, for requests that wait: the runner sets it when that job has ended."""

    def today(self) -> date:
        return self.day_at(self.clock())

    def day_at(self, moment: Millis) -> date:
        return day_at(moment, self.settings.timezone)

"""The long-lived parts of a worker."""

import asyncio
from dataclasses import dataclass, field
from datetime import date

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
    known_tokens: KnownTokens = field(default_factory=KnownTokens)
    settling: asyncio.Lock = field(default_factory=asyncio.Lock)
    downloading: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while a part of a long download is made, so that all of them together take one reader."""
    job_added: asyncio.Event = field(default_factory=asyncio.Event)
    """Set it to have this worker look for jobs at once."""

    def today(self) -> date:
        return self.day_at(self.clock())

    def day_at(self, moment: Millis) -> date:
        return day_at(moment, self.settings.timezone)

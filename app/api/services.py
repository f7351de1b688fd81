"""The long-lived parts of a worker."""

import asyncio
from dataclasses import dataclass, field
from datetime import date

from app.api.rates import RateLimiter
from app.clock import Clock, day_at
from app.db.database import Database
from app.settings import Settings
from app.solver.process import Solver


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    clock: Clock
    db: Database
    solver: Solver
    rates: RateLimiter
    settling: asyncio.Lock = field(default_factory=asyncio.Lock)

    def today(self) -> date:
        return day_at(self.clock(), self.settings.timezone)

"""The long-lived parts of a worker."""

from dataclasses import dataclass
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

    def today(self) -> date:
        return day_at(self.clock(), self.settings.timezone)

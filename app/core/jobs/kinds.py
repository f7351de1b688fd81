"""The kinds of job. Each feature has the function that does its own, and `app.main` pairs them up."""

from enum import Enum
from typing import Literal

from spider_engine.process.protocol import Component

# A worker runs one job of each lane at a time, so a long one holds up only its own lane.
JobLane = Literal["database", "report", "rounds", "solver"]


class JobKind(Enum):
    """In a lane, `URGENT` ones go first and the rest take turns. A label is stored, so it is for good."""

    PLAN_DAILIES = ("plan_dailies", "database", None)
    SETTLE = ("settle", "database", None)
    DELETE_PLAYER = ("erase", "database", None)
    SYNC_RESULTS = ("restate", "database", None)
    PACK = ("pack", "database", None)
    REPORT = ("report", "report", "expert")
    ROUNDS = ("rounds", "rounds", "solver")
    TODAYS_DAILY = ("todays_daily", "solver", "solver")
    DAILY_HOUSE = ("daily_house", "solver", "expert")
    LUCK = ("luck", "solver", "solver")
    COMING_DAILY = ("coming_daily", "solver", "solver")
    COMING_HOUSE = ("coming_house", "solver", "expert")
    CHALLENGE_HOUSE = ("challenge_house", "solver", "expert")
    GRADED_DEALS = ("graded_deals", "solver", "expert")
    AGREEMENT = ("agreement", "solver", "expert")
    # For what an earlier release stored.
    OLD_GUESTS = ("old_guests", "database", None)
    OLD_LUCK = ("old_luck", "solver", "solver")
    OLD_HOUSE = ("old_house", "solver", "expert")

    def __init__(self, label: str, lane: JobLane, need: Component | None) -> None:
        self.label = label
        self.lane = lane
        self.need = need
        """What the solver's process must have loaded."""


# In this order. There are only so many of these, so they cannot starve the rest.
URGENT = (JobKind.PLAN_DAILIES, JobKind.SETTLE, JobKind.TODAYS_DAILY, JobKind.DAILY_HOUSE)

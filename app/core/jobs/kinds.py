"""The kinds of job. Each feature has the function that does its own, and `app.main` pairs them up."""

from enum import Enum
from typing import Literal

from spider_engine.process.protocol import Component

# A worker runs one job of each lane at a time, so a long one holds up only its own lane.
JobLane = Literal["database", "backup", "report", "rounds", "engine", "announcements"]


class JobKind(Enum):
    """In a lane, `URGENT` ones go first and the rest share the time. A label is stored, so it is for good."""

    CLOCK_SET_BACK = ("clock_set_back", "database", None)
    NOTE_UPTIME = ("note_uptime", "database", None)
    PLAN_DAILIES = ("plan_dailies", "database", None)
    EXPIRE_GAMES = ("expire_games", "database", None)
    DELETE_PLAYER = ("erase", "database", None)
    SYNC_RESULTS = ("restate", "database", None)
    PACK = ("pack", "database", None)
    PLAN_ANNOUNCEMENTS = ("plan_announcements", "database", None)
    ANNOUNCE = ("announce", "announcements", None)
    BACKUP = ("backup", "backup", None)
    REPORT = ("report", "report", "expert")
    ROUNDS = ("rounds", "rounds", "solver")
    TODAYS_DAILY = ("todays_daily", "engine", "solver")
    DAILY_HOUSE = ("daily_house", "engine", "expert")
    LUCK = ("luck", "engine", "solver")
    COMING_DAILY = ("coming_daily", "engine", "solver")
    COMING_HOUSE = ("coming_house", "engine", "expert")
    CHALLENGE_HOUSE = ("challenge_house", "engine", "expert")
    GRADED_DEALS = ("graded_deals", "engine", "expert")
    AGREEMENT = ("agreement", "engine", "expert")
    # For what an earlier release stored.
    OLD_GUESTS = ("old_guests", "database", None)
    OLD_LUCK = ("old_luck", "engine", "solver")
    OLD_HOUSE = ("old_house", "engine", "expert")

    def __init__(self, label: str, lane: JobLane, need: Component | None) -> None:
        self.label = label
        self.lane = lane
        self.need = need
        """What the engine must have loaded."""


# In this order. There are only so many of these, so they cannot starve the rest.
URGENT = (
    JobKind.CLOCK_SET_BACK,
    JobKind.NOTE_UPTIME,
    JobKind.PLAN_DAILIES,
    JobKind.EXPIRE_GAMES,
    JobKind.TODAYS_DAILY,
    JobKind.DAILY_HOUSE,
)
# The site has one job of each of these kinds, with an empty key. It is never given up, however often it fails.
RECURRING = (
    JobKind.NOTE_UPTIME,
    JobKind.PLAN_DAILIES,
    JobKind.EXPIRE_GAMES,
    JobKind.BACKUP,
    JobKind.PLAN_ANNOUNCEMENTS,
)

import datetime as dt
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from app.api.schemas import Answer, ModeBody, Parameters
from app.contests.model import ContestState
from app.games.views import Status
from app.rules.variants import SuitCount, VariantId

MAX_DURATION_S = 7 * 24 * 3600
MONTH_PATTERN = r"^2[0-9]{3}-(0[1-9]|1[0-2])$"


def _calendar_day(text: object) -> dt.date:
    # Left to pydantic, a number would pass as a timestamp.
    try:
        day = dt.date.fromisoformat(str(text))
    except ValueError:
        raise ValueError("must be a date such as 2026-12-25") from None
    if not 2000 <= day.year < 3000:
        raise ValueError("must be in the years 2000 to 2999")
    return day


Day = Annotated[dt.date, BeforeValidator(_calendar_day)]


class DayParameters(Parameters):
    date: Day | None = None
    """Today if absent."""


class MonthParameters(Parameters):
    month: str | None = Field(default=None, pattern=MONTH_PATTERN, examples=["2026-12"])
    """This month if absent."""


class NewChallenge(ModeBody):
    duration_s: int = Field(default=24 * 3600, ge=30, le=MAX_DURATION_S)


class OwnEntry(Answer):
    game: str
    status: Status


class ContestView(Answer):
    id: str = Field(examples=["2026-12-25-spider-2"])
    kind: Literal["daily", "challenge"]
    title: str = Field(examples=["Spider, 2 suits"])
    variant: VariantId
    suits: SuitCount
    day: dt.date | None
    state: ContestState
    """`closing`: no new ranked games, but those begun go on."""
    opens_at: dt.datetime
    closes_at: dt.datetime
    final_at: dt.datetime
    commitment: str
    """The SHA-256 of `ID:SEED`, published before anyone plays."""
    par: int
    """The number of actions in the solver's win."""
    seed: str | None
    """Null until final."""
    solution: list[str] | None
    """Null until final."""
    rematch: str | None
    """The id of the challenge that follows this one."""
    entry: OwnEntry | None
    """Your ranked game, if you sent a token and have one."""


class Daily(Answer):
    date: dt.date
    contests: list[ContestView]


class Challenges(Answer):
    contests: list[ContestView]


class Archive(Answer):
    month: str
    previous: str | None
    """The nearest earlier month with dailies."""
    next: str | None
    days: list[Daily]

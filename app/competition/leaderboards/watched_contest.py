"""The events in a contest's stream."""

from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import ColumnElement, Connection

from app.competition.contests.service import contest_view, stored_contest
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.live_channels import Reading
from app.competition.leaderboards.progress import MOST_SHOWN, progress
from app.competition.leaderboards.schemas import LeaderboardParameters
from app.core.clock import Millis
from app.play.games.expiry import in_contest
from app.play.players.schemas import PlayerKind

# The board's strip shows eight rivals, and its own player may be among the leaders.
_BRIEF_RACE = 9


class WatchedContest(NamedTuple):
    id: str
    kind: PlayerKind
    brief: bool = False

    def games(self) -> ColumnElement[bool]:
        return in_contest(self.id)

    def read(self, connection: Connection, now: Millis) -> Reading:
        contest = stored_contest(connection, self.id)
        page = (
            LeaderboardParameters(kind=self.kind, limit=1)
            if self.brief
            else LeaderboardParameters(kind=self.kind)
        )
        racers = _BRIEF_RACE if self.brief else MOST_SHOWN
        answers: dict[str, BaseModel] = {
            "leaderboard": read_leaderboard(connection, contest.id, page, None),
            **({"progress": progress(connection, contest, now, racers)} if contest.has_race else {}),
            "contest": contest_view(connection, contest, None, now),
        }
        return Reading(answers, [contest])

"""A daily's three medals, and the badges that a month of them earns.

Nothing is stored. Medals are worked out from results and house games when read, so they follow strikes and bans.
"""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection, select

from app.competition.contests.house import house_results
from app.competition.contests.schemas import Badge, EarnedMedal, Goal, HouseResult, Medal, MonthOfMedals
from app.core.db.tables import contests, games, is_entry, results
from app.play.players.service import identities
from spider_daily.messages import Phrase

MEDALS: tuple[Medal, ...] = ("bronze", "silver", "gold")
MEDAL_NAMES: dict[Medal, Phrase] = {
    "bronze": Phrase("medal_bronze", "bronze"),
    "silver": Phrase("medal_silver", "silver"),
    "gold": Phrase("medal_gold", "gold"),
}
# A player of the one-suit daily alone can reach these; `python -m benchmarks.medals` shows how often.
BADGES = tuple(Badge(metal=metal, total=total) for metal, total in zip(MEDALS, (10, 20, 35), strict=True))
MOST_HIDDEN_FOR_A_MEDAL = 32
"""Of 44, without a run. A house player may be stuck so early that matching it would take no effort."""

_Figures = tuple[int, int, float]


def _order(runs: int, hidden: int, moves: int | None) -> _Figures:
    """A leaderboard's order without time, which a house player does not have. Lower is better."""
    return -runs, hidden, float("inf") if moves is None else moves


def goals_of(house: Sequence[HouseResult]) -> list[Goal]:
    """Bronze, silver and gold, for the house's results from the worst to the best. Empty until it has played."""
    worst_first = sorted(house, key=lambda each: (_order(each.runs, each.hidden, each.moves), -each.level))[
        ::-1
    ]
    return [_goal(medal, result) for medal, result in zip(MEDALS, worst_first, strict=False)]


def _goal(medal: Medal, result: HouseResult) -> Goal:
    if not result.runs and result.hidden > MOST_HIDDEN_FOR_A_MEDAL:
        return Goal(medal=medal, level=None, won=False, runs=0, hidden=MOST_HIDDEN_FOR_A_MEDAL, moves=None)
    return Goal(medal=medal, **result.model_dump(exclude={"name"}))


def medal_for(goals: Sequence[Goal], runs: int, hidden: int, moves: int) -> Medal | None:
    own = _order(runs, hidden, moves)
    reached = [goal.medal for goal in goals if own <= _order(goal.runs, goal.hidden, goal.moves)]
    return reached[-1] if reached else None


def earned_medals(connection: Connection, player_id: str, contest_ids: Sequence[str]) -> list[EarnedMedal]:
    """The best medal of each of these dailies in which the player has one, by day."""
    entrants = connection.scalars(identities(player_id)).all()
    # `listed` is read and not asked for, or a query planner may walk whole leaderboards.
    query = (
        select(results)
        .join_from(results, games, games.c.id == results.c.game_id)
        .where(results.c.player_id.in_(entrants), results.c.contest_id.in_(contest_ids), is_entry)
        .order_by(results.c.day, results.c.contest_id)
    )
    rows = [row for row in connection.execute(query) if row.listed and row.day]
    house = house_results(connection, [row.contest_id for row in rows])
    return [
        EarnedMedal(contest=row.contest_id, day=date.fromisoformat(row.day), medal=medal)
        for row in rows
        if (medal := medal_for(goals_of(house[row.contest_id]), row.runs, row.hidden, row.moves))
    ]


def month_of_medals(connection: Connection, player_id: str | None, month: str) -> MonthOfMedals:
    dailies = select(contests.c.id).where(contests.c.day.between(f"{month}-01", f"{month}-31"))
    earned = earned_medals(connection, player_id, connection.scalars(dailies).all()) if player_id else []
    total = sum(MEDALS.index(each.medal) + 1 for each in earned)
    reached = [badge.metal for badge in BADGES if total >= badge.total]
    return MonthOfMedals(
        month=month, medals=earned, total=total, badge=reached[-1] if reached else None, badges=list(BADGES)
    )

"""A daily's three medals, and the badges that a month of them earns.

Nothing is stored. Medals are worked out from results and house games when read, so they follow strikes and bans.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, select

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
    best_first = sorted(house, key=lambda each: (_order(each.runs, each.hidden, each.moves), -each.level))
    return [_goal(medal, result) for medal, result in zip(MEDALS, reversed(best_first), strict=False)]


def _goal(medal: Medal, result: HouseResult) -> Goal:
    if not result.runs and result.hidden > MOST_HIDDEN_FOR_A_MEDAL:
        return Goal(medal=medal, level=None, won=False, runs=0, hidden=MOST_HIDDEN_FOR_A_MEDAL, moves=None)
    return Goal(medal=medal, **result.model_dump(exclude={"name"}))


def medal_for(goals: Sequence[Goal], runs: int, hidden: int, moves: int) -> Medal | None:
    own = _order(runs, hidden, moves)
    reached = [goal.medal for goal in goals if own <= _order(goal.runs, goal.hidden, goal.moves)]
    return reached[-1] if reached else None


def listed_results(connection: Connection, player_id: str, contest_ids: Sequence[str]) -> list[Row[Any]]:
    """The player's results in these contests that can earn a medal, by day."""
    entrants = connection.scalars(identities(player_id)).all()
    # `listed` is checked here and not in SQL, where it could make the planner walk whole leaderboards.
    query = (
        select(results)
        .join_from(results, games, games.c.id == results.c.game_id)
        .where(results.c.player_id.in_(entrants), results.c.contest_id.in_(contest_ids), is_entry)
        .order_by(results.c.day, results.c.contest_id)
    )
    return [row for row in connection.execute(query) if row.listed and row.day]


def earned_medals(own: Sequence[Row[Any]], house: Mapping[str, list[HouseResult]]) -> list[EarnedMedal]:
    """The best medal of each result that has one. `own` is from `listed_results`."""
    return [
        EarnedMedal(contest=row.contest_id, day=date.fromisoformat(row.day), medal=medal)
        for row in own
        if (medal := medal_for(goals_of(house[row.contest_id]), row.runs, row.hidden, row.moves))
    ]


def month_of_medals(connection: Connection, player_id: str | None, month: str) -> MonthOfMedals:
    dailies = select(contests.c.id).where(contests.c.day.between(f"{month}-01", f"{month}-31"))
    own = listed_results(connection, player_id, connection.scalars(dailies).all()) if player_id else []
    earned = earned_medals(own, house_results(connection, [row.contest_id for row in own]))
    total = sum(MEDALS.index(each.medal) + 1 for each in earned)
    reached = [badge.metal for badge in BADGES if total >= badge.total]
    return MonthOfMedals(
        month=month, medals=earned, total=total, badge=reached[-1] if reached else None, badges=list(BADGES)
    )

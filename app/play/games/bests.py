"""A player's fewest moves and shortest time in each mode. Only a deal that was new to them sets either."""

from typing import NamedTuple

from sqlalchemy import Connection, case, func, or_, select

from app.core.db.tables import contests, games, is_ranked, results


class Best(NamedTuple):
    moves: int | None = None
    time_ms: int | None = None


def bests_of(connection: Connection, player_id: str) -> dict[str, Best]:
    """By the mode's slug."""
    in_order = games.c.started_at, games.c.serial
    played = (
        select(
            *(games.c[name] for name in ("id", "mode", "seed", "origin", "outcome", "assisted")),
            *(games.c[name] for name in ("moves", "elapsed_ms", "acted_at")),
            is_ranked.label("ranked"),
            func.row_number().over(partition_by=games.c.seed, order_by=in_order).label("place"),
            func.lead(games.c.started_at)
            .over(partition_by=games.c.seed, order_by=in_order)
            .label("next_began_at"),
        )
        .where(
            games.c.player_id == player_id, games.c.seed.is_not(None), (games.c.moves > 0) | games.c.assisted
        )
        .subquery()
        .c
    )
    # A second game on the same cards can show them while the first is still under way.
    is_first = (played.place == 1) & or_(
        played.next_began_at.is_(None), played.next_began_at >= played.acted_at
    )
    # A contest's solution and its players' games are public once it is final.
    is_new = played.ranked | (
        is_first & played.origin.in_(["dealt", "offline"]) & played.seed.not_in(select(contests.c.seed))
    )
    is_struck = select(results.c.struck).where(results.c.game_id == played.id).scalar_subquery()
    rows = connection.execute(
        select(
            played.mode,
            func.min(played.moves),
            func.min(case((played.origin != "offline", played.elapsed_ms))),
        )
        .where(played.outcome == "won", ~played.assisted, is_new, is_struck.is_not(True))
        .group_by(played.mode)
    )
    return {mode: Best(moves, time_ms) for mode, moves, time_ms in rows}

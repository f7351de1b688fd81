"""The server's own three players. They play each contest once, on the face-up cards alone, and take no rank."""

from collections import defaultdict
from collections.abc import Iterable

from sqlalchemy import Connection, bindparam, case, func, select, tuple_

from app.competition.contests.schemas import HouseRecord, HouseResult
from app.core.db.statements import upsert
from app.core.db.tables import games, house_games, is_entry, is_listed, results
from app.play.players.house_names import HOUSE_NAMES
from app.play.players.service import identities
from spider_daily.rules.actions import Action, as_line, parse_line
from spider_daily.rules.cards import RUNS_TO_WIN
from spider_daily.rules.history import state_after
from spider_daily.rules.records import Record

_RESULTS = (
    select(*(house_games.c[name] for name in ("contest_id", "level", "runs", "hidden", "moves")))
    .where(house_games.c.contest_id.in_(bindparam("ids")))
    .order_by(house_games.c.level)
)


def house_results(connection: Connection, contest_ids: Iterable[str]) -> dict[str, list[HouseResult]]:
    found: dict[str, list[HouseResult]] = defaultdict(list)
    for contest_id, level, runs, hidden, moves in connection.execute(_RESULTS, {"ids": list(contest_ids)}):
        name, won = str(HOUSE_NAMES[level]()), runs == RUNS_TO_WIN
        found[contest_id].append(
            HouseResult(level=level, name=name, won=won, runs=runs, hidden=hidden, moves=moves)
        )
    return found


def house_actions(connection: Connection, contest_id: str, level: int) -> tuple[Action, ...] | None:
    theirs = (house_games.c.contest_id == contest_id) & (house_games.c.level == level)
    text = connection.scalar(select(house_games.c.actions).where(theirs))
    return None if text is None else parse_line(text)


def house_row(contest_id: str, level: int, record: Record) -> dict[str, object]:
    """The figures are the rules' own, from a replay."""
    end = state_after(record.mode, record.layout, record.actions)
    figures = {"runs": len(end.position.completed), "hidden": end.position.hidden, "moves": end.moves}
    return {
        "contest_id": contest_id,
        "level": level,
        "actions": as_line(record.actions),
        **figures,
    }


def store_house_games(connection: Connection, rows: list[dict[str, object]]) -> None:
    connection.execute(upsert(connection, house_games).values(rows).on_conflict_do_nothing())


def house_records(connection: Connection, player_id: str) -> list[HouseRecord]:
    """In a leaderboard's order, but for time, which a house player does not have."""
    own, theirs = (tuple_(-table.c.runs, table.c.hidden, table.c.moves) for table in (results, house_games))
    counts = (func.count(case((comparison, 1))) for comparison in (own < theirs, own == theirs, own > theirs))
    rows = connection.execute(
        select(house_games.c.level, *counts)
        .join_from(results, house_games, results.c.contest_id == house_games.c.contest_id)
        .join_from(results, games, games.c.id == results.c.game_id)
        .where(results.c.player_id.in_(identities(player_id)), is_listed, is_entry)
        .group_by(house_games.c.level)
    )
    by_level = {level: figures for level, *figures in rows}
    return [
        HouseRecord(
            level=level,
            name=str(name()),
            **dict(zip(("won", "drawn", "lost"), by_level.get(level, (0, 0, 0)), strict=True)),
        )
        for level, name in HOUSE_NAMES.items()
    ]

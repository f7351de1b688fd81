"""A player's games: the list, and the statistics."""

from collections import defaultdict
from datetime import date, timedelta

from sqlalchemy import Connection, case, func, or_, select

from app.clock import Millis, as_datetime
from app.db.tables import games, is_ranked, reports
from app.games import store
from app.games.schemas import Accuracy, DailyResult, GamePage, GamesParameters, ModeStatistics, Statistics
from app.games.views import game_view, mode_view
from app.http.schemas import make_cursor, read_cursor
from spider_daily.rules.modes import DAILY_MODES, MODES

_CALENDAR_SPAN = timedelta(days=366)
_ACCURACIES_SHOWN = 50
_IS_COUNTED = (games.c.moves > 0) & ~games.c.assisted & games.c.origin.in_(("dealt", "restarted", "offline"))
_ONE_DAY = timedelta(days=1)


def list_games(connection: Connection, player_id: str, wanted: GamesParameters, now: Millis) -> GamePage:
    query = store.GAMES.where(games.c.player_id == player_id).order_by(games.c.serial.desc())
    if wanted.cursor:
        query = query.where(games.c.serial < read_cursor(wanted.cursor, int)[0])
    if wanted.unfinished:
        query = query.where(games.c.outcome.is_(None), or_(~is_ranked, games.c.final_at > now))
    found = store.find_games(connection, query.limit(wanted.limit + 1))
    page = found[: wanted.limit]
    return GamePage(
        games=[game_view(game, now) for game in page],
        next=make_cursor(page[-1].serial) if len(found) > len(page) else None,
    )


def statistics(connection: Connection, player_id: str, today: date) -> Statistics:
    """The daily modes, and any other that the player has tried."""
    won = games.c.outcome == "won"
    totals = connection.execute(
        select(
            games.c.mode,
            func.count(),
            func.count(case((won, 1))),
            func.min(case((won, games.c.moves))),
            func.min(case((won & (games.c.origin != "offline"), games.c.elapsed_ms))),
        )
        .where(games.c.player_id == player_id, _IS_COUNTED)
        .group_by(games.c.mode)
    )
    by_mode = {slug: figures for slug, *figures in totals}
    dailies = _daily_results(connection, player_id)
    found = Statistics(modes=[], with_options=[])
    for slug, mode in MODES.items():
        if mode not in DAILY_MODES and slug not in by_mode and slug not in dailies:
            continue
        played, wins, best_moves, best_time_ms = by_mode.get(slug, (0, 0, None, None))
        streaks = _streaks([result.day for result in dailies[slug] if result.won])
        (found.modes if mode == mode.ordinary else found.with_options).append(
            ModeStatistics(
                **mode_view(mode),
                played=played,
                won=wins,
                win_rate=wins / played if played else None,
                best_moves=best_moves,
                best_time_ms=best_time_ms,
                streak=streaks.get(today) or streaks.get(today - _ONE_DAY, 0),
                best_streak=max(streaks.values(), default=0),
                dailies=[result for result in dailies[slug] if today - result.day < _CALENDAR_SPAN],
                accuracy=_accuracies(connection, player_id, slug) if played else [],
            )
        )
    return found


def _accuracies(connection: Connection, player_id: str, mode: str) -> list[Accuracy]:
    rows = connection.execute(
        select(games.c.id, games.c.acted_at, reports.c.accuracy)
        .join(reports)
        .where(
            games.c.player_id == player_id, games.c.mode == mode, _IS_COUNTED, reports.c.accuracy.is_not(None)
        )
        .order_by(games.c.acted_at.desc(), games.c.serial.desc())
        .limit(_ACCURACIES_SHOWN)
    )
    latest = [
        Accuracy(game=game, finished_at=as_datetime(at), accuracy=round(value, 1)) for game, at, value in rows
    ]
    return latest[::-1]


def _daily_results(connection: Connection, player_id: str) -> dict[str, list[DailyResult]]:
    """One a day and mode. A guest who signed in may have brought a second; the earlier begun counts."""
    rows = connection.execute(
        select(games.c.mode, games.c.day, games.c.id, games.c.outcome, games.c.moves, games.c.par)
        .where(
            games.c.player_id == player_id,
            is_ranked,
            games.c.contest_kind == "daily",
            games.c.outcome.is_not(None),
        )
        .order_by(games.c.day, games.c.started_at)
    )
    by_mode: dict[str, list[DailyResult]] = defaultdict(list)
    for mode, day, game_id, outcome, moves, par in rows:
        if not by_mode[mode] or by_mode[mode][-1].day.isoformat() != day:
            by_mode[mode].append(
                DailyResult(day=day, game=game_id, won=outcome == "won", moves=moves, par=par)
            )
    return by_mode


def _streaks(days: list[date]) -> dict[date, int]:
    """For each of `days`, in order, the length of the unbroken streak that ends on it."""
    lengths: dict[date, int] = {}
    for day in days:
        lengths[day] = lengths.get(day - _ONE_DAY, 0) + 1
    return lengths

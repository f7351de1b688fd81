"""The only writer of results. Leaderboards, tallies and standings change together, in the caller's transaction."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from datetime import date

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.clock import Millis
from app.db.announcements import announce
from app.db.statements import take_lock
from app.db.tables import players, results
from app.results.sort_keys import leaderboard_tally, sort_key_of
from app.results.standings import PERIODS, Totals, credit, standings_tally
from app.results.tallies import Tally, adjust
from spider_daily.rules.cards import RUNS_TO_WIN


@dataclass(frozen=True, slots=True)
class Result:
    game_id: str
    contest_id: str
    player_id: str
    mode: str
    day: str | None
    runs: int
    hidden: int
    moves: int
    undos: int
    elapsed_ms: int
    finished_at: Millis
    points: int
    struck: bool = False
    luck: float | None = None
    agreement: float | None = None
    cleared: bool = False

    @property
    def sort_key(self) -> int:
        return sort_key_of(self.runs, self.hidden, self.moves, self.elapsed_ms)


def record(connection: Connection, new: Sequence[Result]) -> None:
    if not new:
        return
    _wait_turn(connection)
    theirs = select(players).where(players.c.id.in_({result.player_id for result in new}))
    by_id = {player.id: player for player in connection.execute(theirs)}
    rows, listed = [], []
    for result in new:
        player = by_id[result.player_id]
        shown = not (result.struck or player.banned)
        derived = {
            "kind": player.kind,
            "sort_key": result.sort_key,
            "without_undo": not result.undos,
            "listed": shown,
        }
        rows.append(asdict(result) | derived)
        if shown:
            listed.append((result, player.kind))
    connection.execute(insert(results), rows)
    _count(connection, listed, 1)


def withdraw(connection: Connection, which: ColumnElement[bool]) -> list[Result]:
    """Take results off every leaderboard. To change one, withdraw it and record it again."""
    _wait_turn(connection)
    rows = connection.execute(delete(results).where(which).returning(results)).all()
    withdrawn = [Result(*(getattr(row, field.name) for field in fields(Result))) for row in rows]
    _count(
        connection,
        [(result, row.kind) for result, row in zip(withdrawn, rows, strict=True) if row.listed],
        -1,
    )
    return withdrawn


def annotate(connection: Connection, which: ColumnElement[bool], **figures: float) -> None:
    """Note `luck`, `agreement` or `cleared`, which no order depends on."""
    _wait_turn(connection)
    connection.execute(update(results).where(which).values(figures))


def _wait_turn(connection: Connection) -> None:
    # Results share tally rows, so two written side by side could deadlock.
    take_lock(connection, "results")


def _count(connection: Connection, listed: list[tuple[Result, str]], sign: int) -> None:
    """`listed` has each result with its player's kind. A few statements serve however many there are."""
    if not listed:
        return
    changes = []
    totals: dict[str, dict[Tally, Totals]] = defaultdict(lambda: defaultdict(Totals))
    for result, kind in listed:
        earned = Totals(
            sign * result.points, sign, sign * (result.runs == RUNS_TO_WIN), sign * result.elapsed_ms
        )
        for without_undo in (False,) if result.undos else (False, True):
            changes.append(
                (leaderboard_tally(result.contest_id, kind, without_undo=without_undo), result.sort_key, sign)
            )
            for period in PERIODS if result.day else ():
                day = date.fromisoformat(str(result.day))
                totals[result.player_id][
                    standings_tally(period, day, result.mode, kind, without_undo=without_undo)
                ] += earned
    adjust(connection, changes)
    for player_id, earned_by_leaderboard in totals.items():
        credit(connection, player_id, earned_by_leaderboard)
    announce(connection, listed[0][0].contest_id if len(listed) == 1 else None)

"""The only writer of results. Leaderboards, tallies and standings change together, in the caller's transaction."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, insert, select, update

from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.statements import take_lock
from app.core.db.tables import players, results
from app.play.results.sort_keys import leaderboard_tally, sort_key_of
from app.play.results.standings import PERIODS, Totals, credit, standings_tally
from app.play.results.tallies import Tally, adjust
from app.play.results.tournament_standings import add_up_again
from spider_daily.rules.cards import RUNS_TO_WIN


class Result(NamedTuple):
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


class _Change(NamedTuple):
    """A result that comes onto the leaderboards of a kind of player, or with a `sign` of -1 leaves them."""

    result: Result
    kind: str
    sign: int


def record(connection: Connection, result: Result) -> None:
    lock_results(connection)
    _count(connection, _insert(connection, [result]))


def withdraw(connection: Connection, which: ColumnElement[bool]) -> None:
    """Take results off every leaderboard."""
    lock_results(connection)
    _count(connection, _delete(connection, which)[1])


def amend(connection: Connection, which: ColumnElement[bool], **changes: Any) -> int:
    """Record results anew, with these changes and as their players now stand. Returns how many there were."""
    lock_results(connection)
    old, leaving = _delete(connection, which)
    if old:
        _count(connection, leaving + _insert(connection, [result._replace(**changes) for result in old]))
    return len(old)


def annotate(connection: Connection, which: ColumnElement[bool], **figures: float) -> None:
    """Note `luck`, `agreement` or `cleared`, which no order depends on."""
    lock_results(connection)
    connection.execute(update(results).where(which).values(figures))


def lock_results(connection: Connection) -> None:
    """One lock orders all writes of results: they share tally rows, and two at once could deadlock."""
    take_lock(connection, "results")


def _insert(connection: Connection, new: Sequence[Result]) -> list[_Change]:
    theirs = select(players).where(players.c.id.in_({result.player_id for result in new}))
    by_id = {player.id: player for player in connection.execute(theirs)}
    rows, coming = [], []
    for result in new:
        player = by_id[result.player_id]
        shown = not (result.struck or player.banned)
        derived = {"sort_key": result.sort_key, "without_undo": not result.undos, "listed": shown}
        rows.append(result._asdict() | derived | {"kind": player.kind})
        if shown:
            coming.append(_Change(result, player.kind, 1))
    connection.execute(insert(results), rows)
    return coming


def _delete(connection: Connection, which: ColumnElement[bool]) -> tuple[list[Result], list[_Change]]:
    columns = (results.c[name] for name in ("kind", "listed", *Result._fields))
    rows = connection.execute(delete(results).where(which).returning(*columns))
    found = [(Result._make(fields), kind, listed) for kind, listed, *fields in rows]
    leaving = [_Change(result, kind, -1) for result, kind, listed in found if listed]
    return [result for result, _, _ in found], leaving


def _count(connection: Connection, changes: list[_Change]) -> None:
    """A few statements serve however many there are."""
    if not changes:
        return
    entries = []
    totals: dict[str, dict[Tally, Totals]] = defaultdict(lambda: defaultdict(Totals))
    for result, kind, sign in changes:
        earned = Totals(
            sign * result.points, sign, sign * (result.runs == RUNS_TO_WIN), sign * result.elapsed_ms
        )
        theirs = totals[result.player_id]
        for without_undo in (False,) if result.undos else (False, True):
            entries.append(
                (leaderboard_tally(result.contest_id, kind, without_undo=without_undo), result.sort_key, sign)
            )
            for period in PERIODS if result.day else ():
                day = date.fromisoformat(str(result.day))
                tally = standings_tally(period, day, result.mode, kind, without_undo=without_undo)
                theirs[tally] = theirs[tally].plus(earned)
    for player_id, earned_by_leaderboard in totals.items():
        entries += credit(connection, player_id, earned_by_leaderboard)
    adjust(connection, entries)
    if racing := [change.result for change in changes if not change.result.day]:
        add_up_again(connection, {each.contest_id for each in racing}, {each.player_id for each in racing})
    contest_ids = {change.result.contest_id for change in changes}
    publish(connection, contest_ids.pop() if len(contest_ids) == 1 else None)

"""The only writer of results. Boards, tallies and standings change together, in the caller's transaction."""

from dataclasses import asdict, dataclass, fields
from datetime import date

from sqlalchemy import ColumnElement, Connection, delete, insert, select

from app.clock import Millis
from app.db.announcements import announce
from app.db.statements import take_lock
from app.db.tables import players, results
from app.results.merit import board_tally, merit_of
from app.results.standings import PERIODS, credit, standings_tally
from app.results.tallies import adjust
from app.rules.cards import RUNS_TO_WIN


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

    @property
    def merit(self) -> int:
        return merit_of(self.runs, self.hidden, self.moves, self.elapsed_ms)


def record(connection: Connection, result: Result) -> None:
    _wait_turn(connection)
    player = connection.execute(select(players).where(players.c.id == result.player_id)).one()
    listed = not (result.struck or player.banned)
    derived = {"kind": player.kind, "merit": result.merit, "without_undo": not result.undos, "listed": listed}
    connection.execute(insert(results), asdict(result) | derived)
    if listed:
        _count(connection, result, player.kind, 1)


def withdraw(connection: Connection, which: ColumnElement[bool]) -> list[Result]:
    """Take results off every board. To change one, withdraw it and record it again."""
    _wait_turn(connection)
    withdrawn = []
    for row in connection.execute(delete(results).where(which).returning(results)).all():
        result = Result(*(getattr(row, field.name) for field in fields(Result)))
        if row.listed:
            _count(connection, result, row.kind, -1)
        withdrawn.append(result)
    return withdrawn


def _wait_turn(connection: Connection) -> None:
    # Results share tally rows, so two written side by side could deadlock.
    take_lock(connection, "results")


def _count(connection: Connection, result: Result, kind: str, sign: int) -> None:
    variants = (False,) if result.undos else (False, True)
    boards = [board_tally(result.contest_id, kind, without_undo=without_undo) for without_undo in variants]
    adjust(connection, [(board, result.merit, sign) for board in boards])
    if result.day:
        day = date.fromisoformat(result.day)
        credit(
            connection,
            result.player_id,
            [standings_tally(period, day, result.mode, kind) for period in PERIODS],
            points=sign * result.points,
            dailies=sign,
            wins=sign * (result.runs == RUNS_TO_WIN),
        )
    announce(connection, result.contest_id)

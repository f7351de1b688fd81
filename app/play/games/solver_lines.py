"""Which of a game's actions the solver played, for "Show me" or "Finish". A report does not judge those.

The board says which line it is about to play. The player may take over at any point, so what counts is how far the
game's log then follows that line.
"""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from app.core.db.statements import upsert
from app.core.db.tables import solver_lines
from app.core.errors import LimitReached
from app.play.games.model import Game
from spider_daily.messages import Phrase
from spider_daily.rules.actions import Action, as_line, parse_line

MOST_LINES = 50
_TOO_MANY = Phrase("too_many_solver_lines", "The solver plays at most %(most)s times in one game.")

SolverLines = dict[int, tuple[Action, ...] | None]
"""By the number of actions before each. None stands for a line that is not known, and so for all that follow."""


def note_line(connection: Connection, game: Game, line: Sequence[Action] | None) -> None:
    """The line begins at the game's present move. The game's row must be locked."""
    after, earlier = game.state.moves, lines_of(connection, game.serial)
    if after in earlier and line is None:
        return
    if after not in earlier and len(earlier) >= MOST_LINES:
        raise LimitReached(_TOO_MANY(most=MOST_LINES))
    store_lines(connection, game, {after: None if line is None else tuple(line)})


def store_lines(connection: Connection, game: Game, lines: SolverLines) -> None:
    for after, line in lines.items():
        actions = {"actions": None if line is None else as_line(line)}
        statement = upsert(connection, solver_lines).values(game_serial=game.serial, after=after, **actions)
        connection.execute(
            statement.on_conflict_do_update(index_elements=["game_serial", "after"], set_=actions)
        )


def lines_of(connection: Connection, game_serial: int) -> SolverLines:
    rows = connection.execute(
        select(solver_lines.c.after, solver_lines.c.actions)
        .where(solver_lines.c.game_serial == game_serial)
        .order_by(solver_lines.c.after)
    )
    return {after: None if actions is None else parse_line(actions) for after, actions in rows}


def lines_within(lines: SolverLines, actions: Sequence[Action]) -> SolverLines:
    """The lines of a game that begins with `actions`, cut off where those end."""
    return {
        after: tuple(line or actions[after:])[: len(actions) - after]
        for after, line in lines.items()
        if after < len(actions)
    }


def played_by_solver(lines: SolverLines, actions: Sequence[Action]) -> frozenset[int]:
    """Their indexes in `actions`."""
    found = set()
    for after, line in lines.items():
        rest = actions[after:]
        for index, (played, planned) in enumerate(zip(rest, line or rest, strict=False), after):
            if played != planned:
                break
            found.add(index)
    return frozenset(found)

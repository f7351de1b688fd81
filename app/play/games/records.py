"""Looking back at a game, and who may."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from sqlalchemy import Connection, exists, select

from app.core.clock import Millis
from app.core.db.tables import contests, players
from app.core.errors import ContestNotFinal, Unauthenticated
from app.play.games import store
from app.play.games.counting import is_timed
from app.play.games.model import Game
from app.play.games.schemas import Frame, Replay
from app.play.games.views import Status, game_view, mode_view, rule_flags, status_of, table_view
from app.play.games.visibility import sees_contest
from spider_daily.rules.actions import Action
from spider_daily.rules.history import replay
from spider_daily.rules.positions import opening
from spider_daily.rules.records import Record

FRAMES_A_PAGE = 1000


def readable_game(connection: Connection, viewer_id: str | None, game_id: str) -> Game:
    """One's own game, or anyone's ranked game once its contest is final, but for a banned player's."""
    game = store.game_with_id(connection, game_id)
    if game and game.player_id == viewer_id:
        return game
    if game and game.ranked and _is_shown(connection, game, viewer_id):
        return no_longer_secret(game)
    raise store.no_such_game() if viewer_id else Unauthenticated()


def _is_shown(connection: Connection, game: Game, viewer_id: str | None) -> bool:
    """An operator has to judge a banned player's games too, and those of any league."""
    not_banned = exists().where(players.c.id == game.player_id, ~players.c.banned)
    not_hidden = exists().where(contests.c.id == game.contest_id, sees_contest)
    is_operator = exists().where(players.c.id == (viewer_id or ""), players.c.operator)
    return bool(connection.scalar(select((not_banned & not_hidden) | is_operator), {"viewer_id": viewer_id}))


def no_longer_secret(game: Game) -> Game:
    if game.secret:
        raise ContestNotFinal
    return game


@dataclass(frozen=True, slots=True)
class GameWithLog:
    game: Game
    player_name: str
    actions: tuple[Action, ...]
    times: tuple[int, ...]
    """The game's time at each action."""

    def record(self) -> Record:
        no_longer_secret(self.game)
        return self._record()

    def replay(self, start: int, now: Millis) -> Replay:
        """Safe while the contest is live: it holds only positions that the player has seen."""
        status, contest = status_of(self.game, now), self.game.contest_id
        times = self.times
        if times and self.game.outcome_at(now):
            # A game that was given up, or ran out, went on for a while after its last move.
            times = (*times[:-1], game_view(self.game, now)["elapsed_ms"])
        page = replay_page(
            self._record(), times, start, contest=contest, player=self.player_name, status=status
        )
        origin = self.game.origin
        return page.model_copy(update={"timed": is_timed(origin), "from_record": origin == "record"})

    def _record(self) -> Record:
        return Record(self.game.mode, self.game.layout, self.actions)


def with_log(connection: Connection, game: Game) -> GameWithLog:
    timed = store.timed_actions(connection, game)
    name = connection.execute(
        select(players.c.name).where(players.c.id == (game.entrant_id or game.player_id))
    )
    return GameWithLog(
        game, name.scalar_one(), tuple(action for action, _ in timed), tuple(time for _, time in timed)
    )


def secret_record(connection: Connection, game_id: str) -> Record | None:
    """For the server's own use: it has every card, also of a live contest."""
    game = store.game_with_id(connection, game_id)
    return secret_record_of(connection, game) if game else None


def secret_record_of(connection: Connection, game: Game) -> Record:
    return Record(
        game.mode, game.layout, tuple(action for action, _ in store.timed_actions(connection, game))
    )


def replay_page(
    record: Record,
    times: Sequence[int],
    start: int,
    *,
    contest: str | None,
    player: str | None,
    status: Status,
) -> Replay:
    total, end = len(record.actions) + 1, start + FRAMES_A_PAGE
    frames: list[Frame] = [] if start else [{**table_view(opening(record.layout), 0, 0), "action": None}]
    played = replay(record.mode, record.layout, record.actions)
    for state, entry in islice(played, max(0, start - 1), end - 1):
        table = table_view(state.position, state.moves, times[state.moves - 1])
        frames.append({**table, "action": str(entry.action)})
    return Replay(
        **mode_view(record.mode),
        flags=rule_flags(record.mode),
        contest=contest,
        player=player,
        status=status,
        timed=False,
        total=total,
        next=end if end < total else None,
        frames=frames,
    )

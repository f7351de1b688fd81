"""Many players' actions in one transaction, with a few statements for them all. This is how most are played.

Whatever might have to wait for a lock, or is refused for who sent it, is left to a transaction of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import structlog
from sqlalchemy import Connection

from app.clock import Clock
from app.errors import Unavailable
from app.games import playing, store
from app.games.playing import Asked, Turn
from app.players.caller import Caller
from app.players.service import token_holders
from app.throttling.rates import Rate

# A longer batch would keep the others waiting.
_MOST_ACTIONS_TOGETHER = 50
log = structlog.get_logger()


class _Request(NamedTuple):
    token_hash: str
    game_id: str
    asked: Asked
    version: int | None
    clock: Clock


async def play_for(caller: Caller, game_id: str, asked: Asked, version: int | None) -> Turn:
    """Returns once the turn is committed."""
    clock, count = caller.services.clock, len(asked) if isinstance(asked, list) else 1
    await caller.admit(Rate.ACTIONS, count)
    if count <= _MOST_ACTIONS_TOGETHER:
        match await _join(caller, _Request(caller.required_token(), game_id, asked, version, clock)):
            case Turn() as turn:
                return turn
            case Exception() as refusal:
                raise refusal

    def play_alone(connection: Connection, player_id: str) -> Turn:
        game = store.own_game(connection, player_id, game_id, lock=True)
        # The time is read under the lock, so that no action slips in after a deadline.
        return playing.play(connection, game, asked, version, clock())

    return await caller.write(play_alone)


async def _join(caller: Caller, request: _Request) -> Turn | Exception | None:
    try:
        return await caller.services.db.write_together(_play_together, request)
    except Unavailable:
        raise
    except Exception:
        # Nothing was kept. Played alone, a damaged game fails only its own request.
        log.exception("actions not played together")
        return None


def _play_together(connection: Connection, requests: list[_Request]) -> Sequence[Turn | Exception | None]:
    """None for each request that is left to be played alone."""
    holders = token_holders(connection, [request.token_hash for request in requests])
    free = store.lock_free_games(
        connection, [each.game_id for each in requests if each.token_hash in holders]
    )
    answers: list[Turn | Exception | None] = []
    for token_hash, game_id, asked, version, clock in requests:
        # Taken out, as a second request for one game must see what the first wrote.
        game, last_played = free.pop(game_id, (None, None))
        if not game or game.player_id != holders.get(token_hash):
            answers.append(None)
            continue
        try:
            turn = playing.judge(connection, game, asked, version, clock(), last_played)
        except playing.REFUSALS as refusal:
            answers.append(refusal)
        else:
            answers.append(turn if turn.only_appends else None)
    playing.append(connection, [answer for answer in answers if isinstance(answer, Turn)])
    return answers

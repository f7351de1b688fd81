"""Many players' actions in one transaction, with a few statements for them all. This is how most are played.

Whatever might have to wait for a lock, or is refused for who sent it, is left to a transaction of its own.
"""

from collections.abc import Sequence
from typing import NamedTuple

import structlog
from sqlalchemy import Connection

from app.core.clock import Clock
from app.core.errors import Unavailable
from app.core.throttling.rates import Rate
from app.play.games import playing, store
from app.play.games.playing import Asked, Judged
from app.play.players.caller import Caller
from app.play.players.service import token_holders

# A longer batch would keep the others waiting.
_MOST_ACTIONS_TOGETHER = 50
log = structlog.get_logger()


class _Request(NamedTuple):
    token_hash: str
    game_id: str
    asked: Asked
    version: int | None
    clock: Clock


async def play_for(caller: Caller, game_id: str, asked: Asked, version: int | None) -> Judged:
    """Returns once it is committed."""
    clock, count = caller.services.clock, len(asked) if isinstance(asked, list) else 1
    await caller.admit(Rate.ACTIONS, count)
    if count <= _MOST_ACTIONS_TOGETHER:
        match await _join(caller, _Request(caller.required_token(), game_id, asked, version, clock)):
            case Judged() as judged:
                return judged
            case Exception() as refusal:
                raise refusal

    def play_alone(connection: Connection, player_id: str) -> Judged:
        game = store.own_game(connection, player_id, game_id, lock=True)
        # The time is read under the lock, so that no action slips in after a deadline.
        return playing.play(connection, game, asked, version, clock())

    return await caller.write(play_alone)


async def _join(caller: Caller, request: _Request) -> Judged | Exception | None:
    try:
        return await caller.services.db.write_together(_play_together, request)
    except Unavailable:
        raise
    except Exception:
        # Nothing was kept. Played alone, a damaged game fails only its own request.
        log.exception("actions not played together")
        return None


def _play_together(connection: Connection, requests: list[_Request]) -> Sequence[Judged | Exception | None]:
    """None for each request that is left to be played alone."""
    holders = token_holders(connection, [request.token_hash for request in requests])
    free = store.lock_free_games(
        connection, [each.game_id for each in requests if each.token_hash in holders]
    )
    answers: list[Judged | Exception | None] = []
    for token_hash, game_id, asked, version, clock in requests:
        # Taken out, as a second request for one game must see what the first wrote.
        game, last_played = free.pop(game_id, (None, None))
        if not game or game.player_id != holders.get(token_hash):
            answers.append(None)
            continue
        try:
            judged = playing.judge(connection, game, asked, version, clock(), last_played)
        except playing.REFUSALS as refusal:
            answers.append(refusal)
        else:
            answers.append(judged if judged.only_appends else None)
    playing.append(connection, [answer for answer in answers if isinstance(answer, Judged)])
    return answers

"""Dealing games and reading them."""

import asyncio
from dataclasses import replace
from typing import Annotated, Any

from fastapi import Query, Response
from sqlalchemy import Connection

from app.api.rates import Rate
from app.api.routing import api_router
from app.errors import ContestNotFinal, InvalidRequest, NotFound, NotReady
from app.games import dealing, history, records, schemas
from app.games.responses import game_response
from app.games.settling import settle
from app.games.store import own_game
from app.games.views import GameView
from app.players.caller import Caller, Calling, for_anyone, for_players
from app.rules.records import Record, parse_record, read_record
from app.rules.seeds import casual_seed

router = api_router("Games")

# Longer than this in the solver's queue, and a player would rather have a plain shuffle.
_PROOF_WAIT_SECONDS = 5
# Storing an action takes about as long as reading this many.
_STORING_COST = 5
_DEALT: dict[str, Any] = {"status_code": 201, "response_model": GameView}
_FILE_BODY = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/games", **_DEALT, **for_players(NotReady))
async def deal_game(caller: Calling, body: schemas.NewGame | None = None) -> Response:
    """Deal an unranked game: from a seed, from a seed proven winnable, or from given cards."""
    await caller.identify(Rate.NEW_GAMES)
    wanted = body or schemas.NewGame()
    if wanted.layout:
        record = parse_record(wanted.mode, wanted.layout.columns, wanted.layout.stock, wanted.actions or [])
        return await _start_from(caller, record)
    seed = await _proven_seed(caller, wanted) if wanted.winnable else wanted.seed or casual_seed()
    return await _start(caller, dealing.deal_seed(wanted.mode, seed))


@router.post("/games/import", **_DEALT, **for_players(), openapi_extra={"requestBody": _FILE_BODY})
async def import_game(caller: Calling) -> Response:
    """Open a record file as a new game. The body is the file as saved, in UTF-8 or UTF-16."""
    await caller.identify(Rate.NEW_GAMES)
    return await _start_from(caller, read_record(await caller.request.body()))


@router.post("/games/{game_id}/branch", **_DEALT, **for_players(NotFound, ContestNotFinal))
async def branch_game(caller: Calling, game_id: str, body: schemas.Branch | None = None) -> Response:
    """Play on from an earlier point, or from the start, as a new unranked game."""
    await caller.identify(Rate.NEW_GAMES)
    kept, past = body.moves if body else 0, await _look_back(caller, game_id)
    record = past.record(caller.services.clock())
    if kept > len(record.actions):
        raise InvalidRequest(f"moves: the game has only {len(record.actions)}")
    return await _start_from(caller, replace(record, actions=record.actions[:kept]), past.game.seed)


@router.get("/games", **for_players())
async def list_games(
    caller: Calling, wanted: Annotated[schemas.GamesParameters, Query()]
) -> schemas.GamePage:
    """Your games, newest first."""
    now = caller.services.clock()
    return await caller.read(lambda connection, me: history.list_games(connection, me, wanted, now))


@router.get("/games/{game_id}", response_model=GameView, **for_players(NotFound))
async def get_game(caller: Calling, game_id: str) -> Response:
    """One of your games."""
    game = await caller.read(lambda connection, me: own_game(connection, me, game_id))
    return game_response(game, caller.services.clock())


@router.get(
    "/games/{game_id}/record",
    **for_anyone(NotFound, ContestNotFinal),
)
async def get_record(caller: Calling, game_id: str) -> schemas.RecordView:
    """All the cards and actions of your game, or of anyone's ranked game once its contest is final."""
    record = (await _look_back(caller, game_id)).record(caller.services.clock())
    return schemas.RecordView.model_validate(record.to_json())


@router.get(
    "/games/{game_id}/replay",
    **for_anyone(NotFound, ContestNotFinal),
)
async def get_replay(
    caller: Calling, game_id: str, wanted: Annotated[schemas.ReplayParameters, Query()]
) -> schemas.Replay:
    """The positions that the player saw, 1,000 a page. Your own game can be replayed while its contest is live."""
    past = await _look_back(caller, game_id)
    return await asyncio.to_thread(past.replay, wanted.start, caller.services.clock())


@router.get("/me/statistics", **for_players())
async def get_statistics(caller: Calling) -> schemas.Statistics:
    """Your win rate, bests and daily streak in each mode."""
    services = caller.services
    await settle(services)
    return await caller.read(lambda connection, me: history.statistics(connection, me, services.today()))


async def _look_back(caller: Caller, game_id: str) -> records.Past:
    now = caller.services.clock()

    def read(connection: Connection, viewer_id: str | None) -> records.Past:
        game = records.readable_game(connection, viewer_id, game_id, now)
        caller.spend_by_address(Rate.RECORDED_ACTIONS, 1 + game.moves)
        return records.past_of(connection, game)

    return await caller.browse(read)


async def _proven_seed(caller: Caller, wanted: schemas.NewGame) -> str:
    try:
        async with asyncio.timeout(_PROOF_WAIT_SECONDS):
            return (
                await caller.services.solver.prove_deal(wanted.mode, secret=False, shorten_seconds=0)
            ).seed
    except TimeoutError:
        raise NotReady from None


async def _start_from(caller: Caller, record: Record, seed: str | None = None) -> Response:
    caller.spend_by_address(Rate.RECORDED_ACTIONS, _STORING_COST * len(record.actions))
    return await _start(caller, await asyncio.to_thread(dealing.deal_record, record, seed))


async def _start(caller: Caller, deal: dealing.Deal) -> Response:
    now = caller.services.clock()
    game = await caller.write(lambda connection, me: dealing.start_game(connection, me, deal, now))
    return game_response(game, now, 201)

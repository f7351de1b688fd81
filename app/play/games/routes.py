"""Dealing games and reading them."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import Query, Response
from sqlalchemy import Connection

from app.core import reasons
from app.core.errors import ContestNotFinal, InvalidRequest, LimitReached, NotFound, NotReady
from app.core.http.routing import api_router
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.games import dealing, graded_deals, history, records, schemas, second_games
from app.play.games.device_time import OLDEST_BELIEVED
from app.play.games.expiry import NowWithOwnResults
from app.play.games.finality import Now
from app.play.games.model import Game, Origin
from app.play.games.responses import game_response
from app.play.games.solver_lines import SolverLines, lines_of, lines_within, store_lines
from app.play.games.statistics import statistics
from app.play.games.store import own_game
from app.play.games.views import GameView
from app.play.players.caller import Caller, CallerDependency, for_anyone, for_players
from app.play.players.receipts import made_before, made_with, note_made
from spider_daily.rules.errors import in_field
from spider_daily.rules.records import Record, parse_record, read_record
from spider_daily.rules.seeds import casual_seed

router = api_router("Games")

# After this long in the solver's queue, a winnable deal is refused and the board deals a plain shuffle.
_PROOF_WAIT_SECONDS = 5
# For the rate limit: storing one action costs about as much as reading this many.
_STORING_COST = 5
_DEALT: dict[str, Any] = {"status_code": 201, "response_model": GameView}
_SENT_BEFORE = {"model": GameView, "description": "The game that this `offline_id` has already made"}
_KEPT_BEFORE = {"model": schemas.SecondGame, "description": "These actions have arrived before"}
_FILE_BODY = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}


@router.post("/games", **_DEALT, **for_players(NotReady, also={200: _SENT_BEFORE}))
async def deal_game(caller: CallerDependency, body: schemas.NewGame | None = None) -> Response:
    """Deal an unranked game: from a seed, from a seed proven winnable or graded, or from given cards."""
    player_id = await caller.identify(Rate.NEW_GAMES)
    wanted = body or schemas.NewGame()
    if wanted.layout:
        record = await run_in_thread(
            parse_record, wanted.mode, wanted.layout.columns, wanted.layout.stock, wanted.actions or []
        )
        return await _start_from(caller, record, "record")
    if wanted.offline_id and wanted.seed:
        return await _start_offline(caller, wanted, wanted.seed, wanted.offline_id)
    return await _start(caller, dealing.deal_seed(wanted.mode, await _seed_for(caller, player_id, wanted)))


@router.post("/games/import", **_DEALT, **for_players(), openapi_extra={"requestBody": _FILE_BODY})
async def import_game(caller: CallerDependency) -> Response:
    """Open a record file, or a Solvitaire deal, as a new game. The body is the file as saved or pasted."""
    await caller.identify(Rate.NEW_GAMES)
    return await _start_from(caller, await run_in_thread(read_record, await caller.request.body()), "record")


@router.post("/games/{game_id}/branch", **_DEALT, **for_players(NotFound, ContestNotFinal))
async def branch_game(
    caller: CallerDependency, _now: Now, game_id: str, body: schemas.Branch | None = None
) -> Response:
    """Play on from an earlier point, or from the start, as a new unranked game."""
    await caller.identify(Rate.NEW_GAMES)
    kept, logged = body.moves if body else 0, await _readable_with_log(caller, game_id)
    record = logged.record()
    if kept > len(record.actions):
        raise InvalidRequest(in_field("moves", reasons.GAME_IS_SHORTER(count=len(record.actions))))
    # A restarted record keeps that origin, so that it still does not count: its player can know every card.
    origin: Origin = "branched" if kept else "restarted" if logged.game.seed else "record"
    record = replace(record, actions=record.actions[:kept])
    lines = await caller.read(lambda connection, _: lines_of(connection, logged.game.serial))
    return await _start_from(caller, record, origin, logged.game.seed, lines_within(lines, record.actions))


@router.post(
    "/games/{game_id}/second",
    status_code=201,
    **for_players(NotFound, LimitReached, also={200: _KEPT_BEFORE}),
)
async def keep_second_game(
    caller: CallerDependency, game_id: str, body: schemas.LateActions, response: Response
) -> schemas.SecondGame:
    """Keep actions that came too late for a game as a second, unranked game, up to the first that is refused."""
    await caller.identify(Rate.NEW_GAMES)
    caller.spend(Rate.RECORDED_ACTIONS, _STORING_COST * (body.version + len(body.actions)))
    second, is_new = await second_games.keep_as_second_game(caller, game_id, body)
    response.status_code = 201 if is_new else 200
    return second


@router.get("/games", **for_players())
async def list_games(
    caller: CallerDependency, now: Now, wanted: Annotated[schemas.GamesParameters, Query()]
) -> schemas.GamePage:
    """Your games, newest first."""
    await second_games.deal_held_games(caller)
    return await caller.read(lambda connection, me: history.list_games(connection, me, wanted, now))


@router.get("/games/{game_id}", response_model=GameView, **for_players(NotFound, ContestNotFinal))
async def get_game(caller: CallerDependency, now: Now, game_id: str) -> Response:
    """One of your games."""
    read = partial(own_game, game_id=game_id)
    try:
        game = await caller.read(read)
    except NotFound:
        await second_games.deal_held_games(caller)
        if await caller.read(partial(second_games.is_held, game_id=game_id)):
            raise ContestNotFinal(reasons.SECOND_GAME_HELD()) from None
        game = await caller.read(read)
    return game_response(game, now)


@router.get(
    "/games/{game_id}/record",
    **for_anyone(NotFound, ContestNotFinal),
)
async def get_record(caller: CallerDependency, _now: Now, game_id: str) -> schemas.RecordView:
    """All the cards and actions of your game, or of anyone's ranked game once its contest is final."""
    record = (await _readable_with_log(caller, game_id)).record()
    return schemas.RecordView.model_validate(await run_in_thread(record.to_json))


@router.get(
    "/games/{game_id}/replay",
    **for_anyone(NotFound, ContestNotFinal),
)
async def get_replay(
    caller: CallerDependency, now: Now, game_id: str, wanted: Annotated[schemas.ReplayParameters, Query()]
) -> schemas.Replay:
    """The positions that the player saw, 1,000 a page. Your own game can be replayed while its contest is live."""
    logged = await _readable_with_log(caller, game_id)
    return await run_in_thread(logged.replay, wanted.start, now)


@router.get("/me/statistics", **for_players(NotReady))
async def get_statistics(caller: CallerDependency, now: NowWithOwnResults) -> schemas.Statistics:
    """Your win rate, bests and daily streak in each mode."""
    today = caller.services.day_at(now)
    return await caller.read(lambda connection, me: statistics(connection, me, today))


async def _readable_with_log(caller: Caller, game_id: str) -> records.GameWithLog:

    def read(connection: Connection, viewer_id: str | None) -> records.GameWithLog:
        game = records.readable_game(connection, viewer_id, game_id)
        caller.spend(Rate.RECORDED_ACTIONS, 1 + game.state.moves)
        return records.with_log(connection, game)

    return await caller.read_public(read)


async def _seed_for(caller: Caller, player_id: str, wanted: schemas.NewGame) -> str:
    if difficulty := wanted.difficulty:
        now = caller.services.clock()
        pooled = await caller.write(
            lambda connection, _: graded_deals.take_seed(connection, wanted.mode, difficulty, now)
        )
        return pooled or await caller.search(
            lambda solver: graded_deals.find_seed(solver, wanted.mode, difficulty)
        )
    if not wanted.winnable:
        return wanted.seed or casual_seed()
    try:
        async with asyncio.timeout(_PROOF_WAIT_SECONDS), caller.services.rates.one_deal(player_id):
            return (
                await caller.services.engine.prove_deal(wanted.mode, secret=False, shorten_seconds=0)
            ).seed
    except TimeoutError:
        raise NotReady from None


async def _start_from(
    caller: Caller,
    record: Record,
    origin: Origin,
    seed: str | None = None,
    solver_lines: SolverLines | None = None,
) -> Response:
    caller.spend(Rate.RECORDED_ACTIONS, _STORING_COST * len(record.actions))
    return await _start(caller, await run_in_thread(dealing.deal_record, record, origin, seed), solver_lines)


async def _start(caller: Caller, deal: dealing.Deal, solver_lines: SolverLines | None = None) -> Response:
    now = caller.services.clock()

    def start(connection: Connection, player_id: str) -> Game:
        if earlier := made_before(connection, caller):
            return own_game(connection, player_id, earlier)
        game = dealing.start_game(connection, player_id, deal, now)
        store_lines(connection, game, solver_lines or {})
        note_made(connection, caller, player_id, game.id)
        return game

    return game_response(await caller.write(start), now, 201)


async def _start_offline(caller: Caller, wanted: schemas.NewGame, seed: str, offline_id: str) -> Response:
    now, age = caller.services.clock(), wanted.offline_age_ms
    is_dated = age is not None and age <= OLDEST_BELIEVED
    deal = dealing.deal_seed(wanted.mode, seed, "dealt" if is_dated else "offline")
    dealt_at = now - (age or 0) * is_dated

    def start(connection: Connection, me: str) -> tuple[Game, bool]:
        # A browser deals offline under the key of a request that got no answer, which may have made a game.
        if unseen := made_with(connection, caller, offline_id):
            dealing.drop_untouched(connection, me, unseen)
        return dealing.start_offline_game(connection, me, deal, offline_id, wanted.offline_owner, dealt_at)

    game, created = await caller.write(start)
    return game_response(game, now, 201 if created else 200)

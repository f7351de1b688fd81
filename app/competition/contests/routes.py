from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import Connection

from app.competition.contests import challenges, dailies, house, medals, replays, schemas, service
from app.competition.contests.daily_jobs import QUICK_PAR_SECONDS
from app.competition.contests.entry_terms import entry_terms
from app.core.clock import SECOND
from app.core.errors import ContestNotFinal, Forbidden, NotFound, NotReady, OnlyPractice
from app.core.http.routing import api_router
from app.core.http.schemas import PageParameters
from app.core.threads import run_in_thread
from app.core.throttling.rates import Rate
from app.play.games.expiry import NowWithOwnResults
from app.play.games.finality import Now
from app.play.games.model import Game
from app.play.games.responses import game_response
from app.play.games.schemas import Replay
from app.play.games.store import own_game
from app.play.games.views import GameView
from app.play.players.caller import Caller, CallerDependency, for_anyone, for_players
from app.play.players.house_names import HOUSE_NAMES
from app.play.players.receipts import made_before, note_made, once
from spider_daily.rules.modes import Mode
from spider_engine.solver.answers import Proof

router = api_router("Contests")


@router.get("/daily", **for_anyone(NotFound, NotReady))
async def get_daily(
    caller: CallerDependency, now: Now, wanted: Annotated[schemas.DayParameters, Query()]
) -> schemas.Daily:
    """The four dailies of a day: Spider with 1, 2 and 4 suits, and Black Widow with 4."""
    today = caller.services.day_at(now)
    return await caller.read_public(
        lambda connection, me: dailies.get_daily(connection, wanted.date or today, today, me, now)
    )


@router.get("/archive", **for_anyone())
async def get_archive(
    caller: CallerDependency, now: Now, wanted: Annotated[schemas.MonthParameters, Query()]
) -> schemas.Archive:
    """A month of dailies."""
    month = wanted.month or caller.services.day_at(now).isoformat()[:7]
    return await caller.read_public(lambda connection, me: dailies.archive(connection, month, me, now))


@router.post("/contests", status_code=201, **for_players(NotReady))
async def create_challenge(
    caller: CallerDependency, body: schemas.NewChallenge | None = None
) -> schemas.ContestView:
    """Make a challenge on a secret, proven deal. It opens at once; send friends to `/contests/ID`."""
    wanted = body or schemas.NewChallenge()
    proof = await _prove(caller, wanted.mode)
    now = caller.services.clock()

    def create(connection: Connection, me: str) -> schemas.ContestView:
        terms = wanted.mode, proof, wanted.duration_s * SECOND, now
        contest = once(
            connection,
            caller,
            me,
            make=lambda: challenges.create_challenge(connection, me, *terms),
            find=lambda its_id: service.get_contest(connection, its_id, me, now),
        )
        return service.contest_view(connection, contest, me, now)

    return await caller.write(create)


@router.get("/me/challenges", **for_players())
async def list_challenges(
    caller: CallerDependency, now: Now, page: Annotated[PageParameters, Query()]
) -> schemas.Challenges:
    """The challenges that you made, entered or opened, and their rematches: open ones first, and then the newest."""
    return await caller.read(lambda connection, me: challenges.challenges_of(connection, me, now, page))


@router.put("/me/challenges/{contest_id}", status_code=204, **for_players(NotFound, NotReady))
async def keep_challenge(caller: CallerDependency, contest_id: str) -> None:
    """Add a challenge to your list without entering it, as opening its page does."""
    now = caller.services.clock()
    await caller.write(
        lambda connection, me: challenges.note_visit(connection, me, contest_id, now), Rate.ACTIONS
    )


@router.get("/me/house", **for_players(NotReady))
async def get_house_records(caller: CallerDependency, _now: NowWithOwnResults) -> schemas.HouseRecords:
    """How your ranked games compare with each house player's."""
    return schemas.HouseRecords(house=await caller.read(house.house_records))


@router.get("/me/medals", **for_players(NotReady))
async def get_medals(
    caller: CallerDependency, now: NowWithOwnResults, wanted: Annotated[schemas.MonthParameters, Query()]
) -> schemas.MonthOfMedals:
    """The medals of your dailies in a month, and the badge that they earn."""
    month = wanted.month or caller.services.day_at(now).isoformat()[:7]
    return await caller.read(lambda connection, me: medals.month_of_medals(connection, me, month))


@router.get("/contests/{contest_id}", **for_anyone(NotFound, NotReady))
async def get_contest(caller: CallerDependency, now: Now, contest_id: str) -> schemas.ContestView:
    """A daily, a challenge or a tournament's round. Once final, it shows its seed and the solver's win."""
    return await caller.read_public(
        lambda connection, me: service.contest_view(
            connection, service.get_contest(connection, contest_id, me, now), me, now
        )
    )


@router.get("/contests/{contest_id}/entry", **for_anyone(NotFound, NotReady))
async def get_entry_terms(caller: CallerDependency, now: Now, contest_id: str) -> schemas.EntryTerms:
    """How long a ranked game can still be begun, whether you should choose a name first, and what to play instead."""
    today = caller.services.day_at(now)
    return await caller.read_public(
        lambda connection, me: entry_terms(connection, contest_id, me, today, now)
    )


@router.post(
    "/contests/{contest_id}/games",
    status_code=201,
    response_model=GameView,
    **for_players(
        NotFound,
        NotReady,
        OnlyPractice,
        also={200: {"model": GameView, "description": "Your ranked game, which is still unfinished"}},
    ),
)
async def enter_contest(
    caller: CallerDependency, _now: Now, contest_id: str, body: schemas.NewEntry | None = None
) -> Response:
    """Begin or resume your one ranked game. After it, or after `closes_at`, deal the same cards unranked."""
    clock, only_ranked = caller.services.clock, bool(body and body.only_ranked)

    def enter(connection: Connection, me: str) -> tuple[Game, bool]:
        if earlier := made_before(connection, caller):
            return own_game(connection, me, earlier), False
        game, is_new = service.enter(connection, me, contest_id, clock(), only_ranked=only_ranked)
        note_made(connection, caller, me, game.id)
        return game, is_new

    game, created = await caller.write(enter, Rate.NEW_GAMES)
    return game_response(game, clock(), 201 if created else 200)


@router.post(
    "/contests/{contest_id}/rematch",
    status_code=201,
    **for_players(
        Forbidden,
        NotFound,
        NotReady,
        also={
            200: {"model": schemas.ContestView, "description": "The rematch that someone has already offered"}
        },
    ),
)
async def offer_rematch(
    caller: CallerDependency, now: Now, contest_id: str, response: Response
) -> schemas.ContestView:
    """A new challenge of the same mode and length, linked from this one. While it is open, all who ask get it."""

    def read(connection: Connection, me: str) -> tuple[Mode, str | None]:
        earlier = challenges.challenge_to_rematch(connection, me, contest_id, now)
        return earlier.mode, earlier.rematch_id if service.open_rematches(connection, [earlier]) else None

    clock, created = caller.services.clock, False
    mode, rematch_id = await caller.read(read)
    if not rematch_id:
        proof = await _prove(caller, mode)
        rematch_id, created = await caller.write(
            lambda connection, me: challenges.link_rematch(connection, me, contest_id, proof, clock())
        )
    response.status_code = 201 if created else 200
    return await get_contest(caller, clock(), rematch_id)


@router.get("/contests/{contest_id}/replay", **for_anyone(NotFound, ContestNotFinal, NotReady))
async def get_solution_replay(
    caller: CallerDependency,
    now: Now,
    contest_id: str,
    wanted: Annotated[schemas.ContestReplayParameters, Query()],
) -> Replay:
    """The positions of the solver's win, or of a house player's game, once the contest is final."""
    level = wanted.house
    record = await caller.read_public(
        lambda connection, me: replays.servers_game(connection, contest_id, level, me, now)
    )
    caller.spend(Rate.RECORDED_ACTIONS, len(record.actions))
    player = caller.language.word(HOUSE_NAMES[level]()) if level else None
    return await run_in_thread(replays.untimed_replay, record, wanted.start, contest_id, player)


async def _prove(caller: Caller, mode: Mode) -> Proof:
    seconds = min(caller.services.settings.par_seconds, QUICK_PAR_SECONDS)
    return await caller.search(lambda engine: engine.prove_deal(mode, secret=True, shorten_seconds=seconds))

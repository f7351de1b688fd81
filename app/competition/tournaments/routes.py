from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

from fastapi import Query, Response
from sqlalchemy import ColumnElement, Connection

from app.competition.leaderboards import spreadsheets as sheets
from app.competition.leaderboards.live import EVENTS, event_stream
from app.competition.leaderboards.live_channels import Reading
from app.competition.leaderboards.schemas import KindParameters
from app.competition.tournaments import moving, organising, schemas, service
from app.competition.tournaments.schemas import Tournament, TournamentStandings, TournamentStandingsParameters
from app.competition.tournaments.service import StoredTournament, tournament_view
from app.competition.tournaments.sheet_layout import standings_layout
from app.competition.tournaments.standings import read_standings
from app.core.clock import Millis
from app.core.errors import Forbidden, LimitReached, NotFound, NotReady
from app.core.http.routing import api_router
from app.core.http.schemas import PageParameters
from app.core.throttling.rates import Rate
from app.play.games.expiry import NowWithResults, in_tournament
from app.play.games.finality import Now, store_finality
from app.play.players.caller import Caller, CallerDependency, for_anyone, for_players
from app.play.players.receipts import once
from app.play.players.schemas import PlayerKind

router = api_router("Tournaments")

_CHANGE = for_players(Forbidden, NotFound)
_MOVE = for_players(Forbidden, NotFound, LimitReached)


@router.post("/tournaments", status_code=201, **for_players(NotFound, LimitReached))
async def create_tournament(caller: CallerDependency, now: Now, body: schemas.NewTournament) -> Tournament:
    """Make a tournament, and send its players to `/tournaments/ID`. A round is `not_ready` until it has its deal."""
    await caller.identify(Rate.CHANGES)
    caller.spend(Rate.ROUNDS, len(body.rounds))

    def create(connection: Connection, me: str) -> Tournament:
        tournament = once(
            connection,
            caller,
            me,
            make=lambda: organising.create_tournament(connection, me, body, now),
            find=lambda its_id: service.get_tournament(connection, its_id, me),
        )
        return tournament_view(connection, tournament, me, now)

    made = await caller.write(create)
    caller.services.job_added.set()
    return made


@router.get("/tournaments", **for_players())
async def list_tournaments(
    caller: CallerDependency, now: Now, page: Annotated[PageParameters, Query()]
) -> schemas.Tournaments:
    """Those that you made, played or opened, and your leagues': open, unfinished, and then the newest first."""
    return await caller.read(lambda connection, me: service.tournaments_of(connection, me, now, page))


@router.put("/me/tournaments/{tournament_id}", status_code=204, **for_players(NotFound))
async def keep_tournament(caller: CallerDependency, tournament_id: str) -> None:
    """Add a tournament to your list without playing in it, as opening its page does."""
    await caller.write(lambda connection, me: service.note_visit(connection, me, tournament_id), Rate.ACTIONS)


@router.get("/tournaments/{tournament_id}", **for_anyone(NotFound))
async def get_tournament(caller: CallerDependency, now: Now, tournament_id: str) -> Tournament:
    """A tournament and its rounds. A league's exists only for the members and operators."""
    return await caller.read_public(
        lambda connection, me: tournament_view(
            connection, service.get_tournament(connection, tournament_id, me), me, now
        )
    )


@router.patch("/tournaments/{tournament_id}", **_CHANGE)
async def rename_tournament(
    caller: CallerDependency, tournament_id: str, body: schemas.TournamentChange
) -> Tournament:
    """For its organiser, as are all changes: whoever made it, and its league's owner."""
    return await _changed(
        caller, tournament_id, lambda connection, it, _: organising.rename(connection, it, body.name)
    )


@router.post("/tournaments/{tournament_id}/close", **_CHANGE)
async def close_tournament(caller: CallerDependency, tournament_id: str) -> Tournament:
    """End it now. Games in open rounds rank as they stand, and rounds that have not opened are cancelled."""
    return await _changed(caller, tournament_id, organising.close)


@router.patch("/tournaments/{tournament_id}/rounds/{round_id}", **_MOVE)
async def move_round(
    caller: CallerDependency, tournament_id: str, round_id: str, body: schemas.RoundChange
) -> Tournament:
    """Give a round that has not opened another time or length, or lengthen an open one. `round_id` is its `contest`.

    A round that ended `unplayed` can be given a new time too. It then becomes a new contest, with new cards.
    """
    return await _changed(
        caller,
        tournament_id,
        lambda connection, it, now: moving.change_round(connection, it, round_id, body, now),
    )


@router.post("/tournaments/{tournament_id}/rounds/{round_id}/start", **_MOVE)
async def start_round(
    caller: CallerDependency, tournament_id: str, round_id: str, body: schemas.RoundStart | None = None
) -> Tournament:
    """Open a round now, for its whole length. One that is open already stays as it is."""
    move_later = bool(body and body.move_later)
    return await _changed(
        caller,
        tournament_id,
        lambda connection, it, now: moving.start_round(connection, it, round_id, now, move_later=move_later),
    )


@router.delete("/tournaments/{tournament_id}/rounds/{round_id}", **_CHANGE)
async def cancel_round(caller: CallerDependency, tournament_id: str, round_id: str) -> Tournament:
    """Remove a round that has not opened, or ended `unplayed`. Those after it are renumbered."""
    return await _changed(
        caller,
        tournament_id,
        lambda connection, it, now: organising.cancel_round(connection, it, round_id, now),
    )


@router.get(
    "/tournaments/{tournament_id}/standings",
    response_model=TournamentStandings,
    **for_anyone(NotFound, NotReady, also=sheets.ALSO_CSV),
)
async def get_tournament_standings(
    caller: CallerDependency,
    _now: NowWithResults,
    tournament_id: str,
    wanted: Annotated[TournamentStandingsParameters, Query()],
) -> TournamentStandings | Response:
    """Points from the rounds that count. Equal points go by more wins, and then by less time, in those rounds."""
    tournament = await caller.read_public(
        lambda connection, me: service.get_tournament(connection, tournament_id, me)
    )

    def read(
        connection: Connection, me: str | None, page: TournamentStandingsParameters
    ) -> TournamentStandings:
        return read_standings(connection, tournament, page, me)

    if wanted.format == "csv":
        began = min((contest.opens_at for contest in tournament.rounds), default=tournament.created_at)
        layout = standings_layout(tournament, caller.services.day_at(began))
        return await sheets.spreadsheet(caller, wanted, read, lambda *_: layout)
    return await caller.read_public(lambda connection, me: read(connection, me, wanted))


@router.get(
    "/tournaments/{tournament_id}/events", response_class=Response, **for_anyone(NotFound, also={200: EVENTS})
)
async def watch_tournament(
    caller: CallerDependency, tournament_id: str, choice: Annotated[KindParameters, Query()]
) -> Response:
    """Server-sent events, each at once and again when it changes: `standings`, the top page, and `tournament`."""
    admit = partial(
        caller.read_public, lambda connection, me: service.get_tournament(connection, tournament_id, me)
    )
    await admit()
    return event_stream(caller, _Watched(tournament_id, choice.kind), admit)


class _Watched(NamedTuple):
    id: str
    kind: PlayerKind

    def games(self) -> ColumnElement[bool]:
        return in_tournament(self.id)

    def read(self, connection: Connection, now: Millis) -> Reading:
        tournament = service.stored_tournament(connection, self.id)
        standings = read_standings(
            connection, tournament, TournamentStandingsParameters(kind=self.kind), None
        )
        view = tournament_view(connection, tournament, None, now)
        return Reading({"standings": standings, "tournament": view}, tournament.rounds)


async def _changed(
    caller: Caller, tournament_id: str, change: Callable[[Connection, StoredTournament, Millis], None]
) -> Tournament:
    await store_finality(caller.services)

    def write(connection: Connection, me: str) -> Tournament:
        now = caller.services.clock()
        change(connection, organising.tournament_to_change(connection, tournament_id, me), now)
        return tournament_view(connection, service.stored_tournament(connection, tournament_id), me, now)

    changed = await caller.write(write, Rate.CHANGES)
    caller.services.job_added.set()
    return changed

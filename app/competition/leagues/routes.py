from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import Connection

from app.competition.contests.service import get_contest
from app.competition.leaderboards import sheet_layouts
from app.competition.leaderboards import spreadsheets as sheets
from app.competition.leaderboards.schemas import (
    FormatParameters,
    Leaderboard,
    LeaderboardEntry,
    PeriodParameters,
    Standing,
    Standings,
)
from app.competition.leagues import leaderboards, schemas, service
from app.core.errors import Forbidden, LimitReached, NotFound, NotReady
from app.core.http.routing import api_router
from app.core.throttling.rates import Rate
from app.play.games.expiry import NowWithResults
from app.play.players.caller import CallerDependency, for_anyone, for_players
from app.play.players.receipts import once

router = api_router("Leagues")


@router.post("/leagues", status_code=201, **for_players(LimitReached))
async def create_league(caller: CallerDependency, body: schemas.NewLeague) -> schemas.League:
    """Start a private group, with you as its owner."""
    now = caller.services.clock()

    def create(connection: Connection, me: str) -> schemas.League:
        return once(
            connection,
            caller,
            me,
            make=lambda: service.create_league(connection, me, body.name, now),
            find=lambda its_id: service.get_league(connection, me, its_id),
        )

    return await caller.write(create, Rate.CHANGES)


@router.get("/leagues", **for_players())
async def list_leagues(caller: CallerDependency) -> schemas.Leagues:
    """The leagues that you are in."""
    return schemas.Leagues(leagues=await caller.read(service.leagues_of))


@router.get("/leagues/{league_id}", **for_players(NotFound))
async def get_league(caller: CallerDependency, league_id: str) -> schemas.League:
    """A league with its members and its invitation. Only members can read it."""
    return await caller.read(lambda connection, me: service.get_league(connection, me, league_id))


@router.post("/leagues/{league_id}/invitation", **for_players(Forbidden, NotFound))
async def replace_invitation(caller: CallerDependency, league_id: str) -> schemas.League:
    """Make a new invitation; the old one stops working. For the owner."""
    return await caller.write(
        lambda connection, me: service.replace_invitation(connection, me, league_id), Rate.CHANGES
    )


@router.delete(
    "/leagues/{league_id}/members/{player_id}", status_code=204, **for_players(Forbidden, NotFound)
)
async def remove_member(caller: CallerDependency, league_id: str, player_id: str) -> None:
    """Leave, with your own id; the owner may remove anyone. The invitation still works until it is replaced."""
    await caller.write(
        lambda connection, me: service.remove_member(connection, me, league_id, player_id), Rate.CHANGES
    )


@router.get(
    "/leagues/{league_id}/leaderboards/{contest_id}",
    response_model=Leaderboard,
    **for_players(NotFound, NotReady, also=sheets.ALSO_CSV),
)
async def get_league_board(
    caller: CallerDependency,
    now: NowWithResults,
    league_id: str,
    contest_id: str,
    wanted: Annotated[FormatParameters, Query()],
) -> Leaderboard | Response:
    """A contest's leaderboard among the members."""

    def read(connection: Connection, *_: object) -> Leaderboard:
        me = caller.player_id(connection)
        league = service.get_league(connection, me, league_id)
        return leaderboards.league_leaderboard(
            connection, league, get_contest(connection, contest_id, me, now).id, me
        )

    def lay_out(connection: Connection, me: str | None) -> sheet_layouts.Layout[LeaderboardEntry]:
        contest = get_contest(connection, contest_id, me, now)
        league = service.get_league(connection, caller.player_id(connection), league_id)
        return sheet_layouts.leaderboard(
            connection, contest, caller.services.day_at(contest.opens_at), league
        )

    if wanted.format == "csv":
        return await sheets.spreadsheet(caller, wanted, read, lay_out)
    return await caller.read(read)


@router.get(
    "/leagues/{league_id}/standings",
    response_model=Standings,
    **for_players(NotFound, NotReady, also=sheets.ALSO_CSV),
)
async def get_league_standings(
    caller: CallerDependency,
    now: NowWithResults,
    league_id: str,
    wanted: Annotated[PeriodParameters, Query()],
) -> Standings | Response:
    """The standings among the members."""
    today = caller.services.day_at(now)

    def read(connection: Connection, *_: object) -> Standings:
        me = caller.player_id(connection)
        return leaderboards.league_standings(
            connection, service.get_league(connection, me, league_id), wanted, today, me
        )

    def lay_out(connection: Connection, _: str | None) -> sheet_layouts.Layout[Standing]:
        league = service.get_league(connection, caller.player_id(connection), league_id)
        return sheet_layouts.standings(wanted, today, league)

    if wanted.format == "csv":
        return await sheets.spreadsheet(caller, wanted, read, lay_out)
    return await caller.read(read)


@router.get("/invitations/{code}", **for_anyone(NotFound))
async def get_invitation(
    caller: CallerDependency, code: str, wanted: Annotated[schemas.InvitationParameters, Query()]
) -> schemas.Invitation:
    """What an invitation is to."""
    return await caller.read_public(
        lambda connection, me: service.read_invitation(connection, me, code, wanted.by)
    )


@router.post("/invitations/{code}", **for_players(NotFound, LimitReached))
async def join_league(caller: CallerDependency, code: str) -> schemas.League:
    """Join. Joining again changes nothing."""
    now = caller.services.clock()
    return await caller.write(lambda connection, me: service.join(connection, me, code, now), Rate.CHANGES)

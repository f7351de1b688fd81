"""The list of tournaments, the form that makes one, and a tournament's own page."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from sqlalchemy import Connection

from app.competition.contests.schemas import MAX_DURATION_S
from app.competition.contests.service import may_play
from app.competition.leaderboards.attendance import attendees, entrants
from app.competition.leagues.service import leagues_of
from app.competition.tournaments.schemas import (
    MAX_ROUNDS,
    Tournaments,
    TournamentStandings,
    TournamentStandingsParameters,
)
from app.competition.tournaments.service import (
    get_tournament,
    tournament_view,
    tournaments_of,
)
from app.competition.tournaments.standings import read_standings
from app.core.http.schemas import PageParameters
from app.play.games.expiry import NowWithResults
from app.play.games.finality import Now
from app.play.players.caller import CallerDependency
from app.play.players.schemas import PlayerKind
from app.play.players.service import get_player
from app.web.pages.parameters import Cursor
from app.web.pages.rendering import render

router = APIRouter(include_in_schema=False)

_A_PAGE = 20
_Id = Annotated[str | None, Query(pattern="^[a-z2-7]{1,32}$")]


@router.get("/tournaments")
async def tournaments_page(caller: CallerDependency, now: Now, cursor: Cursor = None) -> Response:
    wanted = PageParameters(limit=_A_PAGE, cursor=cursor)
    page = await caller.read_public(
        lambda connection, me: (
            tournaments_of(connection, me, now, wanted) if me else Tournaments(tournaments=[], next=None)
        )
    )
    return await render(caller, "pages/tournaments.html", page=page)


@router.get("/tournaments/new")
async def new_tournament_page(
    caller: CallerDependency, now: Now, copy: _Id = None, league: _Id = None
) -> Response:

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        original = get_tournament(connection, copy, me) if copy else None
        return {
            "leagues": leagues_of(connection, me) if me else [],
            "original": original and tournament_view(connection, original, me, now),
            "chosen_league": original.league_id if original else league,
            "scheduled": bool(original and any(each.scheduled_at for each in original.rounds)),
        }

    return await render(
        caller, "pages/new_tournament.html", most_rounds=MAX_ROUNDS, **await caller.read_public(read)
    )


@router.get("/tournaments/{tournament_id}")
async def tournament_page(
    caller: CallerDependency,
    now: NowWithResults,
    tournament_id: str,
    kind: PlayerKind = "human",
    cursor: Cursor = None,
) -> Response:
    wanted = TournamentStandingsParameters(kind=kind, cursor=cursor)

    def read(connection: Connection, me: str | None) -> dict[str, Any]:
        tournament = get_tournament(connection, tournament_id, me)
        standings = read_standings(connection, tournament, wanted, me)

        def top_of(players: PlayerKind) -> TournamentStandings:
            if players == kind and not cursor:
                return standings
            return read_standings(connection, tournament, TournamentStandingsParameters(kind=players), me)

        # One who has played is told how it went among their own kind, whichever players are listed.
        player = get_player(connection, me) if me else None
        own = top_of(player.kind) if player else None
        top = own if own and own.me else top_of(kind)
        view = tournament_view(connection, tournament, me, now)
        takes_the_roll = view.state != "final" and (view.may_change or (player and player.operator))
        open_rounds = [each.contest for each in view.rounds if each.state == "open"]
        return {
            "tournament": view,
            "may_play": may_play(connection, tournament.id, me),
            "attendees": attendees(connection, view.league.id) if view.league and takes_the_roll else [],
            "entrants": entrants(connection, open_rounds) if view.league and takes_the_roll else set(),
            "standings": standings,
            "top": top,
            "winners": [entry for entry in top.entries if entry.rank == 1],
        }

    return await render(
        caller,
        "pages/tournament.html",
        kind=kind,
        longest_round=MAX_DURATION_S,
        **await caller.read_public(read),
    )

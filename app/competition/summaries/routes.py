from datetime import timedelta

from sqlalchemy import Connection

from app.competition.contests.dailies import dailies_so_far
from app.competition.contests.medals import month_of_medals
from app.competition.contests.model import Contest
from app.competition.contests.schemas import ContestView, is_left_to_play
from app.competition.contests.service import contest_view, get_contest
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.races import race_of
from app.competition.leaderboards.schemas import LeaderboardParameters
from app.competition.leaderboards.sharing import share_text
from app.competition.leagues.leaderboards import league_leaderboard
from app.competition.leagues.service import get_league, leagues_of
from app.competition.summaries.schemas import LeaguePlace, Summary, TournamentPlace
from app.competition.tournaments.schemas import TournamentStandingsParameters
from app.competition.tournaments.service import get_tournament
from app.competition.tournaments.standings import read_standings
from app.core.clock import as_datetime, start_of
from app.core.errors import NotFound, NotReady
from app.core.http.routing import api_router
from app.play.games.expiry import NowWithResults
from app.play.games.statistics import streaks_of
from app.play.players.caller import CallerDependency, for_players
from app.play.players.names import is_made_up
from app.play.players.schemas import PlayerKind
from app.play.players.service import get_player
from spider_daily.rules.modes import mode_of

router = api_router("Leaderboards")


@router.get("/contests/{contest_id}/summary", **for_players(NotFound, NotReady))
async def get_summary(caller: CallerDependency, now: NowWithResults, contest_id: str) -> Summary:
    """Your rank, medal and points in a contest, your place in each league, your streaks, and the daily to play next."""
    today = caller.services.day_at(now)

    def read(connection: Connection, me: str) -> Summary:
        contest = get_contest(connection, contest_id, me, now)
        player = get_player(connection, me)
        own_kind = LeaderboardParameters(kind=player.kind, limit=1)
        leaderboard = read_leaderboard(connection, contest.id, own_kind, me)
        entry = leaderboard.me if contest.kind == "daily" else None
        todays = dailies_so_far(connection, today, me, now).contests
        view = next((each for each in todays if each.id == contest.id), None)
        return Summary(
            contest=view or contest_view(connection, contest, me, now),
            rank=leaderboard.me.rank if leaderboard.me else None,
            total=leaderboard.total,
            points=entry.points if entry else None,
            entry=leaderboard.me,
            house=leaderboard.house,
            unnamed=is_made_up(player.name),
            share=share_text(contest, leaderboard, caller),
            leagues=_league_places(connection, contest.id, me) if entry else [],
            tournament=_tournament_place(connection, contest.tournament_id, me, own_kind.kind)
            if contest.tournament_id
            else None,
            race=race_of(connection, contest),
            month=month_of_medals(connection, me, today.isoformat()[:7]) if contest.day else None,
            streaks=streaks_of(connection, me, today),
            now=as_datetime(now),
            next_day_at=as_datetime(start_of(today + timedelta(days=1), caller.services.settings.timezone)),
            next=_next_after(contest, todays),
        )

    return await caller.read(read)


def _league_places(connection: Connection, contest_id: str, player_id: str) -> list[LeaguePlace]:
    places = []
    for league in leagues_of(connection, player_id):
        among = league_leaderboard(
            connection, get_league(connection, player_id, league.id), contest_id, player_id
        )
        if among.me:
            places.append(LeaguePlace(id=league.id, name=league.name, rank=among.me.rank, total=among.total))
    return places


def _tournament_place(
    connection: Connection, tournament_id: str, player_id: str, kind: PlayerKind
) -> TournamentPlace:
    tournament = get_tournament(connection, tournament_id, player_id)
    standings = read_standings(
        connection, tournament, TournamentStandingsParameters(kind=kind, limit=1), player_id
    )
    own = standings.me
    return TournamentPlace(
        id=tournament.id,
        name=tournament.name,
        rank=own.rank if own else None,
        total=standings.total,
        points=own.points if own else None,
    )


def _next_after(contest: Contest, dailies: list[ContestView]) -> ContestView | None:
    """The next harder one, and after the last the first. After an earlier day's, the same mode comes first."""
    modes = [mode_of(daily.variant, daily.suits) for daily in dailies]
    start = modes.index(contest.mode) if contest.mode in modes else 0
    start += any(daily.id == contest.id for daily in dailies)
    return next((each for each in dailies[start:] + dailies[:start] if is_left_to_play(each.entry)), None)

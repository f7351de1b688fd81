"""Finding tournaments and showing them."""

from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    Text,
    bindparam,
    case,
    desc,
    exists,
    select,
    tuple_,
    union,
)

from app.competition.contests.model import Contest
from app.competition.contests.service import CONTESTS, own_entries, stored_contests
from app.competition.contests.tournament_names import shown_name
from app.competition.leagues.schemas import LeagueSummary
from app.competition.leagues.service import league_summary
from app.competition.tournaments.local_days import span_between
from app.competition.tournaments.schemas import Round, RoundState, Tournament, TournamentLeague, Tournaments
from app.core import reasons
from app.core.clock import SECOND, Millis, as_datetime
from app.core.db.statements import upsert
from app.core.db.tables import (
    contests,
    games,
    is_live,
    is_racing,
    is_ranked,
    memberships,
    tournament_visits,
    tournaments,
)
from app.core.errors import NotFound
from app.core.http.schemas import PageParameters, make_cursor, read_cursor
from app.play.games.views import mode_view
from app.play.games.visibility import sees_tournament
from app.play.players.service import get_player, public_players

_URGENCY = {"open": 2, "waiting": 1, "final": 0}


class StoredTournament(NamedTuple):
    """A row of `tournaments`, and its rounds in their order."""

    id: str
    name: str
    """As it is shown: see `contests/tournament_names.py`."""
    host_id: str | None
    league_id: str | None
    best_of: int | None
    created_at: Millis
    time_zone: str | None
    given_name: str
    rounds: list[Contest]


def round_state(contest: Contest, now: Millis) -> RoundState:
    if contest.is_final:
        return "final"
    if now < contest.opens_at:
        return "waiting"
    return "open" if contest.seed else "proving"


is_unfinished = exists().where(contests.c.tournament_id == tournaments.c.id, is_live).correlate(tournaments)
"""A condition on `tournaments`."""

TOURNAMENTS = select(tournaments, shown_name.label("shown_name"))
_STORED = TOURNAMENTS.where(tournaments.c.id == bindparam("id"))
_SEEN = _STORED.where(sees_tournament)
_ROUNDS = CONTESTS.where(contests.c.tournament_id.in_(bindparam("ids"))).order_by(contests.c.round_number)

_VIEWER = bindparam("viewer_id", type_=Text)
_THEIR_IDS = union(
    select(tournaments.c.id).where(tournaments.c.host_id == _VIEWER),
    select(tournaments.c.id).where(
        tournaments.c.league_id.in_(select(memberships.c.league_id).where(memberships.c.player_id == _VIEWER))
    ),
    select(contests.c.tournament_id)
    .join_from(games, contests)
    .where(games.c.player_id == _VIEWER, is_racing),
    select(tournament_visits.c.tournament_id).where(tournament_visits.c.player_id == _VIEWER),
)
_is_open = is_unfinished.where(contests.c.opens_at <= bindparam("now"), contests.c.seed != "")
_ORDER = (
    case((_is_open, _URGENCY["open"]), (is_unfinished, _URGENCY["waiting"]), else_=_URGENCY["final"]),
    tournaments.c.created_at,
    tournaments.c.id,
)
_THEIRS = TOURNAMENTS.where(tournaments.c.id.in_(_THEIR_IDS), sees_tournament).order_by(*map(desc, _ORDER))


def find_tournaments(connection: Connection, query: Select[Any], **values: object) -> list[StoredTournament]:
    """`query` is `TOURNAMENTS`, narrowed, and `values` are its parameters."""
    found = {}
    for row in connection.execute(query, values):
        fields = row._asdict()
        fields |= {"name": fields.pop("shown_name"), "given_name": row.name}
        found[row.id] = StoredTournament(**fields, rounds=[])
    for contest in stored_contests(connection, _ROUNDS, ids=list(found)):
        found[str(contest.tournament_id)].rounds.append(contest)
    return list(found.values())


def stored_tournament(connection: Connection, tournament_id: str) -> StoredTournament:
    """For the server and its operator: also a league's."""
    return _only(find_tournaments(connection, _STORED, id=tournament_id))


def get_tournament(connection: Connection, tournament_id: str, viewer_id: str | None) -> StoredTournament:
    return _only(find_tournaments(connection, _SEEN, id=tournament_id, viewer_id=viewer_id))


def _only(found: list[StoredTournament]) -> StoredTournament:
    if not found:
        raise NotFound(reasons.NO_SUCH_TOURNAMENT())
    return found[0]


def league_of(connection: Connection, tournament: StoredTournament) -> LeagueSummary | None:
    return league_summary(connection, tournament.league_id) if tournament.league_id else None


def may_change(tournament: StoredTournament, league: LeagueSummary | None, player_id: str | None) -> bool:
    return bool(player_id) and player_id in (tournament.host_id, league and league.owner)


def unplayed_rounds(connection: Connection, tournament: StoredTournament) -> list[Contest]:
    """Those that ended with no entrant, as when the server was off."""
    if not (ended := [contest for contest in tournament.rounds if contest.is_final]):
        return []
    is_entered = exists().where(is_ranked, games.c.contest_id == contests.c.id)
    query = select(contests.c.id).where(contests.c.tournament_id == tournament.id, ~is_entered)
    empty = set(connection.scalars(query))
    return [contest for contest in ended if contest.id in empty]


def tournament_view(
    connection: Connection, tournament: StoredTournament, viewer_id: str | None, now: Millis
) -> Tournament:
    ids = [contest.id for contest in tournament.rounds]
    entries = own_entries(connection, ids, viewer_id, now) if viewer_id else {}
    league, unplayed = league_of(connection, tournament), unplayed_rounds(connection, tournament)
    rounds = [
        Round(
            **mode_view(contest.mode),
            contest=contest.id,
            number=number,
            state=round_state(contest, now),
            opens_at=as_datetime(contest.opens_at),
            closes_at=as_datetime(contest.closes_at),
            duration_s=span_between(contest.opens_at, contest.closes_at, tournament.time_zone) // SECOND,
            unplayed=contest in unplayed,
            entry=entries.get(contest.id),
        )
        for number, contest in enumerate(tournament.rounds, 1)
    ]
    states = {each.state for each in rounds}
    return Tournament(
        id=tournament.id,
        name=tournament.name,
        state="open" if "open" in states else "final" if states <= {"final"} else "waiting",
        host=public_players(connection, [tournament.host_id]).get(tournament.host_id),
        league=TournamentLeague(id=league.id, name=league.name) if league else None,
        best_of=tournament.best_of,
        time_zone=tournament.time_zone,
        may_change=may_change(tournament, league, viewer_id),
        rounds=rounds,
    )


def note_visit(connection: Connection, player_id: str, tournament_id: str) -> None:
    get_player(connection, player_id, lock=True)
    row = {"player_id": player_id, "tournament_id": get_tournament(connection, tournament_id, player_id).id}
    connection.execute(upsert(connection, tournament_visits).on_conflict_do_nothing(), row)


def tournaments_of(
    connection: Connection,
    player_id: str,
    now: Millis,
    page: PageParameters | None,
    *only_if: ColumnElement[bool],
) -> Tournaments:
    """Those that the player made, played or opened, and their leagues': open, unfinished, and then the newest first."""
    query = _THEIRS.where(*only_if)
    if page and page.cursor:
        query = query.where(tuple_(*_ORDER) < read_cursor(page.cursor, int, int, str))
    found = find_tournaments(
        connection, query.limit(page.limit + 1) if page else query, viewer_id=player_id, now=now
    )
    shown = found[: page.limit] if page else found
    views = [tournament_view(connection, each, player_id, now) for each in shown]
    cursor = None
    if len(found) > len(shown):
        cursor = make_cursor(_URGENCY[views[-1].state], shown[-1].created_at, shown[-1].id)
    return Tournaments(tournaments=views, next=cursor)

"""Finding contests, showing them, and entering them."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from sqlalchemy import Connection, Row, Select, bindparam, exists, select

from app.competition.contests.house import house_results
from app.competition.contests.medals import earned_medals, goals_of, listed_results
from app.competition.contests.model import Contest
from app.competition.contests.schemas import ContestView, OwnEntry, RematchOffer, RoundOf
from app.competition.contests.tournament_names import shown_name
from app.core import reasons
from app.core.clock import Millis, as_datetime
from app.core.db.statements import take_lock, upsert
from app.core.db.tables import contests, games, is_entry, is_live, is_ranked, results, tournaments
from app.core.errors import NotFound, NotReady, OnlyPractice
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import enqueue
from app.play.games import store
from app.play.games.dealing import deal_seed, start_game
from app.play.games.expiry import reschedule_expiry
from app.play.games.model import ContestTerms, Game
from app.play.games.views import mode_view, status_of
from app.play.games.visibility import may_play_tournament, sees_contest
from app.play.players.service import get_player, identities_of, public_players
from spider_daily.rules.modes import MODES
from spider_daily.rules.seeds import commitment

CONTESTS = select(*(contests.c[field] for field in Contest._fields))
# A challenge opens as it is made, also for a server whose clock is a little behind.
OPENED = CONTESTS.where((contests.c.kind == "challenge") | (contests.c.opens_at <= bindparam("now")))
"""Those prepared ahead do not exist until they open."""
# Building a statement takes longer than running it, so those that every pupil of a school needs are built once.
_SEEN = OPENED.where(contests.c.id == bindparam("id"), sees_contest)
_TOURNAMENTS_NAME = select(shown_name).where(tournaments.c.id == bindparam("id"))
_MAY_PLAY = select(tournaments.c.id).where(tournaments.c.id == bindparam("id"), may_play_tournament)
_OWN_ENTRIES = (
    store.GAMES.add_columns(results.c.struck)
    .outerjoin(results, results.c.game_id == games.c.id)
    .where(is_entry, games.c.contest_id.in_(bindparam("ids")), games.c.entrant_id.in_(bindparam("entrants")))
)


def stored_contests(connection: Connection, query: Select[Any], **values: object) -> list[Contest]:
    """`query` is `CONTESTS`, narrowed, and `values` are its parameters."""
    return [_contest_from(row) for row in connection.execute(query, values)]


def stored_contest(connection: Connection, contest_id: str) -> Contest:
    """For jobs, which also work on contests that have not opened."""
    if not (found := stored_contests(connection, CONTESTS.where(contests.c.id == contest_id))):
        raise NotFound(reasons.NO_SUCH_CONTEST())
    return found[0]


def store_contest(connection: Connection, contest: Contest, now: Millis) -> None:
    """With the jobs that every contest needs. One that is there already stays as it is."""
    insert = upsert(connection, contests).on_conflict_do_nothing().returning(contests.c.id)
    if connection.scalar(insert, contest._asdict() | {"mode": contest.mode.slug}):
        reschedule_expiry(connection, now)
        house = JobKind.CHALLENGE_HOUSE
        if contest.kind == "daily":
            house = JobKind.DAILY_HOUSE if contest.opens_at <= now else JobKind.COMING_HOUSE
        enqueue(connection, house, contest.id, now)


def get_contest(connection: Connection, contest_id: str, viewer_id: str | None, now: Millis) -> Contest:
    """It takes the viewer, so that no route can forget that a league's rounds are private."""
    found = stored_contests(connection, _SEEN, id=contest_id, viewer_id=viewer_id, now=now)
    if not found:
        raise NotFound(reasons.NO_SUCH_CONTEST())
    if not found[0].seed:
        raise NotReady(reasons.ROUND_BEING_PROVED())
    return found[0]


def contest_views(
    connection: Connection, shown: Sequence[Contest], viewer_id: str | None, now: Millis
) -> list[ContestView]:
    if not (ids := [contest.id for contest in shown]):
        return []
    entries = own_entries(connection, ids, viewer_id, now) if viewer_id else {}
    house = house_results(connection, ids)
    hosts = public_players(connection, [contest.host_id for contest in shown])
    rematches = open_rematches(connection, shown)
    played = [contest.id for contest in shown if contest.kind == "daily" and contest.id in entries]
    own = listed_results(connection, viewer_id, played) if viewer_id and played else []
    medals = {each.contest: each.medal for each in earned_medals(own, house)}
    return [
        _view(
            contest,
            now,
            entry=entries.get(contest.id),
            house=house[contest.id],
            goals=goals_of(house[contest.id]) if contest.kind == "daily" else [],
            medal=medals.get(contest.id),
            host=hosts.get(contest.host_id),
            open_rematch=rematches.get(contest.rematch_id),
            tournament=round_of(connection, contest),
        )
        for contest in shown
    ]


def open_rematches(connection: Connection, earlier: Sequence[Contest]) -> dict[str | None, RematchOffer]:
    """By their own ids."""
    if not (ids := [contest.rematch_id for contest in earlier if contest.rematch_id]):
        return {}
    rows = connection.execute(
        select(contests.c.id, contests.c.host_id).where(contests.c.id.in_(ids), is_live)
    ).all()
    hosts = public_players(connection, [row.host_id for row in rows])
    return {row.id: RematchOffer(id=row.id, host=hosts.get(row.host_id)) for row in rows}


def round_of(connection: Connection, contest: Contest) -> RoundOf | None:
    if not (contest.tournament_id and contest.round_number):
        return None
    name = connection.execute(_TOURNAMENTS_NAME, {"id": contest.tournament_id})
    return RoundOf(id=contest.tournament_id, name=name.scalar_one(), round=contest.round_number)


def may_play(connection: Connection, tournament_id: str | None, player_id: str | None) -> bool:
    """False for an operator who looks in on a league's tournament."""
    return bool(connection.scalar(_MAY_PLAY, {"id": tournament_id, "viewer_id": player_id}))


def lock_round(connection: Connection, contest_id: str, *, entering: bool = False) -> None:
    """Its organiser may be ending it, and a game that began meanwhile would keep the old end."""
    take_lock(connection, f"round {contest_id}", shared=entering)


def contest_view(connection: Connection, contest: Contest, viewer_id: str | None, now: Millis) -> ContestView:
    return contest_views(connection, [contest], viewer_id, now)[0]


def ranked_game(
    connection: Connection, contest_id: str, player_id: str, *, lock: bool = False
) -> Game | None:
    query = store.GAMES.where(is_ranked, games.c.contest_id == contest_id, games.c.entrant_id == player_id)
    return store.find_game(connection, query.with_for_update(key_share=True) if lock else query)


def enter(
    connection: Connection, player_id: str, contest_id: str, now: Millis, *, only_ranked: bool = False
) -> tuple[Game, bool]:
    """The game to play, and whether it is new."""
    get_player(connection, player_id, lock=True)
    contest = get_contest(connection, contest_id, player_id, now)
    if contest.kind == "round":
        if not may_play(connection, contest.tournament_id, player_id):
            raise NotFound(reasons.ONLY_MEMBERS_PLAY())
        lock_round(connection, contest.id, entering=True)
        contest = get_contest(connection, contest_id, player_id, now)
    earlier = ranked_game(connection, contest.id, player_id)
    if earlier and not earlier.outcome_at(now):
        return earlier, False
    # A practice game has shown the cards too. One can come first if the clock was past the closing, and went back.
    has_played = exists().where(games.c.player_id == player_id, games.c.contest_id == contest.id)
    ranked = not earlier and contest.state_at(now) == "open" and not connection.scalar(select(has_played))
    if only_ranked and not ranked:
        closed = reasons.DAILY_CLOSED if contest.kind == "daily" else reasons.CONTEST_ENDED
        raise OnlyPractice(reasons.ATTEMPT_USED() if earlier or contest.state_at(now) == "open" else closed())
    terms = ContestTerms(
        contest.id,
        contest.kind,
        player_id if ranked else None,
        contest.final_at,
        contest.par,
        contest.day,
        contest.card_points,
        contest.is_final,
    )
    deal = deal_seed(contest.mode, contest.seed, "restarted" if earlier else "dealt")
    return start_game(connection, player_id, deal, now, terms), True


def _contest_from(row: Row[Any]) -> Contest:
    return Contest._make(row)._replace(mode=MODES[row.mode])


def own_entries(connection: Connection, ids: list[str], player_id: str, now: Millis) -> dict[str, OwnEntry]:
    # As a list: given a subquery, SQLite walks all of a contest's games.
    entrants, entries = identities_of(connection, player_id), {}
    for row in connection.execute(_OWN_ENTRIES, {"ids": ids, "entrants": entrants}):
        game = store.game_from(row)
        figures = {"runs": len(game.state.position.completed), "moves": game.state.moves}
        entries[row.contest_id] = OwnEntry(
            game=row.id, status=status_of(game, now), struck=bool(row.struck), **figures
        )
    return entries


def _view(contest: Contest, now: Millis, **related: Any) -> ContestView:
    """`related` are the fields that come from other tables."""
    mode, state = contest.mode, contest.state_at(now)
    return ContestView(
        id=contest.id,
        kind=contest.kind,
        title=str(mode.title),
        **mode_view(mode),
        day=date.fromisoformat(contest.day) if contest.day else None,
        state=state,
        opens_at=as_datetime(contest.opens_at),
        closes_at=as_datetime(contest.closes_at),
        final_at=as_datetime(contest.final_at),
        commitment=commitment(contest.id, contest.seed),
        par=contest.par,
        seed=contest.seed if state == "final" else None,
        solution=contest.solution.split() if state == "final" else None,
        rematch=contest.rematch_id,
        card_points=contest.card_points,
        **related,
    )

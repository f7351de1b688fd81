"""Challenges: contests that players make. Whoever has the link may enter."""

from sqlalchemy import Connection, case, desc, select, tuple_, union, update

from app.competition.contests.model import Contest
from app.competition.contests.schemas import Challenges
from app.competition.contests.service import (
    CONTESTS,
    contest_views,
    find_contests,
    get_contest,
    open_rematches,
    ranked_game,
    store_contest,
)
from app.core import reasons
from app.core.clock import Millis
from app.core.db.pubsub import publish
from app.core.db.statements import take_lock, upsert
from app.core.db.tables import contests, games, is_live, is_racing, visits
from app.core.errors import Forbidden
from app.core.http.schemas import PageParameters, make_cursor, read_cursor
from app.core.ids import unguessable_id
from app.play.players.service import get_player
from spider_daily.rules.actions import as_line
from spider_daily.rules.modes import Mode
from spider_engine.solver.answers import Proof


def create_challenge(
    connection: Connection, host_id: str, mode: Mode, proof: Proof, duration: Millis, now: Millis
) -> Contest:
    get_player(connection, host_id, lock=True)
    contest = Contest(
        id=unguessable_id(),
        kind="challenge",
        mode=mode,
        day=None,
        seed=proof.seed,
        solution=as_line(proof.solution),
        opens_at=now,
        closes_at=now + duration,
        final_at=now + duration,
        host_id=host_id,
    )
    store_contest(connection, contest, now)
    return contest


def challenge_to_rematch(connection: Connection, player_id: str, contest_id: str, now: Millis) -> Contest:
    contest = get_contest(connection, contest_id, player_id, now)
    if contest.kind != "challenge":
        raise Forbidden(reasons.NOT_A_CHALLENGE())
    if contest.host_id != player_id and not ranked_game(connection, contest.id, player_id):
        raise Forbidden(reasons.REMATCH_BY_OUTSIDER())
    return contest


def link_rematch(
    connection: Connection, player_id: str, contest_id: str, proof: Proof, now: Millis
) -> tuple[str, bool]:
    """The id of the one open rematch, and whether this call made it. It takes the place of one that has ended."""
    take_lock(connection, f"rematch {contest_id}")
    earlier = challenge_to_rematch(connection, player_id, contest_id, now)
    if earlier.rematch_id and open_rematches(connection, [earlier]):
        return earlier.rematch_id, False
    rematch = create_challenge(
        connection, player_id, earlier.mode, proof, earlier.closes_at - earlier.opens_at, now
    )
    connection.execute(update(contests).where(contests.c.id == earlier.id).values(rematch_id=rematch.id))
    publish(connection, earlier.id)
    return rematch.id, True


def note_visit(connection: Connection, player_id: str, contest_id: str, now: Millis) -> None:
    get_player(connection, player_id, lock=True)
    if get_contest(connection, contest_id, player_id, now).kind == "challenge":
        row = {"player_id": player_id, "contest_id": contest_id}
        connection.execute(upsert(connection, visits).on_conflict_do_nothing(), row)


def challenges_of(
    connection: Connection, player_id: str, now: Millis, page: PageParameters | None
) -> Challenges:
    """Those that the player made, entered or opened, and their rematches: open ones first, and then the newest."""
    made = select(contests.c.id).where(contests.c.host_id == player_id)
    entered = select(games.c.contest_id).where(games.c.player_id == player_id, is_racing)
    opened = select(visits.c.contest_id).where(visits.c.player_id == player_id)
    rematches = select(contests.c.rematch_id).where(contests.c.id.in_(union(made, entered)))
    theirs = union(made, entered, opened, rematches)
    order = (case((is_live, 1), else_=0), contests.c.opens_at, contests.c.id)
    query = CONTESTS.where(contests.c.id.in_(theirs), contests.c.kind == "challenge").order_by(
        *map(desc, order)
    )
    if page and page.cursor:
        query = query.where(tuple_(*order) < read_cursor(page.cursor, int, int, str))
    found = find_contests(connection, query.limit(page.limit + 1) if page else query, now)
    shown = found[: page.limit] if page else found
    last = shown[-1] if len(found) > len(shown) else None
    shown_rematches = rematches.where(contests.c.rematch_id.in_([contest.id for contest in shown]))
    return Challenges(
        rematches=sorted(connection.scalars(shown_rematches)),
        contests=contest_views(connection, shown, player_id, now),
        next=make_cursor(int(not last.is_final), last.opens_at, last.id) if last else None,
    )

"""A player's costly decisions, as tables to try again. One that is missed comes back some days later."""

from dataclasses import dataclass

from sqlalchemy import Connection, delete, select

from app.core import reasons
from app.core.clock import DAY, Millis
from app.core.db.statements import upsert
from app.core.db.tables import games, mistakes, reports
from app.core.errors import NotFound
from app.play.coach.stored_reports import read_report
from app.play.games import store
from app.play.games.records import secret_record_of
from app.play.puzzles.schemas import MistakeLink
from spider_daily.rules.actions import parse_play
from spider_daily.rules.records import Record
from spider_engine.expert.second_tries import Cost, Mistake
from spider_engine.expert.sight import seen_game, stretches

COMES_BACK_AFTER = 3 * DAY
MOST_DUE = 20


@dataclass(frozen=True, slots=True)
class StoredMistake:
    record: Record
    secret: bool
    after: int
    better: list[str]
    cost: Cost

    def as_seen(self) -> Mistake:
        """It replays the game. The record's layout goes no further than `seen_game`."""
        for stretch in stretches(seen_game(self.record)):
            if stretch.after == self.after:
                return Mistake(self.record.mode, stretch, tuple(map(parse_play, self.better)), self.cost)
        raise NotFound(reasons.NO_SUCH_MISTAKE())


def stored_mistake(connection: Connection, player_id: str, game_id: str, after: int) -> StoredMistake:
    game = store.own_game(connection, player_id, game_id)
    text = connection.scalar(select(reports.c.report).where(reports.c.game_serial == game.serial))
    report = read_report(text) if text else {"decisions": []}
    for each in report["decisions"]:
        if each["after"] == after and each["better"] and each["cost"]:
            cost = Cost(each["lost"], each["moves_lost"], won=bool(report["outcome"]))
            return StoredMistake(secret_record_of(connection, game), game.secret, after, each["better"], cost)
    raise NotFound(reasons.NO_SUCH_MISTAKE())


def note_second_try(
    connection: Connection, player_id: str, link: MistakeLink, now: Millis, *, passed: bool
) -> None:
    """A pass just after a miss does not keep it from coming back."""
    serial = store.own_game(connection, player_id, link.game, lock=True).serial
    if passed:
        this = (mistakes.c.game_serial == serial) & (mistakes.c.after == link.after)
        connection.execute(delete(mistakes).where(this, mistakes.c.due_at <= now))
        return
    due = {"due_at": now + COMES_BACK_AFTER}
    row = upsert(connection, mistakes).values(game_serial=serial, after=link.after, **due)
    connection.execute(row.on_conflict_do_update(index_elements=mistakes.primary_key, set_=due))


def due_mistakes(connection: Connection, player_id: str | None, now: Millis) -> list[MistakeLink]:
    rows = connection.execute(
        select(games.c.id, mistakes.c.after)
        .join_from(games, mistakes)
        .where(games.c.player_id == (player_id or ""), mistakes.c.due_at <= now)
        .order_by(mistakes.c.due_at)
        .limit(MOST_DUE)
    )
    return [MistakeLink(game=game, after=after) for game, after in rows]

"""The games that the server has played on a contest's cards: the solver's win, and the house players'."""

from sqlalchemy import Connection

from app.competition.contests.house import house_actions
from app.competition.contests.service import get_contest
from app.core import reasons
from app.core.clock import Millis
from app.core.errors import ContestNotFinal, NotFound
from app.play.games.records import replay_page
from app.play.games.schemas import Replay
from spider_daily.rules.actions import parse_line
from spider_daily.rules.history import state_after
from spider_daily.rules.records import Record
from spider_daily.rules.seeds import layout_for


def servers_game(
    connection: Connection, contest_id: str, level: int | None, viewer_id: str | None, now: Millis
) -> Record:
    """Without a house player's `level`, the solver's."""
    contest = get_contest(connection, contest_id, viewer_id, now)
    if not contest.is_final:
        raise ContestNotFinal
    actions = house_actions(connection, contest_id, level) if level else parse_line(contest.solution)
    if actions is None:
        raise NotFound(reasons.HOUSE_HAS_NOT_PLAYED())
    return Record(contest.mode, layout_for(contest.seed, contest.mode.suits), actions)


def untimed_replay(record: Record, start: int, contest_id: str, player: str | None) -> Replay:
    won = state_after(record.mode, record.layout, record.actions).position.won
    times = [0] * len(record.actions)
    return replay_page(
        record, times, start, contest=contest_id, player=player, status="won" if won else "resigned"
    )

"""What the board tells a person before they enter a contest."""

from datetime import date

from sqlalchemy import Connection

from app.competition.contests.dailies import dailies_so_far
from app.competition.contests.schemas import EntryTerms, is_left_to_play
from app.competition.contests.service import get_contest
from app.core.clock import Millis
from app.play.players.service import get_player, needs_name


def entry_terms(
    connection: Connection, contest_id: str, viewer_id: str | None, today: date, now: Millis
) -> EntryTerms:
    contest = get_contest(connection, contest_id, viewer_id, now)
    alternatives = (
        daily.id
        for daily in dailies_so_far(connection, today, viewer_id, now).contests
        if (daily.variant, daily.suits) == (contest.mode.variant.id, contest.mode.suits)
        and daily.id != contest.id
        and is_left_to_play(daily.entry)
    )
    viewer = get_player(connection, viewer_id) if viewer_id else None
    return EntryTerms(
        closes_in_ms=max(0, contest.closes_at - now),
        needs_name=contest.has_race and needs_name(viewer),
        today=next(alternatives, None),
    )

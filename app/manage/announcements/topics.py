"""What is news to a channel now. It follows from the present alone, so what was missed in downtime is not told."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, exists, select

from app.competition.contests.model import Contest
from app.competition.tournaments.service import (
    StoredTournament,
    find_tournaments,
    round_state,
    unplayed_rounds,
)
from app.core.clock import DAY, HOUR, Millis, as_datetime
from app.core.db.tables import contests, players, tournaments
from app.core.settings import Settings
from app.manage.announcements.channels import Channel

# How long after its end a winner is still news.
_ROUND_IS_NEWS = HOUR
_TOURNAMENT_IS_NEWS = DAY


class NewDay(NamedTuple):
    day: date


class RoundOpened(NamedTuple):
    tournament: StoredTournament
    round: Contest


class RoundEnded(NamedTuple):
    tournament: StoredTournament
    round: Contest


class TournamentEnded(NamedTuple):
    tournament: StoredTournament


News = NewDay | RoundOpened | RoundEnded | TournamentEnded


def current_news(
    connection: Connection, channel: Channel, noted: Collection[str], settings: Settings, now: Millis
) -> dict[str, News]:
    """By topic, which is stored. `noted` has the channel's topics so far: a new one gets its day at any hour."""
    local = as_datetime(now).astimezone(settings.timezone)
    today = f"day {local.date()}"
    is_new = not any(topic.startswith("day ") and topic != today for topic in noted)
    news: dict[str, News] = {}
    if is_new or local.hour >= settings.notify_hour:
        news[today] = NewDay(local.date())
    if channel.league_id:
        for tournament in _recent_tournaments(connection, channel.league_id, now):
            news |= _news_of(connection, tournament, noted, now)
    return news


def _recent_tournaments(connection: Connection, league_id: str, now: Millis) -> list[StoredTournament]:
    """A banned player's are left out, as the name may be why they were banned."""
    is_recent = exists().where(
        contests.c.tournament_id == tournaments.c.id,
        contests.c.opens_at <= now,
        contests.c.final_at > now - _TOURNAMENT_IS_NEWS,
    )
    is_banned = exists().where(players.c.id == tournaments.c.host_id, players.c.banned)
    query = select(tournaments).where(tournaments.c.league_id == league_id, is_recent, ~is_banned)
    return find_tournaments(connection, query.order_by(tournaments.c.created_at, tournaments.c.id))


def _news_of(
    connection: Connection, tournament: StoredTournament, noted: Collection[str], now: Millis
) -> dict[str, News]:
    ended = [contest for contest in tournament.rounds if contest.is_final]
    last = max(ended, key=lambda contest: contest.final_at, default=None)
    if last and len(ended) == len(tournament.rounds):
        unplayed = unplayed_rounds(connection, tournament)
        # Nobody played the last round or was told of it, as when the server was off. It may yet get a new time.
        if last in unplayed and f"opened {last.id}" not in noted:
            return {}
        # The count makes the end news again if an unplayed round gets a new time and is played.
        return {f"ended {tournament.id} after {len(ended) - len(unplayed)}": TournamentEnded(tournament)}
    news: dict[str, News] = {}
    if last and last.final_at > now - _ROUND_IS_NEWS:
        news[f"ended {last.id}"] = RoundEnded(tournament, last)
    for contest in tournament.rounds:
        if round_state(contest, now) == "open" and now < contest.closes_at:
            news[f"opened {contest.id}"] = RoundOpened(tournament, contest)
    return news

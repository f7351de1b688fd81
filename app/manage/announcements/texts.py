"""The words of an announcement. They are chosen as it is sent, so a ban or a new name since then is followed."""

import re
from collections.abc import Sequence
from datetime import date, tzinfo

from babel.dates import format_date, format_skeleton, format_time
from sqlalchemy import Connection, func, select

from app.competition.contests.model import daily_id
from app.competition.leaderboards.contests import read_leaderboard
from app.competition.leaderboards.schemas import LeaderboardEntry, LeaderboardParameters
from app.competition.leagues.leaderboards import league_leaderboard
from app.competition.leagues.service import get_league, league_summary
from app.competition.tournaments.schemas import TournamentStandingsParameters
from app.competition.tournaments.service import StoredTournament
from app.competition.tournaments.standings import read_standings
from app.core.clock import as_datetime
from app.core.db.tables import contests
from app.manage.announcements.channels import Channel
from app.manage.announcements.topics import NewDay, News, RoundEnded, RoundOpened, TournamentEnded
from spider_daily.messages import Message, Phrase
from spider_daily.rules.modes import DAILY_MODES

_MOST_ITEMS = 6
_PODIUM = 3
_BROKEN_BY_A_SPACE = re.compile(r"[@<\]:~|#]")
# These style whatever stands between two of them, a space too. An underscore inside a word is harmless.
_STYLING = re.compile(r"[*`]|_(?![A-Za-z0-9])|(?<![A-Za-z0-9])_")
_LOOK_ALIKES = {
    "*": "\N{ASTERISK OPERATOR}",
    "`": "\N{MODIFIER LETTER GRAVE ACCENT}",
    "_": "\N{FULLWIDTH LOW LINE}",
}
_ZERO_WIDTH_SPACE = "\u200b"

_TEST = Phrase("announce_test", "This is a test. Announcements will come here.")
_DAY = Phrase("announce_day", "Today’s deals are open: %(day)s.")
_WINNERS = Phrase("announce_winners", "The winners of %(day)s:")
_WINNER = Phrase("announce_winner", "%(mode)s: %(result)s")
_WON = Phrase("announce_won", "%(name)s, in %(count)s move", "%(name)s, in %(count)s moves")
_FURTHEST = Phrase("announce_furthest", "%(name)s, with %(runs)s of 8 runs")
_OPENED = Phrase("announce_round_opened", "%(tournament)s: round %(number)s is open until %(time)s.")
_ROUND_ENDED = Phrase("announce_round_ended", "%(tournament)s: round %(number)s has ended.")
_ROUND_WINNER = Phrase("announce_round_winner", "The winner: %(result)s")
_ENDED = Phrase("announce_tournament_ended", "%(tournament)s has ended.")
_PLACE = Phrase(
    "announce_place", "%(rank)s. %(name)s, %(count)s point", "%(rank)s. %(name)s, %(count)s points"
)
_MORE = Phrase("announce_more", "There is more on the league’s page.")

Line = Message | str


def as_text(name: str) -> str:
    """A name that no chat takes for a mention, a link or a style.

    Apprise escapes markup for Slack, Teams and mail, but passes `@everyone` and Discord's markup on as they are.
    """
    unstyled = _STYLING.sub(lambda sign: _LOOK_ALIKES[sign[0]], name)
    return _BROKEN_BY_A_SPACE.sub(lambda sign: sign[0] + _ZERO_WIDTH_SPACE, unstyled)


def trial_message(channel: Channel) -> str:
    return _worded(channel, [_TEST(), _link(channel, "/")])


def message(connection: Connection, channel: Channel, news: Sequence[News], zone: tzinfo) -> str:
    """All the news in one message, a paragraph each."""
    paragraphs = [_paragraph(connection, channel, each, zone) for each in news[:_MOST_ITEMS]]
    if len(news) > _MOST_ITEMS:
        paragraphs.append([_MORE(), _link(channel, f"/leagues/{channel.league_id}")])
    return "\n\n".join(_worded(channel, lines) for lines in paragraphs)


def _paragraph(connection: Connection, channel: Channel, news: News, zone: tzinfo) -> list[Line]:
    if isinstance(news, NewDay):
        return _day(connection, channel, news.day)
    name, link = as_text(news.tournament.name), _link(channel, f"/tournaments/{news.tournament.id}")
    match news:
        case RoundOpened(_, contest):
            end, locale = as_datetime(contest.closes_at).astimezone(zone), channel.language.locale
            time = f"{format_skeleton('MMMd', end.date(), locale=locale)} {format_time(end, 'short', locale=locale)}"
            number = contest.round_number or 0
            return [_OPENED(tournament=name, number=number, time=f"{time} {end.tzname()}"), link]
        case RoundEnded(_, contest):
            best = _best(connection, channel, contest.id)
            winner = _ROUND_WINNER(result=_result(best)) if best else ""
            return [_ROUND_ENDED(tournament=name, number=contest.round_number or 0), winner, link]
        case TournamentEnded(tournament):
            return [_ENDED(tournament=name), *_podium(connection, tournament), link]


def _day(connection: Connection, channel: Channel, day: date) -> list[Line]:
    locale = channel.language.locale
    lines: list[Line] = [_DAY(day=format_date(day, "long", locale)), _link(channel, "/")]
    is_past = (contests.c.day < day.isoformat()) & contests.c.is_final
    if not (stored := connection.scalar(select(func.max(contests.c.day)).where(is_past))):
        return lines
    last = date.fromisoformat(stored)
    winners = [
        _WINNER(mode=mode.title, result=_result(best))
        for mode in DAILY_MODES
        if (best := _best(connection, channel, daily_id(last, mode)))
    ]
    return [*lines, _WINNERS(day=format_date(last, "long", locale)), *winners] if winners else lines


def _best(connection: Connection, channel: Channel, contest_id: str) -> LeaderboardEntry | None:
    """The best human: of the league, for a league's channel."""
    if not channel.league_id:
        entries = read_leaderboard(connection, contest_id, LeaderboardParameters(limit=1), None).entries
    elif summary := league_summary(connection, channel.league_id):
        league = get_league(connection, summary.owner, summary.id)
        entries = league_leaderboard(connection, league, contest_id, summary.owner).entries
    else:
        return None
    return next((entry for entry in entries if entry.player.kind == "human"), None)


def _result(entry: LeaderboardEntry) -> Message:
    name = as_text(entry.player.name)
    return _WON(name=name, count=entry.moves) if entry.won else _FURTHEST(name=name, runs=entry.runs)


def _podium(connection: Connection, tournament: StoredTournament) -> list[Message]:
    top = read_standings(connection, tournament, TournamentStandingsParameters(limit=_PODIUM), None).entries
    return [_PLACE(rank=each.rank, name=as_text(each.player.name), count=each.points) for each in top]


def _link(channel: Channel, path: str) -> str:
    return channel.origin + path if channel.origin else ""


def _worded(channel: Channel, lines: Sequence[Line]) -> str:
    return "\n".join(
        channel.language.word(line) if isinstance(line, Message) else line for line in lines if line
    )

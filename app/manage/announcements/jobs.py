"""One job notes what each channel has yet to be told, and one for each channel tells it, in a single message.

A topic is marked as sent before it is sent, and unmarked if that fails. So two servers never both send it, and a
server that dies in between loses a message rather than repeat it.
"""

from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, select, true, update

from app.core.clock import DAY, MINUTE, SECOND, Millis
from app.core.db.statements import upsert
from app.core.db.tables import announcements
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.core.jobs.runner import JobFailed
from app.core.services import Services
from app.core.settings import Settings
from app.manage.announcements import sending, texts
from app.manage.announcements.channels import Channel, all_channels, find_channel
from app.manage.announcements.topics import News, current_news
from app.play.games.expiry import wait_for_results
from app.play.games.finality import store_finality

LOOK_EVERY = 10 * SECOND
_LOOK_WITHOUT_LEAGUES = MINUTE
# Longer than anything is news.
_KEPT = 60 * DAY


async def plan_announcements(services: Services, _key: str) -> Millis | None:
    """A recurring job. It ends on a site with no channel, and giving a league one starts it again."""
    db, settings = services.db, services.settings
    if not (channels := await db.read(partial(all_channels, settings=settings))):
        return None
    now = await store_finality(services)
    for channel in channels:
        if untold := await db.read(partial(_untold, channel=channel, settings=settings, now=now)):
            await db.write(partial(_note, channel=channel, topics=list(untold), now=now))
    return now + (LOOK_EVERY if any(channel.league_id for channel in channels) else _LOOK_WITHOUT_LEAGUES)


async def announce(services: Services, key: str) -> Millis | None:
    """A job, for one channel."""
    db, settings = services.db, services.settings
    if not (channel := await db.read(partial(find_channel, settings=settings, key=key))):
        return None
    taken: list[str] = []
    try:
        sender = await channel.sender(settings)
        now = await store_finality(services)
        # A game that was left unfinished may yet be the winner.
        if not await wait_for_results(services, true(), now):
            return now + LOOK_EVERY
        taken, body = await db.write(partial(_take, channel=channel, settings=settings, now=now))
        if taken:
            await sending.send(sender, texts.as_text(channel.name), body)
    except sending.NotSent as failure:
        await db.write(partial(_put_back, channel=channel, topics=taken))
        raise JobFailed(failure) from None
    return None


def _untold(connection: Connection, channel: Channel, settings: Settings, now: Millis) -> dict[str, News]:
    noted = select(announcements.c.topic, announcements.c.sent_at).where(_of(channel))
    sent_at = dict(connection.execute(noted).all())
    news = current_news(connection, channel, sent_at, settings, now)
    return {topic: each for topic, each in news.items() if sent_at.get(topic) is None}


def _note(connection: Connection, channel: Channel, topics: list[str], now: Millis) -> None:
    """A channel whose job has failed for good is tried again only when there is something new to tell."""
    rows = [{"channel": channel.key, "topic": topic, "noted_at": now} for topic in topics]
    adding = upsert(connection, announcements).values(rows).on_conflict_do_nothing()
    if added := connection.execute(adding.returning(announcements.c.topic)).all():
        connection.execute(delete(announcements).where(announcements.c.noted_at < now - _KEPT))
    if added or not queue.is_given_up(connection, JobKind.ANNOUNCE, channel.key):
        queue.enqueue(connection, JobKind.ANNOUNCE, channel.key, now)


def _take(connection: Connection, channel: Channel, settings: Settings, now: Millis) -> tuple[list[str], str]:
    """Mark what is still news as sent. Returns those topics, and their message."""
    untold = _untold(connection, channel, settings, now)
    waiting = _of(channel) & announcements.c.topic.in_(untold) & announcements.c.sent_at.is_(None)
    marking = update(announcements).where(waiting).values(sent_at=now).returning(announcements.c.topic)
    taken = list(connection.scalars(marking))
    news = [each for topic, each in untold.items() if topic in taken]
    return taken, texts.message(connection, channel, news, settings.timezone)


def _put_back(connection: Connection, channel: Channel, topics: list[str]) -> None:
    connection.execute(
        update(announcements).where(_of(channel), announcements.c.topic.in_(topics)).values(sent_at=None)
    )


def _of(channel: Channel) -> ColumnElement[bool]:
    return announcements.c.channel == channel.key

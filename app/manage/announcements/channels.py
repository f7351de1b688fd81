"""Where announcements go: the site's addresses from its settings, and one for each league that has been given it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sqlalchemy import Connection, delete, select

from app.core.db.statements import upsert
from app.core.db.tables import league_channels, leagues
from app.core.i18n.languages import Language, languages
from app.core.jobs import queue
from app.core.jobs.kinds import JobKind
from app.core.settings import Settings
from app.manage.admin.audit import AuditEvent, Operator
from app.manage.admin.queries import league_by_id
from app.manage.announcements.sending import sender_for
from app.play.players.tokens import hash_of

if TYPE_CHECKING:
    from apprise import Apprise


@dataclass(frozen=True, slots=True)
class Channel:
    address: str = field(repr=False)
    """A secret: whoever has it can post there."""
    name: str
    """The site's, or the league's."""
    language: Language
    origin: str | None
    """What its links begin with. Without it there are none."""
    league_id: str | None = None

    @property
    def key(self) -> str:
        return _key(self.league_id, self.address)

    @property
    def service(self) -> str:
        """Such as `discord`: all of the address that may be shown."""
        return self.address.partition("://")[0]

    async def sender(self, settings: Settings) -> "Apprise":
        """Only the site's own addresses may name files, as they come from whoever runs the server."""
        return await sender_for(self.address, settings.site_name, may_read_files=not self.league_id)


def all_channels(connection: Connection, settings: Settings) -> list[Channel]:
    origin = str(settings.public_url) if settings.public_url else None
    of_leagues = select(league_channels, leagues.c.name).join(leagues).order_by(leagues.c.name, leagues.c.id)
    return [
        Channel(address, settings.site_name, _language(settings.notify_language), origin)
        for address in settings.notify_urls
    ] + [
        Channel(row.address, row.name, _language(row.language), origin or row.origin, row.league_id)
        for row in connection.execute(of_leagues)
    ]


def find_channel(connection: Connection, settings: Settings, key: str) -> Channel | None:
    return next((channel for channel in all_channels(connection, settings) if channel.key == key), None)


def set_channel(operator: Operator, league_id: str, address: str, language: str, origin: str) -> None:
    """It takes the place of the league's earlier one."""
    connection, name = operator.connection, league_by_id(operator.connection, league_id).name
    _drop_job(connection, league_id)
    values = {"address": address, "language": language, "origin": origin}
    connection.execute(
        upsert(connection, league_channels)
        .values(league_id=league_id, **values)
        .on_conflict_do_update(index_elements=league_channels.primary_key, set_=values)
    )
    queue.enqueue(connection, JobKind.PLAN_ANNOUNCEMENTS, "", operator.now, afresh=True)
    operator.log(AuditEvent.set_channel, league_id, name)


def remove_channel(operator: Operator, league_id: str) -> None:
    connection, name = operator.connection, league_by_id(operator.connection, league_id).name
    _drop_job(connection, league_id)
    if connection.execute(delete(league_channels).where(league_channels.c.league_id == league_id)).rowcount:
        operator.log(AuditEvent.remove_channel, league_id, name)


def _drop_job(connection: Connection, league_id: str) -> None:
    addresses = select(league_channels.c.address).where(league_channels.c.league_id == league_id)
    queue.drop(connection, [_key(league_id, address) for address in connection.scalars(addresses)])


def _key(league_id: str | None, address: str) -> str:
    """Names a channel in jobs and in `announcements`. A new address is a new channel."""
    return f"{league_id or 'site'}-{hash_of(address)[:8]}"


def _language(tag: str) -> Language:
    return languages().get(tag) or languages()["en"]

"""The job that backs a SQLite database up once a day."""

import asyncio

import structlog

from app.core.clock import HOUR, Millis, as_millis
from app.core.db.sqlite_files import CopyFailed
from app.core.jobs.runner import JobFailed
from app.core.services import Services

log = structlog.get_logger()


async def back_up_daily(services: Services, _key: str) -> Millis | None:
    """A recurring job. It looks every hour whether the folder has a backup of today."""
    if not (backups := services.settings.backups):
        return None
    now, existing = services.clock(), await asyncio.to_thread(backups.existing)
    days = {services.day_at(as_millis(each.made_at)) for each in existing if each.occasion == "daily"}
    if services.day_at(now) not in days:
        try:
            log.info("backed up", file=str(await asyncio.to_thread(backups.make, "daily", now)))
        except CopyFailed as error:
            raise JobFailed(error) from None
    return now + HOUR

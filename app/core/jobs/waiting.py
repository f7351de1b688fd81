"""A request that waits for a job. Requests never do a job's work themselves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy import Connection

from app.core.errors import Unavailable
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import is_queued
from app.core.jobs.runner import POLL_SECONDS
from app.core.services import Services

WAIT_SECONDS = 10


async def wait_for_job(services: Services, kind: JobKind, key: str) -> None:
    """Wait for a job to end, so that as a rule the answer shows its work. A long one goes on after the answer."""
    with suppress(Unavailable):
        await wait_until(
            services, kind, key, lambda connection: not is_queued(connection, kind, key), WAIT_SECONDS
        )


async def wait_until(
    services: Services, kind: JobKind, key: str, is_done: Callable[[Connection], object], seconds: float
) -> bool:
    """Whether `is_done` became true in time. It is asked again after each run of the job."""
    loop = asyncio.get_running_loop()
    gives_up_at = loop.time() + seconds
    services.job_added.set()
    while True:
        has_run = services.job_runs.setdefault((kind.label, key), asyncio.Event())
        if await services.db.read(is_done):
            return True
        if loop.time() >= gives_up_at or services.db.disk_fault:
            return False
        # Another worker may run the job, and then only polling shows it.
        with suppress(TimeoutError):
            await asyncio.wait_for(has_run.wait(), POLL_SECONDS)

"""A request that waits for a job. Requests never do a job's work themselves."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.core.errors import Unavailable
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import is_queued
from app.core.jobs.runner import POLL_SECONDS
from app.core.services import Services

WAIT_SECONDS = 10


async def wait_for_job(services: Services, kind: JobKind, key: str, seconds: float | None = None) -> None:
    """Wait for a job to end, so that as a rule the answer shows its work. A long one goes on after the answer.

    Waiting reads nothing: the runner wakes the request. Meanwhile the job goes before others of its kind.
    """
    loop = asyncio.get_running_loop()
    gives_up_at = loop.time() + (WAIT_SECONDS if seconds is None else seconds)
    services.job_added.set()
    with suppress(Unavailable, TimeoutError):
        while True:
            has_run = services.job_runs.setdefault((kind.label, key), asyncio.Event())
            if services.db.disk_fault or not await services.db.read(partial(is_queued, kind=kind, key=key)):
                return
            await asyncio.wait_for(has_run.wait(), gives_up_at - loop.time())


async def wait_until(
    services: Services, kind: JobKind, key: str, is_done: Callable[[Connection], object], seconds: float
) -> bool:
    """For a job that never ends: whether `is_done` became true in time. It is asked again after each run."""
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

"""A request that waits for a job. Requests never do a job's work themselves."""

import asyncio
from contextlib import suppress
from functools import partial

from app.core.errors import Unavailable
from app.core.jobs.kinds import JobKind
from app.core.jobs.queue import ended_among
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
        while not services.db.disk_fault:
            has_ended = services.awaited_jobs.setdefault((kind.label, key), asyncio.Event())
            if await services.db.read(partial(ended_among, kind=kind, keys=[key], now=services.clock())):
                return
            await asyncio.wait_for(has_ended.wait(), gives_up_at - loop.time())

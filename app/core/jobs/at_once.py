"""A request that does a job's steps itself, so that as a rule nothing is left when it is answered."""

import asyncio
from contextlib import suppress

from app.core.clock import SECOND
from app.core.errors import Unavailable
from app.core.jobs.runner import Handler
from app.core.services import Services

REQUEST_TIME = 10 * SECOND
"""The job falls due after this, and ends what the request has not."""


async def work_off(services: Services, handler: Handler, key: str) -> None:
    with suppress(TimeoutError, Unavailable):
        async with asyncio.timeout(REQUEST_TIME / SECOND):
            while await handler(services, key):
                continue

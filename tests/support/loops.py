import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine, runner=asyncio.run):
    """Run it on a thread of its own, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(runner, coroutine).result()

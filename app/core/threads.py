"""Work in Python that would hold up the event loop.

There are only two threads, since every busy thread competes with the event loop for Python's global lock.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_LONG = ThreadPoolExecutor(1, thread_name_prefix="cpu-long")
_BRIEF = ThreadPoolExecutor(1, thread_name_prefix="cpu-brief")


async def run_in_thread(work: Callable[[*Arguments], T], *arguments: *Arguments, brief: bool = False) -> T:
    """`brief` work, such as a page, does not wait for long work, such as the replay of a whole game."""
    return await asyncio.get_running_loop().run_in_executor(_BRIEF if brief else _LONG, work, *arguments)

"""Long work in Python, such as replaying a whole game.

It all goes to one thread: the event loop has to win Python's global lock back from each thread that is busy.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_THREAD = ThreadPoolExecutor(1, thread_name_prefix="computing")


async def compute(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    return await asyncio.get_running_loop().run_in_executor(_THREAD, work, *arguments)

"""Argon2 on a thread of its own, so that hashing never holds up a move."""

import asyncio
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

from app.core import reasons
from app.core.errors import NotReady

T = TypeVar("T")

# OWASP's smallest recommended setting. The library's default takes 64 MB, half of a worker's budget.
_ARGON2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_THREAD = ThreadPoolExecutor(1, thread_name_prefix="passwords")
_PLACES_IN_QUEUE = BoundedSemaphore(64)


async def hash_password(password: str) -> str:
    return await _in_turn(lambda: _ARGON2.hash(_as_bytes(password)))


async def password_matches(stored_hash: str, password: str) -> bool:
    try:
        return await _in_turn(lambda: _ARGON2.verify(stored_hash, _as_bytes(password)))
    except VerifyMismatchError:
        return False


def _as_bytes(password: str) -> bytes:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


async def _in_turn(work: Callable[[], T]) -> T:
    if not _PLACES_IN_QUEUE.acquire(blocking=False):
        raise NotReady(reasons.SIGN_INS_BUSY(), retry_after=2)
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, work)
    finally:
        _PLACES_IN_QUEUE.release()

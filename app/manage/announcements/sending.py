"""Handing a message to Apprise, which is imported only here and only when needed, as that takes a while."""

import asyncio
import logging
import re
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TYPE_CHECKING, TypeVar

from spider_daily.messages import Message, Phrase

if TYPE_CHECKING:
    from apprise import Apprise

T = TypeVar("T")

# A service that is merely slow has posted the message, and giving up on it would mean posting it twice.
ANSWER_SECONDS = 15
_ALL_SECONDS = 25
# The attributes in which Apprise's services keep the paths of files that they will read.
_FILE_OPTIONS = ("template", "keyfile", "subfile", "pgp_key", "pgp_privkey")
_UNKNOWN = Phrase(
    "channel_unknown", "Apprise does not know this kind of address, or a part of it is missing."
)
_READS_A_FILE = Phrase("channel_reads_a_file", "A league’s address may not name a template or a key file.")
_REFUSED = Phrase("channel_refused", "The service refused the message, with the status %(status)s.")
_NOT_TAKEN = Phrase("channel_not_taken", "The service could not be reached, or did not take the message.")


class NotSent(Exception):
    """Its message never has the address."""

    def __init__(self, message: Message) -> None:
        self.message = message
        super().__init__(message)


async def sender_for(address: str, site_name: str, *, may_read_files: bool) -> "Apprise":
    """It calls nobody yet. An operator of the console need not have the right to read the server's files."""
    return await _in_own_thread(lambda: _load(address, site_name, may_read_files))


async def send(sender: "Apprise", title: str, body: str) -> None:
    try:
        async with asyncio.timeout(_ALL_SECONDS):
            await _in_own_thread(lambda: _notify(sender, title, body))
    except TimeoutError:
        raise NotSent(_NOT_TAKEN()) from None


def _load(address: str, site_name: str, may_read_files: bool) -> "Apprise":
    # Their warnings quote addresses, and mask only what they take for a secret.
    for library in ("apprise", "urllib3"):
        logging.getLogger(library).propagate = False
    # Imported late, so that a site without announcements never loads it.
    from apprise import Apprise, AppriseAsset, OverflowMode

    # With neither a pool nor a deadline of its own, Apprise works in the calling thread.
    asset = AppriseAsset(app_id=site_name, app_desc=site_name, async_mode=False, service_timeout=0)
    asset.image_url_mask = asset.image_url_logo = ""
    try:
        service = Apprise.instantiate(address, asset=asset)
    except Exception:
        # A parser's error may quote the address.
        service = None
    if service is None:
        raise NotSent(_UNKNOWN())
    if not may_read_files and any(getattr(service, option, None) for option in _FILE_OPTIONS):
        raise NotSent(_READS_A_FILE())
    service.socket_read_timeout = max(service.socket_read_timeout, ANSWER_SECONDS)
    # By default Apprise ignores a service's limit on length, and the service would refuse the message every time.
    if service.overflow_mode == OverflowMode.UPSTREAM:
        service.overflow_mode = OverflowMode.SPLIT
    sender = Apprise(asset=asset)
    sender.add(service)
    return sender


def _notify(sender: "Apprise", title: str, body: str) -> None:
    with sender.notify(body, title, body_format="text") as result:
        if not result:
            status = re.search(r"error=([1-5]\d\d)\b", " ".join(entry.message for entry in result.logs()))
            raise NotSent(_REFUSED(status=status[1]) if status else _NOT_TAKEN())


async def _in_own_thread(work: Callable[[], T]) -> T:
    """Not a pool's thread, which a stopping server would wait for while a service stays silent."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, name="announcement", daemon=True).start()
    return await asyncio.wrap_future(outcome)

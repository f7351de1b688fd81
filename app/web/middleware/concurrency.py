"""Each request holds one of its caller's slots, from the end of its body to the start of its answer."""

from contextlib import AbstractContextManager, nullcontext

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.errors import RateLimited, TooLarge
from app.core.http.problems import problem_response
from app.core.throttling.concurrency import Slot, Slots, WaitingBodies
from app.play.players.caller import Caller, caller_of

AT_A_TIME = 2
# Single actions are cheap, and mostly wait for the disk.
ACTIONS_AT_A_TIME = 16
_ACTIONS = ("/move", "/deal-stock", "/undo", "/redo")
_SMALL_BODY_BYTES = 8 * 1024


class ConcurrencyMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._actions, self._others = Slots(ACTIONS_AT_A_TIME), Slots(AT_A_TIME)
        # A large body is parsed on the event loop.
        self._uploads = Slots(1, always_pause=True)
        self._bodies = WaitingBodies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["type"] != "http"
            or not scope["app"].state.services.rates.enabled
            or scope["path"] == "/healthz"
        ):
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            body, slot = await self._read_and_wait(request)
        except (HTTPException, RateLimited) as error:
            problem = error if isinstance(error, RateLimited) else TooLarge()
            await problem_response(problem, scope)(scope, receive, send)
            return
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def release_and_send(message: Message) -> None:
            slot.release()
            await send(message)

        scope["slot"] = slot
        try:
            await self.app(scope, receive_again, release_and_send)
        finally:
            slot.release()

    async def _read_and_wait(self, request: Request) -> tuple[bytes, Slot]:
        """A body that says its length is refused unread, as even reading a flood of them holds others up."""
        key, declared = _key_of(caller_of(request)), int(request.headers.get("content-length", 0))
        with self._holding(key, declared):
            body = await request.body()
        with self._holding(key, len(body)):
            return body, await self._slots_for(request.scope, len(body)).acquire(key)

    def _holding(self, key: str, size: int) -> AbstractContextManager[None]:
        """Small bodies are not counted, so that one pupil's uploads keep no classmate from signing in."""
        return self._bodies.holding(key, size) if size > _SMALL_BODY_BYTES else nullcontext()

    def _slots_for(self, scope: Scope, body_bytes: int) -> Slots:
        if body_bytes > _SMALL_BODY_BYTES:
            return self._uploads
        return (
            self._actions if scope["method"] == "POST" and scope["path"].endswith(_ACTIONS) else self._others
        )


def _key_of(caller: Caller) -> str:
    """Anyone can make tokens up, so one that is not yet known counts by its address."""
    return caller.known_player or f"{caller.address} {'with' if caller.token_hash else 'without'} a token"

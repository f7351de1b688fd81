"""Refusals that need no route: bodies too large, writes from other sites, addresses that cannot exist."""

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core import reasons
from app.core.errors import CrossSite, InvalidRequest, NotFound, Problem, TooLarge
from app.core.http.problems import problem_response
from app.core.http.public_url import PublicUrl
from spider_daily.rules.errors import in_field
from spider_daily.rules.record_files import MAX_RECORD_BYTES

MAX_BODY_BYTES = MAX_RECORD_BYTES
MAX_PATH_LENGTH = 300
# Reading a query takes time by the square of this.
MAX_PARAMETERS = 50
_SAFE_METHODS = ("GET", "HEAD", "OPTIONS")


class GuardMiddleware:
    def __init__(self, app: ASGIApp, public_url: PublicUrl | None = None) -> None:
        self.app = app
        self.public_origin = public_url.origin.encode() if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers = dict(scope["headers"])
        if problem := _refusal(scope, headers, self.public_origin):
            await problem_response(problem, scope)(scope, receive, send)
        else:
            await self.app(scope, receive if b"content-length" in headers else _counted(receive), send)


def _refusal(scope: Scope, headers: dict[bytes, bytes], public_origin: bytes | None) -> Problem | None:
    # PostgreSQL cannot even compare text that holds a NUL.
    if len(scope["path"]) > MAX_PATH_LENGTH or "\0" in scope["path"]:
        return NotFound()
    if scope["query_string"].count(b"&") >= MAX_PARAMETERS:
        return InvalidRequest(in_field("query", reasons.TOO_MANY_ITEMS(count=MAX_PARAMETERS)))
    if int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
        return TooLarge()
    if scope["method"] not in _SAFE_METHODS and is_cross_site(headers, public_origin):
        return CrossSite()
    return None


def is_cross_site(headers: dict[bytes, bytes], public_origin: bytes | None) -> bool:
    """Programs send neither header. Browsers send `Sec-Fetch-Site` over HTTPS, and `Origin` always."""
    if headers.get(b"authorization", b"").lower().startswith(b"bearer "):
        # The cookie is ignored then, and no page can borrow a token.
        return False
    if site := headers.get(b"sec-fetch-site"):
        return site not in (b"same-origin", b"none")
    if (origin := headers.get(b"origin")) and origin != public_origin:
        return origin.partition(b"://")[2].lower() != headers.get(b"host", b"").lower()
    return False


def _counted(receive: Receive) -> Receive:
    """For a body that does not say its length."""
    size = 0

    async def receive_within_limit() -> Message:
        nonlocal size
        message = await receive()
        size += len(message.get("body", b""))
        if size > MAX_BODY_BYTES:
            # FastAPI lets only this kind of error out of its body parsing.
            raise HTTPException(TooLarge.status)
        return message

    return receive_within_limit

"""What every request gets: an id, protective headers, a log line, its metrics, and an answer even to a bug."""

import asyncio
import random
import time

import structlog
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.errors import InternalError, Unavailable
from app.core.http.problems import problem_response
from app.web.monitoring.logs import BufferedLines
from app.web.monitoring.metrics import Metrics

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", CONTENT_SECURITY_POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    # The addresses of challenges and invitations are secrets.
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
# By this the browser's scripts tell our errors from those of a proxy.
_ERROR_HEADERS = [*_HEADERS, (b"spider-error", b"1")]


class RequestMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics | None) -> None:
        self.app = app
        self.metrics = metrics
        self.log = structlog.get_logger().bind()
        self.request_log = structlog.wrap_logger(BufferedLines()).bind()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        request_id, began, status = f"{random.getrandbits(64):016x}", time.perf_counter(), 0

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                ours = _ERROR_HEADERS if status >= 400 else _HEADERS
                message["headers"] = [*message["headers"], *ours, (b"x-request-id", request_id.encode())]
                self._report(scope, request_id, status, time.perf_counter() - began)
            await send(message)

        try:
            await self.app(scope, receive, send_with_headers)
        except ClientDisconnect:
            return
        except asyncio.CancelledError:
            # The server is stopping and waits no longer. uvicorn's own answer would be plain text.
            if not status:
                await problem_response(Unavailable(), scope)(scope, receive, send_with_headers)
            raise
        except Exception:
            self.log.exception("request failed", request_id=request_id)
            if not status:
                await problem_response(InternalError(), scope)(scope, receive, send_with_headers)

    def _report(self, scope: Scope, request_id: str, status: int, seconds: float) -> None:
        # The route's pattern, not the address: that may hold a seed, a challenge's id or an invitation.
        route = getattr(scope.get("route"), "path", "unmatched")
        method = scope["method"]
        self.request_log.info(
            "request",
            request_id=request_id,
            method=method,
            route=route,
            status=status,
            ms=round(seconds * 1000, 1),
        )
        if self.metrics:
            self.metrics.count_request(method, route, status, seconds)

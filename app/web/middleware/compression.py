from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class CompressionMiddleware:
    """Gzip for pages and lists. The answer to a move fits one packet, and events are never compressed."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.compressing = GZipMiddleware(app, minimum_size=1400, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        worth_it = scope.get("method") == "GET" and not scope["path"].endswith("/events")
        await (self.compressing if worth_it else self.app)(scope, receive, send)

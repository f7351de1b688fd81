from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send


class CompressReads:
    """Gzip for pages and lists. The answer to a move fits one packet, so it is spared the detour."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.compressing = GZipMiddleware(app, minimum_size=1400, compresslevel=5)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self.compressing if scope.get("method") == "GET" else self.app)(scope, receive, send)

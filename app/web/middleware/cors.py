"""Lets the scripts of listed sites call the API: with a token, and never with the cookie."""

from collections.abc import Collection

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.http.public_url import PublicUrl
from app.core.http.routing import PREFIX
from app.web.middleware.guard import is_cross_site

_BROWSERS_OWN = (b"cookie", b"origin", b"sec-fetch-site")


class CorsMiddleware:
    def __init__(self, app: ASGIApp, origins: Collection[str], public_url: PublicUrl | None) -> None:
        self.app = app
        self.public_origin = public_url.origin.encode() if public_url else None
        self.cors = CORSMiddleware(
            self._without_cookie,
            allow_origins=origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Idempotency-Key"],
            expose_headers=["Retry-After", "X-Request-Id", "Content-Disposition"],
            max_age=3600,
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["type"] == "http" and scope["path"].startswith(f"{PREFIX}/")
        await (self.cors if is_api else self.app)(scope, receive, send)

    async def _without_cookie(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        origin = headers.get(b"origin", b"").decode("latin-1")
        if origin and self.cors.is_allowed_origin(origin) and is_cross_site(headers, self.public_origin):
            # The guard refuses a cross-site write without a token. Registering gives the token, so it must pass.
            registers = scope["method"] == "POST" and scope["path"] == f"{PREFIX}/players"
            dropped = _BROWSERS_OWN if registers else (b"cookie",)
            scope["headers"] = [header for header in scope["headers"] if header[0] not in dropped]
        await self.app(scope, receive, send)

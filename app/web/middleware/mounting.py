"""Serving under a path. It is taken off here, so routes and guards always see the site at the root."""

from starlette.datastructures import URL, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.http.public_url import PublicUrl

# It redirects to the provider of single sign-on.
_LEAVES_THE_SITE = "/sso"


class MountingMiddleware:
    """A request without the path is served too: a proxy may strip it, and a health check need not know it."""

    def __init__(self, app: ASGIApp, public_url: PublicUrl) -> None:
        self.app = app
        self.root = public_url.root

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        if f"{scope['path']}/".startswith(f"{self.root}/"):
            scope["path"] = scope["path"].removeprefix(self.root) or "/"

        async def send_with_root(message: Message) -> None:
            if message["type"] == "http.response.start" and 300 <= message["status"] < 400:
                headers = MutableHeaders(scope=message)
                if "location" in headers and scope["path"] != _LEAVES_THE_SITE:
                    # Without its scheme and host, which behind a proxy may not be the public ones.
                    target = URL(headers["location"]).replace(scheme="", netloc="")
                    headers["location"] = f"{self.root}/{str(target).lstrip('/')}"
            await send(message)

        await self.app(scope, receive, send_with_root)

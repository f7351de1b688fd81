"""Static files, answered from memory before any guard, log or route. A class asks for thousands of them at once."""

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.threads import run_in_thread
from app.web.middleware.requests import CONTENT_SECURITY_POLICY
from app.web.pages.assets import assets_digest, is_asset, ready_made

_FOLDER = "/static/"


class StaticFilesMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._responses: dict[tuple[str, bool, bool], Response] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(_FOLDER):
            digest, _, name = scope["path"].removeprefix(_FOLDER).partition("/")
            if is_asset(name):
                takes_gzip = b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b"")
                key = name, takes_gzip, digest == assets_digest()
                if key not in self._responses:
                    self._responses[key] = await run_in_thread(_response, *key, brief=True)
                response = self._responses[key]
                # A copy of the headers, since an outer middleware may add to them.
                await send({"type": "http.response.start", "status": 200, "headers": [*response.raw_headers]})
                await send({"type": "http.response.body", "body": response.body})
                return
        await self.app(scope, receive, send)


def _response(name: str, takes_gzip: bool, is_current: bool) -> Response:
    headers, content = ready_made(name, compressed=takes_gzip)
    # A page from before an upgrade gets today's file, but must not keep it under the old address.
    headers["cache-control"] = "public, max-age=31536000, immutable" if is_current else "no-cache"
    headers |= {"vary": "Accept-Encoding", "x-content-type-options": "nosniff"}
    if name.endswith(".svg"):
        # A browser can open it as a document.
        headers["content-security-policy"] = CONTENT_SECURITY_POLICY
    return Response(content, headers=headers)

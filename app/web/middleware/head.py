"""HEAD wherever there is GET. FastAPI's routes take only the methods that they name."""

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class HeadMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "HEAD":
            await self.app(scope, receive, send)
            return
        as_get = {**scope, "method": "GET"}

        async def send_head(message: Message) -> None:
            if message["type"] == "http.response.start":
                scope["route"] = as_get.get("route")
                await send(message)
                # To a stream, this looks as if its reader had left.
                await send({"type": "http.response.body"})

        await self.app(as_get, receive, send_head)

"""A shortcut past FastAPI's dependency solving, which would take a fifth of a move's time."""

from collections.abc import Callable, Coroutine
from typing import Any, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import TypeAdapter, ValidationError

from app.play.players.caller import CallerDependency, caller_of

# A longer one is bound to be refused, and should not be read twice for that.
_LONGEST_BODY = 16 * 1024


class DirectRoute(APIRoute):
    """Calls its endpoint straight away when the body is valid JSON.

    FastAPI still describes the route, and handles every other request, so errors are as everywhere else.
    A route that has any dependency but its caller always goes through FastAPI, so no guard can be skipped.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        general = super().get_route_handler()
        if not self._has_nothing_to_solve():
            return general
        body_type: TypeAdapter[Any] = TypeAdapter(get_type_hints(self.endpoint)["body"])

        async def handle(request: Request) -> Response:
            if request.headers.get("content-type") != "application/json":
                return await general(request)
            if len(content := await request.body()) > _LONGEST_BODY:
                return await general(request)
            try:
                body = body_type.validate_json(content)
            except ValidationError:
                return await general(request)
            response: Response = await self.endpoint(caller_of(request), request.path_params["game_id"], body)
            return response

        return handle

    def _has_nothing_to_solve(self) -> bool:
        # FastAPI asks for another handler when the router is included, perhaps with dependencies that we cannot see.
        is_being_included = hasattr(self, "app")
        parameters = get_type_hints(self.endpoint, include_extras=True)
        return (
            not is_being_included
            and len(self.dependant.dependencies) == 1
            and list(parameters) == ["caller", "game_id", "body", "return"]
            and (parameters["caller"], parameters["game_id"]) == (CallerDependency, str)
        )

"""However a guard is attached, the shortcut for valid JSON must not pass it by."""

from types import SimpleNamespace
from typing import Annotated

import httpx
import pytest
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Response

from app.core.settings import Settings
from app.play.games.direct_route import DirectRoute
from app.play.games.schemas import Versioned
from app.play.players.caller import CallerDependency, caller_of
from tests.support.loops import run


async def deny():
    raise HTTPException(418)


async def endpoint(caller: CallerDependency, game_id: str, body: Versioned) -> Response:
    return Response()


async def guarded_endpoint(
    caller: CallerDependency, game_id: str, body: Versioned, _: Annotated[None, Depends(deny)]
) -> Response:
    return Response()


def app_guarded_at(place):
    guards = {
        name: [Depends(deny)] if name == place else [] for name in ("app", "include", "router", "route")
    }
    router = APIRouter(route_class=DirectRoute, dependencies=guards["router"])
    router.post("/{game_id}", dependencies=guards["route"])(
        guarded_endpoint if place == "parameter" else endpoint
    )
    if place in ("app", "include"):
        app = FastAPI(dependencies=guards["app"])
        app.include_router(router, dependencies=guards["include"])
    else:
        app = FastAPI(routes=router.routes)
    app.state.services = SimpleNamespace(settings=Settings())
    return app


@pytest.mark.parametrize("content_type", ["application/json", "application/json; charset=utf-8"])
@pytest.mark.parametrize("place", ["app", "include", "router", "route", "parameter", "nowhere"])
def test_a_guard_holds_whatever_the_content_type(place, content_type):
    async def post():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app_guarded_at(place))) as http:
            return await http.post(
                "http://spider.test/1", content="{}", headers={"Content-Type": content_type}
            )

    assert run(post()).status_code == (200 if place == "nowhere" else 418)


def test_the_routes_that_play_do_take_the_shortcut(me, monkeypatch):
    game, shortcuts = me.deal(), []
    monkeypatch.setattr(
        "app.play.games.direct_route.caller_of", lambda request: shortcuts.append(1) or caller_of(request)
    )
    me.play(game, "deal", "undo", "redo", "resign")
    assert len(shortcuts) == 4

"""The board, the replay and the exercises, whose scripts read the address and call the API, and the service worker."""

import json
from contextlib import suppress
from functools import cache

from fastapi import APIRouter, Response

from app.core.errors import Unavailable
from app.core.paths import STATIC
from app.play.players.caller import Caller, CallerDependency
from app.web.pages.assets import assets_digest, assets_under
from app.web.pages.modules import BOARD_STYLES, modules_of
from app.web.pages.rendering import render, render_for_all
from spider_daily.rules.modes import VARIANTS

router = APIRouter(include_in_schema=False)


@router.get("/play")
@router.get("/games/{game_id}")
async def board(caller: CallerDependency) -> Response:
    await _keep_strangers_out(caller)
    return render_for_all(caller, "board.html", _board_context)


def _board_context() -> dict[str, object]:
    flags = {each.id: {"moves_mixed_groups": each.moves_mixed_groups} for each in VARIANTS.values()}
    return {"variant_flags": flags, "styles": BOARD_STYLES}


@router.get("/games/{game_id}/replay")
@router.get("/contests/{contest_id}/solution")
async def replay(caller: CallerDependency) -> Response:
    await _keep_strangers_out(caller)
    return await render(caller, "replay.html")


@router.get("/learn/first")
@router.get("/learn/black-widow")
@router.get("/puzzles")
@router.get("/puzzles/{puzzle_id}")
@router.get("/games/{game_id}/mistakes/{after}")
async def exercise(caller: CallerDependency) -> Response:
    await _keep_strangers_out(caller)
    return await render(caller, "exercise.html")


@router.get("/offline")
async def offline(caller: CallerDependency) -> Response:
    return await render(caller, "offline.html")


@router.get("/service-worker.js")
async def service_worker() -> Response:
    """Not under `/static`: its address decides which pages it serves, and must outlast a release."""
    return Response(_service_worker(), media_type="text/javascript")


async def _keep_strangers_out(caller: Caller) -> None:
    """The API would refuse them anyway, but the door has a form to sign in with."""
    if caller.services.settings.sign_up == "invite":
        with suppress(Unavailable):
            await caller.read_public(lambda _connection, _me: None)


@cache
def _service_worker() -> str:
    files = [
        *modules_of("js/board/main.js", on_demand=True),
        *modules_of("js/learn/main.js", on_demand=True),
        *modules_of("js/offline/page.js", on_demand=True),
        *(f"css/{name}.css" for name in ("base", *BOARD_STYLES, "exercise", "pages")),
        *assets_under("backs/"),
        *("js/theme.js", "icons/icon.svg"),
    ]
    release = json.dumps({"digest": assets_digest(), "files": list(dict.fromkeys(files))})
    return f"const RELEASE = {release};\n" + (STATIC / "js/service-worker.js").read_text(encoding="utf-8")

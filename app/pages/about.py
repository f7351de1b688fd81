"""Pages that are the same for everyone."""

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse

from app.pages.assets import asset
from app.pages.rendering import render
from app.players.caller import CallerDependency

router = APIRouter(include_in_schema=False)


@router.get("/rules")
async def rules_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/rules.html")


@router.get("/fairness")
async def fairness_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/fairness.html")


@router.get("/docs")
async def api_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/api.html")


@router.get("/favicon.ico")
async def favicon() -> Response:
    """Browsers ask for it when they show something that is not a page."""
    return RedirectResponse(asset("icons/icon-192.png"))

"""Pages that are the same for everyone."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse, RedirectResponse

from app.competition.contests.medals import BADGES, MOST_HIDDEN_FOR_A_MEDAL
from app.core.db.backups import DAILY_BACKUPS
from app.core.errors import NotFound
from app.core.i18n.languages import LANGUAGE_COOKIE, languages
from app.play.games.counting import NOTES, NOTES_ON_BESTS
from app.play.players.caller import COOKIE_SECONDS, CallerDependency
from app.web.pages.assets import asset
from app.web.pages.rendering import render
from spider_daily.messages import Phrase

router = APIRouter(include_in_schema=False)

_DESCRIPTION = Phrase(
    "site_description", "Spider solitaire and Black Widow, with new winnable deals every day."
)
_PINE = "#0d2f2b"
_ICONS = (
    ("icon.svg", "any", "image/svg+xml", "any"),
    ("icon-192.png", "192x192", "image/png", "any"),
    ("icon-512.png", "512x512", "image/png", "any"),
    ("icon-512.png", "512x512", "image/png", "maskable"),
)


@router.get("/rules")
async def rules_page(caller: CallerDependency) -> Response:
    return await render(
        caller,
        "pages/rules.html",
        badges=BADGES,
        most_hidden_for_a_medal=MOST_HIDDEN_FOR_A_MEDAL,
        counting_notes=[*NOTES.values(), *NOTES_ON_BESTS],
    )


@router.get("/fairness")
async def fairness_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/fairness.html")


@router.get("/privacy")
async def privacy_page(caller: CallerDependency) -> Response:
    return await render(
        caller, "pages/privacy.html", daily_backups=DAILY_BACKUPS if caller.services.settings.backups else 0
    )


@router.get("/docs")
async def api_page(caller: CallerDependency) -> Response:
    return await render(caller, "pages/api.html")


@router.post("/language/{tag}", status_code=204)
async def choose_language(caller: CallerDependency, tag: str, response: Response) -> None:
    """The server sets the cookie, as Safari forgets a script's in a week."""
    if tag not in languages():
        raise NotFound
    path = caller.services.settings.root or "/"
    response.set_cookie(LANGUAGE_COOKIE, tag, max_age=COOKIE_SECONDS, path=path, httponly=True)


@router.get("/manifest.webmanifest")
async def manifest(caller: CallerDependency) -> Response:
    settings = caller.services.settings
    described = {
        "name": settings.site_name,
        "description": caller.language.word(_DESCRIPTION()),
        **dict.fromkeys(("id", "start_url", "scope"), f"{settings.root}/"),
        "display": "standalone",
        "background_color": _PINE,
        "theme_color": _PINE,
        "icons": [
            {"src": settings.root + asset(f"icons/{name}"), "sizes": sizes, "type": kind, "purpose": purpose}
            for name, sizes, kind, purpose in _ICONS
        ],
    }
    return JSONResponse(described, media_type="application/manifest+json")


@router.get("/favicon.ico")
async def favicon() -> Response:
    """Browsers ask for it when they show something that is not a page."""
    return RedirectResponse(asset("icons/icon-192.png"))

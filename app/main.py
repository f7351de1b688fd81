"""The application: which routes it has, and what runs beside them."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from sqlalchemy import select
from starlette.middleware import Middleware

from app.competition.clock_correction import follow_clock_back
from app.competition.contests import routes as contest_routes
from app.competition.contests.daily_jobs import plan_dailies, prove_daily
from app.competition.contests.house_job import play_house_games
from app.competition.leaderboards import routes as leaderboard_routes
from app.competition.leaderboards.live import LiveLeaderboards
from app.competition.leagues import routes as league_routes
from app.competition.summaries import routes as summary_routes
from app.competition.tournaments import routes as tournament_routes
from app.competition.tournaments.round_jobs import prove_rounds
from app.core.clock import Clock, system_clock
from app.core.db.database import Database
from app.core.db.pubsub import subscribe
from app.core.db.tables import site
from app.core.db.urls import parse_url
from app.core.engine.client import EngineClient
from app.core.errors import Unavailable
from app.core.http.cookies import cookie_names
from app.core.i18n.languages import languages
from app.core.jobs.daily_backup import back_up_daily
from app.core.jobs.kinds import JobKind
from app.core.jobs.runner import Handler, JobRunner
from app.core.services import Services
from app.core.settings import Settings
from app.core.throttling.rates import RateLimiter
from app.core.uptime import note_uptime
from app.manage.accounts import device_routes
from app.manage.accounts import routes as account_routes
from app.manage.accounts.deletion import delete_some
from app.manage.accounts.merging import adopt_old_entries
from app.manage.accounts.result_sync import sync_some
from app.manage.admin import routes as admin_routes
from app.manage.admin.gate import OperatorGate
from app.manage.announcements import routes as announcement_routes
from app.manage.announcements.jobs import announce, plan_announcements
from app.manage.sso import routes as sso_routes
from app.manage.suspects.jobs import compare_with_the_house, work_out_luck
from app.play.coach import routes as coach_routes
from app.play.coach.reports import make_report
from app.play.games import action_routes
from app.play.games import routes as game_routes
from app.play.games.expiry import expire_games
from app.play.games.graded_deals import fill_pool
from app.play.games.packing import pack_logs
from app.play.players import routes as player_routes
from app.play.puzzles import mistake_routes
from app.play.puzzles import routes as puzzle_routes
from app.web.middleware.compression import CompressionMiddleware
from app.web.middleware.concurrency import ConcurrencyMiddleware
from app.web.middleware.cors import CorsMiddleware
from app.web.middleware.guard import GuardMiddleware
from app.web.middleware.head import HeadMiddleware
from app.web.middleware.mounting import MountingMiddleware
from app.web.middleware.requests import RequestMiddleware
from app.web.middleware.static_files import StaticFilesMiddleware
from app.web.monitoring import health
from app.web.monitoring.logs import configure_logging
from app.web.monitoring.metrics import Metrics
from app.web.pages import (
    about,
    admin,
    announcements,
    board,
    contests,
    home,
    leagues,
    learn,
    personal,
    sso,
    standings,
    tournaments,
    walls,
)
from app.web.server.error_handlers import handle_failures
from app.web.server.openapi import DESCRIPTION, DescribedAPI
from app.web.server.stopping import stop_with_supervisor, when_asked_to_stop
from spider_daily.puzzles import shipped

# Routes are tried in order, so the busiest come first.
_API = (
    action_routes,
    player_routes,
    game_routes,
    coach_routes,
    contest_routes,
    puzzle_routes,
    mistake_routes,
    leaderboard_routes,
    league_routes,
    tournament_routes,
    account_routes,
    device_routes,
    sso_routes,
    summary_routes,
    health,
    admin_routes,
    announcement_routes,
)
_SITE = (
    home,
    board,
    contests,
    standings,
    leagues,
    tournaments,
    walls,
    personal,
    learn,
    about,
    sso,
    admin,
    announcements,
)
JOBS: dict[JobKind, Handler] = {
    JobKind.PLAN_DAILIES: plan_dailies,
    JobKind.EXPIRE_GAMES: expire_games,
    JobKind.NOTE_UPTIME: note_uptime,
    JobKind.CLOCK_SET_BACK: follow_clock_back,
    JobKind.BACKUP: back_up_daily,
    JobKind.PLAN_ANNOUNCEMENTS: plan_announcements,
    JobKind.ANNOUNCE: announce,
    JobKind.TODAYS_DAILY: prove_daily,
    JobKind.COMING_DAILY: prove_daily,
    JobKind.ROUNDS: prove_rounds,
    JobKind.DAILY_HOUSE: play_house_games,
    JobKind.COMING_HOUSE: play_house_games,
    JobKind.CHALLENGE_HOUSE: play_house_games,
    JobKind.OLD_HOUSE: play_house_games,
    JobKind.OLD_GUESTS: adopt_old_entries,
    JobKind.DELETE_PLAYER: delete_some,
    JobKind.SYNC_RESULTS: sync_some,
    JobKind.PACK: pack_logs,
    JobKind.LUCK: work_out_luck,
    JobKind.OLD_LUCK: work_out_luck,
    JobKind.AGREEMENT: compare_with_the_house,
    JobKind.GRADED_DEALS: fill_pool,
    JobKind.REPORT: make_report,
}
_TAG_ORDER = (
    "Players",
    "Games",
    "Playing",
    "Contests",
    "Leaderboards",
    "Hints and review",
    "Puzzles",
    "Leagues",
    "Tournaments",
    "Accounts",
)


def create_app(settings: Settings, clock: Clock = system_clock, metrics: Metrics | None = None) -> FastAPI:
    """The database must be migrated already."""
    public_url = settings.public_url
    app = DescribedAPI(
        title=settings.site_name,
        servers=[{"url": settings.root}] if settings.root else None,
        version=version("spider-daily"),
        description=DESCRIPTION,
        openapi_tags=[{"name": name} for name in _TAG_ORDER],
        # Merely looking for an OpenTelemetry provider takes a twentieth of a move's time.
        telemetry={"tracing": False, "metrics": False, "logs": False},
        docs_url=None,
        redoc_url=None,
        # Not `include_router`, which costs each request time. So a guard goes on a router or in a middleware.
        routes=[route for module in _API + _SITE for route in module.router.routes],
        middleware=[
            *([Middleware(MountingMiddleware, public_url=public_url)] if public_url else []),
            # Outside the rest, so that a script can also read the answer to a bug.
            *(
                [Middleware(CorsMiddleware, settings.cors_origins, public_url)]
                if settings.cors_origins
                else []
            ),
            Middleware(StaticFilesMiddleware),
            Middleware(RequestMiddleware, metrics=metrics),
            Middleware(HeadMiddleware),
            Middleware(GuardMiddleware, public_url=public_url),
            Middleware(ConcurrencyMiddleware),
            Middleware(OperatorGate),
            Middleware(CompressionMiddleware),
        ],
        lifespan=partial(_running, settings=settings, clock=clock, metrics=metrics),
    )
    handle_failures(app)
    return app


def worker_app(metrics: Metrics | None = None) -> FastAPI:
    """What each process of `serve` runs."""
    stop_with_supervisor()
    settings = Settings()
    configure_logging(settings.log_level)
    app = create_app(settings, metrics=(metrics or Metrics()) if settings.metrics_port else None)
    # Read now, or the first request would wait for them.
    languages()
    shipped()
    # A full garbage collection holds every request up, for 150 ms with a thousand streams open. So imported
    # objects are left out of it, and the thresholds let a request end before its objects count as old.
    gc.freeze()
    gc.set_threshold(10_000, 1, 100)
    # A move releases Python's global lock some twenty times, and may wait this long for a busy thread each time.
    sys.setswitchinterval(0.001)
    return app


@asynccontextmanager
async def _running(
    app: FastAPI, settings: Settings, clock: Clock, metrics: Metrics | None
) -> AsyncIterator[None]:
    db, engine = Database(parse_url(settings.database_url)), EngineClient()
    await engine.start()
    cookies = cookie_names(await _site_id(db), settings.public_url)
    services = Services(
        settings, clock, db, engine, RateLimiter(enabled=settings.rate_limits == "on"), cookies
    )
    live = LiveLeaderboards(services)
    app.state.services, app.state.live = services, live
    when_asked_to_stop(live.close)
    if metrics:
        metrics.watch(lambda: live.open_streams, lambda: engine.queued)
    tasks = [
        asyncio.create_task(JobRunner(services, JOBS, metrics).run()),
        asyncio.create_task(subscribe(db, live.notice)),
    ]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await engine.close()
        await db.close()


async def _site_id(db: Database) -> str:
    """A worker that is restarted during an outage waits here for the database."""
    while True:
        with suppress(Unavailable):
            return str(await db.read(lambda connection: connection.scalar(select(site.c.id))))
        await asyncio.sleep(1)

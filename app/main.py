"""The application: which routes it has, and what runs beside them."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from starlette.middleware import Middleware

from app.accounts import routes as account_routes
from app.accounts.erasing import erase_some
from app.accounts.merging import adopt_old_entries
from app.accounts.restating import restate_some
from app.admin import routes as admin_routes
from app.admin.gate import OperatorGate
from app.clock import Clock, SteadyClock
from app.coach import routes as coach_routes
from app.coach.reports import make_report
from app.contests import routes as contest_routes
from app.contests.house_job import play_house_games
from app.contests.preparing import plan_dailies, prove_daily
from app.db.announcements import listen
from app.db.database import Database
from app.db.urls import parse_url
from app.games import action_routes
from app.games import routes as game_routes
from app.games.graded_deals import fill_pool
from app.games.packing import pack_logs
from app.games.settling import settle_contest
from app.jobs.kinds import JobKind
from app.jobs.runner import Handler, JobRunner
from app.jobs.timekeeping import catch_up, keep_time
from app.language.languages import languages
from app.leaderboards import routes as leaderboard_routes
from app.leaderboards.live import LiveLeaderboards
from app.leagues import routes as league_routes
from app.middleware.compression import CompressionMiddleware
from app.middleware.cors import CorsMiddleware
from app.middleware.guard import GuardMiddleware
from app.middleware.head import HeadMiddleware
from app.middleware.mounting import MountingMiddleware
from app.middleware.requests import RequestMiddleware
from app.middleware.turns import TurnsMiddleware
from app.monitoring import health
from app.monitoring.logs import configure_logging
from app.monitoring.metrics import Metrics
from app.pages import (
    about,
    admin,
    assets,
    board,
    contests,
    home,
    leagues,
    personal,
    standings,
    tournaments,
    walls,
)
from app.players import routes as player_routes
from app.server.error_handlers import handle_failures
from app.server.openapi import DESCRIPTION, DescribedAPI
from app.server.stopping import stop_with_supervisor, when_asked_to_stop
from app.services import Services
from app.settings import Settings
from app.solver.process import Solver
from app.summaries import routes as summary_routes
from app.suspects.jobs import compare_with_the_house, work_out_luck
from app.throttling.rates import RateLimiter
from app.tournaments import routes as tournament_routes
from app.tournaments.proving import prove_rounds

# Routes are tried in order, so the busiest come first.
_API = (
    action_routes,
    player_routes,
    game_routes,
    coach_routes,
    contest_routes,
    leaderboard_routes,
    league_routes,
    tournament_routes,
    account_routes,
    summary_routes,
    health,
    admin_routes,
)
_SITE = (assets, home, board, contests, standings, leagues, tournaments, walls, personal, about, admin)
JOBS: dict[JobKind, Handler] = {
    JobKind.PLAN_DAILIES: plan_dailies,
    JobKind.SETTLE: settle_contest,
    JobKind.TODAYS_DAILY: prove_daily,
    JobKind.COMING_DAILY: prove_daily,
    JobKind.ROUNDS: prove_rounds,
    JobKind.DAILY_HOUSE: play_house_games,
    JobKind.COMING_HOUSE: play_house_games,
    JobKind.CHALLENGE_HOUSE: play_house_games,
    JobKind.OLD_HOUSE: play_house_games,
    JobKind.OLD_GUESTS: adopt_old_entries,
    JobKind.ERASE: erase_some,
    JobKind.RESTATE: restate_some,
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
    "Leagues",
    "Tournaments",
    "Accounts",
)


def create_app(settings: Settings, clock: Clock | None = None, metrics: Metrics | None = None) -> FastAPI:
    """The database must be migrated already. A `clock` that is given is believed, also when it goes back."""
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
            Middleware(RequestMiddleware, metrics=metrics),
            Middleware(HeadMiddleware),
            Middleware(GuardMiddleware, public_url=public_url),
            Middleware(TurnsMiddleware),
            Middleware(OperatorGate),
            Middleware(CompressionMiddleware),
        ],
        lifespan=partial(_running, settings=settings, clock=clock or SteadyClock(), metrics=metrics),
    )
    handle_failures(app)
    return app


def worker_app(metrics: Metrics | None = None) -> FastAPI:
    """What each process of `serve` runs."""
    stop_with_supervisor()
    settings = Settings()
    configure_logging(settings.log_level)
    app = create_app(settings, metrics=(metrics or Metrics()) if settings.metrics_port else None)
    # Read now, or the first request would wait for it.
    languages()
    # A full collection holds every request up, for 150 ms with a thousand streams open. Leave out what was
    # imported, let requests end before they count as old, and keep the young collections small.
    gc.freeze()
    gc.set_threshold(10_000, 1, 100)
    # A move lets go of the global lock some twenty times, and waits this long for a busy thread at each.
    sys.setswitchinterval(0.001)
    return app


@asynccontextmanager
async def _running(
    app: FastAPI, settings: Settings, clock: Clock, metrics: Metrics | None
) -> AsyncIterator[None]:
    db, solver = Database(parse_url(settings.database_url)), Solver()
    services = Services(settings, clock, db, solver, RateLimiter(enabled=settings.rate_limits == "on"))
    live = LiveLeaderboards(services)
    app.state.services, app.state.live = services, live
    when_asked_to_stop(live.close)
    await solver.start()
    if isinstance(clock, SteadyClock):
        await catch_up(db, clock)
    runner = JobRunner(services, JOBS, metrics.count_job_run if metrics else None)
    loops = [runner.run(at_start=[JobKind.PLAN_DAILIES, JobKind.GRADED_DEALS]), listen(db, live.notice)]
    if isinstance(clock, SteadyClock):
        loops.append(keep_time(db, clock))
    if metrics:
        loops += [metrics.sample(services, lambda: live.open_streams), metrics.sample_jobs(services)]
    tasks = [asyncio.create_task(loop) for loop in loops]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await solver.close()
        await db.close()
